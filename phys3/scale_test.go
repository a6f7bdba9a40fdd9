//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addTower stacks cubes, each a little off the one below, and returns the top one and where it began.
func addTower(w *World, x, size float64, count int) (top Body, at geom3.Vec) {
	for n := range count {
		at = xyz(x+size*0.02*math.Sin(float64(n)), size*(float64(n)+0.5), size*0.02*math.Cos(float64(3*n)))
		top = addSolid(w, cubeOf(size), BodyDef{Position: at}, ShapeDef{})
	}
	return top, at
}

func TestTowersOfEverySizeStandInOneWorld(t *testing.T) {
	for _, noSleep := range []bool{false, true} {
		w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: noSleep})
		addFloor(w, ShapeDef{})
		sizes := []float64{0.005, 0.012, 0.03, 0.1, 0.2, 0.35, 1, 100}
		tops, starts := make([]Body, len(sizes)), make([]geom3.Vec, len(sizes))
		for n, size := range sizes {
			tops[n], starts[n] = addTower(w, 20*size, size, 10)
		}
		runFor(w, 6)
		for n, size := range sizes {
			nearVec(t, fmt.Sprintf("the top of the tower of %v m cubes", size), tops[n].Position(), starts[n], size*0.1)
			if tops[n].Asleep() == noSleep {
				t.Errorf("with NoSleep %v, the tower of %v m cubes has Asleep %v", noSleep, size, noSleep)
			}
		}
	}
}

func TestSmallStackPressesWithItsWeight(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
	table := addSolid(w, boxOf(1, 0.1), BodyDef{Type: Kinematic, Position: xy(0, -0.05), Velocity: xy(0.01, 0)}, ShapeDef{})
	top, at := addTower(w, 0, 0.01, 4)
	runFor(w, 2)
	for c := range table.Contacts() {
		near(t, "the force on the table", c.Force, 4*top.Mass()*earthG, top.Mass()*0.1)
	}
	nearVec(t, "the top cube", top.Position(), at.Add(xy(0.02, 0)), 0.0005)
	warmStepAllocatesNothing(t, w)
}

func TestSmallStacksGiveOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		addFloor(w, ShapeDef{})
		for n := range 60 {
			addTower(w, float64(n), 0.005*float64(1+n%20), 5)
		}
		runFor(w, 0.1)
	})
}

func TestTinyBodiesRestOnHugePartsAndHugeOnesOnSmallParts(t *testing.T) {
	for size, cell := range map[float64]float64{0.005: 2000, 100: 8} {
		for _, geometry := range []geom3.Geometry{
			terrainOf(20, cell, func(_, _ float64) float64 { return 0 }), gridOf(xyz(cell, cell, cell), [3]int{0, -1, 0}, [3]int{20, 0, 20}),
		} {
			for _, solid := range everySolid(size) {
				w, at := NewWorld(earthDef()), xyz(10*cell, size/2, 10*cell)
				w.Ground().AddShape(geometry, ShapeDef{})
				b := addSolid(w, solid, BodyDef{Position: at.Add(xy(0, 0.02))}, ShapeDef{RollingResistance: 0.05})
				runUntilAsleep(t, w, 3)
				nearVec(t, fmt.Sprintf("a %T of %v m on a %T", solid, size, geometry), b.Position(), at, 0.03*size)
			}
		}
	}
}
