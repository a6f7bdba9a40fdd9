//carom:derive

package joint_test

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/optional"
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

var cube = geom3.Box{Size: space.Uniform(0.2)}

// hang hangs 2 kg on a rod, 1 m below the origin.
func hang(def joint.Def) (s *sim.Sim, body, rod int32) {
	s = newSim(10)
	body = add(s, store.BodyDef{Pose: at(0, -1), Mass: 2}, cube, store.ShapeDef{})
	return s, body, s.Joints.Add(joint.Distance, [2]int32{store.Ground, body}, [2]geom3.Pose{{}, at(0, -1)}, &def)
}

func TestARodBreaksOnlyUnderMoreThanItsBreakForce(t *testing.T) {
	s, _, rod := hang(joint.Def{BreakForce: optional.Some(25)})
	run(s, 30)
	if !s.Joints.Slots.Used(rod) {
		t.Fatal("20 N broke a rod that bears 25")
	}
	near(t, "its length", s.Joints.Travel(rod), 1, 1e-3)

	s, _, rod = hang(joint.Def{BreakForce: optional.Some(15)})
	run(s, 1)
	if len(s.Events.Breaks) != 1 || s.Joints.Slots.Used(rod) {
		t.Fatal("20 N did not break a rod that bears 15")
	}
	near(t, "the force that broke it", s.Events.Breaks[0].Force.Len(), 20, 1)
}

func TestAMotorDrivesASliderToItsLimit(t *testing.T) {
	s := newSim(10)
	body := add(s, store.BodyDef{}, cube, store.ShapeDef{})
	def := joint.Def{Max: optional.Some(1.5), Motor: joint.Motor{Speed: 1, MaxForce: 10}}
	slider := s.Joints.Add(joint.Slider, [2]int32{store.Ground, body}, [2]geom3.Pose{}, &def)
	run(s, 60)
	near(t, "the speed", s.Joints.Speed(slider), 1, 1e-3)
	near(t, "the travel", s.Joints.Travel(slider), 1, 2e-2)
	run(s, 60)
	near(t, "the travel at the limit", s.Joints.Travel(slider), 1.5, 1e-2)
}

func TestAJointKeepsItsBodiesApartUnlessTheyMayCollide(t *testing.T) {
	s := newSim(0)
	bodies := [2]int32{s.AddBody(&store.BodyDef{}), s.AddBody(&store.BodyDef{})}
	a, b := &store.Shape{Body: bodies[0]}, &store.Shape{Body: bodies[1]}
	weld := s.Joints.Add(joint.Weld, bodies, [2]geom3.Pose{}, &joint.Def{})
	if !s.Joints.KeepApart(a, b) || !s.Joints.KeepApart(b, a) {
		t.Error("they collide by default")
	}
	s.Joints.SetDef(weld, &joint.Def{Collide: true})
	if s.Joints.KeepApart(a, b) {
		t.Error("they are kept apart with Collide")
	}
}
