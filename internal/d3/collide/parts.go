package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// This file holds what level.go and internal-edge correction need to know of this dimension.

func pointOf(v vec) level.Point { return level.Point{v.X, v.Y, v.Z} }
func vecOf(p level.Point) vec   { return geom3.V(p[0], p[1], p[2]) }

// Coordinates returns a cell as package level takes it.
func Coordinates(c geom3.Cell) level.Cell { return level.Cell{c.X, c.Y, c.Z} }

func cellOf(c level.Cell) geom3.Cell { return geom3.Cell{X: c[0], Y: c[1], Z: c[2]} }

func (s *Shape) levelGeometry() geom3.Geometry {
	switch s.level.Kind() {
	case level.Mesh:
		return (*geom3.Mesh)(s.level)
	case level.HeightField:
		return (*geom3.HeightField)(s.level.Share())
	default:
		return (*geom3.Grid)(s.level.Share())
	}
}

func planeOf(normal vec) Shape { return Shape{Kind: Plane, half: normal} }
func boxOf(half vec) Shape     { return Shape{Kind: Box, half: half, poly: cube} }

// facetOf returns a triangle whose first corner is its origin.
func facetOf(b, c vec) Shape { return Shape{Kind: Triangle, half: b, side: c} }

func (s *Shape) isThin() bool { return s.Kind == Triangle }

// surface returns the outward normal where the surface is nearest to a local point, and the distance: negative inside.
func (s *Shape) surface(point vec) (normal vec, distance float64) {
	w := s.nearest(point)
	return w.normal, w.gap - s.radius
}

// flatCount counts the flat faces of any shape but a plane.
func (s *Shape) flatCount() int32 {
	if s.Kind == Triangle {
		return 2
	}
	return s.faceCount()
}

// flat returns the plane of a flat face.
func (s *Shape) flat(face int32) (normal vec, offset float64) {
	if s.Kind == Triangle {
		return s.front().Scale(float64(1 - 2*face)), 0
	}
	return s.facePlane(face)
}

// flatToward returns the plane of the flat face that has about a local normal, if there is one.
func (s *Shape) flatToward(dir vec) (normal vec, offset float64, ok bool) {
	switch s.Kind {
	case Box:
		_, axis := largest(dir.Abs())
		normal, offset = withSigns(unitAxes[axis], dir), unitAxes[axis].Dot(s.half)
	case Triangle:
		normal = s.front()
		normal = normal.Scale(math.Copysign(1, normal.Dot(dir)))
	default:
		return s.anyFlatToward(dir)
	}
	return normal, offset, isSameDirection(dir, normal)
}

// isCurvedToward reports whether the surface is smooth where it has a local normal, if it is not flat there.
func (s *Shape) isCurvedToward(normal vec) bool {
	return s.radius > 0 || s.Kind == Cylinder && isSameDirection(normal, radial(normal))
}

// rolled returns how far a point of the surface moves round the shape as its local normal changes a little.
func (s *Shape) rolled(from, to vec) vec {
	if s.Kind == Cylinder && math.Abs(from.Y) < math.Sqrt2/2 {
		return radial(to).Sub(radial(from)).Scale(s.half.X)
	}
	return to.Sub(from).Scale(s.radius)
}

// gather fills a manifold with the deepest of some points, and those that span the largest area.
func (m *Manifold) gather(points []Point, slop float64) {
	merge := float64(slop * mergeShare)
	p := patch{deepest: Point{Gap: math.Inf(1)}, margin: math.MaxFloat64, mergeSq: merge * merge}
	for i := range points {
		p.add(points[i].OnA, points[i].Gap, points[i].ID)
	}
	p.finish(m.Normal, float64(slop*deeperBy))
	m.Count, m.Gap = copy(m.Points[:], p.points[:p.count]), p.deepest.Gap
}

// pierceFacet returns where a ray in a level's frame meets one of its triangles.
func (s *Shape) pierceFacet(index level.Part, start, travel vec) (fraction float64, normal vec, ok bool) {
	var p Part
	s.SetPart(&p, &geom3.Pose{}, index)
	hit, ok := p.Shape.pierceTriangle(&p.Pose, start, travel, math.Inf(1))
	return hit.Fraction, hit.Normal, ok
}

// facetNormal returns a unit normal of the triangle that facetOf makes.
func facetNormal(b, c vec) vec { return triangleNormal(vec{}, b, c).Unit() }
