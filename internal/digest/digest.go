// Package digest hashes numbers by their bits, alike on every machine. It finds divergence; it resists no attacker.
package digest

import (
	"math"
	"math/bits"
)

// A Hash is a running hash. Its zero value is ready.
type Hash struct{ state uint64 }

// golden is 2^64 over the golden ratio: odd, with bits in no pattern.
const golden = 0x9e3779b97f4a7c15

// Word adds 64 bits. Each round is a bijection, so a change in one word always changes the sum.
func (h *Hash) Word(word uint64) { h.state = bits.RotateLeft64((h.state^word)*golden, 29)*golden + 1 }

// Ints adds integers.
func (h *Hash) Ints(values ...int32) {
	for _, value := range values {
		h.Word(uint64(uint32(value)))
	}
}

// Floats adds floats.
func (h *Hash) Floats(values ...float64) {
	for _, value := range values {
		h.Word(math.Float64bits(value))
	}
}

// Flags adds up to 64 truth values.
func (h *Hash) Flags(values ...bool) {
	var word uint64
	for i, value := range values {
		if value {
			word |= 1 << i
		}
	}
	h.Word(word)
}

// Sum returns the hash of everything added.
func (h *Hash) Sum() uint64 { return h.state ^ h.state>>32 }
