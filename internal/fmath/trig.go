package fmath

import (
	"math"
	"math/bits"
)

// A quarter turn, in pieces short enough that a small whole number times any of the first three is exact.
const (
	quarter1 = 0x1.921fb544p+0
	quarter2 = 0x1.0b4611a6p-34
	quarter3 = 0x1.3198a2e0p-69
	quarter4 = 0x1.b839a252049c1p-104
)

// turnsPerRadian is 1/(2 pi) in binary, with the point after the first word.
var turnsPerRadian = [...]uint64{
	0, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410,
	0x7f9458eaf7aef158, 0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf,
	0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e,
	0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b,
	0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742, 0x1580cc11bf1edaea,
}

// atanEighths holds atan(k/8).
var atanEighths = [...]float64{
	0.0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
	0.5585993153435624, 0.6435011087932844, 0.7188299996216245, 0.7853981633974483,
}

// Taylor coefficients in x*x, without the leading term.
var (
	sinTerms = [...]float64{
		-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
		1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
	}
	cosTerms = [...]float64{
		-1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800,
		1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
	}
	atanTerms = [...]float64{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13}
)

// Sincos returns the sine and cosine of x radians, or NaN twice if x is not finite.
func Sincos(x float64) (sin, cos float64) {
	rest, quadrant := math.Abs(x), uint64(0)
	switch {
	case rest <= math.Pi/4:
	case rest < 1<<20:
		rest, quadrant = reduce(rest)
	case rest <= math.MaxFloat64:
		rest, quadrant = reduceHuge(rest)
	default:
		return math.NaN(), math.NaN()
	}
	square := float64(rest * rest)
	sin = rest + float64(rest*square*series(square, sinTerms[:]))
	cos = 1 + float64(square*series(square, cosTerms[:]))
	if quadrant&1 != 0 {
		sin, cos = cos, -sin
	}
	if quadrant&2 != 0 {
		sin, cos = -sin, -cos
	}
	if math.Signbit(x) {
		sin = -sin
	}
	return sin, cos
}

// reduce splits x into the nearest number of quarter turns and what is left, by the method of Cody and Waite.
func reduce(x float64) (rest float64, quadrant uint64) {
	k := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	return x - float64(k*quarter1) - float64(k*quarter2) - float64(k*quarter3) - float64(k*quarter4), uint64(k)
}

// reduceHuge is reduce for any large x, by the method of Payne and Hanek: it multiplies by only those bits of
// 1/(2 pi) that affect the fraction of a turn.
func reduceHuge(x float64) (rest float64, quadrant uint64) {
	raw := math.Float64bits(x)
	mantissa := raw&(1<<52-1) | 1<<52
	first := raw>>52 + 64 - 1075
	window := func(i uint64) uint64 {
		word, shift := first/64+i, first%64
		return turnsPerRadian[word]<<shift | turnsPerRadian[word+1]>>(64-shift)
	}
	spill, _ := bits.Mul64(mantissa, window(2))
	high, low := bits.Mul64(mantissa, window(1))
	low, carry := bits.Add64(low, spill, 0)
	high += mantissa*window(0) + carry

	quadrant = (high + 1<<61) >> 62
	high -= quadrant << 62
	sign := 1.0
	if high>>63 != 0 {
		high, low, sign = ^high, ^low, -1
	}
	turns := float64(float64(high>>11)*0x1p-53) + float64(float64(high&(1<<11-1)<<42|low>>22)*0x1p-106)
	turns += float64(float64(low&(1<<22-1)) * 0x1p-128)
	return float64(sign * turns * (2 * math.Pi)), quadrant
}

// Atan2 returns the angle of the point (x, y) from the x axis, from -pi to pi. Special cases are those of math.Atan2.
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	var angle float64
	switch ax, ay := math.Abs(x), math.Abs(y); {
	case ay == 0:
	case ay == ax:
		angle = math.Pi / 4
	case ay < ax:
		angle = atanUnit(ay / ax)
	default:
		angle = math.Pi/2 - atanUnit(ax/ay)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit returns the arctangent of t, from 0 to 1, as an offset from that of the nearest eighth.
func atanUnit(t float64) float64 {
	k := int(float64(t*8) + 0.5)
	near := float64(float64(k) * 0.125)
	u := (t - near) / (1 + float64(t*near))
	square := float64(u * u)
	return atanEighths[k] + (u + float64(u*square*series(square, atanTerms[:])))
}
