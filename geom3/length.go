//carom:derive

package geom3

import "math"

// LenSq returns the square of the length of v.
func (v Vec) LenSq() float64 { return v.Dot(v) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to o.
func (v Vec) Dist(o Vec) float64 { return v.Sub(o).Len() }

// Unit returns v scaled to length 1, however long or short it is. Zero stays zero.
func (v Vec) Unit() Vec {
	square := v.Dot(v)
	if square < 0x1p-900 {
		v = v.Scale(0x1p600)
		square = v.Dot(v)
	} else if square > 0x1p900 {
		v = v.Scale(0x1p-600)
		square = v.Dot(v)
	}
	if square == 0 {
		return Vec{}
	}
	return v.Scale(1 / math.Sqrt(square))
}

// Lerp returns the point a fraction t of the way from v to o.
func (v Vec) Lerp(o Vec, t float64) Vec { return v.AddScaled(o.Sub(v), t) }
