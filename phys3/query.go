//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A QueryFilter says which shapes a query sees. The zero value sees every solid shape.
//
// Queries allocate nothing, as long as a slice that they append to has room.
type QueryFilter struct {
	// Layers, unless it is zero, limits the query to shapes in at least one of them.
	Layers Layers
	// Ignores leaves out shapes in any of these layers.
	Ignores Layers
	// Skip leaves out the shapes of one body, such as the one that is looking.
	Skip Body
	// Sensors lets the query see sensors too.
	Sensors bool
}

func (f *QueryFilter) admits(w *World, s *shape) bool {
	layers := s.def.Filter.layers()
	return (f.Layers == 0 || layers&f.Layers != 0) && layers&f.Ignores == 0 && (f.Sensors || !s.def.Sensor) &&
		f.Skip != Body{w, handle{s.body, s.bodyGeneration}}
}

var errPlaneProbe = errors.New("geometry: must not be a plane or level geometry")

func prepareProbe(call string, geometry geom3.Geometry, pose geom3.Pose) collide.Shape {
	form := prepare(call, geometry)
	must(call, checkPose(pose))
	if form.IsPlane() || form.IsLevel() {
		must(call, errPlaneProbe)
	}
	return form
}

// OverlapPoint appends to shapes those that hold a point, in a fixed order.
func (w *World) OverlapPoint(point geom3.Vec, filter QueryFilter, shapes []Shape) []Shape {
	must("OverlapPoint", checkVec("point", point, tuning.MaxLength))
	return w.overlap(geom3.Bounds{Min: point, Max: point}, &filter, shapes, func(s *shape, pose geom3.Pose) bool {
		return s.contains(&pose, point)
	})
}

// OverlapBounds appends to shapes those that reach into a box along the world's axes, in a fixed order.
// It tests the shapes themselves, not their bounds.
func (w *World) OverlapBounds(bounds geom3.Bounds, filter QueryFilter, shapes []Shape) []Shape {
	must("OverlapBounds", cmp.Or(
		checkVec("Min", bounds.Min, tuning.MaxLength), checkVec("Max", bounds.Max, tuning.MaxLength),
		checkRange("Max - Min", space.Least(bounds.Size()), 0, unlimited),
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
	return w.overlap(form.Bounds(at), filter, shapes, func(s *shape, pose geom3.Pose) bool {
		return s.overlaps(&pose, form, &at)
	})
}

func (w *World) overlap(box geom3.Bounds, filter *QueryFilter, shapes []Shape, overlaps func(*shape, geom3.Pose) bool) []Shape {
	given := len(shapes)
	visit := func(i int32) bool {
		if s := &w.shapes[i]; filter.admits(w, s) && overlaps(s, w.shapePose(s)) {
			shapes = append(shapes, w.shapeHandle(i))
		}
		return true
	}
	for _, plane := range w.broad.Planes() {
		visit(plane)
	}
	trees := w.broad.Trees()
	for i := range trees {
		trees[i].Visit(box, visit)
	}
	slices.SortFunc(shapes[given:], func(a, b Shape) int { return cmp.Compare(a.index, b.index) })
	return shapes
}

// ClosestPoint returns the nearest point of any shape within maxDistance, in m, which may be infinite.
// The hit's Fraction is zero.
func (w *World) ClosestPoint(point geom3.Vec, maxDistance float64, filter QueryFilter) (nearest Hit, found bool) {
	limit := math.Min(maxDistance, unlimited)
	must("ClosestPoint", cmp.Or(checkVec("point", point, tuning.MaxLength), checkRange("maxDistance", limit, 0, unlimited)))
	visit := func(i int32, _ float64) float64 {
		if s := &w.shapes[i]; filter.admits(w, s) {
			pose := w.shapePose(s)
			if on, distance, ok := s.closest(&pose, point, limit); ok {
				if hit := w.hitOn(i, &on, distance); hit.before(&nearest) {
					nearest, found, limit = hit, true, distance
				}
			}
		}
		return limit
	}
	for _, plane := range w.broad.Planes() {
		visit(plane, limit)
	}
	trees := w.broad.Trees()
	for i := range trees {
		trees[i].Nearest(point, limit, visit)
	}
	return nearest, found
}
