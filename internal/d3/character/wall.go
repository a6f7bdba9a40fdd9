//carom:derive

package character

import (
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// take follows a path, and deals with the walls on it. It keeps its stride against a loose one, for its proxy to push with.
func (m *walker) take(p path) {
	m.At = p.end
	for i := range p.walls[:p.count] {
		wall, gives := &p.walls[i], 0.0
		m.bump(&wall.Touch)
		if m.isLoose(m.set.shapeOf(&wall.Touch)) {
			gives = m.push(wall)
		} else {
			m.Stride = m.Stride.AddScaled(wall.side, fmath.Max(-m.Stride.Dot(wall.side), 0))
		}
		m.Velocity = m.Velocity.AddScaled(wall.side, fmath.Max(gives-m.Velocity.Dot(wall.side), 0))
	}
	if !m.Ground.Made() {
		m.Drift = p.allow(m.Drift)
	}
}

// push gives a loose wall the part of MaxPush that the proxy's momentum will not: a light, strong character has little of that.
// It returns the speed, along the wall's side and never positive, at which that now gives way.
func (m *walker) push(w *wall) float64 {
	i := m.st.Shapes[w.Shape.Index].Body
	b := &m.st.Bodies[i]
	// At the height of its centre, as a person would, so that a crate slides and does not tip.
	arm := space.Without(w.Point.Sub(b.Center), m.up)
	inverse, lever := b.InverseInertia(), arm.Cross(w.side)
	shove, turn := b.Locks.Linear(w.side).Scale(b.InverseMass), inverse.Apply(lever)
	mobility, speed := shove.Dot(w.side)+space.Dot(turn, lever), m.Stride.Dot(w.side)
	if closing := b.VelocityAt(b.Center.Add(arm)).Dot(w.side) - speed; closing > 0 && mobility > 0 && speed < 0 {
		impulse := fmath.Min(closing/mobility, m.spare)
		m.spare -= impulse
		m.set.host.SetMotion(i, b.Velocity.AddScaled(shove, -impulse), space.Add(b.Spin, space.Scale(turn, -impulse)))
	}
	return fmath.Min(b.VelocityAt(b.Center.Add(arm)).Dot(w.side), 0)
}

// wedge bumps into the walls that have closed in on a jump, and returns the share of its speed that they take.
// The lightest of them decides, unless a step has already failed to move it: the character has then lost nearly all its rise again.
func (m *walker) wedge(p *path, lost float64) float64 {
	const nearlyAll = 0.9
	share := 1.0
	for i := range p.walls[:p.count] {
		wall := &p.walls[i].Touch
		m.bump(wall)
		if s := m.set.shapeOf(wall); m.isLoose(s) && (lost < nearlyAll || !m.before.has(wall.Shape)) {
			share = fmath.Min(share, m.yielding(s.Body))
		}
	}
	return share
}

// isLoose reports whether the character could push a shape. It cannot push the vehicle that it rides in.
func (m *walker) isLoose(s *store.Shape) bool {
	return m.st.IsDynamic(s.Body) && s.BodyHandle() != m.Support
}

func (m *walker) bump(t *Touch) {
	for i := range m.Bumps {
		if b := &m.Bumps[i]; !b.Made() || b.Shape == t.Shape && b.Normal.Dot(t.Normal) > tuning.FlushCosine {
			*b = *t
			return
		}
	}
}
