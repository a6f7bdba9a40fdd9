//carom:derive

package phys3

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// capsuleAt returns the pose of a character's capsule.
func (b *build) capsuleAt(feet geom3.Vec) geom3.Pose {
	return geom3.Pose{Position: feet.Add(b.stance.Position), Rotation: b.stance.Rotation}
}

// eachObstacle calls visit, in a fixed order, for the shapes in a box that can stop the character.
func (m *walker) eachObstacle(box geom3.Bounds, visit func(s *shape, h handle, pose geom3.Pose)) {
	w := m.w
	w.joints.characters.near = w.broad.Within(box, w.joints.characters.near)
	slices.Sort(w.joints.characters.near)
	for _, i := range w.joints.characters.near {
		s := &w.shapes[i]
		passes := s.body == m.body || s.def.Sensor || s.oneWay && m.dropping > 0 || m.skip == handle{s.body, s.bodyGeneration}
		if !passes && m.def.Filter.meets(&s.def.Filter) {
			visit(s, w.shapeHandle(i).handle, w.shapePose(s))
		}
	}
}

// holds reports whether a shape is solid to a character that is this far from one of its parts.
func (m *walker) holds(s *shape, pose geom3.Pose, apart *collide.Separation) bool {
	return !s.oneWay || apart.Distance > -m.radius*tuning.LedgePerRadius && !s.letsThrough(pose, apart.Normal)
}

// sweep returns the share of delta that feet can go in a straight line, and what stops them.
func (m *walker) sweep(feet, delta geom3.Vec) (share float64, first touch) {
	share = 1
	box := stretched(m.form.Bounds(m.capsuleAt(feet)), delta).Grow(m.slack)
	m.eachObstacle(box, func(s *shape, h handle, pose geom3.Pose) {
		s.visitParts(&pose, box, func(p part) bool {
			at, apart, meets := m.approach(&p, feet, delta)
			// Where a floor meets a wall, it is the floor that holds the character up.
			tie := first.made() && math.Abs(at-share)*delta.Len() <= m.tremor()
			if meets && (tie && apart.Normal.Dot(delta) < first.normal.Dot(delta) || !tie && at <= share) && m.holds(s, pose, &apart) {
				share, first = least(at, share), touch{h, p.pose.Position.Add(apart.OnA), apart.Normal}
			}
			return true
		})
	})
	return share, first
}

// approach finds when the capsule first touches a convex part, if it goes on to sink in by more than its slack.
// Their distance is a convex function of the share, so Newton's method never passes that point.
func (m *walker) approach(p *part, feet, delta geom3.Vec) (at float64, touching collide.Separation, meets bool) {
	const maxTries = 48
	share, touched, grazing := 0.0, false, delta.Len()*negligible
	for range maxTries {
		pose := m.capsuleAt(feet.AddScaled(delta, share))
		apart := collide.Distance(&p.form, &p.pose, &m.form, &pose)
		closing := -apart.Normal.Dot(delta)
		if !(closing > grazing) {
			return 0, touching, false
		}
		if !touched {
			at, touching, touched = share, apart, apart.Distance <= m.slack/64
		}
		if apart.Distance <= -m.slack/2 {
			break
		}
		depth := 0.0
		if touched {
			depth = m.slack
		}
		share += (apart.Distance + depth) / closing
		if share > 1 {
			// Head on, even a tiny move must stop, or such moves would add up.
			return at, touching, touched && closing > delta.Len()/8
		}
	}
	return at, touching, true
}

// escape moves the character out of what has moved into it, without passing through anything else.
// Dynamic bodies only lift it: they are the ones to give way.
func (m *walker) escape(jumping bool) {
	for range tuning.MaxSlides {
		var out geom3.Vec
		deepest, capsule := -m.slack, m.capsuleAt(m.at)
		box := m.form.Bounds(capsule)
		m.eachObstacle(box, func(s *shape, _ handle, pose geom3.Pose) {
			s.visitParts(&pose, box, func(p part) bool {
				apart := collide.Distance(&p.form, &p.pose, &m.form, &capsule)
				switch {
				case apart.Distance >= deepest || !m.holds(s, pose, &apart) || s.oneWay && jumping:
				case m.walkable(apart.Normal):
					deepest, out = apart.Distance, m.up.Scale(-apart.Distance/apart.Normal.Dot(m.up))
				case m.w.bodies[s.body].kind != Dynamic && !s.oneWay:
					deepest, out = apart.Distance, apart.Normal.Scale(-apart.Distance)
				}
				return true
			})
		})
		if out == (geom3.Vec{}) {
			return
		}
		m.at = m.slide(m.at, out, sliding).end
	}
}

// sound returns the first surface below a point, within some depth, if the character can stand on it.
func (m *walker) sound(from geom3.Vec, depth float64) (first touch) {
	share, down := 1.0, m.up.Scale(-depth)
	m.eachObstacle(stretched(geom3.Bounds{Min: from, Max: from}, down), func(s *shape, h handle, pose geom3.Pose) {
		if hit, ok := s.castRay(&pose, from, down, 1); ok && hit.Fraction <= share && !s.letsThrough(pose, hit.Normal) {
			share, first = hit.Fraction, touch{h, hit.Point, hit.Normal}
		}
	})
	if !m.walkable(first.normal) {
		return touch{}
	}
	return first
}
