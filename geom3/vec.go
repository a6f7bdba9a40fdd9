package geom3

import "math"

// Vec is a point, a direction or any other vector.
type Vec struct{ X, Y, Z float64 }

// Angular is an angular velocity, a torque or a rotation vector. It points along the axis, by the right-hand rule.
type Angular = Vec

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// AddScaled returns v + o*s.
func (v Vec) AddScaled(o Vec, s float64) Vec {
	return Vec{v.X + float64(o.X*s), v.Y + float64(o.Y*s), v.Z + float64(o.Z*s)}
}

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y, -v.Z} }

// Dot returns the dot product of v and o.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }

// Cross returns the cross product of v and o.
func (v Vec) Cross(o Vec) Vec {
	return Vec{
		float64(v.Y*o.Z) - float64(v.Z*o.Y),
		float64(v.Z*o.X) - float64(v.X*o.Z),
		float64(v.X*o.Y) - float64(v.Y*o.X),
	}
}

// Mul multiplies v by o, component by component.
func (v Vec) Mul(o Vec) Vec { return Vec{float64(v.X * o.X), float64(v.Y * o.Y), float64(v.Z * o.Z)} }

// Min returns the lesser of each component. Where either is NaN, it keeps that of v.
func (v Vec) Min(o Vec) Vec {
	if o.X < v.X {
		v.X = o.X
	}
	if o.Y < v.Y {
		v.Y = o.Y
	}
	if o.Z < v.Z {
		v.Z = o.Z
	}
	return v
}

// Max returns the greater of each component. Where either is NaN, it keeps that of v.
func (v Vec) Max(o Vec) Vec {
	if o.X > v.X {
		v.X = o.X
	}
	if o.Y > v.Y {
		v.Y = o.Y
	}
	if o.Z > v.Z {
		v.Z = o.Z
	}
	return v
}

// Abs returns the absolute value of each component.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// IsFinite reports whether no component is infinite or NaN.
func (v Vec) IsFinite() bool { return float64(v.X*0)+float64(v.Y*0)+float64(v.Z*0) == 0 }

// splat returns the vector whose components are all s.
func splat(s float64) Vec { return Vec{s, s, s} }

// atMost reports whether no component of v exceeds that of o.
func (v Vec) atMost(o Vec) bool { return v.X <= o.X && v.Y <= o.Y && v.Z <= o.Z }
