//carom:derive

package tree

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/internal/simd"
)

// ordinal is a float32 recoded as an integer of the same order. Go compares integers without
// branching, and the comparisons of a build cannot be predicted.
type ordinal int32

func toOrdinal(x float32) ordinal { return ordinal(math.Float32bits(x)).flip() }
func (o ordinal) value() float32  { return math.Float32frombits(uint32(o.flip())) }
func (o ordinal) flip() ordinal   { return o ^ o>>31&math.MaxInt32 }

// key stands in for an entry while entries are sorted.
type key struct {
	center [dims]ordinal // doubled
	index  uint32
}

func setKeys(keys []key, entries []entry) {
	for i := range keys {
		box := &entries[i].box
		keys[i].index = uint32(i)
		for axis := range dims {
			center := box.Min[axis] + box.Max[axis]
			if !(center > -simd.Huge && center < simd.Huge) {
				center = 0
			}
			keys[i].center[axis] = toOrdinal(center)
		}
	}
}

// rank orders keys along an axis. No two are equal, so identical boxes are no special case.
func (k *key) rank(axis int) int64 { return int64(k.center[axis])<<32 | int64(k.index) }

// divide moves to the front the cut keys that come first along the axis of widest spread.
func divide(keys []key, cut int) {
	axis := widestAxis(keys)
	for tries := 4 * bits.Len(uint(len(keys))); cut > 0 && cut < len(keys); tries-- {
		if tries == 0 { // a run of bad pivots must not take quadratic time
			slices.SortFunc(keys, func(a, b key) int { return cmp.Compare(a.rank(axis), b.rank(axis)) })
			return
		}
		if low := partition(keys, axis); low <= cut {
			keys, cut = keys[low:], cut-low
		} else {
			keys = keys[:low]
		}
	}
}

func widestAxis(keys []key) int {
	low, high := spread(keys)
	widest, most := 0, float32(0)
	for axis := range dims {
		if extent := high[axis].value() - low[axis].value(); extent > most {
			widest, most = axis, extent
		}
	}
	return widest
}

// partition moves the keys below a middling one to the front, and returns how many they are.
func partition(keys []key, axis int) int {
	n := len(keys)
	a, b, c := keys[n/4].rank(axis), keys[n/2].rank(axis), keys[n-1-n/4].rank(axis)
	pivot := max(min(a, b), min(max(a, b), c))
	low := 0
	for i := range keys {
		isLow := keys[i].rank(axis) < pivot
		keys[i], keys[low] = keys[low], keys[i]
		low += int(bit(isLow))
	}
	return low
}
