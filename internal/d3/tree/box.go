//carom:derive

package tree

import "math"

const (
	// huge and tiny bound the sizes of finite coordinates, so that no difference overflows and
	// none is denormal.
	huge = 0x1p126
	tiny = 0x1p-60

	// halfStep is a little over the largest relative error of rounding to float32.
	halfStep = 0x1p-24 + 0x1p-44
)

// box32 is a box in the tree's precision. Its min may be -Inf and its max +Inf, never the reverse.
type box32 = extentValue

var emptyBox = func() (b box32) {
	for axis := range dims {
		b.Min[axis], b.Max[axis] = float32(math.Inf(1)), float32(math.Inf(-1))
	}
	return b
}()

// below returns a float32 just under x. NaN gives huge, which turns its box inside out.
func below(x float64) float32 {
	if x < huge {
		return float32(x - float64(math.Abs(x)*halfStep) - tiny)
	}
	return huge
}

// above returns a float32 just over x.
func above(x float64) float32 {
	if x > -huge {
		return float32(x + float64(math.Abs(x)*halfStep) + tiny)
	}
	return -huge
}

// girth is the sum of the box's sides, kept positive and finite. Unlike area or volume, it still
// tells flat boxes apart.
func (b *box32) girth() float64 {
	sum := 0.0
	for axis := range dims {
		sum += float64(b.Max[axis] - b.Min[axis])
	}
	return min(max(sum, tiny), huge)
}

func (b *box32) contains(o *box32) bool {
	for axis := range dims {
		if o.Min[axis] < b.Min[axis] || o.Max[axis] > b.Max[axis] {
			return false
		}
	}
	return true
}

func (b *box32) include(o *box32) {
	for axis := range dims {
		b.Min[axis] = min(b.Min[axis], o.Min[axis])
		b.Max[axis] = max(b.Max[axis], o.Max[axis])
	}
}

// ray32 is a ray or a swept box, prepared so that rayMask meets no NaN.
type ray32 = castValue

func (r *ray32) aim(from, delta, halfExtent [dims]float64) {
	for axis, travel := range delta {
		reach := halfExtent[axis]
		switch size := math.Abs(travel); {
		case size < 1/huge:
			r.Inverse[axis] = float32(math.Copysign(huge, travel))
		case size < huge:
			r.Inverse[axis] = float32(1 / travel)
		default: // too long for float32: this axis rules nothing out
			r.Inverse[axis], reach = 1, math.Inf(1)
		}
		r.Start.Min[axis], r.Start.Max[axis] = below(from[axis]-reach), above(from[axis]+reach)
	}
}
