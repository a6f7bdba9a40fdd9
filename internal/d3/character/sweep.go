//carom:derive

package character

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// capsuleAt returns the pose of a character's capsule.
func (b *build) capsuleAt(feet geom3.Vec) geom3.Pose {
	return geom3.Pose{Position: feet.Add(b.stance.Position), Rotation: b.stance.Rotation}
}

// eachObstacle calls visit, in a fixed order, for the shapes in a box that can stop the character.
func (m *walker) eachObstacle(box geom3.Bounds, visit func(s *store.Shape, h slot.Handle, pose geom3.Pose)) {
	m.set.near = m.st.Broad.Within(box, m.set.near)
	slices.Sort(m.set.near)
	for _, i := range m.set.near {
		s := &m.st.Shapes[i]
		passes := s.Body == m.Body || s.Def.Sensor || s.OneWay && m.Dropping > 0 || m.skip == s.BodyHandle()
		if !passes && m.Def.Filter.Meets(&s.Def.Filter) {
			visit(s, m.st.ShapeSlots.Handle(i), m.st.PoseOf(s))
		}
	}
}

// holds reports whether a shape is solid to a character that is this far from one of its parts.
func (m *walker) holds(s *store.Shape, pose geom3.Pose, apart *collide.Separation) bool {
	return !s.OneWay || apart.Distance > -m.radius*tuning.LedgePerRadius && !s.LetsThrough(pose, apart.Normal)
}

// sweep returns the share of delta that feet can go in a straight line, and what stops them.
func (m *walker) sweep(feet, delta geom3.Vec) (share float64, first Touch) {
	share = 1
	box := space.Stretched(m.form.Bounds(m.capsuleAt(feet)), delta).Grow(m.slack)
	m.eachObstacle(box, func(s *store.Shape, h slot.Handle, pose geom3.Pose) {
		s.VisitParts(&pose, box, func(p collide.Part) bool {
			at, apart, meets := m.approach(&p, feet, delta)
			// Where a floor meets a wall, it is the floor that holds the character up.
			tie := first.Made() && math.Abs(at-share)*delta.Len() <= m.tremor()
			if meets && (tie && apart.Normal.Dot(delta) < first.Normal.Dot(delta) || !tie && at <= share) && m.holds(s, pose, &apart) {
				share, first = fmath.Min(at, share), Touch{h, p.Pose.Position.Add(apart.OnA), apart.Normal}
			}
			return true
		})
	})
	return share, first
}

// approach finds when the capsule first touches a convex part, if it goes on to sink in by more than its slack.
// Their distance is a convex function of the share, so Newton's method never passes that point.
func (m *walker) approach(p *collide.Part, feet, delta geom3.Vec) (at float64, touching collide.Separation, meets bool) {
	const maxTries = 48
	share, touched, grazing := 0.0, false, delta.Len()*negligible
	for range maxTries {
		pose := m.capsuleAt(feet.AddScaled(delta, share))
		apart := collide.Distance(&p.Shape, &p.Pose, &m.form, &pose)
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
		deepest, capsule := -m.slack, m.capsuleAt(m.At)
		box := m.form.Bounds(capsule)
		m.eachObstacle(box, func(s *store.Shape, _ slot.Handle, pose geom3.Pose) {
			s.VisitParts(&pose, box, func(p collide.Part) bool {
				apart := collide.Distance(&p.Shape, &p.Pose, &m.form, &capsule)
				switch {
				case apart.Distance >= deepest || !m.holds(s, pose, &apart) || s.OneWay && jumping:
				case m.walkable(apart.Normal):
					deepest, out = apart.Distance, m.up.Scale(-apart.Distance/apart.Normal.Dot(m.up))
				case m.st.Bodies[s.Body].Type != store.Dynamic && !s.OneWay:
					deepest, out = apart.Distance, apart.Normal.Scale(-apart.Distance)
				}
				return true
			})
		})
		if out == (geom3.Vec{}) {
			return
		}
		m.At = m.slide(m.At, out, sliding).end
	}
}

// probe returns the first surface below a point, within some depth, if the character can stand on it.
func (m *walker) probe(from geom3.Vec, depth float64) (first Touch) {
	share, down := 1.0, m.up.Scale(-depth)
	m.eachObstacle(space.Stretched(geom3.Bounds{Min: from, Max: from}, down), func(s *store.Shape, h slot.Handle, pose geom3.Pose) {
		if hit, ok := s.CastRay(&pose, from, down); ok && hit.Fraction <= share && !s.LetsThrough(pose, hit.Normal) {
			share, first = hit.Fraction, Touch{h, hit.Point, hit.Normal}
		}
	})
	if !m.walkable(first.Normal) {
		return Touch{}
	}
	return first
}
