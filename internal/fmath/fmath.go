// Package fmath has the few transcendental functions that the engine needs. Unlike those of package math, they give the
// same bits on every processor: they use no assembly, and no product in them can be fused with a sum.
// Each is accurate to a few units in the last place for any finite argument.
package fmath

// series returns terms[0] + terms[1]*x + terms[2]*x*x and so on.
func series(x float64, terms []float64) float64 {
	sum := terms[len(terms)-1]
	for i := len(terms) - 2; i >= 0; i-- {
		sum = float64(sum*x) + terms[i]
	}
	return sum
}
