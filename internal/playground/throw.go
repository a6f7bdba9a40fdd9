package playground

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// cannonRange is how far a thing goes before it is taken away, in m.
const cannonRange = 300

// aim returns the point that a click is on: that of the first shape in its way, if there is any.
func (s *set3D) aim(click view.Pointer3D) geom3.Vec {
	if hit, ok := s.world.CastRay(click.From, click.To, phys3.QueryFilter{}); ok {
		return hit.Point
	}
	return click.Point
}

// lob returns the velocity of a throw at about some speed. It aims high enough to allow for the drop.
func (s *set3D) lob(from, at geom3.Vec, speed float64) geom3.Vec {
	seconds := min(from.Dist(at)/speed, 2)
	return at.Sub(from).Unit().Scale(speed).AddScaled(s.world.Gravity(), -seconds/2)
}

func (s *set3D) removeStrays() {
	for body := range s.world.Moved() {
		if body.Position().Len() > cannonRange {
			body.Remove()
		}
	}
}

// setDown puts a body somewhere, at rest.
func setDown(body phys3.Body, at geom3.Pose) {
	body.SetPose(at)
	body.SetVelocity(geom3.Vec{})
	body.SetAngularVelocity(geom3.Vec{})
}
