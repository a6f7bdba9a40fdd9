//carom:derive

package character

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An overlap is a shape that a character is in.
type overlap struct {
	Touch
	depth float64 // m
}

// deepest returns the dynamic shape, or else the other shape, that the character is deepest in, if by more than some depth.
func (m *walker) deepest(dynamic bool, depth float64) overlap {
	found, box := overlap{depth: depth}, m.bounds(m.At)
	m.eachObstacle(box, func(s *store.Shape, h slot.Handle, pose geom3.Pose) {
		if m.st.IsDynamic(s.Body) != dynamic || s.OneWay && m.jumping {
			return
		}
		s.VisitParts(&pose, box, func(p collide.Part) bool {
			apart := m.distance(&p, m.At)
			if m.isCrushedBy(s) {
				apart.Normal = m.Crush.Normal
			}
			if -apart.Distance > found.depth && m.holds(s, pose, &apart) && (!s.OneWay || m.walkable(apart.Normal)) {
				found = overlap{touchOf(h, &p, &apart), -apart.Distance}
			}
			return true
		})
	})
	return found
}

// isCrushedBy reports whether a shape is on the kinematic body that crushes the character. Wherever the two overlap,
// that pushes the way it did at first. The shortest way out would soon be through its far side.
func (m *walker) isCrushedBy(s *store.Shape) bool {
	crusher := m.set.shapeOf(&m.Crush)
	return crusher != nil && crusher.Body == s.Body && m.st.Bodies[s.Body].Type == store.Kinematic
}

// leave moves the character by some depth out of a surface, without passing through anything else. Ground only lifts it.
func (m *walker) leave(normal geom3.Vec, depth float64) {
	out := normal.Scale(depth)
	if m.walkable(normal) {
		out = m.up.Scale(depth / normal.Dot(m.up))
	}
	m.shift(out)
}

// escape moves the character out of the static and kinematic shapes that it is in. It returns the one that crushes it, if any.
func (m *walker) escape() Touch {
	most, tries := float64(check.Unlimited), tuning.MaxSlides
	if m.set.shapeOf(&m.Crush) != nil {
		most, tries = m.size*tuning.EasePerRadius, 1
	}
	in := m.deepest(false, m.slack)
	for ; in.Made() && tries > 0; tries-- {
		from := m.At
		m.leave(in.Normal, fmath.Min(in.depth, most))
		if m.At == from {
			break
		}
		in = m.deepest(false, m.slack)
	}
	return m.crushIn(&in)
}

// crushIn returns the touch of an overlap that the character could not get out of, if that crushes it.
func (m *walker) crushIn(in *overlap) Touch {
	if !in.Made() || in.depth < m.size*tuning.CrushPerRadius || m.st.Shapes[in.Shape.Index].OneWay {
		return Touch{}
	}
	return in.Touch
}

// easeOut takes the character some way out of a dynamic body: wholly if it stands on that, and otherwise by its share.
// The solver moves the other body by the rest.
func (m *walker) easeOut() {
	in := m.deepest(true, m.sag())
	if !in.Made() {
		return
	}
	depth := fmath.Min(in.depth-float64(m.sag()/2), m.size*tuning.EasePerRadius)
	s := &m.st.Shapes[in.Shape.Index]
	if ground := m.set.shapeOf(&m.Ground); ground == nil || ground.Body != s.Body {
		depth = float64(depth * m.yielding(s.Body))
	}
	m.passesLoose = true // so that a crowd passes an overlap on to its edge
	m.leave(in.Normal, depth)
	m.passesLoose = false
}

// yielding returns the character's share of the motion when it and a dynamic body push each other.
func (m *walker) yielding(body int32) float64 {
	other := m.st.Bodies[body].Mass
	return other / (other + m.mass)
}

// giveWay moves the character ahead of the kinematic shapes that met it in the last step, which it began with its feet
// at start. It sweeps from where they were, so neither their speed nor their thickness matters.
// It returns the one that crushes it, if any, and whether any was near.
func (m *walker) giveWay(start geom3.Vec) (crush Touch, near bool) {
	var first overlap
	box := m.bounds(m.At).Union(m.bounds(start))
	m.eachObstacle(box, func(s *store.Shape, h slot.Handle, pose geom3.Pose) {
		b := &m.st.Bodies[s.Body]
		if b.Type != store.Kinematic || b.MovedIn != m.st.Steps {
			return
		}
		near = true
		if m.isCrushedBy(s) || s.BodyHandle() == m.Support {
			return
		}
		middle := start.Add(m.stance.Position)
		from := start.Add(b.Pose.Apply(b.From.Unapply(middle)).Sub(middle))
		delta := m.At.Sub(from)
		s.VisitParts(&pose, space.Stretched(m.bounds(from), delta).Grow(m.slack), func(p collide.Part) bool {
			at, apart, meets := m.approach(&p, from, delta)
			if depth := float64((at - 1) * apart.Normal.Dot(delta)); meets && depth > first.depth && m.holds(s, pose, &apart) {
				first = overlap{touchOf(h, &p, &apart), depth}
			}
			return true
		})
	})
	if !first.Made() {
		return Touch{}, near
	}
	m.skip = m.st.Shapes[first.Shape.Index].BodyHandle()
	for range tuning.MaxSlides {
		from := m.At
		m.leave(first.Normal, first.depth)
		first.depth -= m.At.Sub(from).Dot(first.Normal)
		if first.depth < m.slack || m.At == from {
			break
		}
	}
	m.skip = slot.Handle{}
	return m.crushIn(&first), true
}
