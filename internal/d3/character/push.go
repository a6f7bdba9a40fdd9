//carom:derive

package character

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An Outcome is what a step did to a character's proxy.
type Outcome struct {
	start, carried geom3.Vec // m/s as the step began: its velocity, and the part that its ground gave
	flies          bool
	touched, met   shapeSet  // as the step began, and the kinematic ones that have had an impact in it
	travel, end    geom3.Vec // m, and m/s as the step ended

	push, pull geom3.Vec // N·s from dynamic bodies beside or above it, and from joints
	pressed    bool      // it touches such a body, or has a joint
	upheld     bool      // one has pushed it from below
	fastest    float64   // m/s of any such body
	pinched    bool      // a kinematic body that is not its ground has given it an impulse
	struck     bool      // the impact pass has given it an impulse from a dynamic body, which push leaves out

	total   geom3.Vec // N·s from all its contacts
	sum     float64   // of their sizes
	most    float64   // the largest from a dynamic body
	hardest Touch     // which that was
	held    float64   // m/s that dynamic bodies took off its stride
}

// AddContact adds a contact of the proxy to an outcome. The normal points at the character, and the impulse is in N·s.
func (s *Set) AddContact(c *Character, o *Outcome, t *Touch, impulse float64, touching bool) {
	other := &s.st.Shapes[t.Shape.Index]
	o.total, o.sum = o.total.AddScaled(t.Normal, impulse), o.sum+impulse
	o.pinched = o.pinched || impulse > 0 && s.pinches(c, other)
	if !s.st.IsDynamic(other.Body) || c.isFoot(other, t.Normal) {
		return // its moves find those by themselves
	}
	if o.flies && c.walkable(t.Normal) {
		o.upheld = o.upheld || impulse > 0
		return
	}
	o.push, o.pressed = o.push.AddScaled(t.Normal, impulse), o.pressed || touching
	o.fastest = fmath.Max(o.fastest, s.st.Bodies[other.Body].Velocity.Len())
	if impulse > o.most {
		o.most, o.hardest = impulse, *t
	}
}

// AddPull adds the impulse of a joint, in N·s.
func (o *Outcome) AddPull(impulse geom3.Vec) { o.pull, o.pressed = o.pull.Add(impulse), true }

// AddImpact adds a collision of the proxy with a shape in the impact pass.
func (s *Set) AddImpact(c *Character, o *Outcome, other *store.Shape) {
	o.pinched = o.pinched || s.pinches(c, other)
	if s.st.IsDynamic(other.Body) {
		o.struck, o.pressed, o.fastest = true, true, fmath.Max(o.fastest, s.st.Bodies[other.Body].Velocity.Len())
	}
}

// pinches reports whether a shape could squeeze the proxy out at any speed, as nothing stops it.
func (s *Set) pinches(c *Character, other *store.Shape) bool {
	return s.st.Bodies[other.Body].Type == store.Kinematic && other.BodyHandle() != c.Support
}

// Recall puts a proxy back where its step began. Call it for all characters before Respond for any, as they may meet.
func (s *Set) Recall(c *Character, o *Outcome) {
	b := &s.st.Bodies[c.Body]
	o.travel, o.end = b.Pose.Position.Sub(c.At), b.Velocity
	b.Pose.Position = c.At
}

// Respond ends the step of a character whose proxy is awake: it rides its ground, gives way to kinematic bodies,
// and takes what dynamic bodies and joints did to the proxy.
func (s *Set) Respond(c *Character, o *Outcome) {
	m := s.walker(c, s.st.DT)
	m.passesLoose = true // the solver has dealt with dynamic bodies
	start := m.At
	driven, advance := m.absorb(o)
	if ground := s.shapeOf(&m.Ground); ground != nil {
		m.ride(m.carriedBy(o, ground.Body, driven.Add(advance)))
	}
	crush, near := m.giveWay(start)
	m.shift(driven)
	m.passesLoose = false
	m.shift(advance)
	m.passesLoose = true
	m.Crush = cmp.Or(crush, m.Crush)
	if near || m.Crush.Made() {
		crush = cmp.Or(crush, m.escape())
	}
	m.Crush, m.Moved = cmp.Or(crush, m.squeeze(o)), false
	m.settle()
	s.host.Place(m.Body, m.At)
	s.Publish(c)
}

// along returns the part of v that goes the way of a bound, and no farther.
func along(v, bound geom3.Vec) geom3.Vec {
	way := bound.Unit()
	return way.Scale(fmath.Min(fmath.Max(v.Dot(way), 0), bound.Len()))
}

// shortened returns v with its length less some amount, or zero.
func shortened(v geom3.Vec, by float64) geom3.Vec {
	if length := v.Len(); length > by {
		return v.Scale(1 - by/length)
	}
	return geom3.Vec{}
}

