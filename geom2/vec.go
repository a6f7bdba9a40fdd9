package geom2

import "math"

// Vec is a point, a direction or any other vector.
type Vec struct{ X, Y float64 }

// Angular is an angular velocity, a torque or an angle. Positive turns x towards y: anticlockwise when y is up.
type Angular = float64

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s)} }

// AddScaled returns v + o*s.
func (v Vec) AddScaled(o Vec, s float64) Vec { return Vec{v.X + float64(o.X*s), v.Y + float64(o.Y*s)} }

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Dot returns the dot product of v and o.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) }

// Cross returns the signed area of the parallelogram on v and o: positive when o is anticlockwise from v.
func (v Vec) Cross(o Vec) float64 { return float64(v.X*o.Y) - float64(v.Y*o.X) }

// Perp returns v after a quarter turn anticlockwise.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Mul multiplies v by o, component by component.
func (v Vec) Mul(o Vec) Vec { return Vec{float64(v.X * o.X), float64(v.Y * o.Y)} }

// Min returns the lesser of each component. Where either is NaN, it keeps that of v.
func (v Vec) Min(o Vec) Vec {
	if o.X < v.X {
		v.X = o.X
	}
	if o.Y < v.Y {
		v.Y = o.Y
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
	return v
}

// Abs returns the absolute value of each component.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y)} }

// IsFinite reports whether no component is infinite or NaN.
func (v Vec) IsFinite() bool { return float64(v.X*0)+float64(v.Y*0) == 0 }

// splat returns the vector whose components are all s.
func splat(s float64) Vec { return Vec{s, s} }

// atMost reports whether no component of v exceeds that of o.
func (v Vec) atMost(o Vec) bool { return v.X <= o.X && v.Y <= o.Y }
