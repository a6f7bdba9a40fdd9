package collide

import "github.com/carom-physics/carom/geom2"

// FacetNormal returns the unit normal of one side of a segment, along the world's axes. It reports whether the part is one.
func (p *Part) FacetNormal() (geom2.Vec, bool) {
	if !p.Shape.isThin() {
		return geom2.Vec{}, false
	}
	return p.Pose.Rotation.Apply(p.Shape.normal()), true
}
