//carom:derive

package query

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

// row returns a store with a unit cube at each x, each on a body of its own. The last is a sensor.
func row(xs ...float64) *store.Store {
	st, cube := new(store.Store), collide.NewShape(geom3.Box{Size: space.Uniform(1)})
	for n, x := range xs {
		body := st.NewBody(&store.BodyDef{Type: store.Static, Pose: geom3.Pose{Position: geom3.Vec{X: x}}})
		st.EnterBroadPhase(st.NewShape(body, &cube, &store.ShapeDef{Sensor: n == len(xs)-1, Filter: store.Filter{Layers: 1 << n}}, 0))
	}
	return st
}

func TestARayHitsTheNearestShapeThatItsFilterAdmits(t *testing.T) {
	st, ray := row(8, 5, 2), Ray(geom3.Vec{}, geom3.Vec{X: 10})
	for _, c := range []struct {
		filter   Filter
		shape    int32
		distance float64
	}{
		{Filter{}, 1, 4.5},
		{Filter{Sensors: true}, 2, 1.5},
		{Filter{Skip: st.BodySlots.Handle(1)}, 0, 7.5},
		{Filter{Mask: store.Mask{Layers: 1}}, 0, 7.5},
	} {
		hit, found := ray.Nearest(st, &c.filter)
		if !found || hit.Shape != c.shape || hit.Normal != (geom3.Vec{X: -1}) {
			t.Errorf("%+v hit %+v", c.filter, hit)
		}
		near(t, "the distance", hit.Distance, c.distance, 1e-12)
	}
}

func TestAShapeCastStopsWhereTheSurfacesTouch(t *testing.T) {
	cast := Cast{Form: new(collide.NewShape(geom3.Capsule{Radius: 0.25})), Delta: geom3.Vec{X: 10}}
	hit, _ := cast.Nearest(row(5, 2), &Filter{})
	near(t, "the distance", hit.Distance, 4.25, 1e-3)
}

func TestClosestKeepsToItsLimitAndBreaksTiesByShape(t *testing.T) {
	st := row(3, -3, 0)
	if hit, found := Closest(st, geom3.Vec{}, 2, &Filter{}); found {
		t.Errorf("found %+v past the limit", hit)
	}
	hit, found := Closest(st, geom3.Vec{}, 3, &Filter{})
	if !found || hit.Shape != 0 || hit.Point != (geom3.Vec{X: 2.5}) {
		t.Errorf("found %+v", hit)
	}
}
