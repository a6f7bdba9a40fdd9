package simd

import (
	"iter"
	"math/bits"
)

// WithBit returns a batch's bits with that of one lane set or cleared.
func WithBit(batch uint16, lane uint, set bool) uint16 {
	if set {
		return batch | 1<<lane
	}
	return batch &^ (1 << lane)
}

// Marked visits, in rising order, those of so many lanes whose bit a kernel has set.
func Marked(batches []uint16, lanes int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, batch := range batches[:Batches(lanes)] {
			for ; batch != 0; batch &= batch - 1 {
				if lane := i*Lanes + bits.TrailingZeros16(batch); lane >= lanes || !yield(lane) {
					return
				}
			}
		}
	}
}
