//carom:derive

// Package query finds shapes by rays, casts, overlaps and distance. It only reads its store and allocates nothing,
// so any number of goroutines may call it.
package query

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// A Filter says which shapes a query sees. The zero value sees every solid shape.
type Filter struct {
	store.Mask
	Skip    slot.Handle // a body
	Sensors bool
}

// Admits reports whether a query sees a shape.
func (f *Filter) Admits(s *store.Shape) bool {
	return f.Mask.Admits(&s.Def.Filter) && (f.Sensors || !s.Def.Sensor) && f.Skip != s.BodyHandle()
}

// A Hit is where a query met a shape.
type Hit struct {
	collide.Hit
	Shape    int32
	Distance float64 // m
}

// Before orders hits by distance, and equal ones by shape, so that no result depends on the form of a tree.
func (h *Hit) Before(o *Hit) bool {
	return h.Distance < o.Distance || h.Distance == o.Distance && h.Shape < o.Shape
}

// A Cast is a convex form on its way, or a ray if it has none.
type Cast struct {
	Form  *collide.Shape
	Start geom3.Pose
	Delta geom3.Vec
}

// Ray returns the cast of a point.
func Ray(from, delta geom3.Vec) Cast { return Cast{Start: geom3.Pose{Position: from}, Delta: delta} }

// Nearest returns the first shape that the cast meets.
func (c *Cast) Nearest(st *store.Store, filter *Filter) (nearest Hit, found bool) {
	c.Each(st, filter, func(hit Hit) float64 {
		if !found || hit.Before(&nearest) {
			nearest, found = hit, true
		}
		return nearest.Fraction
	})
	return nearest, found
}

// Each calls report for the shapes that the cast meets. That returns the fraction past which hits no longer matter.
func (c *Cast) Each(st *store.Store, filter *Filter, report func(Hit) float64) {
	limit, length := 1.0, c.Delta.Len()
	visit := func(i int32, _ float64) float64 {
		s := &st.Shapes[i]
		if !filter.Admits(s) {
			return limit
		}
		// Always the whole way, so that a hit's bits do not depend on which shapes came before.
		var hit collide.Hit
		var ok bool
		pose := st.PoseOf(s)
		if c.Form == nil {
			hit, ok = s.CastRay(&pose, c.Start.Position, c.Delta)
		} else {
			hit, ok = s.CastShape(&pose, c.Form, &c.Start, c.Delta)
		}
		if ok {
			limit = report(Hit{hit, i, hit.Fraction * length})
		}
		return limit
	}
	box := geom3.Bounds{Min: c.Start.Position, Max: c.Start.Position}
	if c.Form != nil {
		box = c.Form.Bounds(c.Start)
	}
	for _, plane := range st.Broad.Planes() {
		visit(plane, limit)
	}
	trees := st.Broad.Trees()
	for i := range trees {
		trees[i].Cast(box.Center(), c.Delta, box.Size().Scale(0.5), limit, visit)
	}
}

// Near calls visit, in no fixed order, for the shapes that may reach into a box, with their poses.
func Near(st *store.Store, box geom3.Bounds, filter *Filter, visit func(shape int32, pose geom3.Pose)) {
	st.Broad.Visit(box, func(i int32) bool {
		if s := &st.Shapes[i]; filter.Admits(s) {
			visit(i, st.PoseOf(s))
		}
		return true
	})
}

// Closest returns the nearest point of any shape within limit, in m.
func Closest(st *store.Store, point geom3.Vec, limit float64, filter *Filter) (nearest Hit, found bool) {
	visit := func(i int32, _ float64) float64 {
		if s := &st.Shapes[i]; filter.Admits(s) {
			pose := st.PoseOf(s)
			on, distance, ok := s.Closest(&pose, point, limit)
			if hit := (Hit{on, i, distance}); ok && (!found || hit.Before(&nearest)) {
				nearest, found, limit = hit, true, distance
			}
		}
		return limit
	}
	for _, plane := range st.Broad.Planes() {
		visit(plane, limit)
	}
	trees := st.Broad.Trees()
	for i := range trees {
		trees[i].Nearest(point, limit, visit)
	}
	return nearest, found
}
