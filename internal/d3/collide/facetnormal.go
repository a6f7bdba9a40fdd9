package collide

import "github.com/carom-physics/carom/geom3"

// FacetNormal returns the unit normal of one side of a triangle, along the world's axes. It reports whether the part is one.
func (p *Part) FacetNormal() (geom3.Vec, bool) {
	if !p.Shape.isThin() {
		return geom3.Vec{}, false
	}
	return p.Pose.Rotation.Apply(p.Shape.front()), true
}
