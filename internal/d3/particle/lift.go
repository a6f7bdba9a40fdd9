package particle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// A Selection is some particles of one system, by their numbers.
type Selection struct {
	system    *System
	particles []int32
}

// Above returns the particles that collide with a height field, and are above it and within their radius of a box.
func (ps *Set) Above(shape int32, box geom3.Bounds) (above []Selection) {
	field := &ps.deps.Store.Shapes[shape]
	pose := ps.deps.Store.PoseOf(field)
	for system := range ps.SystemSlots.All {
		s := &ps.Systems[system]
		if !s.Def.collides() || !s.Def.stoppedBy(field) {
			continue
		}
		own, near := Selection{system: s}, box.Grow(s.Def.Radius)
		for i := range s.Store.Len() {
			if at := s.Store.Position(i); near.ContainsPoint(at) && field.Form.IsBelow(&pose, at) {
				own.particles = append(own.particles, int32(i))
			}
		}
		above = append(above, own)
	}
	return above
}

// LiftOnto puts particles back on a height field that has risen into or past them. They gain no speed.
func (ps *Set) LiftOnto(shape int32, above []Selection) {
	field := &ps.deps.Store.Shapes[shape]
	pose, heights := ps.deps.Store.PoseOf(field), field.Form.Heights()
	for _, own := range above {
		s, radius := &own.system.Store, own.system.Def.Radius
		for _, i := range own.particles {
			local := pose.Unapply(s.Position(int(i)))
			if !heights.Covers(local.X, local.Z) {
				continue
			}
			// It needs its clearance on all sides, or the next step would press it through a wall of a narrow valley.
			resting := heights.At(level.Point{local.X, 0, local.Z})
			on := pose.Apply(geom3.V(local.X, resting, local.Z))
			clearance := float64(clearSkins * skinAt(on, s.originAt(on, 0), radius))
			for _, aside := range [...][2]float64{{-clearance, -clearance}, {-clearance, clearance}, {clearance, -clearance}, {clearance, clearance}} {
				resting = max(resting, heights.At(level.Point{local.X + aside[0], 0, local.Z + aside[1]}))
			}
			resting += radius + clearance
			if local.Y < resting {
				s.place(int(i), pose.Apply(geom3.V(local.X, resting, local.Z)).Sub(s.origin))
			}
		}
	}
}
