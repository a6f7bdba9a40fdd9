//carom:derive

package phys3

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// addLedge adds a one-way platform, 4 m wide, whose top is at y = 2.
func addLedge(w *World) Shape {
	return w.Ground().AddShape(boxOf(4, 0.2), ShapeDef{Position: xy(0, 1.9), OneWay: xy(0, 1)})
}

func TestAJumpPassesUpThroughAOneWayPlatformAndLandsOnIt(t *testing.T) {
	for k, solid := range everySolid(1) {
		w := flooredWorld()
		addLedge(w)
		b := addSolid(w, solid, BodyDef{Position: xy(0, 0.5), Velocity: xy(0, 8), FixedRotation: true}, ShapeDef{})
		runFor(w, 0.75)
		near(t, fmt.Sprint("the speed of rising solid ", k), b.Velocity().Y, 8-0.75*earthG, 1e-4)
		runUntilAsleep(t, w, 3)
		near(t, fmt.Sprint("the final height of solid ", k), b.Position().Y, 2.5, 0.005)
	}
}

func TestAJumpThatFallsShortOfAOneWayPlatformDropsBackUntouched(t *testing.T) {
	for _, apex := range []float64{1.6, 2, 2.3} {
		w := NewWorld(earthDef())
		addLedge(w)
		b := addSolid(w, cubeOf(1), BodyDef{Velocity: xy(0, math.Sqrt(2*earthG*apex))}, ShapeDef{})
		told := 0
		runEach(w, 2, func() { told += len(slices.Collect(w.Touches())) + len(slices.Collect(w.Impacts())) })
		if b.Position().Y > 0 || told > 0 {
			t.Errorf("a jump to %v m ends at %v, after %d events", apex, b.Position(), told)
		}
	}
}

func TestAOneWayPlatformIsOpenAtItsEnds(t *testing.T) {
	w := NewWorld(WorldDef{})
	addLedge(w)
	b := addSolid(w, cubeOf(1), BodyDef{Position: xy(-4, 2), Velocity: xy(4, 0)}, ShapeDef{})
	runFor(w, 2)
	nearVec(t, "position", b.Position(), xy(4, 2), 1e-9)
}

func TestAOneWayPlatformCatchesAFastFall(t *testing.T) {
	for _, speed := range []float64{20, 60, 300} {
		w := NewWorld(earthDef())
		addLedge(w)
		b := addSolid(w, ballOf(0.1), BodyDef{Position: xy(0, 9), Velocity: xy(0, -speed)}, ShapeDef{})
		runFor(w, 1)
		near(t, fmt.Sprint("the height after a fall at ", speed), b.Position().Y, 2.1, 0.005)
	}
}

func TestAOneWayDirectionTurnsWithItsBody(t *testing.T) {
	for _, from := range []float64{-3, 3} {
		w := NewWorld(WorldDef{})
		addSolid(w, boxOf(4, 0.2), BodyDef{Type: Static, Rotation: turnedBy(math.Pi / 2)}, ShapeDef{OneWay: xy(0, 7)})
		b := addSolid(w, ballOf(0.5), BodyDef{Position: xy(from, 0), Velocity: xy(-from, 0)}, ShapeDef{})
		runFor(w, 2)
		if b.Position().X > -0.59 {
			t.Errorf("a ball from x = %v ends at %v, past a gate that faces -x", from, b.Position())
		}
	}
}

func TestARisingOneWayPlatformCarriesItsLoad(t *testing.T) {
	w := NewWorld(earthDef())
	addSolid(w, boxOf(4, 0.2), BodyDef{Type: Kinematic, Position: xy(0, -0.1), Velocity: xy(0, 2)}, ShapeDef{OneWay: xy(0, 1)})
	crate := addCrate(w, xy(0, 1))
	runFor(w, 2)
	near(t, "height", crate.Position().Y, 4.5, 0.005)
}

func TestACrateDropsThroughAOneWayPlatformThatItIgnoresForAMoment(t *testing.T) {
	w := flooredWorld()
	addLedge(w).SetFilter(Filter{Layers: Layer(1)})
	crate := addCrate(w, xy(0, 2.5))
	runUntilAsleep(t, w, 2)
	shapeOf(crate).SetFilter(Filter{Ignores: Layer(1)})
	runFor(w, 0.2)
	shapeOf(crate).SetFilter(Filter{})
	runUntilAsleep(t, w, 2)
	near(t, "height", crate.Position().Y, 0.5, 0.005)
}
