package fmath

import "math"

// The logarithm of 2, split so that an exponent times the first piece is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = 0x1.a39ef35793c76p-33
)

var (
	// expTerms are the Taylor coefficients of (exp(x) - 1 - x) / x^2.
	expTerms = [...]float64{
		1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
		1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
	}
	// atanhTerms are the Taylor coefficients, in x*x, of (atanh(x) - x) / x^3.
	atanhTerms = [...]float64{1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21}
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	excess, exponent := splitExp(x)
	return float64(math.Ldexp(1+excess, exponent))
}

// Expm1 returns Exp(x) - 1, and stays accurate when x is near zero.
func Expm1(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) > 36 {
		return Exp(x) - 1
	}
	excess, exponent := splitExp(x)
	scale := math.Ldexp(1, exponent)
	return float64(scale*excess) + (scale - 1)
}

// splitExp returns the parts of exp(x) = (1 + excess) * 2^exponent.
func splitExp(x float64) (excess float64, exponent int) {
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	rest := x - float64(k*ln2High) - float64(k*ln2Low)
	return rest + float64(rest*rest*series(rest, expTerms[:])), int(k)
}

// Log returns the natural logarithm of x: -Inf for zero and NaN for a negative x.
func Log(x float64) float64 {
	switch {
	case math.IsNaN(x) || x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	case x > math.MaxFloat64:
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction += fraction
		exponent--
	}
	s := (fraction - 1) / (fraction + 1)
	square, k := float64(s*s), float64(exponent)
	half := s + float64(s*square*series(square, atanhTerms[:]))
	return float64(k*ln2High) + (half + half + float64(k*ln2Low))
}
