package space

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// Guided returns the inertia of a body whose gyroscopic torque the solver applies, or of one that tumbles by itself.
func (i *Inertia) Guided(guided bool) Inertia { return Inertia{i.inverse, i.frame, guided} }

// IsGyro reports whether a body is guided, and has an inertia that changes in the world as it turns.
func (i *Inertia) IsGyro() bool { return i.guided && !i.isotropic() }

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
	g.Inertia.AddOuter(x, inverse.Y/inverse.X-1)
	g.Inertia.AddOuter(z, inverse.Y/inverse.Z-1)
	g.Inverse.setUniform(1)
	g.Inverse.AddOuter(x, inverse.X/inverse.Y-1)
	g.Inverse.AddOuter(z, inverse.Z/inverse.Y-1)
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

// Angles returns the values of a joint's angular rows between two frames, within ±π, and the axes along which the
// frames' relative spin is their rates. They are a twist about x and a swing about y and z. With a pivot of 1 or 2
// they are those of two hinges instead, about that axis of the first frame and about x of the second. Unless exact is set, the
// axes of a swing are only the first frame's, which serve for a small one and for a round cone.
func Angles(from, to geom3.Rot, pivot int, exact bool) (angles [3]float64, axes [3]angular) {
	a := TurnAxes(from)
	if pivot != 0 {
		b, other, sign := TurnAxes(to), 3-pivot, float64(3-2*pivot)
		angles[0], axes[0] = fmath.Atan2(-sign*a[pivot].Dot(b[other]), a[pivot].Dot(b[pivot])), b[0]
		angles[pivot], axes[pivot] = fmath.Atan2(-sign*b[0].Dot(a[other]), b[0].Dot(a[0])), a[pivot]
		angles[other], axes[other] = float64(sign*b[0].Dot(a[pivot])), b[0].Cross(a[pivot]).Scale(sign)
		return angles, axes
	}
	twistAxis, swing := Swung(from, to)
	angles, axes = [...]float64{TwistAngle(from.Inverse().Mul(to)), swing.Dot(a[1]), swing.Dot(a[2])}, [...]angular{twistAxis, a[1], a[2]}
	if size := swing.Len(); exact && size > 0 {
		about := swing.Scale(1 / size)
		before, after := a[0].Cross(about), to.Apply(vec{X: 1}).Cross(about)
		sin, _ := fmath.Sincos(min(size, tuning.WidestSwing))
		for i := 1; i < len(axes); i++ {
			axes[i] = about.Scale(about.Dot(a[i])).AddScaled(after, before.Dot(a[i])*min(size, tuning.WidestSwing)/sin)
		}
	}
	return angles, axes
}

// PastCone returns by how much a swing is outside an elliptical cone with these half angles about y and z, and the axis
// of the spin that widens it. It takes what Angles returns. There is no axis for a joint that has not swung.
func PastCone(angles *[3]float64, axes *[3]angular, y, z float64) (past float64, out angular, swung bool) {
	y, z = max(y, tuning.NarrowestCone), max(z, tuning.NarrowestCone)
	scaled := vec{Y: angles[1] / y, Z: angles[2] / z}
	normal, reach := vec{Y: scaled.Y / y, Z: scaled.Z / z}, scaled.Len()
	length := normal.Len()
	if length == 0 {
		return 0, out, false
	}
	return (reach - 1) * reach / length, axes[1].Scale(normal.Y/length).AddScaled(axes[2], normal.Z/length), true
}

// Twisted returns a frame that is turned about the axis of its twist.
func Twisted(frame geom3.Rot, angle float64) geom3.Rot {
	return frame.Mul(geom3.Turn(angular{X: angle}))
}