// absorb takes in the change of the proxy's velocity, as far as dynamic bodies and joints account for it. The rest came
// from walls and stairs. It returns two moves, in m, after which the character's next move ends where the proxy did:
// how far pushes drove it, and how far it got against them before they held it back.
func (m *walker) absorb(o *Outcome) (driven, advance geom3.Vec) {
	var fall geom3.Vec
	weight := m.up.Scale(float64(m.st.Gravity.Dot(m.up) * m.dt))
	push, braced := o.push.Add(o.pull).Scale(1/m.mass), m.set.isBraced(m.Character)
	if m.Moved && m.Ground.Made() && o.pull.Dot(m.up)/m.mass > weight.Len() { // a joint lifts it
		o.flies = true
		m.takeOff(o.carried)
	}
	if o.flies {
		fall = weight
	}
	change := o.end.Sub(o.start).Sub(fall)
	if o.struck && m.walkable(change.Unit()) {
		o.upheld = true
	} else if o.struck {
		push = change
	}
	level, knock := push, m.Knock
	if o.flies || m.Ground.Made() {
		level = space.Without(push, m.up)
	}

	// What only slows its own stride holds it back. The rest knocks it along.
	gained := along(change, level)
	held := along(m.Stride.Neg(), gained)
	m.Knock = along(o.end.Sub(gained).Sub(o.carried).Sub(m.Stride), knock) // walls and its feet wear the old one down
	o.held = held.Len()
	m.Stride, m.Lag, m.Knock = m.Stride.Add(held), m.Lag.Add(held), m.Knock.Add(gained.Sub(held))
	if o.pinched { // it leaves no faster than what pushes it
		m.Knock = shortened(m.Knock, fmath.Max(m.Knock.Len()-fmath.Max(knock.Len(), o.fastest), 0))
	}
	if !o.pressed {
		m.Lag = geom3.Vec{}
	} else if m.Moved {
		m.Velocity = space.Without(m.Stride, m.up).AddScaled(m.up, m.Velocity.Dot(m.up))
	}
	var upright geom3.Vec
	if o.flies {
		upright = push.Sub(level)
		rise := along(change, upright)
		m.Stride, m.Velocity = m.Stride.Add(rise), m.Velocity.Add(rise)
	} else if !braced {
		m.Knock = shortened(m.Knock, float64(m.braking()*m.dt))
	}

	if braced && !o.flies && m.Knock.Len() < m.skid*m.dt*tuning.HeldShare {
		level, knock, m.Knock = along(level, held), geom3.Vec{}, geom3.Vec{} // its feet have held
	}

	excess := o.travel.AddScaled(o.carried.Add(m.Stride).AddScaled(fall, 0.5), -m.dt)
	driven = along(excess, knock.Scale(m.dt))
	excess = excess.Sub(driven)
	for _, cause := range [...]geom3.Vec{level, upright} {
		// A push moves it by its speed over the step at most, and as much again takes out the stretch of its spring.
		most := cause.Scale(m.dt + m.dt)
		driven, advance = driven.Add(along(excess, most)), advance.Add(along(excess, most.Neg()))
	}
	if o.upheld && !m.Ground.Made() { // what it is about to land on has risen
		driven = driven.AddScaled(m.up, fmath.Max(o.travel.Sub(driven).Dot(m.up), 0))
	}
	return driven, advance
}

// carriedBy returns how far a body that the character stands on has carried it in the step. A dynamic one takes it no
// farther and no faster than it took the proxy, so a light thing that spins or darts away cannot fling it.
func (m *walker) carriedBy(o *Outcome, body int32, shift geom3.Vec) geom3.Vec {
	b := &m.st.Bodies[body]
	carry := b.Pose.Apply(m.Foothold).Sub(m.At)
	if !m.st.IsDynamic(body) {
		return carry
	}
	within := func(v, bound geom3.Vec) geom3.Vec {
		level, rise := space.Without(v, m.up), m.up.Scale(v.Dot(m.up))
		return along(level, level.Unit().Scale(space.Without(bound, m.up).Len())).Add(along(bound, rise))
	}
	conveyed := o.carried.Sub(m.Drift)
	m.Drift = within(b.VelocityAt(m.Ground.Point.Add(carry)), o.end.Sub(m.Stride).Sub(m.Knock).Sub(conveyed))
	if m.set.ProxyOf(body) != nil {
		return carry
	}
	borne := o.travel.Sub(shift).AddScaled(m.Stride.Add(conveyed), -m.dt)
	return space.Without(within(carry, borne), m.up).AddScaled(m.up, borne.Dot(m.up)) // with the sag of its contact
}

// takeOff leaves the ground, with the velocity that it gave.
func (m *walker) takeOff(carried geom3.Vec) {
	rise := m.up.Scale(carried.Dot(m.up))
	m.Velocity, m.Stride, m.Drift = m.Velocity.Add(rise), m.Stride.Add(rise), carried.Sub(rise)
	m.Ground, m.Support = Touch{}, slot.Handle{}
}

// squeeze returns the dynamic shape that crushes the character against something else, if any.
func (m *walker) squeeze(o *Outcome) Touch {
	opposed := fmath.Min((o.sum-o.total.Len())/2, o.most) - float64(m.mass*o.held*tuning.WedgeLeverage)
	if opposed > m.maxLoad*m.dt {
		return o.hardest
	}
	return Touch{}
}
