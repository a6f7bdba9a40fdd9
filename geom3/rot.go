package geom3

import (
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// Rot is a rotation. The zero Rot is the identity.
type Rot struct {
	// A unit quaternion. It stores w-1, so that the zero value is valid.
	x, y, z, wLess1 float64
}

// Turn returns the rotation about a by the length of a, in radians.
func Turn(a Angular) Rot {
	square := a.LenSq()
	if square > 1.0/64 {
		axis := a.Unit()
		return fromHalfAngle(axis, axis.Dot(a.Scale(0.5)))
	}
	// Below an eighth of a radian, these Taylor series are exact to rounding.
	sinc := 1.0/3840 + float64(square*(-1.0/645120+float64(square*(1.0/185794560))))
	sinc = 0.5 + float64(square*(-1.0/48+float64(square*sinc)))
	cos := 1.0/384 + float64(square*(-1.0/46080+float64(square*(1.0/10321920))))
	cos = 1 + float64(square*(-1.0/8+float64(square*cos)))
	v := a.Scale(sinc)
	return Rot{v.X, v.Y, v.Z, cos - 1}
}

// AxisAngle returns the rotation by angle radians about axis, which may have any length. A zero axis gives the identity.
func AxisAngle(axis Vec, angle float64) Rot {
	if axis == (Vec{}) {
		return Rot{}
	}
	return fromHalfAngle(axis.Unit(), float64(angle*0.5))
}

func fromHalfAngle(axis Vec, half float64) Rot {
	sin, cos := fmath.Sincos(half)
	v := axis.Scale(sin)
	return Rot{v.X, v.Y, v.Z, cos - 1}
}

// Quat returns the rotation of a quaternion whose real part is w. It scales the quaternion to unit length, unless it is
// already so within rounding: what [Rot.Quat] returns comes back unchanged. All zeros give the identity.
func Quat(x, y, z, w float64) Rot {
	v := Vec{x, y, z}
	if math.Abs(v.LenSq()+float64(w*w)-1) < 0x1p-48 {
		return Rot{x, y, z, w - 1}
	}
	largest := max(math.Abs(x), math.Abs(y), math.Abs(z), math.Abs(w))
	if largest == 0 {
		return Rot{}
	}
	return unitRot(Vec{x / largest, y / largest, z / largest}, w/largest)
}

func unitRot(v Vec, w float64) Rot {
	scale := 1 / math.Sqrt(v.LenSq()+float64(w*w))
	v = v.Scale(scale)
	return Rot{v.X, v.Y, v.Z, float64(w*scale) - 1}
}

// Quat returns r as a unit quaternion whose real part is w.
func (r Rot) Quat() (x, y, z, w float64) { return r.x, r.y, r.z, r.wLess1 + 1 }

func (r Rot) parts() (v Vec, w float64) { return Vec{r.x, r.y, r.z}, r.wLess1 + 1 }

// Angular returns the shortest rotation vector that [Turn] takes to r. Its length is at most pi.
func (r Rot) Angular() Angular {
	v, w := r.parts()
	if w < 0 {
		v, w = v.Neg(), -w
	}
	sin := v.Len()
	if sin < 0x1p-30 {
		return v.Scale(2)
	}
	return v.Scale(2 * fmath.Atan2(sin, w) / sin)
}

// Mul returns the rotation that applies o, then r.
func (r Rot) Mul(o Rot) Rot {
	rv, rw := r.parts()
	ov, ow := o.parts()
	v := rv.Cross(ov).Add(ov.Scale(rw).AddScaled(rv, ow))
	return Rot{v.X, v.Y, v.Z, float64(rw*ow) - rv.Dot(ov) - 1}
}

// Inverse returns the rotation that undoes r.
func (r Rot) Inverse() Rot { return Rot{-r.x, -r.y, -r.z, r.wLess1} }

// Apply returns v rotated by r.
func (r Rot) Apply(v Vec) Vec {
	axis, w := r.parts()
	t := axis.Cross(v.Add(v))
	return v.Add(axis.Cross(t).AddScaled(t, w))
}

// Unapply returns v rotated by the inverse of r.
func (r Rot) Unapply(v Vec) Vec {
	axis, w := r.parts()
	t := axis.Cross(v.Add(v))
	return v.Add(axis.Cross(t).AddScaled(t, -w))
}

// Axes returns where r takes the x, y and z axes: the columns of its matrix.
func (r Rot) Axes() (x, y, z Vec) {
	v, w := r.parts()
	twice := v.Add(v)
	square, byW := twice.Mul(v), twice.Scale(w)
	xy, xz, yz := float64(twice.X*v.Y), float64(twice.X*v.Z), float64(twice.Y*v.Z)
	return Vec{1 - (square.Y + square.Z), xy + byW.Z, xz - byW.Y},
		Vec{xy - byW.Z, 1 - (square.X + square.Z), yz + byW.X},
		Vec{xz + byW.Y, yz - byW.X, 1 - (square.X + square.Y)}
}

// Normalized returns r without the rounding drift that a long chain of [Rot.Mul] builds up.
func (r Rot) Normalized() Rot { return unitRot(r.parts()) }

// Slerp returns the rotation a fraction t of the way from r to o, along the shortest turn at a steady rate.
func (r Rot) Slerp(o Rot, t float64) Rot { return Turn(o.Mul(r.Inverse()).Angular().Scale(t)).Mul(r) }

// IsFinite reports whether r was made from finite numbers.
func (r Rot) IsFinite() bool { return Vec{r.x, r.y, r.z + r.wLess1}.IsFinite() }
