package fmath

import "math"

// SincosTurns returns the sine and cosine of an angle in turns, to within 1e-11. It has no branch on the
// angle and a short chain of operations, so its result comes sooner than that of [Sincos].
func SincosTurns(turns float64) (sin, cos float64) {
	half := float64((turns - math.RoundToEven(turns)) * math.Pi)
	x := float64(half * half)
	sin, cos = half+float64(half*x*estrin(x, &sinTerms)), 1+float64(x*estrin(x, &cosTerms))
	return float64(2 * sin * cos), float64((cos - sin) * (cos + sin))
}

// estrin sums a power series by Estrin's scheme, whose parts do not wait for each other.
func estrin(x float64, t *[8]float64) float64 {
	square := x * x
	low := t[0] + float64(t[1]*x) + float64((t[2]+float64(t[3]*x))*square)
	high := t[4] + float64(t[5]*x) + float64((t[6]+float64(t[7]*x))*square)
	return low + float64(high*(square*square))
}
