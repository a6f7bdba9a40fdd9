package space

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// Guided returns the inertia of a body whose gyroscopic torque the solver applies, or of one that tumbles by itself.
func (i *Inertia) Guided(guided bool) Inertia { return Inertia{i.inverse, i.frame, guided} }

// A Gyro is an inertia and its inverse in world axes, in units of the middle moment.
type Gyro struct {
	Inertia, Inverse Matrix
	Scale            float64 // the inverse of that moment
}

// SetGyro sets g for a body, as SetInverse would. It reports false if with these locks the body has no gyroscopic torque.
func (i *Inertia) SetGyro(g *Gyro, least float64, rotation geom3.Rot, locks Locks) bool {
	inverse := i.inverseWith(least)
	if inverse.X == inverse.Z || locks&LockRotation != 0 {
		return false
	}
	x, _, z := rotation.Mul(i.frame).Axes()
	g.Scale = inverse.Y
	g.Inertia.setUniform(1)
	g.Inertia.addOuter(x, inverse.Y/inverse.X-1)
	g.Inertia.addOuter(z, inverse.Y/inverse.Z-1)
	g.Inverse.setUniform(1)
	g.Inverse.addOuter(x, inverse.X/inverse.Y-1)
	g.Inverse.addOuter(z, inverse.Z/inverse.Y-1)
	return true
}

// TwistAngle returns the angle, from -π to π, by which a rotation turns about the x axis before it swings that axis.
func TwistAngle(r geom3.Rot) float64 {
	x, _, _, w := r.Quat()
	if w < 0 {
		x = -x
	}
	return float64(2 * fmath.Atan2(x, math.Abs(w)))
}

// Steered returns a frame that is turned about its own y axis.
func Steered(frame geom3.Rot, angle float64) geom3.Rot {
	return frame.Mul(geom3.Turn(angular{Y: angle}))
}

// Steering undoes Steered: it returns the angle about a frame's y axis to the x axis of another.
func Steering(frame, steered geom3.Rot) float64 {
	axle := frame.Unapply(steered.Apply(vec{X: 1}))
	return fmath.Atan2(-axle.Z, axle.X)
}

// FrameOf returns the rotation whose x axis is along x, and whose y axis is as near to y as that allows.
// Where y leaves the choice open, it takes any.
func FrameOf(x, y vec) geom3.Rot {
	x = x.Unit()
	var swing geom3.Rot
	if x.X < 0 { // the shortest turn is ill defined near a half turn, so make that first
		swing, x = geom3.Quat(0, 1, 0, 0), geom3.V(-x.X, x.Y, -x.Z)
	}
	swing = swing.Mul(geom3.Quat(0, -x.Z, x.Y, 1+x.X))
	local := swing.Unapply(y.Unit())
	return swing.Mul(geom3.Turn(angular{X: fmath.Atan2(local.Z, local.Y)})).Normalized()
}

// FrameAlong returns a rotation whose y axis is along this one.
func FrameAlong(axis vec) geom3.Rot { return FrameOf(axis, vec{}).Mul(geom3.Quat(0, 0, -1, 1)) }

// Dimensions counts the axes.
const Dimensions = 3

// Axes returns the axes of the world.
func Axes() [3]vec { return [...]vec{{X: 1}, {Y: 1}, {Z: 1}} }

// Across returns the unit vectors that complete this one to a frame.
func Across(unit vec) [2]vec {
	other := vec{X: 1}
	if math.Abs(unit.X) > 0.7 {
		other = vec{Y: 1}
	}
	first := unit.Cross(other).Unit()
	return [...]vec{first, unit.Cross(first)}
}

// TurnAxes returns the axes of a frame's twist, and then of its swings.
func TurnAxes(frame geom3.Rot) [3]angular {
	x, y, z := frame.Axes()
	return [...]angular{x, y, z}
}

// Swung returns the rotation vector that swings one frame's x axis to another's, and the axis along which
// their relative spin is the rate of their twist.
func Swung(from, to geom3.Rot) (twistAxis, swing angular) {
	const leastCos = 2*tuning.HalfSwingCosine*tuning.HalfSwingCosine - 1
	a, b := from.Apply(vec{X: 1}), to.Apply(vec{X: 1})
	swing, cos := a.Cross(b), a.Dot(b)
	if sin := swing.Len(); sin > 0 {
		swing = swing.Scale(fmath.Atan2(sin, cos) / sin)
	}
	return a.Add(b).Scale(1 / (1 + max(cos, leastCos))), swing
}
