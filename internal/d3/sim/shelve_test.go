//carom:derive

package sim_test

import (
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/simd"
)

const shelfContacts = 40

var cube = geom3.Box{Size: space.Uniform(1)}

// A yard is a row of stacks of two cubes, 3 m apart, that never sleep. Each has two contacts.
type yard struct {
	*sim.Sim
	cubes []int32
}

func newYard(contacts, workers int) *yard {
	y := &yard{Sim: new(sim.Sim)}
	y.Init(store.Settings{Gravity: geom3.Vec{Y: -10}, Substeps: 4, NoSleep: true}, simd.Best(), workers)
	y.Solver.ShelfContacts = shelfContacts
	add(y.Sim, store.BodyDef{Type: store.Static}, geom3.Plane{Normal: geom3.Vec{Y: 1}}, store.ShapeDef{})
	for n := range contacts {
		y.cubes = append(y.cubes, add(y.Sim, store.BodyDef{Pose: at(float64(n/2*3), 0.5+float64(n%2))}, cube, store.ShapeDef{}))
	}
	run(y.Sim, 18)
	return y
}

func (y *yard) shelved() int {
	return len(slices.DeleteFunc(slices.Clone(y.cubes), func(i int32) bool { return y.Solver.ShelfOf(i) == solver.Home }))
}

// disturb gives each of the first stacks something that a shelf cannot hold.
func (y *yard) disturb() {
	add(y.Sim, store.BodyDef{Type: store.Kinematic, Pose: at(-1.05, 0.6), Velocity: geom3.Vec{X: 1}}, cube, store.ShapeDef{})
	add(y.Sim, store.BodyDef{Pose: at(3, 2.55), Mass: 1e6}, cube, store.ShapeDef{})
	y.SetMotion(y.cubes[5], geom3.Vec{X: 12}, space.Still())
	y.Joints.Add(joint.Weld, [2]int32{y.cubes[15], y.cubes[17]}, [2]geom3.Pose{at(22.5, 1.5), at(22.5, 1.5)}, &joint.Def{})
	y.SetMotion(y.cubes[15], geom3.Vec{X: 1}, space.Still())
	y.RemoveBody(y.cubes[20])
}

func TestOnlyALargeWorldHasShelves(t *testing.T) {
	const edge = 8 * shelfContacts
	if got := newYard(edge-2, 1).shelved(); got != 0 {
		t.Errorf("below the edge %d bodies are on shelves", got)
	}
	y := newYard(edge, 1)
	if got := y.shelved(); got != edge {
		t.Errorf("at the edge %d bodies of %d are on shelves", got, edge)
	}
	for _, left := range []int{edge / 2, edge/2 - 2} {
		for ; len(y.cubes) > left; y.cubes = y.cubes[:len(y.cubes)-1] {
			y.RemoveBody(y.cubes[len(y.cubes)-1])
		}
		run(y.Sim, 18)
		y.Audit()
		if got := y.shelved(); (got == 0) != (left < edge/2) {
			t.Errorf("of %d bodies that are left, %d are on shelves", left, got)
		}
	}
}

func TestAShelfChangesNoBitOfAnIsland(t *testing.T) {
	small, large := newYard(24, 1), newYard(10*shelfContacts, 3)
	small.disturb()
	large.disturb()
	for step := range 40 {
		run(small.Sim, 1)
		run(large.Sim, 1)
		large.Audit()
		for n, i := range small.cubes {
			if got, want := large.Bodies[i].Pose, small.Bodies[i].Pose; got != want {
				t.Fatalf("in step %d cube %d is at %v in a large world, and at %v in a small one", step, n, got, want)
			}
		}
	}
	if home := len(large.cubes) - large.shelved(); home < 6 || home > 24 {
		t.Errorf("%d cubes are at home", home)
	}
}

func TestAWorldWithShelvesGoesOnToTheBitOnOtherWorkers(t *testing.T) {
	y := newYard(10*shelfContacts, 3)
	y.disturb()
	saved, clone := new(sim.Sim), newSim(0)
	clone.Solver.ShelfContacts = shelfContacts
	for range 4 {
		y.SaveTo(saved)
		clone.Become(saved)
		run(y.Sim, 5)
		run(clone, 5)
		if clone.Hash() != y.Hash() {
			t.Fatalf("they have parted by step %d", y.Steps)
		}
	}
}
