package hull

import "math"

// Vec converts to and from geom3.Vec at no cost. That package imports this one, so its own type is out of reach.
type Vec struct{ X, Y, Z float64 }

func (v Vec) plus(o Vec, times float64) Vec {
	return Vec{v.X + float64(o.X*times), v.Y + float64(o.Y*times), v.Z + float64(o.Z*times)}
}

func (v Vec) to(o Vec) Vec { return Vec{o.X - v.X, o.Y - v.Y, o.Z - v.Z} }

func (v Vec) dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }

func (v Vec) cross(o Vec) Vec {
	minor := func(a, b, c, d float64) float64 { return float64(a*b) - float64(c*d) }
	return Vec{minor(v.Y, o.Z, v.Z, o.Y), minor(v.Z, o.X, v.X, o.Z), minor(v.X, o.Y, v.Y, o.X)}
}

func (v Vec) length() float64 { return math.Sqrt(v.dot(v)) }

func (v Vec) largest() float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

func (v Vec) unit() Vec {
	length := v.length()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length, v.Z / length}
}

func (v Vec) reversed() Vec { return v.to(Vec{}) }
