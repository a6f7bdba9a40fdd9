//carom:derive

package tree

import (
	"math"

	"github.com/carom-physics/carom/internal/simd"
)

// box32 is a box in the tree's precision. Its min may be -Inf and its max +Inf, never the reverse.
type box32 = extentValue

var emptyBox = func() (b box32) {
	for axis := range dims {
		b.Min[axis], b.Max[axis] = float32(math.Inf(1)), float32(math.Inf(-1))
	}
	return b
}()

// girth is the sum of the box's sides, kept positive and finite. Unlike area or volume, it still
// tells flat boxes apart.
func (b *box32) girth() float64 {
	sum := 0.0
	for axis := range dims {
		sum += float64(b.Max[axis] - b.Min[axis])
	}
	return min(max(sum, simd.Tiny), simd.Huge)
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
		case size < 1/simd.Huge:
			r.Inverse[axis] = float32(math.Copysign(simd.Huge, travel))
		case size < simd.Huge:
			r.Inverse[axis] = float32(1 / travel)
		default: // too long for float32: this axis rules nothing out
			r.Inverse[axis], reach = 1, math.Inf(1)
		}
		r.Start.Min[axis], r.Start.Max[axis] = simd.Below(from[axis]-reach), simd.Above(from[axis]+reach)
	}
}
