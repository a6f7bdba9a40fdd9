//carom:derive

package store

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/optional"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestACompoundHasTheMassCentreAndInertiaOfItsParts(t *testing.T) {
	var st Store
	i, cube := st.NewBody(&BodyDef{}), collide.NewShape(geom3.Box{Size: space.Uniform(1)})
	st.NewShape(i, &cube, &ShapeDef{}, 0)
	heavy := st.NewShape(i, &cube, &ShapeDef{Pose: geom3.Pose{Position: geom3.Vec{X: 4}}, Density: optional.Some(3)}, 0)
	st.NewShape(i, &cube, &ShapeDef{Pose: geom3.Pose{Position: geom3.Vec{Y: 9}}, Disabled: true}, 0)
	b := &st.Bodies[i]
	moment := func() float64 {
		inverse := b.InverseInertia()
		return 1 / space.Len(inverse.Apply(geom3.Vec{X: 1}.Cross(geom3.Vec{Y: 1})))
	}
	b.UpdateMass()
	near(t, "the mass", b.Mass, 4, 1e-12)
	near(t, "the error of the centre", b.Center.Dist(geom3.Vec{X: 3}), 0, 1e-12)
	near(t, "the moment of inertia", moment(), 4.0/6+1*3*3+3*1*1, 1e-9)

	b.Adopt(&BodyDef{Mass: 8})
	near(t, "the moment at twice the mass", moment(), 2*(4.0/6+12), 1e-9)

	st.ReleaseShape(heavy)
	st.Redistribute(i)
	b.Adopt(&BodyDef{})
	near(t, "the mass that is left", b.Mass, 1, 1e-12)
	near(t, "the moment that is left", moment(), 1.0/6, 1e-9)
}

func TestDecayAgreesWithTheClosedForm(t *testing.T) {
	const seconds = 0.5
	for _, damping := range []float64{1e-2, 1, 50} {
		d, keep := DecayOver(seconds, damping), math.Exp(-damping*seconds)
		near(t, "Keep", d.Keep, keep, 1e-14)
		near(t, "Once", d.Once, (1-keep)/damping, 1e-12)
		near(t, "Twice", d.Twice, (seconds-(1-keep)/damping)/damping, 1e-10)
	}
	for _, damping := range []float64{0, 1e-12, 1e-7} { // where that form cancels
		d := DecayOver(seconds, damping)
		near(t, "Once", d.Once, seconds-damping*seconds*seconds/2, 1e-14)
		near(t, "Twice", d.Twice, seconds*seconds/2-damping*seconds*seconds*seconds/6, 1e-14)
	}
}

func TestAFreeBodyCoastsOnAParabola(t *testing.T) {
	b := Body{Velocity: geom3.Vec{X: 3, Y: 4}, Acceleration: geom3.Vec{Y: -10}}
	travel, _, _ := b.Coast(2)
	if travel != (geom3.Vec{X: 6, Y: -12}) || b.Velocity != (geom3.Vec{X: 3, Y: -16}) {
		t.Errorf("it went %v, and ends at %v m/s", travel, b.Velocity)
	}
}

func TestASharedGroupOverridesLayers(t *testing.T) {
	for _, c := range []struct {
		a, b Filter
		want bool
	}{
		{Filter{}, Filter{}, true},
		{Filter{Ignores: 1}, Filter{}, false},
		{Filter{Ignores: 1}, Filter{Layers: 2}, true},
		{Filter{Ignores: 1, Group: 3}, Filter{Group: 3}, true},
		{Filter{Group: -3}, Filter{Group: -3}, false},
		{Filter{Group: -3}, Filter{Group: -4}, true},
	} {
		if c.a.Meets(&c.b) != c.want || c.b.Meets(&c.a) != c.want {
			t.Errorf("%+v and %+v: want %v", c.a, c.b, c.want)
		}
	}
}
