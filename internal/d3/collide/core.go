package collide

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/hull"
)

// Core returns what a convex shape is made of. A box or a hull has a polytope, whose vertices are to be multiplied by half.
// Any other has half extents, and a radius by which those are grown.
func (s *Shape) Core() (poly *hull.Polytope, half geom3.Vec, radius float64) {
	return s.poly, s.half, s.radius
}

// CurvedNormal returns the normal of a round shape's curved surface where that is nearest to a local point.
func (s *Shape) CurvedNormal(point geom3.Vec) geom3.Vec {
	if s.Kind == Cylinder {
		return radial(point)
	}
	normal, _ := s.surface(point)
	return normal
}
