//carom:derive

package particle

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/water"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/work"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

// newSet returns a set with one system, number 0, above a floor at y = -1.
func newSet(def SystemDef, gravity float64) *Set {
	st, ps := &store.Store{Settings: store.Settings{Gravity: geom3.Vec{Y: -gravity}}}, new(Set)
	ground := st.NewBody(&store.BodyDef{Type: store.Static, Pose: geom3.Pose{Position: geom3.Vec{Y: -1}}})
	floor := st.NewShape(ground, new(collide.NewShape(geom3.Plane{Normal: geom3.Vec{Y: 1}})), &store.ShapeDef{}, 0)
	st.Bodies[ground].InPlay, st.Shapes[floor].InPlay = true, true
	st.EnterBroadPhase(floor)
	ps.Init(Deps{Water: new(water.Set), Store: st, Fields: new(field.Set), Kernels: simd.Best()}, work.NewPool(1))
	ps.AddSystem(&def)
	return ps
}

func run(ps *Set, steps int, dt float64) {
	for range steps {
		ps.deps.Store.BeginStep(dt)
		ps.Step()
	}
}

func TestAnEmittersBirthsAreEvenInTime(t *testing.T) {
	ps := newSet(SystemDef{}, 0)
	ps.AddEmitter(0, &EmitterDef{Rate: 25, Velocity: geom3.Vec{X: 1}})
	run(ps, 60, 1.0/60)
	if ps.Len() != 25 {
		t.Fatalf("%d were born in a second, want 25", ps.Len())
	}
	for i := range 25 {
		near(t, "a particle's travel", ps.Systems[0].Store.Position(i).X, float64(24-i)/25, 1e-5)
	}
}

func TestABurstFillsTheCapacityOnceAndDiesOfAge(t *testing.T) {
	ps := newSet(SystemDef{Capacity: 20}, 0)
	ps.AddEmitter(0, &EmitterDef{Burst: 50, Life: 0.25})
	for step, want := range []int{20, 20, 0, 0} {
		run(ps, 1, 0.1)
		if ps.Len() != want {
			t.Errorf("%d live after step %d, want %d", ps.Len(), step+1, want)
		}
	}
}

func TestAParticleFallsOnAParabola(t *testing.T) {
	ps := newSet(SystemDef{}, 10)
	ps.Emit(0, &EmitterDef{Burst: 1, Velocity: geom3.Vec{X: 3, Y: 2}})
	run(ps, 60, 1.0/60)
	near(t, "the error of its place", ps.Systems[0].Store.Position(0).Dist(geom3.Vec{X: 3, Y: -3}), 0, 1e-4)
}

func TestAParticleBouncesWithinAStep(t *testing.T) {
	ps := newSet(SystemDef{Collide: true, Restitution: 0.5}, 0)
	ps.Emit(0, &EmitterDef{Burst: 1, Velocity: geom3.Vec{Y: -20}})
	run(ps, 1, 0.1)
	p := ps.Systems[0].Store.At(0)
	near(t, "its velocity", p.Velocity.Y, 10, 1e-4)
	near(t, "its height", p.Position.Y, -0.5, 1e-2)
}
