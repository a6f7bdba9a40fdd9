//carom:derive

package contact

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/work"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

// unjointed is a world without joints, in which nothing sleeps.
type unjointed struct{}

func (unjointed) Wake(int32)                       {}
func (unjointed) KeptApart(_, _ *store.Shape) bool { return false }
func (unjointed) Grip(_, _ *store.Shape, _ geom3.Vec) (float64, geom3.Vec, bool) {
	return 0, geom3.Vec{}, false
}
func (unjointed) IsLinked(int32) bool { return false }

// floorAndCube returns a set whose shape 0 is a floor with its top at zero, and whose shape 1 is a unit cube above that.
func floorAndCube(floor, cube store.ShapeDef, gap, fallSpeed float64) *Set {
	st, cs := &store.Store{DT: 1.0 / 60, Bounds: make([]store.MotionBound, 2), Motions: make([]store.StepMotion, 2)}, new(Set)
	st.NewBody(&store.BodyDef{Type: store.Static, Pose: geom3.Pose{Position: geom3.Vec{Y: -5}}})
	st.NewBody(&store.BodyDef{Pose: geom3.Pose{Position: geom3.Vec{Y: 0.5 + gap}}, Velocity: geom3.Vec{Y: -fallSpeed}})
	st.NewShape(0, new(collide.NewShape(geom3.Box{Size: space.Uniform(10)})), &floor, 0)
	st.NewShape(1, new(collide.NewShape(geom3.Box{Size: space.Uniform(1)})), &cube, 0)
	st.AddAwake(1)
	for i := range int32(2) {
		st.Shapes[i].InPlay = true
		st.Bodies[i].UpdateMass()
		st.EnterBroadPhase(i)
		st.Measure(i)
	}
	st.Bodies[1].Acceleration = geom3.Vec{Y: -10}
	islands := new(island.Set)
	islands.Add(1)
	cs.Init(Deps{Store: st, Islands: islands, Host: unjointed{}}, work.NewPool(1))
	cs.Reserve()
	return cs
}

func TestFrictionsMixByGeometricMeanAndTheRestByTheLarger(t *testing.T) {
	shapes := floorAndCube(
		store.ShapeDef{Friction: optional.Some(0.25), Restitution: 0.1, RollingResistance: 0.3},
		store.ShapeDef{Friction: optional.Some(4), Restitution: 0.7, RollingResistance: 0.2}, 0, 0).st.Shapes
	mix := func(a, b *store.Shape) [3]float64 {
		return [3]float64{MixFriction(a, b, 0), MixRestitution(a, b, 0), MixRolling(a, b, 0)}
	}
	want := [3]float64{1, 0.7, 0.3}
	if got := mix(&shapes[0], &shapes[1]); got != want || mix(&shapes[1], &shapes[0]) != want {
		t.Errorf("got %+v, want %+v in either order", got, want)
	}
}

func TestEachPairIsRoutedToWhatCanHandleIt(t *testing.T) {
	plain, bouncy := store.ShapeDef{}, store.ShapeDef{Restitution: 0.5}
	for _, c := range []struct {
		name       string
		floor      store.ShapeDef
		gap, speed float64
		want       route
	}{
		{"far apart", plain, 2, 1, toNothing},
		{"resting", plain, 0, 0, toSolver},
		{"resting, with restitution", bouncy, 0, 0, toSolver},
		{"about to bounce", bouncy, 0, 3, toImpactPass},
		{"penetrating, with restitution", bouncy, -0.2, 3, toSolver},
		{"fast across a gap", plain, 0.5, 60, toImpactPass},
		{"on the solid side of a one-way shape", store.ShapeDef{OneWay: geom3.Vec{Y: 1}}, 0, 0, toSolver},
		{"on its open side", store.ShapeDef{OneWay: geom3.Vec{Y: -1}}, 0, 0, toNothing},
	} {
		cs, got := floorAndCube(c.floor, plain, c.gap, c.speed), toNothing
		p := cs.newPair(0, 1)
		if cs.update(&p, None, new(solver.Patch)) {
			got = toSolver
		} else if p.watched {
			got = toImpactPass
		}
		if got != c.want {
			t.Errorf("%s: the route is %d, want %d", c.name, got, c.want)
		}
	}
}

func TestAGapBoundShrinksByApproachAndTurningAlone(t *testing.T) {
	a, b := store.MotionBound{Travel: geom3.Vec{X: 7}, Swung: 3}, store.MotionBound{}
	bound := boundOfGap(geom3.Vec{X: 1}, 2, &a, &b)
	near(t, "the bound at first", bound.now(&a, &b), 2, 0)

	b.Travel, a.Swung = geom3.Vec{X: -0.5, Y: 100}, 3.25
	near(t, "the bound after moving", bound.now(&a, &b), 1.25, 0)

	b.Move, b.Stray = geom3.Vec{X: -1}, 0.125
	near(t, "the bound over a step that will close it", bound.now(&a, &b)+bound.closes(&a, &b), 0.125, 0)
	near(t, "the bound over a step that has closed it", bound.now(&a, &b)+bound.closes(&b, &a), 1.125, 0)
}

func TestAPartLeadsItsCompoundUnlessAnotherReachesFurther(t *testing.T) {
	for lower, want := range map[float64]bool{-0.1: true, 0: true, 1e-4: false} {
		cs := floorAndCube(store.ShapeDef{}, store.ShapeDef{}, 0, 0)
		beside := geom3.Pose{Position: geom3.Vec{X: 1, Y: -lower}}
		cs.st.NewShape(1, new(collide.NewShape(geom3.Box{Size: space.Uniform(1)})), &store.ShapeDef{Pose: beside}, 0)
		if got := cs.leads(&Side{Shape: 1, Pose: &geom3.Pose{}}, geom3.Vec{X: 0.5, Y: -0.5}, geom3.Vec{Y: -1}); got != want {
			t.Errorf("beside a part that is %v m lower, leads = %v", lower, got)
		}
	}
}

func TestABodyThatHasSunkPastItsMiddleDoesNotHang(t *testing.T) {
	var spares [2]float64
	for n, gap := range []float64{-0.4, -0.6} {
		cs := floorAndCube(store.ShapeDef{}, store.ShapeDef{}, gap, 0)
		var patch solver.Patch
		cs.update(new(cs.newPair(0, 1)), None, &patch)
		spares[n] = patch.Spare
	}
	near(t, "the drift for which the deeper manifold is kept", spares[1], spares[0], 0)
}
