//carom:derive

// Package scatter spreads points and directions, at random or evenly, with the same results on every machine.
package scatter

import "github.com/carom-physics/carom/geom3"

// Random is the whole state of a stream of random numbers: SplitMix64, by Steele, Lea and Flood.
// Any value is a seed.
type Random uint64

// Bits returns 64 random bits.
func (r *Random) Bits() uint64 {
	*r += 0x9e3779b97f4a7c15
	x := uint64(*r)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Share returns a number from 0 up to 1.
func (r *Random) Share() float64 { return float64(float64(r.Bits()>>11) * 0x1p-53) }

// signed returns a number from -1 up to 1.
func (r *Random) signed() float64 { return float64(float64(int64(r.Bits())>>11) * 0x1p-52) }

// InBall returns a point within 1 of the origin.
func (r *Random) InBall() geom3.Vec {
	for {
		if point := r.InBox(); point.LenSq() <= 1 {
			return point
		}
	}
}

// SquareTo returns a direction at right angles to a unit vector. For a zero vector it is any direction.
func (r *Random) SquareTo(axis geom3.Vec) geom3.Vec {
	for {
		point := r.InBall()
		if across := point.AddScaled(axis, -point.Dot(axis)); across.LenSq() > 1e-6 {
			return across.Unit()
		}
	}
}

// InCone returns a direction within an angle of a unit vector, each as likely as any other.
func (r *Random) InCone(axis geom3.Vec, halfAngle float64) geom3.Vec {
	sin, cos := r.tilt(halfAngle)
	return axis.Scale(cos).AddScaled(r.SquareTo(axis), sin)
}
