package space

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/fmath"
)

// Braced returns the inertia with its moment raised to at least this one. What cannot be turned stays so.
func (i *Inertia) Braced(moment float64) Inertia {
	if i.Exceeds(moment) {
		return *i
	}
	return Inertia{1 / moment}
}

// Exceeds reports whether Braced has no moment to raise.
func (i *Inertia) Exceeds(moment float64) bool { return i.inverse*moment <= 1 }

// Slowed returns the spin that keeps a body's momentum, if its moment has risen since before.
func (i *Inertia) Slowed(before *Inertia, _ geom2.Rot, spin angular) angular {
	if i.inverse >= before.inverse {
		return spin
	}
	return float64(spin * (i.inverse / before.inverse))
}

// Precessed returns spin: 2D has no gyroscopic torque.
func (*Inertia) Precessed(_ geom2.Rot, spin angular, _ float64, _ Locks) angular { return spin }

// TwistAngle returns the angle of a rotation, from -π to π.
func TwistAngle(r geom2.Rot) float64 { return r.Angle() }

// Steered returns frame: nothing steers in 2D.
func Steered(frame geom2.Rot, _ float64) geom2.Rot { return frame }

// Steering returns zero.
func Steering(_, _ geom2.Rot) float64 { return 0 }

// Axes returns the axes of the world.
func Axes() [2]vec { return [...]vec{{X: 1}, {Y: 1}} }

// Across returns the unit vector that completes this one to a frame.
func Across(unit vec) [1]vec { return [...]vec{unit.Perp()} }

// TurnAxes returns the one axis of a frame's twist.
func TurnAxes(geom2.Rot) [1]angular { return [...]angular{1} }

// Swung returns the axis of the twist between two frames, and their swing, of which 2D has none.
func Swung(_, _ geom2.Rot) (twistAxis, swing angular) { return 1, 0 }

// FrameAlong returns the rotation whose y axis is along this one.
func FrameAlong(axis geom2.Vec) geom2.Rot { return geom2.Turn(fmath.Atan2(-axis.X, axis.Y)) }
