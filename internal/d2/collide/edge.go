package collide

import "github.com/carom-physics/carom/geom2"

// Edge returns the ends of a polygon's side, in the shape's frame.
func (s *Shape) Edge(i int) (from, to geom2.Vec) {
	corners := s.polygon.Corners()
	return corners[i].At, corners[after(i, corners)].At
}
