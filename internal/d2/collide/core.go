package collide

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/ring"
)

// Core returns the corners of a convex shape, using room unless it is a polygon, and the radius by which they are grown.
// Some faces between them may have no length.
func (s *Shape) Core(room *[4]ring.Corner[geom2.Vec]) (corners []ring.Corner[geom2.Vec], radius float64) {
	return s.corners(room), s.radius
}

// CurvedNormal returns the normal of a round shape's surface where that is nearest to a local point.
func (s *Shape) CurvedNormal(point geom2.Vec) geom2.Vec {
	normal, _ := s.surface(point)
	return normal
}

// Half returns the half extents of a box.
func (s *Shape) Half() geom2.Vec { return s.half }
