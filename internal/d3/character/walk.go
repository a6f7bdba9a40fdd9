//carom:derive

package character

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A walker is a character during one move, or at the end of a step.
type walker struct {
	*Character
	set         *Set
	st          *store.Store
	dt          float64
	stance      geom3.Pose  // of its shape, from its feet
	skip        slot.Handle // a body that sweeps pass through
	passesLoose bool        // sweeps pass through all the bodies that it could push
	jumping     bool
	before      Bumps   // of the move before
	spare       float64 // N·s of its push that its own momentum will not pass on
}

func (s *Set) walker(c *Character, dt float64) walker {
	m := walker{Character: c, set: s, st: s.st, dt: dt, stance: c.upright}
	if c.Def.Shape == Box { // the others look the same whichever way they face
		m.stance = geom3.Pose{Rotation: s.st.Bodies[c.Body].Pose.Rotation}.Mul(c.upright)
	}
	if s.shapeOf(&c.Ground) == nil {
		c.Ground = Touch{}
	}
	return m
}

func (m *walker) move(velocity geom3.Vec) {
	m.before, m.Bumps = m.Bumps, Bumps{}
	start, carried, stood := m.At, m.set.carried(m.Character), m.Ground.Made()
	if stood {
		m.catchUp()
	}
	rise := velocity.Dot(m.up)
	m.jumping = rise > velocity.Len()*negligible
	m.Crush = cmp.Or(m.Crush, m.escape())

	before := m.At
	m.setStride(velocity)
	switch {
	case m.up == geom3.Vec{}:
		m.take(m.slide(m.At, m.Stride.Scale(m.dt), sliding))
	case m.jumping || m.Dropping > 0 || !stood && !m.fall(0):
		m.fly(stood)
	case !m.walk():
		m.fall(float64(rise * m.dt))
	}
	m.easeOut()
	m.Dropping = fmath.Max(m.Dropping-math.Abs(m.At.Sub(before).Dot(m.up)), 0)

	if m.Ground.Made() {
		m.land(carried, stood)
	} else if stood {
		m.takeOff(carried)
	}
	m.Moved = true
	m.settle()
	if m.At != start || m.Stride != (geom3.Vec{}) {
		m.set.host.Wake(m.Body)
	}
	if m.At != start {
		m.set.host.Place(m.Body, m.At)
	}
	m.set.publish(m.Character, m.Stride.Add(m.alongGround(m.level(m.Velocity.Sub(m.Stride))))) // less what loose walls stopped
}

// setStride sets out at a velocity, in m/s. Against what held it back in the last step, it gains only what its push gives it.
func (m *walker) setStride(velocity geom3.Vec) {
	gain, back := float64(m.maxPush/m.mass*m.dt), m.Lag.Unit()
	wanted := -velocity.Dot(back)
	short := fmath.Min(fmath.Min(wanted+m.Stride.Dot(back), m.Lag.Len())-gain, wanted)
	m.Lag = back.Scale(fmath.Max(short, 0))
	stride := velocity.Add(m.Lag)
	m.spare, m.Stride = float64(m.mass*fmath.Max(gain-space.Without(stride.Sub(m.Stride), m.up).Len(), 0)), stride
	m.Velocity, m.Knock = m.Stride, space.Without(m.Knock, m.up)
}

// catchUp carries the character along a conveyor, and after ground that was moved outside a step.
func (m *walker) catchUp() {
	s := &m.st.Shapes[m.Ground.Shape.Index]
	if carry := m.st.Bodies[s.Body].Pose.Apply(m.Foothold).Sub(m.At); carry.Len() >= m.tremor() {
		m.ride(carry)
	}
	if s.Conveys && s.MaterialAt(m.Ground.Part).Conveys() {
		m.shift(m.set.conveying(s, &m.Ground).Scale(m.dt))
	}
}

