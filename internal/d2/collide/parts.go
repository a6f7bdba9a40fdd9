package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/level"
)

// This file holds what level.go and internal-edge correction need to know of this dimension.

type vec = geom2.Vec

func pointOf(v vec) level.Point { return level.Point{v.X, v.Y} }
func vecOf(p level.Point) vec   { return geom2.V(p[0], p[1]) }

// Coordinates returns a cell as package level takes it.
func Coordinates(c geom2.Cell) level.Cell { return level.Cell{c.X, c.Y} }

func cellOf(c level.Cell) geom2.Cell { return geom2.Cell{X: c[0], Y: c[1]} }

func (s *Shape) levelGeometry() geom2.Geometry {
	if s.level.Kind() == level.Chain {
		return (*geom2.Chain)(s.level)
	}
	return (*geom2.Grid)(s.level.Share())
}

func planeOf(normal vec) Shape { return Shape{Kind: Plane, form: halfPlane, a: normal, half: normal} }
func boxOf(half vec) Shape     { return Shape{Kind: Box, form: rectangle, half: half} }

// facetOf returns a segment whose first end is its origin.
func facetOf(b, _ vec) Shape {
	return Shape{Kind: Segment, form: outline, b: b, half: b.Neg().Perp().Unit()}
}

func (s *Shape) isThin() bool { return s.Kind == Segment }

// center returns a point well inside the core.
func (s *Shape) center() vec { return s.a.Add(s.b).Scale(0.5) }

// surface returns the outward normal where the surface is nearest to a local point, and the distance: negative inside.
func (s *Shape) surface(point vec) (normal vec, distance float64) { return s.nearest(point) }

// flatCount counts the flat faces of any shape but a plane.
func (s *Shape) flatCount() int32 {
	switch {
	case s.form == point:
		return 0
	case s.Kind == Polygon:
		return int32(len(s.polygon.Corners()))
	case s.Kind == Box:
		return 4
	}
	return 2
}

// flat returns the line of a flat face.
func (s *Shape) flat(face int32) (normal vec, offset float64) {
	if s.Kind == Segment || s.Kind == Capsule {
		face *= 2 // the others have no length
	}
	var room [4]corner
	c := &s.corners(&room)[face]
	return c.Normal, c.Offset + s.radius
}

// flatToward returns the line of the flat face that has about a local normal, if there is one.
func (s *Shape) flatToward(dir vec) (normal vec, offset float64, ok bool) {
	switch {
	case s.Kind == Polygon:
		corners := s.polygon.Corners()
		for i := range corners {
			if c := &corners[i]; isSameDirection(dir, c.Normal) {
				return c.Normal, c.Offset + s.radius, true
			}
		}
		return vec{}, 0, false
	case s.Kind != Box:
		return s.anyFlatToward(dir)
	case math.Abs(dir.X) > math.Abs(dir.Y):
		normal.X, offset = math.Copysign(1, dir.X), s.half.X
	default:
		normal.Y, offset = math.Copysign(1, dir.Y), s.half.Y
	}
	return normal, offset, isSameDirection(dir, normal)
}

// isCurvedToward reports whether the surface is smooth where it has a local normal, if it is not flat there.
func (s *Shape) isCurvedToward(vec) bool { return s.radius > 0 }

// rolled returns how far a point of the surface moves round the shape as its local normal changes a little.
func (s *Shape) rolled(from, to vec) vec { return to.Sub(from).Scale(s.radius) }

// gather fills a manifold with the outermost two of some points, or with the deepest if it stands out.
func (m *Manifold) gather(points []Point, slop float64) {
	left, right, deepest := &points[0], &points[0], &points[0]
	along := func(p *Point) float64 { return p.OnA.Cross(m.Normal) }
	for i := range points {
		p := &points[i]
		if along(p) < along(left) {
			left = p
		}
		if along(p) > along(right) {
			right = p
		}
		if p.Gap < deepest.Gap {
			deepest = p
		}
	}
	if min(left.Gap, right.Gap)-deepest.Gap > slop {
		if left.Gap > right.Gap {
			left = deepest
		} else {
			right = deepest
		}
	}
	m.Points, m.Count, m.Gap = [MaxPoints]Point{*left, *right}, 2, deepest.Gap
	if along(right)-along(left) <= slop {
		m.Points[0], m.Count = *deepest, 1
	}
}

// pierceFacet returns where a ray in a level's frame meets one of its segments. Two segments agree on which side
// of the ray their common end is, so none slips between them.
func (s *Shape) pierceFacet(index level.Part, start, travel vec) (fraction float64, normal vec, ok bool) {
	from, to, _ := s.level.Corners(index)
	a, b := vecOf(from).Sub(start), vecOf(to).Sub(start)
	if left, right := travel.Cross(a), travel.Cross(b); min(left, right) > 0 || max(left, right) < 0 || left == right {
		return 0, vec{}, false
	}
	normal = vecOf(to).Sub(vecOf(from)).Perp().Unit()
	if normal.Dot(travel) > 0 {
		normal = normal.Neg()
	}
	fraction = normal.Dot(a) / normal.Dot(travel)
	return fraction, normal, fraction > 0
}

// facetNormal returns a unit normal of the segment that facetOf makes.
func facetNormal(b, _ vec) vec { return b.Perp().Unit() }
