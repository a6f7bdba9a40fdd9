//carom:derive

package phys3

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Hit is where a query met a shape.
//
// A query that starts inside a shape hits it at once, with a zero Normal.
type Hit struct {
	Shape Shape
	// Point is on the shape's surface, and Normal points out of it there. On a mesh, a height field, a chain or a
	// segment, Point is a few roundings to the side that was hit, so that what starts from it starts on that side.
	Point, Normal geom3.Vec
	// Fraction says how much of its way the query had gone, from 0 to 1, and Distance says the same in m.
	Fraction, Distance float64
	// Part is the number of the triangle or segment that was hit, and Cell the cell of a grid. Otherwise they are zero.
	Part int
	Cell geom3.Cell
	// MaterialTag is the Tag of the [Material] there, or else that of the shape. [Shape.MaterialAt] tells the rest.
	MaterialTag uint64
}

func (w *World) hit(h *query.Hit) Hit {
	hit := Hit{Shape: w.shape(h.Shape), Point: h.Point, Normal: h.Normal, Fraction: h.Fraction, Distance: h.Distance}
	s := &w.sim.Shapes[h.Shape]
	hit.Part, hit.Cell = s.Form.Name(h.Part)
	hit.MaterialTag = s.TagAt(h.Part)
	return hit
}

func (w *World) hitIf(h query.Hit, found bool) (Hit, bool) {
	if !found {
		return Hit{}, false
	}
	return w.hit(&h), true
}

// CastRay returns the first shape on the line from one point to another.
func (w *World) CastRay(from, to geom3.Vec, filter QueryFilter) (Hit, bool) {
	return w.firstHit(newCast("CastRay", nil, geom3.Pose{Position: from}, to, &filter), &filter)
}

// CastRayAll appends to hits every shape on the line from one point to another, once each and nearest first.
func (w *World) CastRayAll(from, to geom3.Vec, filter QueryFilter, hits []Hit) []Hit {
	return w.appendHits(hits, newCast("CastRayAll", nil, geom3.Pose{Position: from}, to, &filter), &filter)
}

// CastShape returns the first shape that some geometry meets as it moves, without turning, from a pose
// to a position. It panics if the geometry is invalid, a plane or level geometry.
func (w *World) CastShape(geometry geom3.Geometry, from geom3.Pose, to geom3.Vec, filter QueryFilter) (Hit, bool) {
	form := prepareProbe("CastShape", geometry, from)
	return w.firstHit(newCast("CastShape", &form, from, to, &filter), &filter)
}

// CastShapeAll appends to hits every shape that some geometry meets as it moves as in [World.CastShape], once each and
// nearest first. It panics if the geometry is invalid, a plane or level geometry.
func (w *World) CastShapeAll(geometry geom3.Geometry, from geom3.Pose, to geom3.Vec, filter QueryFilter, hits []Hit) []Hit {
	form := prepareProbe("CastShapeAll", geometry, from)
	return w.appendHits(hits, newCast("CastShapeAll", &form, from, to, &filter), &filter)
}

func newCast(call string, form *collide.Shape, from geom3.Pose, to geom3.Vec, filter *QueryFilter) query.Cast {
	must(call, cmp.Or(check.Vec("from", from.Position, tuning.MaxLength), check.Vec("to", to, tuning.MaxLength)))
	return query.Cast{Form: form, Start: from, Delta: to.Sub(from.Position), SkipLeaving: filter.SkipLeaving}
}

func (w *World) firstHit(cast query.Cast, filter *QueryFilter) (Hit, bool) {
	inner := filter.inner(w)
	return w.hitIf(cast.Nearest(&w.sim.Store, &inner))
}

func (w *World) appendHits(hits []Hit, cast query.Cast, filter *QueryFilter) []Hit {
	inner, given := filter.inner(w), len(hits)
	cast.Each(&w.sim.Store, &inner, func(hit query.Hit) float64 {
		hits = append(hits, w.hit(&hit))
		return 1
	})
	slices.SortFunc(hits[given:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), compareShapes(a.Shape, b.Shape))
	})
	return hits
}
