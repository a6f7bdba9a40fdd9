//carom:derive

package phys3

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Hit is where a query met a shape.
//
// A query that starts inside a shape hits it at once, with a zero Normal.
type Hit struct {
	Shape Shape
	// Point is on the shape's surface, and Normal points out of it there.
	Point, Normal geom3.Vec
	// Fraction says how much of its way the query had gone, from 0 to 1, and Distance says the same in m.
	Fraction, Distance float64
	// Part is the number of the triangle or segment that was hit, and Cell the cell of a grid. Otherwise they are zero.
	Part int
	Cell geom3.Cell
}

func (w *World) hitOn(shape int32, found *collide.Hit, distance float64) Hit {
	hit := Hit{Shape: w.shapeHandle(shape), Point: found.Point, Normal: found.Normal, Fraction: found.Fraction, Distance: distance}
	hit.Part, hit.Cell = w.shapes[shape].form.Name(found.Part)
	return hit
}

// before orders hits by distance, and equal ones by shape, so that no result depends on the form of a tree.
func (h *Hit) before(o *Hit) bool {
	return o.Shape.world == nil || h.Distance < o.Distance || h.Distance == o.Distance && h.Shape.index < o.Shape.index
}

// CastRay returns the first shape on the line from one point to another.
func (w *World) CastRay(from, to geom3.Vec, filter QueryFilter) (Hit, bool) {
	must("CastRay", checkPath(from, to))
	return w.castNearest(&caster{start: geom3.Pose{Position: from}, delta: to.Sub(from)}, &filter)
}

// CastRayAll appends to hits every shape on the line from one point to another, once each and nearest first.
func (w *World) CastRayAll(from, to geom3.Vec, filter QueryFilter, hits []Hit) []Hit {
	must("CastRayAll", checkPath(from, to))
	c, given := caster{start: geom3.Pose{Position: from}, delta: to.Sub(from)}, len(hits)
	w.cast(&c, &filter, func(hit Hit) float64 {
		hits = append(hits, hit)
		return 1
	})
	slices.SortFunc(hits[given:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Shape.index, b.Shape.index))
	})
	return hits
}

// CastShape returns the first shape that some geometry meets as it moves, without turning, from a pose
// to a position. It panics if the geometry is invalid, a plane or level geometry.
func (w *World) CastShape(geometry geom3.Geometry, from geom3.Pose, to geom3.Vec, filter QueryFilter) (Hit, bool) {
	form := prepareProbe("CastShape", geometry, from)
	must("CastShape", checkPath(from.Position, to))
	return w.castNearest(&caster{form: &form, start: from, delta: to.Sub(from.Position)}, &filter)
}

func checkPath(from, to geom3.Vec) error {
	return cmp.Or(checkVec("from", from, tuning.MaxLength), checkVec("to", to, tuning.MaxLength))
}

// A caster is a shape on its way, or a ray if it has no form.
type caster struct {
	form  *collide.Shape
	start geom3.Pose
	delta geom3.Vec
}

func (w *World) castNearest(c *caster, filter *QueryFilter) (nearest Hit, found bool) {
	w.cast(c, filter, func(hit Hit) float64 {
		if hit.before(&nearest) {
			nearest, found = hit, true
		}
		return nearest.Fraction
	})
	return nearest, found
}

// cast calls report for the shapes that a caster meets. That returns the fraction past which hits no longer matter.
func (w *World) cast(c *caster, filter *QueryFilter, report func(Hit) float64) {
	limit, length := 1.0, c.delta.Len()
	visit := func(i int32, _ float64) float64 {
		s := &w.shapes[i]
		if !filter.admits(w, s) {
			return limit
		}
		// Always the whole way, so that a hit's bits do not depend on which shapes came before.
		var hit collide.Hit
		var ok bool
		if pose := w.shapePose(s); c.form == nil {
			hit, ok = s.castRay(&pose, c.start.Position, c.delta, 1)
		} else {
			hit, ok = s.castShape(&pose, c.form, &c.start, c.delta, 1)
		}
		if ok {
			limit = report(w.hitOn(i, &hit, hit.Fraction*length))
		}
		return limit
	}

	box := geom3.Bounds{Min: c.start.Position, Max: c.start.Position}
	if c.form != nil {
		box = c.form.Bounds(c.start)
	}
	for _, plane := range w.broad.Planes() {
		visit(plane, limit)
	}
	trees := w.broad.Trees()
	for i := range trees {
		trees[i].Cast(box.Center(), c.delta, box.Size().Scale(0.5), limit, visit)
	}
}
