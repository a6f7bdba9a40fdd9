package playground

import "github.com/carom-physics/carom/geom3"

// cannonRange is how far a thing goes before it is taken away, in m.
const cannonRange = 300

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
