//carom:derive

package field

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// pointPull returns the pull of a point field that lies at an offset from where it is sampled.
func (f *Field) pointPull(t *Target, toward geom3.Vec, strength float64) geom3.Vec {
	square := f.softened(toward)
	stiffness := strength / f.power(square)
	haste := t.Velocity.LenSq()/square + math.Abs(stiffness)
	if haste*t.Seconds*t.Seconds <= tuning.PassShare*tuning.PassShare || strength == 0 {
		return toward.Scale(stiffness)
	}
	return f.passingPull(t, strength)
}

// passingPull serves a target that is too near the source for one sample, and cannot take finer steps.
// It returns the steady pull whose work over the stride equals the fall in potential, so that the pass
// keeps energy and angular momentum: the discrete gradient of LaBudde and Greenspan.
//
// That pull is some multiple of the sum of the offsets before and after. Bisection finds the share
// of that sum which the pull leaves: below 1 for an attractor, and above for a repeller.
func (f *Field) passingPull(t *Target, strength float64) geom3.Vec {
	before := f.Position.Sub(t.Position)
	unpulled, distance := before.Scale(2).Sub(t.Travel()), math.Sqrt(f.softened(before))
	left := func(x float64) float64 {
		if strength < 0 {
			return 1 / x
		}
		return x
	}
	low, high := 0.0, 1.0
	for range 52 {
		x := float64((low + high) / 2)
		after := math.Sqrt(f.softened(unpulled.Scale(left(x)).Sub(before)))
		multiple := float64(strength * f.fallPerSquare(distance, after))
		if excess := float64(left(x)*(1+float64(multiple*t.Twice))) - 1; (excess > 0) == (strength > 0) {
			high = x
		} else {
			low = x
		}
	}
	return unpulled.Scale((1 - left(high)) / t.Twice)
}

// fallPerSquare returns the fall in potential between two distances over the fall in their squares, at unit strength.
func (f *Field) fallPerSquare(a, b float64) float64 {
	switch {
	case f.Falloff == 0:
		return 1 / (a + b)
	case f.Falloff == 2:
		return 1 / ((a + b) * a * b)
	case math.Abs(a-b) < 1e-5*a: // the logarithm would cancel
		return 2 / ((a + b) * (a + b))
	}
	return fmath.Log(a/b) / ((a + b) * (a - b))
}
