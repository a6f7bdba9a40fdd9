// Package colour sorts constraints into groups that share no dynamic body. A group can be solved in
// any order, and so in vector lanes and on many threads, with one result.
//
// The scheme is that of Erin Catto's Box2D: greedy colours that last from step to step, the highest ones kept for
// constraints against static bodies, and an overflow group.
package colour

import (
	"math/bits"

	"github.com/carom-physics/carom/internal/slot"
)

const (
	// Count is the number of colours.
	Count = 24
	// Overflow takes the constraints that fit no colour. They are solved one at a time.
	Overflow = Count
	// Fixed stands for a body that constraints only read.
	Fixed = -1

	// Constraints against fixed bodies take colours from the top, and so have the last word.
	reservedForFixed = 4
)

// A Palette knows which colours each body is in. Its zero value is empty.
type Palette struct{ used []uint32 }

// Take finds a colour for a constraint between a, which may be Fixed, and b.
func (p *Palette) Take(a, b int32) int {
	p.used = slot.Grow(p.used, max(a, b))
	colour := bits.Len32(^p.used[b]&(1<<Count-1)) - 1
	if a != Fixed {
		colour = bits.TrailingZeros32(^(p.used[a] | p.used[b]) & (1<<(Count-reservedForFixed) - 1))
	}
	if colour < 0 || colour >= Count {
		return Overflow
	}
	p.flip(a, b, colour)
	return colour
}

// Release gives back what Take returned.
func (p *Palette) Release(a, b int32, colour int) {
	if colour != Overflow {
		p.flip(a, b, colour)
	}
}

func (p *Palette) flip(a, b int32, colour int) {
	p.used[b] ^= 1 << colour
	if a != Fixed {
		p.used[a] ^= 1 << colour
	}
}