// ride moves the character with its ground.
func (m *walker) ride(carry geom3.Vec) {
	if m.st.Bodies[m.st.Shapes[m.Ground.Shape.Index].Body].Type != store.Static || carry.Len() >= m.tremor() {
		m.skip = m.Support
		m.shift(carry)
		m.skip = slot.Handle{}
	}
}

// shift slides the character by delta, and keeps the point of its ground under it.
func (m *walker) shift(delta geom3.Vec) {
	end := m.slide(m.At, delta, sliding).end
	if m.Ground.Made() {
		m.Ground.Point = m.Ground.Point.Add(end.Sub(m.At))
	}
	m.At = end
}

// fly moves a character that has no ground: up, then along, then down.
func (m *walker) fly(stood bool) {
	m.Ground = Touch{}
	if stood {
		m.Drift = geom3.Vec{} // the step has carried it this far
	}
	rise := float64(m.Stride.Dot(m.up) * m.dt)
	if rise > 0 {
		m.climb(rise, stood)
	}
	m.take(m.slide(m.At, space.Without(m.Stride, m.up).Add(m.Drift).Scale(m.dt), walking))
	if rise <= 0 {
		m.fall(rise)
	}
}

// climb raises the character. A ceiling or a wedge ends its jump, but what a dynamic body does to that is up to the next step.
func (m *walker) climb(rise float64, stood bool) {
	p := m.slide(m.At, m.up.Scale(rise), rising)
	lost := 1 - p.end.Sub(m.At).Dot(m.up)/rise
	m.At = p.end
	var change float64
	switch {
	case p.wedged:
		change = -float64(m.Stride.Dot(m.up) * m.wedge(&p, lost))
	case !p.stop.Made():
		return
	case !m.isLoose(m.set.shapeOf(&p.stop)):
		change = -m.Stride.Dot(m.up)
	case stood: // its jump begins that much later, so gravity has yet to take this
		change = -float64(m.st.Gravity.Dot(m.up) * m.dt * lost)
	}
	if p.stop.Made() {
		m.bump(&p.stop)
	}
	m.Stride, m.Velocity = m.Stride.AddScaled(m.up, change), m.Velocity.AddScaled(m.up, change)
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

// land ends a move on the ground. New dynamic ground passes on its velocity by mass, and friction does the rest.
func (m *walker) land(carried geom3.Vec, stood bool) {
	if m.skin > 0 { // of all that a flat foot rests on, what is under its middle counts
		m.Ground = cmp.Or(m.probe(m.At.AddScaled(m.up, m.sag()), m.sag()+m.sag()), m.Ground)
	}
	ground := &m.st.Shapes[m.Ground.Shape.Index]
	switch {
	case !m.st.IsDynamic(ground.Body):
		m.Drift = geom3.Vec{}
	case !stood || ground.BodyHandle() != m.Support:
		surface := m.st.Bodies[ground.Body].VelocityAt(m.Ground.Point)
		m.Drift = carried.Lerp(surface, m.yielding(ground.Body))
		if !stood { // it goes on falling with ground that does
			fell := fmath.Max(surface.Dot(m.up), fmath.Min(m.Stride.Dot(m.up), 0))
			m.Drift = m.Drift.AddScaled(m.up, fmath.Min(fell-m.Drift.Dot(m.up), 0))
		}
	}
	m.Velocity = m.level(m.Velocity)
	m.Stride = m.alongGround(m.level(m.Stride))
}

// settle notes where the character stands on its ground.
func (m *walker) settle() {
	if check.Vec("", m.At, tuning.MaxLength) != nil {
		m.At, m.Ground = m.st.Bodies[m.Body].Pose.Position, Touch{} // the edge of the world
	}
	m.Support = slot.Handle{}
	if m.Ground.Made() {
		ground := &m.st.Shapes[m.Ground.Shape.Index]
		m.Support, m.Foothold = ground.BodyHandle(), m.st.Bodies[ground.Body].Pose.Unapply(m.At)
	}
}
