package space

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/fmath"
)

// Guided returns the inertia as it is: 2D has no gyroscopic torque.
func (i *Inertia) Guided(bool) Inertia { return *i }

// IsGyro reports false: in the plane no inertia changes as its body turns.
func (*Inertia) IsGyro() bool { return false }

// A Gyro is what a body with a gyroscopic torque needs, which in the plane none has.
type Gyro struct {
	Inertia, Inverse Matrix
	Scale            float64
}

// SetGyro reports false.
func (*Inertia) SetGyro(*Gyro, float64, geom2.Rot, Locks) bool { return false }

// TwistAngle returns the angle of a rotation, from -π to π.
func TwistAngle(r geom2.Rot) float64 { return r.Angle() }

// Steered returns frame: nothing steers in 2D.
func Steered(frame geom2.Rot, _ float64) geom2.Rot { return frame }

// Steering returns zero.
func Steering(_, _ geom2.Rot) float64 { return 0 }

// Dimensions counts the axes.
const Dimensions = 2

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

// Angles returns the value of a joint's one angular row between two frames, within ±π, and its axis.
func Angles(from, to geom2.Rot, _ int, _ bool) (angles [1]float64, axes [1]angular) {
	return [...]float64{TwistAngle(from.Inverse().Mul(to))}, TurnAxes(from)
}

// PastCone reports that nothing has swung.
func PastCone(*[1]float64, *[1]angular, float64, float64) (past float64, out angular, swung bool) {
	return 0, 0, false
}

// Twisted returns a frame that is turned by an angle.
func Twisted(frame geom2.Rot, angle float64) geom2.Rot { return frame.Mul(geom2.Turn(angle)) }
