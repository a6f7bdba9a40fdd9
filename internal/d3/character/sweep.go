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

// poseAt returns the pose of the character's shape with its feet at some place.
func (m *walker) poseAt(feet geom3.Vec) geom3.Pose {
	return geom3.Pose{Position: feet.Add(m.stance.Position), Rotation: m.stance.Rotation}
}

func (m *walker) bounds(feet geom3.Vec) geom3.Bounds { return m.form.Bounds(m.poseAt(feet)) }

// distance returns how far the character is from a convex part, with its feet at some place.
func (m *walker) distance(p *collide.Part, feet geom3.Vec) collide.Separation {
	pose := m.poseAt(feet)
	apart := collide.Distance(&p.Shape, &p.Pose, &m.core, &pose)
	apart.Distance -= m.skin
	return apart
}

// eachObstacle calls visit, in a fixed order, for the shapes in a box that can stop the character.
func (m *walker) eachObstacle(box geom3.Bounds, visit func(s *store.Shape, h slot.Handle, pose geom3.Pose)) {
	m.set.near = m.st.Broad.Within(box, m.set.near)
	slices.Sort(m.set.near)
	for _, i := range m.set.near {
		s := &m.st.Shapes[i]
		if m.meets(s) {
			visit(s, m.st.ShapeSlots.Handle(i), m.st.PoseOf(s))
		}
	}
}

// meets reports whether a shape can stop the character. What is jointed to it cannot, nor a character that rides on it.
func (m *walker) meets(s *store.Shape) bool {
	passes := s.Def.Sensor || s.OneWay && m.Dropping > 0 || m.skip == s.BodyHandle() || m.passesLoose && m.isLoose(s)
	if passes || s.Body == m.Body || !m.Def.Filter.Meets(&s.Def.Filter) {
		return false
	}
	if rider := m.set.Of(s.Body); rider != nil && rider.Support == m.st.BodySlots.Handle(m.Body) {
		return false
	}
	return !m.st.ShapeSlots.Holds(m.Shape) || !m.set.host.Joined(&m.st.Shapes[m.Shape.Index], s)
}

// holds reports whether a shape is solid to a character that is this far from one of its parts.
func (m *walker) holds(s *store.Shape, pose geom3.Pose, apart *collide.Separation) bool {
	return !s.OneWay || apart.Distance > -m.size*tuning.LedgePerRadius && !s.LetsThrough(pose, apart.Normal)
}

// sweep returns the share of delta that feet can go in a straight line, and what stops them.
func (m *walker) sweep(feet, delta geom3.Vec) (share float64, first Touch) {
	share = 1
	box := space.Stretched(m.bounds(feet), delta).Grow(m.slack)
	m.eachObstacle(box, func(s *store.Shape, h slot.Handle, pose geom3.Pose) {
		s.VisitParts(&pose, box, func(p collide.Part) bool {
			at, apart, meets := m.approach(&p, feet, delta)
			if m.isCrushedBy(s) {
				if in := m.distance(&p, feet); in.Distance < -m.slack {
					in.Normal = m.Crush.Normal
					at, apart, meets = 0, in, in.Normal.Dot(delta) < -delta.Len()*negligible
				}
			}
			// Where a floor meets a wall, it is the floor that holds the character up.
			tie := first.Made() && math.Abs(at-share)*delta.Len() <= m.tremor()
			if meets && (tie && apart.Normal.Dot(delta) < first.Normal.Dot(delta) || !tie && at <= share) && m.holds(s, pose, &apart) {
				share, first = fmath.Min(at, share), touchOf(h, &p, &apart)
			}
			return true
		})
	})
	return share, first
}

// approach finds when the character first touches a convex part, if it goes on to sink in by more than its slack.
// Their distance is a convex function of the share, so Newton's method never passes that point.
func (m *walker) approach(p *collide.Part, feet, delta geom3.Vec) (at float64, touching collide.Separation, meets bool) {
	const maxTries = 48
	share, touched, grazing := 0.0, false, delta.Len()*negligible
	for range maxTries {
		apart := m.distance(p, feet.AddScaled(delta, share))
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

// probe returns the first surface below a point, within some depth, if the character can stand on it.
func (m *walker) probe(from geom3.Vec, depth float64) (first Touch) {
	share, down := 1.0, m.up.Scale(-depth)
	m.eachObstacle(space.Stretched(geom3.Bounds{Min: from, Max: from}, down), func(s *store.Shape, h slot.Handle, pose geom3.Pose) {
		if hit, ok := s.CastRay(&pose, from, down); ok && hit.Fraction <= share && !s.LetsThrough(pose, hit.Normal) {
			share, first = hit.Fraction, Touch{h, hit.Point, hit.Normal, hit.Part}
		}
	})
	if !m.walkable(first.Normal) {
		return Touch{}
	}
	return first
}
