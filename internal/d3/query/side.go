//carom:derive

package query

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A shell has no inside, so a point exactly on it does not say which side was hit. Every point that is reported on a
// shell therefore stands off it by a few roundings, and what starts from such a point is lifted clear on that side.

// onSide returns a point of a shape, off it along a normal if it is a shell.
func onSide(s *store.Shape, pose *geom3.Pose, part int64, point, normal geom3.Vec) geom3.Vec {
	if !s.Form.IsShell() || normal == (geom3.Vec{}) {
		return point
	}
	return s.Form.OnSide(pose, part, point, normal)
}

// PlaceImpacts puts the point of each impact with a shell on the side that was hit, as the shell lies now.
func PlaceImpacts(st *store.Store, impacts []event.Impact) {
	for i := range impacts {
		e := &impacts[i]
		s, normal := &st.Shapes[e.A.Index], e.Normal
		if !s.Form.IsShell() {
			s, normal = &st.Shapes[e.B.Index], normal.Neg()
		}
		if s.Form.IsShell() {
			pose := st.PoseOf(s)
			e.Point = onSide(s, &pose, int64(e.Part), e.Point, normal)
		}
	}
}

// ClearOfShells returns a point near another that has some clearance, in m, from the shells that a filter sees. It is on
// the same side of each, and above a height field that the point is only on. A narrow place gives less clearance.
func ClearOfShells(st *store.Store, filter *Filter, point geom3.Vec, clearance float64) geom3.Vec {
	const rounds = 8 // a corner needs one for each wall, and an acute one more
	terrain, above := int32(math.MaxInt32), point
	shells := false
	Near(st, geom3.Bounds{Min: point, Max: point}.Grow(clearance), filter, func(i int32, pose geom3.Pose) {
		shells = shells || st.Shapes[i].Form.IsShell()
		if placed := st.Shapes[i].Form.AboveTerrain(&pose, point); placed != point && i < terrain {
			terrain, above = i, placed
		}
	})
	point = above
	isShell := func(s *store.Shape, _ float64) bool { return s.Form.IsShell() }
	for round := 0; round < rounds && shells; round++ {
		nearest, found := nearestPart(st, filter, &collide.Shape{}, &geom3.Pose{Position: point}, float64(clearance*0.9), isShell)
		if !found {
			break
		}
		point = ShortOfShells(st, filter, point, nearest.Normal.Scale(clearance-nearest.Distance))
	}
	return point
}

// ShortOfShells returns the end of a move, or the point halfway to the first shell that is in its way.
func ShortOfShells(st *store.Store, filter *Filter, from, move geom3.Vec) geom3.Vec {
	ray, share := Ray(from, move), 1.0
	ray.Each(st, filter, func(hit Hit) float64 {
		if st.Shapes[hit.Shape].Form.IsShell() {
			share = min(share, hit.Fraction/2)
		}
		return 1
	})
	return from.AddScaled(move, share)
}
