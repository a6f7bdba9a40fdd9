package geom2

import (
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// Rot is a rotation. The zero Rot is the identity.
type Rot struct {
	// It stores cos-1, so that the zero value is valid.
	cosLess1, sin float64
}

// Turn returns the rotation by a radians.
func Turn(a Angular) Rot {
	square := float64(a * a)
	if !(square <= 1.0/256) {
		sin, cos := fmath.Sincos(a)
		return Rot{cos - 1, sin}
	}
	// Below a sixteenth of a radian, these Taylor series are exact to rounding.
	sinc := 1.0/120 + float64(square*(-1.0/5040+float64(square*(1.0/362880))))
	sinc = 1 + float64(square*(-1.0/6+float64(square*sinc)))
	cos := 1.0/24 + float64(square*(-1.0/720+float64(square*(1.0/40320))))
	cos = 1 + float64(square*(-1.0/2+float64(square*cos)))
	return Rot{cos - 1, float64(a * sinc)}
}

// CosSin returns the cosine and sine of r's angle.
func (r Rot) CosSin() (cos, sin float64) { return r.cosLess1 + 1, r.sin }

// Angle returns r in radians, from -pi to pi.
func (r Rot) Angle() float64 { return fmath.Atan2(r.sin, r.cosLess1+1) }

// Angular returns the shortest turn that [Turn] takes to r. It is [Rot.Angle], by the name that 3D uses.
func (r Rot) Angular() Angular { return r.Angle() }

// Mul returns the rotation that applies o, then r.
func (r Rot) Mul(o Rot) Rot {
	x := r.Apply(Vec{o.cosLess1 + 1, o.sin})
	return Rot{x.X - 1, x.Y}
}

// Inverse returns the rotation that undoes r.
func (r Rot) Inverse() Rot { return Rot{r.cosLess1, -r.sin} }

// Apply returns v rotated by r.
func (r Rot) Apply(v Vec) Vec {
	cos := r.cosLess1 + 1
	return Vec{float64(cos*v.X) - float64(r.sin*v.Y), float64(cos*v.Y) + float64(r.sin*v.X)}
}

// Unapply returns v rotated by the inverse of r.
func (r Rot) Unapply(v Vec) Vec {
	cos := r.cosLess1 + 1
	return Vec{float64(cos*v.X) + float64(r.sin*v.Y), float64(cos*v.Y) - float64(r.sin*v.X)}
}

// Axes returns where r takes the x and y axes: the columns of its matrix.
func (r Rot) Axes() (x, y Vec) {
	cos := r.cosLess1 + 1
	return Vec{cos, r.sin}, Vec{-r.sin, cos}
}

// Normalized returns r without the rounding drift that a long chain of [Rot.Mul] builds up.
func (r Rot) Normalized() Rot {
	cos := r.cosLess1 + 1
	scale := 1 / math.Sqrt(float64(cos*cos)+float64(r.sin*r.sin))
	return Rot{float64(cos*scale) - 1, float64(r.sin * scale)}
}

// Slerp returns the rotation a fraction t of the way from r to o, along the shortest turn at a steady rate.
func (r Rot) Slerp(o Rot, t float64) Rot { return Turn(float64(o.Mul(r.Inverse()).Angle() * t)).Mul(r) }

// IsFinite reports whether r was made from finite numbers.
func (r Rot) IsFinite() bool { return Vec{r.cosLess1, r.sin}.IsFinite() }
