//carom:derive

package character

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A walker is a character during one move.
type walker struct {
	*Character
	set  *Set
	st   *store.Store
	dt   float64
	skip slot.Handle // a body that sweeps pass through
}

func (m *walker) move(velocity geom3.Vec) {
	body := &m.st.Bodies[m.Body]
	if body.Pose.Position != m.At { // it was put somewhere else
		m.At, m.Ground, m.Drift = body.Pose.Position, Touch{}, geom3.Vec{}
		m.Support = slot.Handle{}
	}
	m.Bumps = [MaxBumps]Touch{}
	left, stood := m.set.SurfaceVelocity(&m.Ground)
	if stood {
		m.ride()
	} else {
		m.Ground = Touch{}
	}
	rise := velocity.Dot(m.up)
	m.escape(rise > 0)

	before := m.At
	m.Velocity = velocity
	switch {
	case m.up == geom3.Vec{}:
		m.follow(m.slide(m.At, velocity.Scale(m.dt), sliding))
	case rise > 0 || m.Dropping > 0 || !stood && !m.fall(0):
		m.fly()
	case !m.walk():
		m.fall(float64(rise * m.dt))
	}
	m.Dropping = fmath.Max(m.Dropping-math.Abs(m.At.Sub(before).Dot(m.up)), 0)

	if m.Ground.Made() {
		m.Velocity, m.Drift = space.Without(m.Velocity, m.up), geom3.Vec{}
	} else if stood {
		m.Velocity, m.Drift = m.Velocity.AddScaled(m.up, left.Dot(m.up)), space.Without(left, m.up)
	}
	m.settle()
}

// ride carries the character as far as its ground has moved since the last move.
func (m *walker) ride() {
	s := &m.st.Shapes[m.Ground.Shape.Index]
	carry := m.st.Bodies[s.Body].Pose.Apply(m.Foothold).Sub(m.At)
	if !s.Conveys && carry.Len() < m.tremor() {
		return
	}
	if !s.Conveys {
		m.skip = m.Support
	}
	end := m.slide(m.At, carry.AddScaled(m.set.conveying(s, m.Ground.Normal), m.dt), sliding).end
	m.At, m.Ground.Point, m.skip = end, m.Ground.Point.Add(end.Sub(m.At)), slot.Handle{}
}

// fly moves a character that has no ground: up, then along, then down.
func (m *walker) fly() {
	m.Ground = Touch{}
	rise := float64(m.Velocity.Dot(m.up) * m.dt)
	if rise > 0 {
		p := m.slide(m.At, m.up.Scale(rise), rising)
		m.At = p.end
		if p.stop.Made() {
			m.bump(&p.stop)
			m.Velocity = space.Without(m.Velocity, m.up)
		}
	}
	m.follow(m.slide(m.At, space.Without(m.Velocity, m.up).Add(m.Drift).Scale(m.dt), walking))
	if rise <= 0 {
		m.fall(rise)
	}
}

// fall lowers the character by -rise, and reports whether it has ground then.
func (m *walker) fall(rise float64) bool {
	reach := fmath.Max(-rise, 4*m.slack)
	p := m.slide(m.At, m.up.Scale(-reach), falling)
	m.Ground = p.stop
	if p.stop.Made() || reach == -rise {
		m.At = p.end
	} else {
		m.At = m.At.Lerp(p.end, -rise/reach)
	}
	return m.Ground.Made()
}

// follow takes a path, and deals with the walls on it.
func (m *walker) follow(p path) {
	m.At = p.end
	for i := range p.walls[:p.count] {
		wall := &p.walls[i]
		m.bump(&wall.Touch)
		gives := m.push(&wall.Touch, wall.side)
		if into := m.Velocity.Dot(wall.side); into < gives {
			m.Velocity = m.Velocity.AddScaled(wall.side, gives-into)
		}
	}
	m.Drift = p.allow(m.Drift)
}

func (m *walker) bump(t *Touch) {
	for i := range m.Bumps {
		if b := &m.Bumps[i]; !b.Made() || b.Shape == t.Shape && b.Normal.Dot(t.Normal) > tuning.FlushCosine {
			*b = *t
			return
		}
	}
}

// push shoves a dynamic body that is in the way towards the character's speed. It returns the speed, along
// the wall's side and never positive, at which that now gives way.
func (m *walker) push(t *Touch, side geom3.Vec) float64 {
	i := m.st.Shapes[t.Shape.Index].Body
	b := &m.st.Bodies[i]
	if b.Type != store.Dynamic {
		return 0
	}
	// At the height of its centre, as a person would, so that a crate slides and does not tip.
	arm := space.Without(t.Point.Sub(b.Center), m.up)
	inverse, lever := b.InverseInertia(), arm.Cross(side)
	shove, turn := b.Locks.Linear(side).Scale(b.InverseMass), inverse.Apply(lever)
	mobility := shove.Dot(side) + space.Dot(turn, lever)
	if closing := b.VelocityAt(b.Center.Add(arm)).Sub(m.Velocity).Dot(side); closing > 0 && mobility > 0 && m.Velocity.Dot(side) < 0 {
		impulse := -fmath.Min(closing/mobility, m.maxPush*m.dt)
		m.set.host.SetMotion(i, b.Velocity.AddScaled(shove, impulse), space.Add(b.Spin, space.Scale(turn, impulse)))
	}
	return fmath.Min(b.VelocityAt(b.Center.Add(arm)).Dot(side), 0)
}

// settle ends a move: it puts the body where the character is, and its weight on the ground.
func (m *walker) settle() {
	b, support := &m.st.Bodies[m.Body], slot.Handle{}
	if check.Vec("", m.At, tuning.MaxLength) != nil {
		m.At, m.Ground = b.Pose.Position, Touch{} // the edge of the world
	}
	moved := m.At != b.Pose.Position
	if moved {
		from := b.Pose
		if b.MovedIn == m.st.Steps {
			from = b.From
		}
		m.set.host.Teleport(m.Body, geom3.Pose{Position: m.At, Rotation: b.Pose.Rotation})
		b.From, b.MovedIn = from, m.st.Steps
	}
	if m.Ground.Made() {
		i := m.st.Shapes[m.Ground.Shape.Index].Body
		support = m.st.BodySlots.Handle(i)
		if moved || support != m.Support {
			m.Foothold = m.st.Bodies[i].Pose.Unapply(m.At)
		}
		m.weigh(i, moved || support != m.Support)
	}
	if support != m.Support {
		m.Support = support
		m.set.host.Refilter(m.Body)
	}
}

// weigh puts the character's weight on a body for the next step. Standing still, it lets that sleep.
func (m *walker) weigh(i int32, shifted bool) {
	b := &m.st.Bodies[i]
	if b.Type != store.Dynamic {
		return
	}
	if shifted && !b.Awake() {
		m.set.host.Wake(i)
	}
	if b.Awake() {
		weight := m.st.Gravity.Scale(fmath.Min(m.mass, b.Mass*tuning.MaxWeightShare))
		b.Force, b.Torque = b.Force.Add(weight), space.Add(b.Torque, m.Ground.Point.Sub(b.Center).Cross(weight))
	}
}
