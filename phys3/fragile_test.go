//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addPane adds a level pane at some height.
func addPane(w *World, y, thickness float64, def ShapeDef) Shape {
	def.Position = xy(0, y)
	return w.Ground().AddShape(boxOf(40, thickness), def)
}

// throw adds a ball of 10 kg that flies down.
func throw(w *World, at geom3.Vec, speed float64) Body {
	return addSolid(w, ballOf(0.2), BodyDef{Position: at, Velocity: xy(0, -speed), Mass: 10}, ShapeDef{})
}

// smashes runs a world, and returns the impacts that gave way.
func smashes(w *World, seconds float64) (all []Impact) {
	runEach(w, seconds, func() {
		for hit := range w.Impacts() {
			if hit.GaveWay {
				all = append(all, hit)
			}
		}
	})
	return all
}

func TestAPaneTakesItsMaxImpulseOnceAndSaysSo(t *testing.T) {
	for _, thickness := range []float64{0.02, 1} {
		for _, speed := range []float64{2.9, 3.5, 10, 500} {
			for n, solid := range everySolid(0.2)[:3] {
				w := NewWorld(WorldDef{})
				addPane(w, -thickness/2, thickness, ShapeDef{MaxImpulse: Some(30)})
				b := addSolid(w, solid, BodyDef{Position: xy(0, 1), Velocity: xy(0, -speed), Mass: 10}, ShapeDef{})
				hits, what := smashes(w, 4), fmt.Sprintf("solid %d at %v m/s on %v m", n, speed, thickness)
				nearVec(t, what, b.Velocity(), xy(0, min(3-speed, 0)), 1e-3)
				if broke := speed > 3; broke != (len(hits) == 1) || len(hits) > 1 || broke && hits[0].Impulse != 30 {
					t.Errorf("%s gives %+v", what, hits)
				}
			}
		}
	}
}

func TestALevelGivesWayOnce(t *testing.T) {
	for n, sheet := range everySheet() {
		w := NewWorld(WorldDef{})
		w.Ground().AddShape(sheet, ShapeDef{MaxImpulse: Some(30)})
		b := throw(w, xy(0.5, 1), 5)
		runFor(w, 2)
		nearVec(t, fmt.Sprint("sheet ", n), b.Velocity(), xy(0, -2), 1e-3)
	}
}

func TestABulletPaysForEachLayerAndStopsAtTheWall(t *testing.T) {
	for _, speed := range []float64{20, 600} {
		w := NewWorld(WorldDef{})
		for n := range 5 { // each flush with the next
			addPane(w, -0.25-0.5*float64(n), 0.5, ShapeDef{MaxImpulse: Some(30)})
		}
		addPane(w, -3, 1, ShapeDef{})
		b := throw(w, xy(0, 1), speed)
		near(t, "the layers pierced", float64(len(smashes(w, 2))), 5, 0)
		nearVec(t, "the place", b.Position(), xy(0, -2.3), 0.03)
	}
}

func TestAPaneIsSolidAgainOnceItHasBeenPassed(t *testing.T) {
	w := NewWorld(earthDef())
	addPane(w, 0, 0.02, ShapeDef{MaxImpulse: Some(60)})
	b := throw(w, xy(0, -0.25), -10)
	near(t, "the blows that gave way", float64(len(smashes(w, 3))), 1, 0)
	near(t, "the height at which it rests, with a weight of more than that each second", b.Position().Y, 0.21, 0.005)
}

func TestAReboundIsCutShortAtMaxImpulse(t *testing.T) {
	w := NewWorld(WorldDef{})
	addPane(w, 0, 0.02, ShapeDef{MaxImpulse: Some(30), Restitution: 1})
	slow, fast := throw(w, xy(-1, 1), 1), throw(w, xy(1, 1), 2)
	near(t, "the blows that gave way", float64(len(smashes(w, 1))), 0, 0)
	near(t, "the slow rebound", slow.Velocity().Y, 1, 1e-6)
	near(t, "the fast rebound", fast.Velocity().Y, 1, 1e-6)
}

func TestALoosePaneKeepsMomentumAndTheWeakerShapeCounts(t *testing.T) {
	w := NewWorld(WorldDef{})
	pane := addSolid(w, boxOf(1, 0.1), BodyDef{Mass: 5}, ShapeDef{MaxImpulse: Some(10)})
	b := addSolid(w, ballOf(0.2), BodyDef{Position: xy(0, 1), Velocity: xy(0, -10), Mass: 10}, ShapeDef{MaxImpulse: Some(20)})
	runFor(w, 1)
	nearVec(t, "the pane", pane.Velocity(), xy(0, -2), 1e-6)
	nearVec(t, "the ball", b.Velocity(), xy(0, -9), 1e-6)
}

func TestALightTipBreaksAPaneWithTheMassThatIsJointedToIt(t *testing.T) {
	w := NewWorld(WorldDef{})
	addPane(w, 0, 0.02, ShapeDef{MaxImpulse: Some(30)})
	tip := addSolid(w, ballOf(0.2), BodyDef{Position: xy(0, 1), Velocity: xy(0, -10), Mass: 1}, ShapeDef{})
	ram := addSolid(w, ballOf(0.2), BodyDef{Position: xy(0, 2), Velocity: xy(0, -10), Mass: 9}, ShapeDef{})
	w.AddWeld(tip, ram, xy(0, 1.5), JointDef{})
	runFor(w, 1)
	near(t, "the speed after both have struck", ram.Velocity().Y, -4, 0.02)
}

func TestPiercingIsTheSameOnAnyWorkers(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		addPane(w, 0, 0.1, ShapeDef{MaxImpulse: Some(30)})
		addPane(w, -1, 0.1, ShapeDef{MaxImpulse: Some(60)})
		for n := range 36 {
			throw(w, xy(float64(n-18), 0.3), float64(3*n))
		}
		runFor(w, 1)
	})
}

func TestABadMaxImpulseIsRefusedByName(t *testing.T) {
	for _, bad := range []float64{-1, math.NaN()} {
		panicsNaming(t, func() { addPane(NewWorld(WorldDef{}), 0, 1, ShapeDef{MaxImpulse: Some(bad)}) }, "MaxImpulse")
	}
}

func TestABodyHalfwayThroughAPaneIsSavedSo(t *testing.T) {
	w := NewWorld(WorldDef{})
	pane := addPane(w, -0.5, 1, ShapeDef{MaxImpulse: Some(30)})
	b := throw(w, xy(0, 0.3), 4)
	runFor(w, 0.15)
	var inside Checkpoint
	w.Checkpoint(&inside)
	twin := restoredWhole(t, w.Snapshot(nil))
	runFor(twin, 2)
	pane.Remove()
	addPane(w, -1, 0.1, ShapeDef{})
	runFor(w, 2)
	near(t, "its speed on what took the pane's place", b.Velocity().Y, 0, 1e-3)
	w.Rollback(&inside)
	runFor(w, 2)
	near(t, "its speed after a rollback", b.Velocity().Y, -1, 1e-6)
	if w.Hash() != twin.Hash() {
		t.Error("a rollback and a snapshot go on differently")
	}
}
