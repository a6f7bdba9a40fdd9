//carom:derive

// Package impact finds when moving shapes meet, and what the blow does to their bodies.
//
// Between blows a body follows a [Flight]. [Predict] finds when two shapes on their flights first meet,
// a [Queue] puts such meetings in order, and a [Clash] gives both bodies new flights from that moment.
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

// A Sweep is how a body moves from some time until its next blow: along a parabola, tumbling freely.
//
// It has two velocities. For a free body they are the same. One that the solver held has changed its
// velocity on the way, so Path is the mean that takes it where the solver put it, and Velocity is what it has there.
type Sweep struct {
	Start        float64
	Center       geom3.Vec
	Rotation     geom3.Rot
	Path         Motion
	Velocity     Motion
	Acceleration geom3.Vec // m/s², on both velocities

	// Weight is the acceleration of gravity and forces, and Drive the one that the body had in this step
	// with its contacts and joints. Between them they say how hard it presses on what it meets.
	Weight, Drive geom3.Vec

	InverseMass float64
	Inertia     *space.Inertia
	Locks       space.Locks
	Rides       bool // its path is borrowed, and does not tumble
	Stopped     bool // its path has ended, and no blow starts it again
}

// Advance moves the start of the flight on to a later time.
func (f *Sweep) Advance(to float64) {
	seconds := to - f.Start
	if seconds == 0 {
		return
	}
	f.Center = f.CenterAt(to)
	if f.Path.Angular != space.Still() {
		rotation, spin := f.turnedAt(to)
		path := space.Add(spin, f.spinLag())
		if f.Path.Angular != f.Velocity.Angular {
			// A turn that the spin did not make must not add to its energy.
			before := space.Dot(f.Inertia.Momentum(f.Rotation, f.Velocity.Angular), f.Velocity.Angular)
			if after := space.Dot(f.Inertia.Momentum(rotation, spin), spin); after > before {
				spin = space.Scale(spin, math.Sqrt(before/after))
			}
		}
		f.Rotation, f.Velocity.Angular, f.Path.Angular = rotation, spin, path
	}
	f.Start = to
	f.Path.Linear, f.Velocity.Linear = f.Path.Linear.AddScaled(f.Acceleration, seconds), f.Velocity.Linear.AddScaled(f.Acceleration, seconds)
}

// Stop ends the path where it is. The velocity is kept, and gains what it would have by the end of the step.
func (f *Sweep) Stop(end float64) {
	f.straighten(end)
	f.Path, f.Stopped = Motion{}, true
}

// Ride ends the body's own path. It goes straight to where another flight, which starts at the same time, would carry it.
func (f *Sweep) Ride(on *Sweep, end float64) {
	f.straighten(end)
	left := end - f.Start
	if !(left > 0) {
		return
	}
	arm := f.Center.Sub(on.Center)
	swung := geom3.Turn(space.Scale(on.Path.Angular, left)).Apply(arm).Sub(arm)
	linear := on.Path.Linear.AddScaled(on.Acceleration, float64(left/2)).AddScaled(swung, 1/left)
	f.Path, f.Rides = Motion{f.Locks.Linear(linear), f.Locks.Angular(on.Path.Angular)}, true
}

// Cling is Ride on a body that nothing slows, and so takes on its velocity too.
func (f *Sweep) Cling(to *Sweep, end float64) {
	f.Ride(to, end)
	velocity := to.Velocity.at(f.CenterAt(end).Sub(to.CenterAt(end)))
	f.Velocity = Motion{f.Locks.Linear(velocity), f.Locks.Angular(to.Velocity.Angular)}
}

// holdsAgainst reports whether the path stays as it is in a blow from another flight.
func (f *Sweep) holdsAgainst(o *Sweep) bool {
	return f.Stopped || f.Rides && o.InverseMass > 0 && !o.Rides && !o.Stopped
}

// IsFree reports whether the two velocities are the same but for rounding.
func (f *Sweep) IsFree() bool {
	const rounding = 1e-20 // of squares
	lag := f.Path.add(f.Velocity.scale(-1))
	return !f.Stopped && !f.Rides && lag.dot(lag) <= float64(f.Path.dot(f.Path)*rounding)
}

// straighten replaces the parabola by its chord, with the same place and velocity at the end of the step.
func (f *Sweep) straighten(end float64) {
	left := end - f.Start
	f.Path.Linear, f.Velocity.Linear = f.Path.Linear.AddScaled(f.Acceleration, float64(left/2)), f.Velocity.Linear.AddScaled(f.Acceleration, left)
	f.Acceleration = geom3.Vec{}
}

// CenterAt returns where the centre is at a time.
func (f *Sweep) CenterAt(time float64) geom3.Vec {
	seconds := time - f.Start
	return f.Center.Add(f.Path.Linear.AddScaled(f.Acceleration, float64(seconds/2)).Scale(seconds))
}

func (f *Sweep) linearAt(time float64) geom3.Vec {
	return f.Path.Linear.AddScaled(f.Acceleration, time-f.Start)
}

// turnedAt returns the rotation and the true spin.
func (f *Sweep) turnedAt(time float64) (geom3.Rot, geom3.Angular) {
	seconds := time - f.Start
	if f.Rides {
		return geom3.Turn(space.Scale(f.Path.Angular, seconds)).Mul(f.Rotation).Normalized(), f.Velocity.Angular
	}
	return f.Inertia.Advance(f.Rotation, f.Velocity.Angular, space.Scale(f.Path.Angular, seconds), seconds, f.Locks)
}

// spinLag is the spin of the path less the true one. Tumbling leaves it as it is.
func (f *Sweep) spinLag() geom3.Angular { return space.Sub(f.Path.Angular, f.Velocity.Angular) }
