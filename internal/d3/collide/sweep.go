//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// VisitSwept visits the parts of a level that a convex shape may come within margin of, as it moves by sweep. A negative
// margin is a penetration. Each comes with a rough gap. It returns a lower bound on the gap to all other parts, from margin up to farthest.
func (s *Shape) VisitSwept(pose *geom3.Pose, other *Shape, at *geom3.Pose, sweep vec, margin, farthest float64, visit func(part level.Part, gap float64) bool) (gap float64) {
	local := seenFrom(pose, at)
	box, travel := other.Bounds(local), pose.Rotation.Unapply(sweep)
	if travel.LenSq() > box.Size().LenSq() {
		search := level.Along(boxAround(box.Grow(max(margin, 0))), pointOf(travel), 1)
		s.level.Walk(&search, func(index level.Part) bool { return visit(index, margin) })
		return margin
	}
	var room [level.MostWalls]level.Wall
	swept := boxAround(box.Union(geom3.Bounds{Min: box.Min.Add(travel), Max: box.Max.Add(travel)}))
	search, center := level.Beside(swept, other.walls(&local, travel, room[:0]), farthest), local.Apply(other.center())
	s.level.Walk(&search, func(index level.Part) bool {
		gap := s.gapTo(index, &search, other, &local, center, travel)
		search.Limit = min(search.Limit, max(gap, margin))
		return gap > margin || visit(index, gap)
	})
	return search.Limit
}

// walls appends the planes of a shape's flat faces, at a pose and moved out to cover some travel.
func (s *Shape) walls(pose *geom3.Pose, travel vec, into []level.Wall) []level.Wall {
	if s.flatCount() > level.MostWalls {
		return into
	}
	for face := range s.flatCount() {
		normal, offset := s.flat(face)
		normal = pose.Rotation.Apply(normal)
		into = append(into, level.Wall{Normal: pointOf(normal), Offset: offset + normal.Dot(pose.Position) + max(normal.Dot(travel), 0)})
	}
	return into
}

// gapTo returns a lower bound on the gap from a part of a level to the shape of a search. All is in the level's frame.
func (s *Shape) gapTo(index level.Part, search *level.Search, other *Shape, at *geom3.Pose, center, travel vec) float64 {
	if cells := s.level.Cells(); cells != nil {
		cell := cells.Cell(index)
		box := cells.Box(cell, cell)
		return search.BoxGap(&box)
	}
	a, b, c := s.level.Corners(index)
	gap := max(search.Gap, search.FacetGap(&a, &b, &c))
	if gap > search.Limit {
		return gap
	}
	corner := vecOf(a)
	up := facetNormal(vecOf(b).Sub(corner), vecOf(c).Sub(corner))
	up = up.Scale(math.Copysign(1, up.Dot(center.Sub(corner))))
	lowest := at.Position.Sub(corner).Dot(up) - other.coreExtent(at.Rotation.Unapply(up.Neg())) - other.radius
	return max(gap, lowest+min(travel.Dot(up), 0))
}
