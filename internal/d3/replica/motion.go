//carom:derive

package replica

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A motion is what steps change of a body, and of its character or vehicle.
type motion struct {
	precision precision
	pose      geom3.Pose
	velocity  geom3.Vec
	spin      geom3.Angular
	asleep    bool

	walks, proxy bool
	character    character.State

	controls vehicle.Controls
	drive    vehicle.State
	wheels   []vehicle.Wheel // none unless it is a vehicle
}

// A precision is what a body's lengths and angles are rounded to: so many halvings of coarsest, in m and in rad.
type precision struct {
	length, angle int
	exact         bool // nothing is rounded
}

const (
	// coarsest, about a millimetre, keeps every point of a resting body within a centimetre.
	coarsest = 0x1p-10
	// finest halvings of that still count the farthest position in 64 bits.
	finest = 10
	// speedPerLength, in 1/s, gives the rounding of speeds. In a step of 1/60 s that moves a body by a fraction of the rounding of lengths.
	speedPerLength = 8
	// mostWheels is more than any vehicle has.
	mostWheels = 256
	// shareStep is the rounding of what runs from 0 to 1, and of normals.
	shareStep = 0x1p-12
)

// precisionOf moves no point of a body by more than a fraction of a slop, which its contacts do not notice. A static body seldom moves,
// and all else rests on it, so it is exact.
func precisionOf(st *store.Store, body int32) (p precision) {
	size, reach := check.Unlimited, 0.0
	for i := range st.ShapesOf.All(body) {
		s := &st.Shapes[i]
		size, reach = min(size, s.Size), max(reach, s.Def.Pose.Position.Len()+s.Form.Reach(geom3.Vec{}))
	}
	for p.length < finest && step(p.length) > float64(size*(tuning.SlopPerSize/2)) {
		p.length++
	}
	for p.angle < 2*finest && float64(step(p.angle)*reach) > step(p.length) {
		p.angle++
	}
	p.exact = st.Bodies[body].Type == store.Static
	return p
}

func step(halvings int) float64 { return math.Ldexp(coarsest, -halvings) }

// take reads the motion of a body, to be coded with some precision.
func (m *motion) take(s *sim.Sim, i int32, p precision) {
	b := &s.Bodies[i]
	*m = motion{precision: p, pose: b.Pose, velocity: b.Velocity, spin: b.Spin, asleep: b.Asleep(), wheels: m.wheels[:0]}
	if c := s.Characters.Of(i); c != nil {
		m.walks, m.proxy, m.character = true, c.Proxy, c.State
		m.character.Follow(b.Pose.Position)
	}
	if v := s.Vehicles.Of(i); v != nil {
		m.controls, m.drive, m.wheels = v.Controls, v.State, append(m.wheels, v.Wheels...)
	}
}

// rests reports whether the body goes nowhere, so that it may never be sent again.
func (m *motion) rests() bool { return m.velocity == geom3.Vec{} && m.spin == space.Still() }

// code writes a motion as words, or reads it. What is often equal to something else is given from that, and so is zero.
func (m *motion) code(c *coder) {
	wheels := len(m.wheels)
	c.flags(&m.precision.exact, &m.asleep, &m.walks, &m.proxy, &m.character.Moved)
	c.exact = m.precision.exact
	whole(c, &m.precision.length, 0, finest)
	whole(c, &m.precision.angle, 0, 2*finest)
	whole(c, &wheels, 0, mostWheels)
	length, angle := step(m.precision.length), step(m.precision.angle)
	speed := length * speedPerLength
	round(c, &m.pose.Position, nil, length)
	c.rotation(&m.pose.Rotation, angle)
	round(c, &m.velocity, nil, speed)
	round(c, &m.spin, nil, angle*speedPerLength)
	if m.walks {
		m.codeCharacter(c, length, speed)
	}
	if wheels > 0 {
		m.wheels = slot.Grow(m.wheels, int32(wheels-1))
		m.codeVehicle(c, length, speed)
	}
}

func (m *motion) codeCharacter(c *coder, length, speed float64) {
	s := &m.character
	s.At = m.pose.Position
	touch := func(t *character.Touch) {
		whole(c, &t.Shape.Generation, 0, math.MaxUint32)
		if t.Shape.Generation != 0 {
			whole(c, &t.Shape.Index, 0, math.MaxInt32)
			whole(c, &t.Part, math.MinInt64, math.MaxInt64)
			round(c, &t.Point, &s.At, length)
			round(c, &t.Normal, nil, shareStep)
		}
	}
	round(c, &s.Stride, &m.velocity, speed)
	round(c, &s.Velocity, &s.Stride, speed)
	touch(&s.Ground)
	if s.Ground.Made() {
		round(c, &s.Foothold, &s.At, length)
	}
	round(c, &s.Lag, nil, speed)
	round(c, &s.Knock, nil, speed)
	round(c, &s.Drift, nil, speed)
	round(c, &s.Dropping, nil, length)
	touch(&s.Crush)
	for n := range s.Bumps {
		touch(&s.Bumps[n])
	}
}

// codeVehicle leaves out each wheel's ground, which the next step finds, and its forces, which are its warm start.
func (m *motion) codeVehicle(c *coder, length, speed float64) {
	whole(c, &m.controls.Gear, math.MinInt32, math.MaxInt32)
	whole(c, &m.drive.Gear, math.MinInt32, math.MaxInt32)
	for _, share := range [...]*float64{
		&m.controls.Throttle, &m.controls.Steering, &m.controls.Brake, &m.controls.Handbrake, &m.drive.Helm, &m.drive.Revs, &m.drive.Shifting,
	} {
		round(c, share, nil, shareStep)
	}
	for n := range m.wheels {
		w := &m.wheels[n]
		round(c, &w.Compression, nil, length)
		round(c, &w.Steering, nil, shareStep)
		round(c, &w.Angle, nil, 32*shareStep) // it is only drawn
		round(c, &w.Rim, nil, speed)
	}
}

// eachTouch calls do for those of the character.
func (m *motion) eachTouch(do func(t *character.Touch)) {
	do(&m.character.Ground)
	do(&m.character.Crush)
	for n := range m.character.Bumps {
		do(&m.character.Bumps[n])
	}
}

// validate checks a motion that came from outside, as far as that can be done without its body.
func (m *motion) validate() error {
	const fastest = 16 * tuning.MaxSpeed
	return cmp.Or(
		snapshot.CheckPose(m.pose), check.Vec("Velocity", m.velocity, fastest), check.Angular("AngularVelocity", m.spin, fastest), m.character.Validate(),
	)
}
