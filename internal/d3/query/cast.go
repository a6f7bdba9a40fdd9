//carom:derive

package query

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Cast is a convex form on its way, or a ray if it has none.
type Cast struct {
	Form  *collide.Shape
	Start geom3.Pose
	Delta geom3.Vec
	// SkipLeaving leaves out what the cast starts in and does not go deeper into.
	SkipLeaving bool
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
	limit, length, start := 1.0, c.Delta.Len(), c.Start
	box := geom3.Bounds{Min: start.Position, Max: start.Position}
	if c.Form == nil {
		box = box.Grow(float64(length * tuning.JoinPerSize))
	} else {
		if c.SkipLeaving {
			start = c.surfaced(st, filter)
		}
		box = c.Form.Bounds(start)
	}
	inPast := false
	visit := func(i int32, _ float64) float64 {
		pose, sees := filter.place(st, i, inPast)
		if !sees {
			return limit
		}
		// Always the whole way, so that a hit's bits do not depend on which shapes came before.
		var hit collide.Hit
		var ok bool
		s := &st.Shapes[i]
		if c.Form != nil {
			hit, ok = c.castForm(s, &pose, &start)
		} else {
			hit, ok = s.CastRay(&pose, c.Start.Position, c.Delta)
			if ok || c.mayJoin(s, &pose) {
				hit, ok = c.amend(st, filter, s, &pose, hit, ok)
			}
		}
		if ok {
			limit = report(Hit{hit, i, hit.Fraction * length})
		}
		return limit
	}
	for _, plane := range st.Broad.Planes() {
		visit(plane, limit)
	}
	trees := st.Broad.Trees()
	for i := range trees {
		trees[i].Cast(box.Center(), c.Delta, box.Size().Scale(0.5), limit, visit)
	}
	if filter.Past != nil {
		inPast = true
		filter.Past.tree.Cast(box.Center(), c.Delta, box.Size().Scale(0.5), limit, visit)
	}
}

// amend returns what the ray makes of a shape among its neighbours, from what it makes of that shape alone.
func (c *Cast) amend(st *store.Store, filter *Filter, s *store.Shape, pose *geom3.Pose, hit collide.Hit, ok bool) (collide.Hit, bool) {
	approach := -hit.Normal.Dot(c.Delta)
	if ok && s.Form.IsShell() {
		// Back along the ray, which is on the right side of every facet of a crease.
		back := s.Form.Shortfall(pose, hit.Part, hit.Point, hit.Normal) / approach
		hit.Point = hit.Point.AddScaled(c.Delta, -min(back, hit.Fraction))
		return hit, true
	}
	grazes := !ok || approach*approach < tuning.JoinSlope*tuning.JoinSlope*c.Delta.LenSq()
	if (grazes || s.Form.IsLevel()) && c.mayJoin(s, pose) {
		if mouth, joined := c.alongJoin(st, filter, s, pose); joined && (grazes || mouth.Fraction < hit.Fraction) {
			hit, ok = mouth, true
		}
	}
	if ok && c.SkipLeaving && hit.Normal == (geom3.Vec{}) {
		return s.Form.CastLeaving(pose, &collide.Shape{}, &c.Start, c.Delta)
	}
	return hit, ok
}

func (c *Cast) castForm(s *store.Shape, pose, start *geom3.Pose) (hit collide.Hit, ok bool) {
	if c.SkipLeaving {
		hit, ok = s.Form.CastLeaving(pose, c.Form, start, c.Delta)
	} else {
		hit, ok = s.CastShape(pose, c.Form, start, c.Delta)
	}
	if ok {
		hit.Point = onSide(s, pose, hit.Part, hit.Point, hit.Normal)
	}
	return hit, ok
}

// hover returns the gap, in m, that surfaced leaves. Without one, rounding decides whether the next tile is grazed.
func (c *Cast) hover() float64 { return float64(c.Form.Thickness() * tuning.HoverPerSize) }

// surfaced returns the start of the cast, lifted out of what it has only sunk into as a resting shape does. Sunk, it would
// catch on the edge of the next tile or facet.
func (c *Cast) surfaced(st *store.Store, filter *Filter) geom3.Pose {
	const rounds = 3 // a corner has three walls
	start, hover, sunk := c.Start, c.hover(), float64(c.Form.Thickness()*tuning.SunkPerSize)
	for range rounds {
		deepest, found := nearestPart(st, filter, c.Form, &start, hover/2, func(_ *store.Shape, gap float64) bool { return gap >= -sunk })
		if !found {
			break
		}
		start.Position = start.Position.AddScaled(deepest.Normal, hover-deepest.Distance)
	}
	return start
}
