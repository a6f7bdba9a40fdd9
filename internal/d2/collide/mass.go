package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/fmath"
)

// Inertia is a moment of inertia.
type Inertia = float64

// Mass is how a shape resists being moved and turned.
type Mass struct {
	Mass    float64
	Center  geom2.Vec // local
	Inertia Inertia   // about Center
}

// Mass returns the shape's mass at a density, in mass for each unit of area. Planes, segments and levels have none.
func (s *Shape) Mass(density float64) Mass {
	var sum moments
	var origin geom2.Vec
	switch s.Kind {
	case Plane, Segment, Level:
		return Mass{}
	case Polygon:
		origin = s.polygon.Corners()[0].At // near the shape, so that little cancels
		sum.addPolygon(s.polygon.Corners(), s.radius, origin)
	default:
		sum.addRectangle(geom2.Vec{}, 2*(s.half.X+s.radius), 2*s.half.Y)
		sum.addCaps(s.half.Y, s.radius)
	}
	if sum.area == 0 { // too small for float64
		return Mass{Center: origin}
	}
	center := sum.first.Scale(1 / sum.area)
	return Mass{
		Mass:    float64(density * sum.area),
		Center:  origin.Add(center),
		Inertia: float64(density * (sum.second - center.Dot(sum.first))),
	}
}

// moments are the integrals over a region of 1, of position, and of the square of the distance from the origin.
type moments struct {
	area   float64
	first  geom2.Vec
	second float64
}

// add takes in a region whose moments are known about the point at.
func (m *moments) add(at geom2.Vec, part moments) {
	m.area += part.area
	m.first = m.first.Add(part.first).AddScaled(at, part.area)
	m.second += part.second + at.Dot(part.first.Add(part.first).AddScaled(at, part.area))
}

func (m *moments) addRectangle(center geom2.Vec, width, height float64) {
	area := float64(width * height)
	m.add(center, moments{area: area, second: area * geom2.V(width, height).LenSq() / 12})
}

// addSector takes in the slice of a disc between two unit directions, which are an angle apart.
func (m *moments) addSector(center, from, to geom2.Vec, angle, radius float64) {
	square := float64(radius * radius)
	area := float64(angle * square / 2)
	m.add(center, moments{area, from.Sub(to).Perp().Scale(square * radius / 3), float64(area * square / 2)})
}

// addCaps takes in the half discs that end a capsule.
func (m *moments) addCaps(halfLength, radius float64) {
	right := geom2.V(1, 0)
	m.addSector(geom2.V(0, halfLength), right, right.Neg(), math.Pi, radius)
	m.addSector(geom2.V(0, -halfLength), right.Neg(), right, math.Pi, radius)
}

// addPolygon takes in a triangle from the origin to each face and, for the rounding, a strip and a sector.
func (m *moments) addPolygon(corners []corner, radius float64, origin geom2.Vec) {
	for i, c := range corners {
		next := corners[after(i, corners)]
		a, b := c.At.Sub(origin), next.At.Sub(origin)
		area := float64(a.Cross(b) / 2)
		m.add(geom2.Vec{}, moments{area, a.Add(b).Scale(area / 3), area * (a.LenSq() + a.Dot(b) + b.LenSq()) / 6})
		if radius > 0 {
			m.addRectangle(a.Lerp(b, 0.5).AddScaled(c.Normal, radius/2), a.Dist(b), radius)
			angle := fmath.Atan2(math.Abs(c.Normal.Cross(next.Normal)), c.Normal.Dot(next.Normal))
			m.addSector(b, c.Normal, next.Normal, angle, radius)
		}
	}
}
