//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

func TestAKinematicBodyIgnoresGravityAndEverythingInItsWay(t *testing.T) {
	w := flooredWorld()
	w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(-2, 0.5)})
	plough := addSolid(w, cubeOf(1), BodyDef{Type: Kinematic, Position: xy(-4, 0.5), Velocity: xy(2, 0)}, ShapeDef{})
	heavy := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5), Mass: 1e6}, ShapeDef{})
	runFor(w, 3)
	nearVec(t, "the plough", plough.Position(), xy(2, 0.5), 1e-12)
	nearVec(t, "what it pushes", heavy.Position(), xy(3, 0.5), 0.01)
}

func TestAPlatformCarriesACrateEvenAtACrawl(t *testing.T) {
	for _, velocity := range []geom3.Vec{xy(0.002, 0), xy(0, -0.002), xy(0.2, 0.2)} {
		w := NewWorld(earthDef())
		addSolid(w, boxOf(4, 1), BodyDef{Type: Kinematic, Position: xy(0, -0.5), Velocity: velocity}, ShapeDef{})
		crate := addCrate(w, xy(0, 0.5))
		runFor(w, 10)
		nearVec(t, fmt.Sprint("a crate carried at ", velocity), crate.Position(), xy(0, 0.5).AddScaled(velocity, 10), 0.005)
	}
}

func TestATiltingPlaneTakesACrateWithIt(t *testing.T) {
	w := NewWorld(earthDef())
	table := addSolid(w, geom3.Plane{Normal: xy(0, 1)}, BodyDef{Type: Kinematic}, ShapeDef{})
	crate := addCrate(w, xy(3, 0.5))
	runUntilAsleep(t, w, 2)
	table.MoveTo(geom3.Pose{Rotation: turnedBy(0.3)}, 2)
	runFor(w, 2)
	nearVec(t, "its place on the table", table.Pose().Unapply(crate.Position()), xy(3, 0.5), 0.005)
}

func TestMoveToArrivesExactlyAndStops(t *testing.T) {
	target := geom3.Pose{Position: xyz(3, -1, 2), Rotation: geom3.Turn(aboutXYZ(0.3, 0.5, 1))}
	for _, seconds := range []float64{1e-6, tick, 0.2501, 1} {
		w := NewWorld(earthDef())
		b := addSolid(w, cubeOf(1), BodyDef{Type: Kinematic}, ShapeDef{Position: xy(1, 0)})
		b.MoveTo(target, seconds)
		runFor(w, math.Ceil(seconds/tick)*tick)
		if b.Pose() != target {
			t.Errorf("after a move of %v s it is at %v, want %v", seconds, b.Pose(), target)
		}
		w.Step(tick)
		if b.Pose() != target || !b.Asleep() || b.Velocity() != (geom3.Vec{}) {
			t.Errorf("after a move of %v s it goes on: %+v", seconds, b.Def())
		}
	}
}

func TestMoveToKeepsASteadyPaceAndTurnsTheShorterWay(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := w.AddBody(BodyDef{Type: Kinematic, Rotation: turnedBy(3)})
	b.MoveTo(geom3.Pose{Position: xy(4, 0), Rotation: turnedBy(-3)}, 2)
	runFor(w, 0.5)
	nearVec(t, "position", b.Position(), xy(1, 0), 1e-12)
	nearVec(t, "velocity", b.Velocity(), xy(2, 0), 1e-12)
	nearAngular(t, "spin", b.AngularVelocity(), aboutZ(math.Pi-3), 1e-12)
}

func TestSettingAVelocityCallsAMoveOff(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := w.AddBody(BodyDef{Type: Kinematic})
	b.MoveTo(geom3.Pose{Position: xy(4, 0)}, 2)
	runFor(w, 1)
	b.SetVelocity(geom3.Vec{})
	runFor(w, 2)
	nearVec(t, "position", b.Position(), xy(2, 0), 1e-12)
	nearAngular(t, "spin", b.AngularVelocity(), space.Still(), 0)
}

func TestAMoveEachStepFollowsAPathAndDragsALoad(t *testing.T) {
	w := NewWorld(earthDef())
	tray, crate := addSolid(w, boxOf(4, 1), BodyDef{Type: Kinematic}, ShapeDef{}), addCrate(w, xy(0, 1))
	for n := range 180 {
		tray.MoveTo(geom3.Pose{Position: xy(1-math.Cos(float64(n+1)*tick), 0)}, tick)
		w.Step(tick)
	}
	nearVec(t, "the crate", crate.Position(), xy(1-math.Cos(3), 1), 0.005)
}
