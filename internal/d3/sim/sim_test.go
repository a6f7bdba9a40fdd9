//carom:derive

package sim_test

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/simd"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func newSim(gravity float64) *sim.Sim {
	s := new(sim.Sim)
	s.Init(store.Settings{Gravity: geom3.Vec{Y: -gravity}, Substeps: 4}, simd.Best(), 1)
	return s
}

func at(x, y float64) geom3.Pose { return geom3.Pose{Position: geom3.Vec{X: x, Y: y}} }

// add adds a body with one shape, and returns the body's index.
func add(s *sim.Sim, body store.BodyDef, geometry geom3.Geometry, shape store.ShapeDef) int32 {
	body.GravityScale = 1
	i := s.AddBody(&body)
	s.AddShape(i, new(collide.NewShape(geometry)), &shape, 0)
	return i
}

const dt = 1.0 / 60

func run(s *sim.Sim, steps int) {
	for range steps {
		s.Step(dt)
	}
}

// stack returns a world with two unit cubes on a floor.
func stack() (s *sim.Sim, lower, upper int32) {
	s = newSim(10)
	cube := geom3.Box{Size: space.Uniform(1)}
	add(s, store.BodyDef{Type: store.Static}, geom3.Plane{Normal: geom3.Vec{Y: 1}}, store.ShapeDef{})
	return s, add(s, store.BodyDef{Pose: at(0, 0.5)}, cube, store.ShapeDef{}), add(s, store.BodyDef{Pose: at(0, 1.5)}, cube, store.ShapeDef{})
}

func TestAStackSleepsAndWakesAsOneIsland(t *testing.T) {
	s, lower, upper := stack()
	run(s, 120)
	near(t, "the height of the upper cube", s.Bodies[upper].Center.Y, 1.5, 0.01)
	if s.Sleepers != 2 {
		t.Fatalf("%d bodies sleep, want 2", s.Sleepers)
	}
	s.Wake(upper)
	if !s.Bodies[lower].Awake() {
		t.Error("the lower cube sleeps on")
	}
}

func TestASleeperFallsWhenItsSupportIsRemoved(t *testing.T) {
	s, lower, upper := stack()
	run(s, 120)
	s.RemoveBody(lower)
	run(s, 12)
	near(t, "its velocity", s.Bodies[upper].Velocity.Y, -2, 1e-9)
	s.Audit()
}

func TestACopyGoesOnToTheBit(t *testing.T) {
	s, _, upper := stack()
	s.SetMotion(upper, geom3.Vec{X: 4}, space.Still())
	run(s, 5)
	saved, clone := new(sim.Sim), newSim(0)
	s.SaveTo(saved)
	clone.Become(saved)
	for step := range 60 {
		before := s.Hash()
		if clone.Hash() != before {
			t.Fatalf("they part after %d steps", step)
		}
		run(s, 1)
		run(clone, 1)
		clone.Audit()
		if s.Hash() == before {
			t.Fatal("a step left the hash as it was")
		}
	}
}
