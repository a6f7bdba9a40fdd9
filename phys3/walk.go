//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A walker is a character during one move.
type walker struct {
	*character
	w    *World
	dt   float64
	skip handle // a body that sweeps pass through
}

// move is Character.Move.
func (m *walker) move(velocity geom3.Vec) {
	body := &m.w.bodies[m.body]
	if body.pose.Position != m.at { // it was put somewhere else
		m.at, m.ground, m.drift = body.pose.Position, touch{}, geom3.Vec{}
		m.support = handle{}
	}
	m.bumps = [maxBumps]touch{}
	left, stood := m.w.footing(&m.ground)
	if stood {
		m.ride(&left)
	} else {
		m.ground = touch{}
	}
	rise := velocity.Dot(m.up)
	m.escape(rise > 0)

	before := m.at
	m.velocity = velocity
	switch {
	case m.up == geom3.Vec{}:
		m.follow(m.slide(m.at, velocity.Scale(m.dt), sliding))
	case rise > 0 || m.dropping > 0 || !stood && !m.fall(0):
		m.fly()
	case !m.walk():
		m.fall(float64(rise * m.dt))
	}
	m.dropping = most(m.dropping-math.Abs(m.at.Sub(before).Dot(m.up)), 0)

	if m.ground.made() {
		m.velocity, m.drift = without(m.velocity, m.up), geom3.Vec{}
	} else if stood {
		m.velocity, m.drift = m.velocity.AddScaled(m.up, left.Velocity.Dot(m.up)), without(left.Velocity, m.up)
	}
	m.settle()
}

// without returns v less its part along a unit vector.
func without(v, unit geom3.Vec) geom3.Vec { return v.AddScaled(unit, -v.Dot(unit)) }

// ride carries the character as far as its ground has moved since the last move.
func (m *walker) ride(ground *Footing) {
	s := &m.w.shapes[ground.Shape.index]
	carry := m.w.bodies[s.body].pose.Apply(m.foothold).Sub(m.at)
	if !s.conveys && carry.Len() < m.tremor() {
		return
	}
	if !s.conveys {
		m.skip = m.support
	}
	end := m.slide(m.at, carry.AddScaled(m.w.conveying(s, ground.Normal), m.dt), sliding).end
	m.at, m.ground.point, m.skip = end, m.ground.point.Add(end.Sub(m.at)), handle{}
}

// fly moves a character that has no ground: up, then along, then down.
func (m *walker) fly() {
	m.ground = touch{}
	rise := float64(m.velocity.Dot(m.up) * m.dt)
	if rise > 0 {
		p := m.slide(m.at, m.up.Scale(rise), rising)
		m.at = p.end
		if p.stop.made() {
			m.bump(&p.stop)
			m.velocity = without(m.velocity, m.up)
		}
	}
	m.follow(m.slide(m.at, without(m.velocity, m.up).Add(m.drift).Scale(m.dt), walking))
	if rise <= 0 {
		m.fall(rise)
	}
}

// fall lowers the character by -rise, and reports whether it has ground then.
func (m *walker) fall(rise float64) bool {
	reach := most(-rise, 4*m.slack)
	p := m.slide(m.at, m.up.Scale(-reach), falling)
	m.ground = p.stop
	if p.stop.made() || reach == -rise {
		m.at = p.end
	} else {
		m.at = m.at.Lerp(p.end, -rise/reach)
	}
	return m.ground.made()
}

// follow takes a path, and deals with the walls on it.
func (m *walker) follow(p path) {
	m.at = p.end
	for i := range p.walls[:p.count] {
		wall := &p.walls[i]
		m.bump(&wall.touch)
		gives := m.push(&wall.touch, wall.side)
		if into := m.velocity.Dot(wall.side); into < gives {
			m.velocity = m.velocity.AddScaled(wall.side, gives-into)
		}
	}
	m.drift = p.allow(m.drift)
}

func (m *walker) bump(t *touch) {
	for i := range m.bumps {
		if b := &m.bumps[i]; !b.made() || b.shape == t.shape && b.normal.Dot(t.normal) > tuning.FlushCosine {
			*b = *t
			return
		}
	}
}

// push shoves a dynamic body that is in the way towards the character's speed. It returns the speed, along
// the wall's side and never positive, at which that now gives way.
func (m *walker) push(t *touch, side geom3.Vec) float64 {
	i := m.w.shapes[t.shape.index].body
	b := &m.w.bodies[i]
	if b.kind != Dynamic {
		return 0
	}
	// At the height of its centre, as a person would, so that a crate slides and does not tip.
	arm := without(t.point.Sub(b.center), m.up)
	inverse, lever := b.inertia.Inverse(b.pose.Rotation, b.locks), arm.Cross(side)
	shove, turn := b.locks.Linear(side).Scale(b.inverseMass), inverse.Apply(lever)
	mobility := shove.Dot(side) + space.Dot(turn, lever)
	if closing := b.velocityAt(b.center.Add(arm)).Sub(m.velocity).Dot(side); closing > 0 && mobility > 0 && m.velocity.Dot(side) < 0 {
		impulse := -least(closing/mobility, m.maxPush*m.dt)
		m.w.bodyHandle(i).setMotion("Move", b.velocity.AddScaled(shove, impulse), space.Add(b.spin, space.Scale(turn, impulse)))
	}
	return least(b.velocityAt(b.center.Add(arm)).Dot(side), 0)
}

// settle ends a move: it puts the body where the character is, and its weight on the ground.
func (m *walker) settle() {
	w, b, support := m.w, &m.w.bodies[m.body], handle{}
	if checkVec("", m.at, tuning.MaxLength) != nil {
		m.at, m.ground = b.pose.Position, touch{} // the edge of the world
	}
	moved := m.at != b.pose.Position
	if moved {
		from := b.pose
		if b.movedIn == w.steps {
			from = b.from
		}
		w.teleport(m.body, geom3.Pose{Position: m.at, Rotation: b.pose.Rotation})
		b.from, b.movedIn = from, w.steps
	}
	if m.ground.made() {
		i := w.shapes[m.ground.shape.index].body
		support = w.bodyHandle(i).handle
		if moved || support != m.support {
			m.foothold = w.bodies[i].pose.Unapply(m.at)
		}
		m.weigh(i, moved || support != m.support)
	}
	if support != m.support {
		m.support = support
		w.renewPairs(m.body)
		w.endKeptApart(m.body)
	}
}

// weigh puts the character's weight on a body for the next step. Standing still, it lets that sleep.
func (m *walker) weigh(i int32, shifted bool) {
	b := &m.w.bodies[i]
	if b.kind != Dynamic {
		return
	}
	if shifted && !b.awake() {
		m.w.wake(i)
	}
	if b.awake() {
		weight := m.w.def.Gravity.Scale(least(m.mass, b.mass*tuning.MaxWeightShare))
		b.force, b.torque = b.force.Add(weight), space.Add(b.torque, m.ground.point.Sub(b.center).Cross(weight))
	}
}
