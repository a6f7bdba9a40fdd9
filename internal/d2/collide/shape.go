package collide

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/ring"
)

// Kind tells which geometry a shape was made from.
type Kind uint8

// The kinds of shape.
const (
	Circle Kind = iota
	Capsule
	Box
	Segment
	Polygon
	Plane
	Level // not convex: see level.go
)

// form tells which routines serve a shape's core.
type form uint8

const (
	point     form = iota
	rectangle      // centred on the origin
	outline        // a list of corners
	halfPlane
	parts
)

// corner is a vertex of a core and the face that follows it.
type corner = ring.Corner[geom2.Vec]

// Shape is a geometry prepared for collision.
type Shape struct {
	Kind    Kind
	form    form
	radius  float64
	half    geom2.Vec             // of a rectangle's size; a plane or a segment keeps its normal here
	a, b    geom2.Vec             // a segment's ends; both are the mean of a polygon's corners, and a is a plane's normal as it was given
	polygon *ring.Ring[geom2.Vec] `save:"shared"`
	level   *level.Geometry       `save:"shared"`
}

// normal returns the unit normal of a plane or a segment.
func (s *Shape) normal() geom2.Vec { return s.half }

// NewShape prepares a valid geometry.
func NewShape(g geom2.Geometry) Shape {
	switch g := g.(type) {
	case geom2.Circle:
		return Shape{Kind: Circle, form: point, radius: g.Radius}
	case geom2.Capsule:
		if g.Length == 0 {
			return Shape{Kind: Capsule, form: point, radius: g.Radius}
		}
		return Shape{Kind: Capsule, form: rectangle, radius: g.Radius, half: geom2.V(0, g.Length).Scale(0.5)}
	case geom2.Box:
		return Shape{Kind: Box, form: rectangle, half: g.Size.Scale(0.5)}
	case geom2.Segment:
		return Shape{Kind: Segment, form: outline, a: g.A, b: g.B, half: g.A.Sub(g.B).Perp().Unit()}
	case geom2.Plane:
		return Shape{Kind: Plane, form: halfPlane, a: g.Normal, half: g.Normal.Unit()}
	case *geom2.Polygon:
		s := Shape{Kind: Polygon, form: outline, radius: g.Radius(), polygon: (*ring.Ring[geom2.Vec])(g)}
		for _, c := range s.polygon.Corners() {
			s.a = s.a.AddScaled(c.At, 1/float64(len(s.polygon.Corners())))
		}
		s.b = s.a
		return s
	case *geom2.Chain:
		return Shape{Kind: Level, form: parts, level: (*level.Geometry)(g)}
	case *geom2.Grid:
		return Shape{Kind: Level, form: parts, level: (*level.Geometry)(g)}
	}
	panic(errGeometry)
}

// Geometry returns what the shape was made from.
func (s *Shape) Geometry() geom2.Geometry {
	switch s.Kind {
	case Circle:
		return geom2.Circle{Radius: s.radius}
	case Capsule:
		return geom2.Capsule{Radius: s.radius, Length: s.half.Y + s.half.Y}
	case Box:
		return geom2.Box{Size: s.half.Add(s.half)}
	case Segment:
		return geom2.Segment{A: s.a, B: s.b}
	case Plane:
		return geom2.Plane{Normal: s.a}
	case Level:
		return s.levelGeometry()
	}
	return (*geom2.Polygon)(s.polygon)
}

// IsPlane reports whether the shape is a plane.
func (s *Shape) IsPlane() bool { return s.Kind == Plane }

// IsRound reports whether any of the shape's surface is curved.
func (s *Shape) IsRound() bool { return s.radius > 0 }

// corners lists the core of any shape but a plane, using room unless it is a polygon. A core without width still has
// four corners: its faces of zero length give the axes that separate two such cores that lie end to end.
func (s *Shape) corners(room *[4]corner) []corner {
	switch s.Kind {
	case Polygon:
		return s.polygon.Corners()
	case Segment:
		along, offset := s.normal().Perp(), s.normal().Dot(s.a)
		setCorner(&room[0], s.a, s.normal(), offset)
		setCorner(&room[1], s.b, along, along.Dot(s.b))
		setCorner(&room[2], s.b, s.normal().Neg(), -offset)
		setCorner(&room[3], s.a, along.Neg(), -along.Dot(s.a))
	default:
		x, y := s.half.X, s.half.Y
		setCorner(&room[0], geom2.V(x, -y), geom2.V(1, 0), x)
		setCorner(&room[1], geom2.V(x, y), geom2.V(0, 1), y)
		setCorner(&room[2], geom2.V(-x, y), geom2.V(-1, 0), x)
		setCorner(&room[3], geom2.V(-x, -y), geom2.V(0, -1), y)
	}
	return room[:]
}

func setCorner(c *corner, at, normal geom2.Vec, offset float64) {
	c.At, c.Normal, c.Offset = at, normal, offset
}

// after returns the index that follows i round a core.
func after(i int, corners []corner) int {
	if i+1 == len(corners) {
		return 0
	}
	return i + 1
}

// lowest returns the corner that is least far along dir.
func lowest(corners []corner, dir geom2.Vec) (index int, height float64) {
	height = corners[0].At.Dot(dir)
	for i := 1; i < len(corners); i++ {
		if h := corners[i].At.Dot(dir); h < height {
			index, height = i, h
		}
	}
	return index, height
}
