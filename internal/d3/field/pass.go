//carom:derive

package field

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// pointAcceleration returns the acceleration from a point field that lies at an offset from where it is sampled.
func (f *Field) pointAcceleration(t *Target, toward geom3.Vec, strength float64) geom3.Vec {
	square := f.softened(toward)
	stiffness := strength / f.power(square)
	rateSq := t.Velocity.LenSq()/square + math.Abs(stiffness)
	if rateSq*t.Seconds*t.Seconds <= tuning.PassShare*tuning.PassShare || strength == 0 {
		return toward.Scale(stiffness)
	}
	acceleration := f.passingAcceleration(t, strength)
	if t.passCount == 0 {
		t.passTravel = t.Velocity.Scale(t.Once).AddScaled(t.Steady.Add(t.Acceleration.Add(acceleration)), t.Twice)
	}
	if t.passCount < mostPasses {
		t.passes[t.passCount], t.passCount, t.passAcceleration = f, t.passCount+1, t.passAcceleration.Add(acceleration)
	}
	return acceleration
}

// mostPasses is the most sources at once for which a target's energy is kept exact.
const mostPasses = 8

// Settle conserves energy in a close pass whose path later fields have changed. It stretches or shortens the travel
// until the work of the acceleration equals the fall in potential again.
func (t *Target) Settle() {
	if t.passCount == 0 {
		return
	}
	travel := t.Travel()
	if travel == t.passTravel {
		return
	}
	withoutField := travel.AddScaled(t.passAcceleration, -t.Twice)
	tooFar := func(stretch float64) bool {
		tried := travel.Scale(stretch)
		excess := tried.Sub(withoutField)
		for _, f := range t.passes[:t.passCount] {
			before := f.Position.Sub(t.Position)
			after := before.Sub(tried)
			fall := f.fallPerSquare(math.Sqrt(f.softened(before)), math.Sqrt(f.softened(after)))
			excess = excess.AddScaled(before.Add(after), -f.StrengthOn(t.InverseMass)*fall*t.Twice)
		}
		return excess.Dot(travel) > 0
	}

	// Steps of doubling length find the nearest change of sign, and bisection closes in on it.
	const farthest = 0x1p20
	side, inner, reach := tooFar(1), 1.0, 0x1p-6
	if side {
		reach = -reach
	}
	for ; tooFar(1+reach) == side; inner, reach = 1+reach, reach+reach {
		if math.Abs(reach) > farthest {
			return
		}
	}
	outer := 1 + reach
	for range 40 {
		if middle := float64((inner + outer) / 2); tooFar(middle) == side {
			inner = middle
		} else {
			outer = middle
		}
	}
	t.Acceleration = t.Acceleration.AddScaled(travel, (inner-1)/t.Twice)
}

// passingAcceleration serves a target that is too near the source for one sample, and cannot take finer steps. It
// returns the steady acceleration whose work over the stride equals the fall in potential, so that the pass conserves
// energy and angular momentum: the discrete gradient of LaBudde and Greenspan.
//
// That acceleration is some multiple of the sum of the offsets to the source before and after the stride. Bisection
// finds the ratio of that sum to what it would be without the field: below 1 for an attractor, and above for a
// repeller.
func (f *Field) passingAcceleration(t *Target, strength float64) geom3.Vec {
	before := f.Position.Sub(t.Position)
	withoutField, distance := before.Scale(2).Sub(t.Travel()), math.Sqrt(f.softened(before))
	left := func(x float64) float64 {
		if strength < 0 {
			return 1 / x
		}
		return x
	}
	low, high := 0.0, 1.0
	for range 52 {
		x := float64((low + high) / 2)
		after := math.Sqrt(f.softened(withoutField.Scale(left(x)).Sub(before)))
		multiple := float64(strength * f.fallPerSquare(distance, after))
		if excess := float64(left(x)*(1+float64(multiple*t.Twice))) - 1; (excess > 0) == (strength > 0) {
			high = x
		} else {
			low = x
		}
	}
	return withoutField.Scale((1 - left(high)) / t.Twice)
}

// fallPerSquare returns the fall in potential between two distances over the fall in their squares, at unit strength.
func (f *Field) fallPerSquare(a, b float64) float64 {
	switch {
	case f.Falloff == 0:
		return 1 / (a + b)
	case f.Falloff == 2:
		return 1 / ((a + b) * a * b)
	case math.Abs(a-b) < 1e-5*a: // the logarithm would lose its digits to cancellation
		return 2 / ((a + b) * (a + b))
	}
	return fmath.Log(a/b) / ((a + b) * (a - b))
}
