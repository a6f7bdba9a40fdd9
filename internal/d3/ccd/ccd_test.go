//carom:derive

package ccd_test

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/sim"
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

var ball = geom3.Capsule{Radius: 0.1}

func TestABallBouncesAtItsTimeOfImpact(t *testing.T) {
	s := newSim(10)
	add(s, store.BodyDef{Type: store.Static}, geom3.Plane{Normal: geom3.Vec{Y: 1}}, store.ShapeDef{})
	i := add(s, store.BodyDef{Pose: at(0, 0.55), Velocity: geom3.Vec{Y: -4}, Mass: 2}, ball, store.ShapeDef{Restitution: 0.5})
	s.Step(0.125)
	if len(s.Events.Impacts) != 1 || s.Pass.Impacts != 1 {
		t.Fatalf("the pass resolved %d impacts, and reported %+v", s.Pass.Impacts, s.Events.Impacts)
	}

	// It falls 0.45 m in 0.1 s, hits at 5 m/s, and rises from 2.5 m/s for the 0.025 s that are left.
	hit, b := s.Events.Impacts[0], &s.Bodies[i]
	near(t, "the time of impact", hit.Time, 0.1, 1e-4)
	near(t, "the speed", hit.Speed, 5, 1e-3)
	near(t, "the impulse", hit.Impulse, 2*7.5, 1e-2)
	near(t, "the final velocity", b.Velocity.Y, 2.25, 1e-2)
	near(t, "the final height", b.Center.Y, 0.1+2.5*0.025-5*0.025*0.025, 1e-3)
}

func TestAnImpulsePassesAlongARowWithinOneStep(t *testing.T) {
	s, elastic := newSim(0), store.ShapeDef{Restitution: 1}
	first := add(s, store.BodyDef{Velocity: geom3.Vec{X: 100}}, ball, elastic)
	middle := add(s, store.BodyDef{Pose: at(1.2, 0)}, ball, elastic)
	last := add(s, store.BodyDef{Pose: at(2.4, 0), Asleep: true}, ball, elastic)
	s.Step(0.03)
	for body, x := range map[int32]float64{first: 1, middle: 2.2, last: 3.4} {
		near(t, "a ball's place", s.Bodies[body].Center.X, x, 2e-3)
	}
	near(t, "the last ball's velocity", s.Bodies[last].Velocity.X, 100, 1e-6)
}

func TestANearMissChangesNothing(t *testing.T) {
	s := newSim(0)
	bullet := add(s, store.BodyDef{Velocity: geom3.Vec{X: 500}}, ball, store.ShapeDef{})
	sleeper := add(s, store.BodyDef{Pose: at(2, 0.21), Asleep: true}, ball, store.ShapeDef{})
	s.Step(0.01)
	if s.Bodies[bullet].Velocity != (geom3.Vec{X: 500}) || s.Bodies[sleeper].Awake() || len(s.Events.Impacts) > 0 {
		t.Errorf("the bullet has %v m/s after %d impacts, or it woke the other", s.Bodies[bullet].Velocity, len(s.Events.Impacts))
	}
}

func TestOnlyABodyThatTheGroundHoldsAgainForAWholeStepLosesItsSpeed(t *testing.T) {
	for _, c := range []struct {
		again      bool
		time, want float64
	}{{true, 0, 0}, {true, 0.001, 3}, {false, 0, 3}} {
		s := newSim(0)
		i := add(s, store.BodyDef{Velocity: geom3.Vec{X: 3}}, ball, store.ShapeDef{})
		s.Step(0.01)
		s.Step(0.01)
		if c.again {
			s.Motions[i].ZonedIn = s.Steps - 1
		}
		s.Pass.Merge(store.Ground, i, c.time)
		speed := math.NaN()
		for _, end := range s.Pass.Hit {
			speed = end.Velocity.Linear.X
		}
		near(t, "its speed", speed, c.want, 0)
	}
}
