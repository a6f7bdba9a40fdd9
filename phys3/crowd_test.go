//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// addBlock adds a square of small cubes, so many a side, from the centre of the lowest on the left.
func addBlock(w *World, first geom3.Vec, side int, spacing float64, def BodyDef) (cubes []Body) {
	for n := range side * side {
		def.Position = first.Add(xy(float64(n%side), float64(n/side)).Scale(spacing))
		cubes = append(cubes, addSolid(w, cubeOf(0.25), def, ShapeDef{}))
	}
	return cubes
}

func TestADrivenDrumKeepsItsPaceAndItsLoad(t *testing.T) {
	const speed, inside = 0.8, 2.5
	w := NewWorld(earthDef())
	drum := w.AddBody(BodyDef{})
	for _, side := range []float64{-3, 3} {
		drum.AddShape(boxOf(1, 6), ShapeDef{Position: xy(side, 0), Density: Some(50)})
		drum.AddShape(boxOf(6, 1), ShapeDef{Position: xy(0, side), Density: Some(50)})
	}
	hinge := addHinge(w, w.Ground(), drum, geom3.Vec{}, JointDef{Motor: Motor{Speed: speed, MaxForce: 1e8}})
	cubes := addBlock(w, xy(-2, -2), 11, 0.4, BodyDef{Locks: allLocks &^ (LockX | LockY)})
	blows := 0
	runEach(w, 3, func() { blows += w.Stats().Blows })

	near(t, "the drum's angle", hinge.Angle(), 3*speed, 0.02)
	for _, cube := range cubes {
		if at := drum.Pose().Unapply(cube.Position()); max(math.Abs(at.X), math.Abs(at.Y)) > inside {
			t.Fatalf("a cube is at %v in the drum", at)
		}
	}
	if blows > 10*len(cubes) {
		t.Errorf("%d cubes took %d blows one at a time", len(cubes), blows)
	}
}

func TestARamGoesOnThroughACrowdAndKeepsMomentum(t *testing.T) {
	w := NewWorld(WorldDef{})
	ram := addSolid(w, cubeOf(2), BodyDef{Position: xy(-3, 0), Velocity: xy(40, 0), Mass: 500}, ShapeDef{})
	bodies := append(addBlock(w, xy(0, -1.5), 12, 0.25, BodyDef{Asleep: true, Mass: 0.05}), ram)
	runFor(w, 0.5)

	var momentum geom3.Vec
	for _, b := range bodies {
		momentum = momentum.AddScaled(b.Velocity(), b.Mass())
	}
	nearVec(t, "the momentum", momentum, xy(500*40, 0), 1)
	near(t, "the ram's place", ram.Position().X, -3+40*0.5, 0.5) // the crowd has 1.5% of its mass
}

func TestAFallingCubeJustMissesOneThatRests(t *testing.T) {
	w := flooredWorld()
	addSolid(w, boxOf(0.5, 4), BodyDef{Type: Static, Position: xy(0, 2)}, ShapeDef{})
	resting := addCrate(w, xy(0, 4.5))
	falling := addSolid(w, cubeOf(1), BodyDef{Position: xy(1.001, 9), Velocity: xy(0, -25)}, ShapeDef{})
	runFor(w, 0.25)
	nearVec(t, "its velocity", falling.Velocity(), xy(0, -25-earthG*0.25), 1e-5)
	near(t, "the other's sideways place", resting.Position().X, 0, 1e-4)
}

func TestCubesThatFallOnAStackStopOnIt(t *testing.T) {
	w := flooredWorld()
	var cubes []Body
	for n := range 5 {
		cubes = append(cubes, addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5+2*float64(n)), Velocity: xy(0, -20*float64(min(n, 1)))}, ShapeDef{}))
	}
	runUntilAsleep(t, w, 5)
	for n, cube := range cubes {
		near(t, "a cube's height", cube.Position().Y, 0.5+float64(n), 0.02)
	}
}

func TestADeadImpactIsExactOnlyForABodyThatIsAlone(t *testing.T) {
	for _, loaded := range []bool{false, true} {
		w, blows := flooredWorld(), 0
		addWall(w, xy(3, 0), xy(-1, 0))
		sled := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5), Velocity: xy(20, 0)}, ShapeDef{Friction: Some(0)})
		if loaded {
			addSolid(w, cubeOf(0.2), BodyDef{Position: xy(-0.3, 1.1), Velocity: xy(20, 0)}, ShapeDef{})
		}
		runEach(w, 0.14, func() { blows += w.Stats().Blows })
		near(t, "the sled's place", sled.Position().X, 2.5, 0.03)
		if (blows == 0) != loaded {
			t.Errorf("loaded %v: the pass resolved %d impacts", loaded, blows)
		}
	}
}

func TestAShapeIsCrowdedFromTwoNeighboursAnAxis(t *testing.T) {
	for missing, want := range []bool{true, false} {
		w := restlessWorld(0)
		middle := shapeOf(addBall(w, origin, 0.5))
		for n := range tuning.ThrongPerAxis*dimensions - missing {
			addBall(w, unitAxes()[n/2].Scale(1.1*float64(1-n%2*2)), 0.5)
		}
		w.Step(tick)
		if got := w.sim.Contacts.InCrowd(middle.slot.Index, middle.slot.Index); got != want {
			t.Errorf("with %d neighbours it is crowded: %v", w.sim.Contacts.Neighbours(middle.slot.Index), got)
		}
	}
}
