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
	Past    *Past // unless it is nil, shapes are where they were then
	// Accept, unless it is nil, has the last word on the shapes that pass the rest.
	Accept func(shape int32) bool
}

// Sees reports whether a query sees a shape.
func (f *Filter) Sees(st *store.Store, shape int32) bool {
	s := &st.Shapes[shape]
	return f.Admits(&s.Def.Filter) && (f.Sensors || !s.Def.Sensor) && f.Skip != s.BodyHandle() && (f.Accept == nil || f.Accept(shape))
}

// place returns the pose of a shape that was found in the world's trees, or else in that of the past, and whether the query sees it.
func (f *Filter) place(st *store.Store, shape int32, inPast bool) (pose geom3.Pose, sees bool) {
	if p := f.Past; p != nil {
		if !p.had(st, shape) || p.moved[shape] != inPast || !f.Sees(st, shape) {
			return pose, false
		}
		return p.places[shape].pose, true
	}
	if !f.Sees(st, shape) {
		return pose, false
	}
	return st.PoseOf(&st.Shapes[shape]), true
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

// Near calls visit, in no fixed order, for the shapes that may reach into a box, with their poses.
func Near(st *store.Store, box geom3.Bounds, filter *Filter, visit func(shape int32, pose geom3.Pose)) {
	inPast := false
	each := func(i int32) bool {
		if pose, sees := filter.place(st, i, inPast); sees {
			visit(i, pose)
		}
		return true
	}
	st.Broad.Visit(box, each)
	if filter.Past != nil {
		inPast = true
		filter.Past.tree.Visit(box, each)
	}
}

// nearestPart returns the separation of a convex form from the nearest part of any shape, if that is under limit.
// It counts only the parts that accept takes, given their shape and their gap.
func nearestPart(st *store.Store, filter *Filter, form *collide.Shape, at *geom3.Pose, limit float64, accept func(*store.Shape, float64) bool) (collide.Separation, bool) {
	nearest, shape, box := collide.Separation{Distance: limit}, int32(-1), form.Bounds(*at).Grow(limit)
	Near(st, box, filter, func(i int32, pose geom3.Pose) {
		st.Shapes[i].VisitParts(&pose, box, func(p collide.Part) bool {
			apart := collide.Distance(&p.Shape, &p.Pose, form, at)
			nearer := apart.Distance < nearest.Distance || apart.Distance == nearest.Distance && i < shape
			if nearer && accept(&st.Shapes[i], apart.Distance) {
				nearest, shape = apart, i
			}
			return true
		})
	})
	return nearest, shape >= 0
}

// Closest returns the nearest point of any shape within limit, in m.
func Closest(st *store.Store, point geom3.Vec, limit float64, filter *Filter) (nearest Hit, found bool) {
	inPast := false
	visit := func(i int32, _ float64) float64 {
		if pose, sees := filter.place(st, i, inPast); sees {
			s := &st.Shapes[i]
			on, distance, ok := s.Closest(&pose, point, limit)
			if hit := (Hit{on, i, distance}); ok && (!found || hit.Before(&nearest)) {
				hit.Point = onSide(s, &pose, hit.Part, hit.Point, hit.Normal)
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
	if filter.Past != nil {
		inPast = true
		filter.Past.tree.Nearest(point, limit, visit)
	}
	return nearest, found
}
