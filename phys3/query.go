//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

var errPlaneProbe = errors.New("geometry: must not be a plane or level geometry")

func prepareProbe(call string, geometry geom3.Geometry, pose geom3.Pose) collide.Shape {
	form := prepare(call, geometry)
	must(call, check.Pose(pose))
	if form.IsPlane() || form.IsLevel() {
		must(call, errPlaneProbe)
	}
	return form
}

// OverlapPoint appends to shapes those that hold a point, in a fixed order.
func (w *World) OverlapPoint(point geom3.Vec, filter QueryFilter, shapes []Shape) []Shape {
	must("OverlapPoint", check.Vec("point", point, tuning.MaxLength))
	return w.overlap(geom3.Bounds{Min: point, Max: point}, &filter, shapes, func(s *store.Shape, pose geom3.Pose) bool {
		return s.Contains(&pose, point)
	})
}

// OverlapBounds appends to shapes those that reach into a box along the world's axes, in a fixed order.
// It tests the shapes themselves, not their bounds.
func (w *World) OverlapBounds(bounds geom3.Bounds, filter QueryFilter, shapes []Shape) []Shape {
	must("OverlapBounds", cmp.Or(
		check.Vec("Min", bounds.Min, tuning.MaxLength), check.Vec("Max", bounds.Max, tuning.MaxLength),
		check.Range("Max - Min", space.Least(bounds.Size()), 0, check.Unlimited),
	))
	const thinnest = 1e-30 // a box must have a size, though bounds need not
	form := collide.NewShape(geom3.Box{Size: bounds.Size().Max(space.Uniform(thinnest))})
	return w.overlapForm(&form, geom3.Pose{Position: bounds.Center()}, &filter, shapes)
}

// OverlapShape appends to shapes those that some geometry at a pose overlaps or touches, in a fixed order.
// It panics if the geometry is invalid, a plane or level geometry.
func (w *World) OverlapShape(geometry geom3.Geometry, pose geom3.Pose, filter QueryFilter, shapes []Shape) []Shape {
	form := prepareProbe("OverlapShape", geometry, pose)
	return w.overlapForm(&form, pose, &filter, shapes)
}

func (w *World) overlapForm(form *collide.Shape, at geom3.Pose, filter *QueryFilter, shapes []Shape) []Shape {
	return w.overlap(form.Bounds(at), filter, shapes, func(s *store.Shape, pose geom3.Pose) bool {
		return s.Overlaps(&pose, form, &at)
	})
}

func (w *World) overlap(box geom3.Bounds, filter *QueryFilter, shapes []Shape, overlaps func(*store.Shape, geom3.Pose) bool) []Shape {
	given, inner := len(shapes), filter.inner(w)
	query.Near(&w.sim.Store, box, &inner, func(i int32, pose geom3.Pose) {
		if overlaps(&w.sim.Shapes[i], pose) {
			shapes = append(shapes, w.shape(i))
		}
	})
	slices.SortFunc(shapes[given:], compareShapes)
	return shapes
}

func compareShapes(a, b Shape) int { return cmp.Compare(a.slot.Index, b.slot.Index) }

// ClosestPoint returns the nearest point of any shape within maxDistance, in m, which may be infinite.
// The hit's Fraction is zero.
func (w *World) ClosestPoint(point geom3.Vec, maxDistance float64, filter QueryFilter) (nearest Hit, found bool) {
	limit, inner := math.Min(maxDistance, check.Unlimited), filter.inner(w)
	must("ClosestPoint", cmp.Or(check.Vec("point", point, tuning.MaxLength), check.Range("maxDistance", limit, 0, check.Unlimited)))
	return w.hitIf(query.Closest(&w.sim.Store, point, limit, &inner))
}
