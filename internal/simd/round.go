package simd

import "math"

const (
	// Huge bounds the size of a finite coordinate in float32, so that no difference overflows.
	Huge = 0x1p126
	// Tiny keeps a coordinate from being denormal.
	Tiny = 0x1p-60

	// halfStep is a little over the largest relative error of rounding to float32.
	halfStep = 0x1p-24 + 0x1p-44
)

// Below returns a float32 just under x. NaN gives Huge, which turns its box inside out.
func Below(x float64) float32 {
	if x < Huge {
		return float32(x - float64(math.Abs(x)*halfStep) - Tiny)
	}
	return Huge
}

// Above returns a float32 just over x.
func Above(x float64) float32 {
	if x > -Huge {
		return float32(x + float64(math.Abs(x)*halfStep) + Tiny)
	}
	return -Huge
}
