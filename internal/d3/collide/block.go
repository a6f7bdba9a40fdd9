package collide

import "github.com/carom-physics/carom/geom3"

// A Block describes the simple shapes in one way, for kernels that treat them all alike: a box, inflated by a disc
// perpendicular to its y axis, and then by a ball.
type Block struct {
	Pose         geom3.Pose // on the shape
	Half         geom3.Vec
	Disc, Radius float64
}

// Block returns a sphere, a capsule, a cylinder or a box as a block, and false for any other shape.
func (s *Shape) Block() (Block, bool) {
	if s.Kind == Cylinder {
		return Block{Half: vec{Y: s.half.Y}, Disc: s.half.X}, true
	}
	return Block{Half: s.half, Radius: s.radius}, s.Kind <= Box
}

// A Side is a plane that a shape lies behind, in the shape's frame.
type Side struct {
	Normal geom3.Vec
	Offset float64
}

// Sides counts the faces of a hull. It is zero for any other shape.
func (s *Shape) Sides() int {
	if s.Kind != Hull {
		return 0
	}
	return len(s.poly.Faces)
}

// Side returns the plane of a face, and the radius by which the shape is inflated beyond it.
func (s *Shape) Side(i int) (side Side, radius float64) {
	return Side{vec(s.poly.Faces[i].Normal), s.poly.Faces[i].Offset}, 0
}
