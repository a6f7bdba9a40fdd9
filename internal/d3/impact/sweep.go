//carom:derive

// Package impact finds the time of impact (TOI) of moving shapes, and the impulse that their bodies exchange.
//
// Between impacts a body follows a [Sweep]. [TimeOfImpact] finds when two shapes on their sweeps first touch, a
// [Queue] puts such TOI events in order, and a [Collision] gives both bodies new sweeps from that time.
// Times are in seconds from the start of the step.
package impact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A Motion is a velocity with a spin, or an impulse with its moment.
type Motion struct {
	Linear  geom3.Vec
	Angular geom3.Angular
}

func (m Motion) add(o Motion) Motion {
	return Motion{m.Linear.Add(o.Linear), space.Add(m.Angular, o.Angular)}
}

func (m Motion) scale(s float64) Motion { return Motion{m.Linear.Scale(s), space.Scale(m.Angular, s)} }

func (m Motion) dot(o Motion) float64 {
	return m.Linear.Dot(o.Linear) + space.Dot(m.Angular, o.Angular)
}

// at returns the velocity of the end of an arm.
func (m Motion) at(arm geom3.Vec) geom3.Vec { return m.Linear.Add(space.Swing(m.Angular, arm)) }

// A Sweep is how a body moves from some time until its next impact: along a parabola, tumbling freely.
//
// It has two velocities, which are the same for a free body. A body that the solver moved has changed its velocity
// during the step, so Path is the mean velocity that takes it where the solver put it, and Velocity is the one that it
// has there.
type Sweep struct {
	Start        float64
	Center       geom3.Vec
	Rotation     geom3.Rot
	Path         Motion
	Velocity     Motion
	Acceleration geom3.Vec // m/s², on both velocities, or on the path alone if it Rides

	// Weight is the acceleration of gravity and forces, and Drive the one that the body had in this step with its
	// contacts and joints. Together they say how hard it presses on what it hits.
	Weight, Drive geom3.Vec

	InverseMass float64
	Inertia     *space.Inertia
	Locks       space.Locks
	Rides       bool // it is carried by another body, and does not tumble: see Ride
}

// Advance moves the start of the sweep on to a later time.
func (s *Sweep) Advance(to float64) {
	seconds := to - s.Start
	if seconds == 0 {
		return
	}
	s.Center = s.CenterAt(to)
	if s.Path.Angular != space.Still() {
		rotation, spin := s.turnedAt(to)
		path := space.Add(spin, s.spinLag())
		if s.Path.Angular != s.Velocity.Angular {
			// The path turned the body by more or less than its true spin would. That must not add to its energy.
			before := space.Dot(s.Inertia.Momentum(s.Rotation, s.Velocity.Angular), s.Velocity.Angular)
			if after := space.Dot(s.Inertia.Momentum(rotation, spin), spin); after > before {
				spin = space.Scale(spin, math.Sqrt(before/after))
			}
		}
		s.Rotation, s.Velocity.Angular, s.Path.Angular = rotation, spin, path
	}
	s.Start = to
	s.Path.Linear = s.Path.Linear.AddScaled(s.Acceleration, seconds)
	if !s.Rides {
		s.Velocity.Linear = s.Velocity.Linear.AddScaled(s.Acceleration, seconds)
	}
}

// Ride ends the body's own path. It is carried by another sweep, which starts at the same time: along the parabola that
// has the right places halfway and at the end. It keeps the velocity that it would have had at the end.
func (s *Sweep) Ride(on *Sweep, end float64) {
	left := end - s.Start
	if !(left > 0) {
		s.Rides = true
		return
	}
	arm, turn := s.Center.Sub(on.Center), geom3.Turn(space.Scale(on.Path.Angular, float64(left/2)))
	halfway := turn.Apply(arm)
	first, second := halfway.Sub(arm), turn.Apply(halfway).Sub(halfway)
	linear := on.Path.Linear.AddScaled(first.Scale(3).Sub(second), 1/left)
	bend := s.Locks.Linear(on.Acceleration.AddScaled(second.Sub(first).Scale(4/left), 1/left))
	if !s.Rides {
		s.Velocity.Linear = s.Velocity.Linear.AddScaled(s.Acceleration, left)
	}
	s.Path, s.Acceleration, s.Rides = Motion{s.Locks.Linear(linear), s.Locks.Angular(on.Path.Angular)}, bend, true
}

// Cling is Ride that also takes on the carrier's velocity, for a carrier that nothing slows.
func (s *Sweep) Cling(to *Sweep, end float64) {
	s.Ride(to, end)
	velocity := to.Velocity.at(s.CenterAt(end).Sub(to.CenterAt(end)))
	s.Velocity = Motion{s.Locks.Linear(velocity), s.Locks.Angular(to.Velocity.Angular)}
}

// IsFree reports whether the two velocities are the same but for rounding.
func (s *Sweep) IsFree() bool {
	const rounding = 1e-20 // of squares
	lag := s.Path.add(s.Velocity.scale(-1))
	return !s.Rides && lag.dot(lag) <= float64(s.Path.dot(s.Path)*rounding)
}

// motion returns the path velocity, or the true one.
func (s *Sweep) motion(path bool) *Motion {
	if path {
		return &s.Path
	}
	return &s.Velocity
}

// straighten replaces the parabola by its chord, with the same place and velocity at the end of the step.
func (s *Sweep) straighten(end float64) {
	left := end - s.Start
	s.Path.Linear, s.Velocity.Linear = s.Path.Linear.AddScaled(s.Acceleration, float64(left/2)), s.Velocity.Linear.AddScaled(s.Acceleration, left)
	s.Acceleration = geom3.Vec{}
}

// CenterAt returns where the centre is at a time.
func (s *Sweep) CenterAt(time float64) geom3.Vec {
	seconds := time - s.Start
	return s.Center.Add(s.Path.Linear.AddScaled(s.Acceleration, float64(seconds/2)).Scale(seconds))
}

func (s *Sweep) linearAt(time float64) geom3.Vec {
	return s.Path.Linear.AddScaled(s.Acceleration, time-s.Start)
}

// turnedAt returns the rotation and the true spin.
func (s *Sweep) turnedAt(time float64) (geom3.Rot, geom3.Angular) {
	seconds := time - s.Start
	if s.Rides {
		return geom3.Turn(space.Scale(s.Path.Angular, seconds)).Mul(s.Rotation).Normalized(), s.Velocity.Angular
	}
	return s.Inertia.Advance(s.Rotation, s.Velocity.Angular, space.Scale(s.Path.Angular, seconds), seconds, s.Locks)
}

// spinLag is the spin of the path minus the true spin. Tumbling does not change it.
func (s *Sweep) spinLag() geom3.Angular { return space.Sub(s.Path.Angular, s.Velocity.Angular) }
