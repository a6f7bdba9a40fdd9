package collide

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/fmath"
)

// A Block describes the simple shapes in one way, for kernels that treat them all alike: a rectangle, inflated by a circle.
type Block struct {
	Pose   geom2.Pose // on the shape
	Half   geom2.Vec
	Radius float64
}

// Block returns a circle, a capsule, a box or a segment as a block, and false for any other shape.
func (s *Shape) Block() (Block, bool) {
	if s.Kind == Segment {
		along := s.b.Sub(s.a)
		pose := geom2.Pose{Position: s.a.Lerp(s.b, 0.5), Rotation: geom2.Turn(fmath.Atan2(along.Y, along.X))}
		return Block{Pose: pose, Half: geom2.Vec{X: along.Len() / 2}}, true
	}
	return Block{Half: s.half, Radius: s.radius}, s.Kind <= Box
}

// A Side is a line that a shape's core lies behind, in the shape's frame.
type Side struct {
	Normal geom2.Vec
	Offset float64
}

// Sides counts the faces of a polygon. It is zero for any other shape.
func (s *Shape) Sides() int {
	if s.Kind != Polygon {
		return 0
	}
	return len(s.polygon.Corners())
}

// Side returns the line of a face, and the radius by which the shape is inflated beyond it.
func (s *Shape) Side(i int) (side Side, radius float64) {
	c := &s.polygon.Corners()[i]
	return Side{c.Normal, c.Offset}, s.radius
}

// Edge returns the ends of a polygon's side, in the shape's frame.
func (s *Shape) Edge(i int) (from, to geom2.Vec) {
	corners := s.polygon.Corners()
	return corners[i].At, corners[after(i, corners)].At
}
