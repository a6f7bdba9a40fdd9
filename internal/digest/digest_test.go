package digest

import (
	"math"
	"testing"
)

func TestEveryBitOfEveryWordCounts(t *testing.T) {
	seen := map[uint64]bool{}
	// Two flips, as a weak hash lets one cancel the other.
	for first := range 128 {
		for second := range first + 1 {
			var words [2]uint64
			words[first/64] |= 1 << (first % 64)
			words[second/64] |= 1 << (second % 64)
			var h Hash
			h.Word(words[0])
			h.Word(words[1])
			if seen[h.Sum()] {
				t.Fatalf("%x collides", words)
			}
			seen[h.Sum()] = true
		}
	}
}

func TestOrderLengthAndTheSignOfZeroCount(t *testing.T) {
	seen := map[uint64]string{}
	for name, add := range map[string]func(*Hash){
		"nothing":      func(*Hash) {},
		"a zero":       func(h *Hash) { h.Floats(0) },
		"two zeros":    func(h *Hash) { h.Floats(0, 0) },
		"minus zero":   func(h *Hash) { h.Floats(math.Copysign(0, -1)) },
		"1, -2":        func(h *Hash) { h.Ints(1, -2) },
		"-2, 1":        func(h *Hash) { h.Ints(-2, 1) },
		"yes, yes, no": func(h *Hash) { h.Flags(true, true, false) },
		"no, yes, yes": func(h *Hash) { h.Flags(false, true, true) },
	} {
		var h Hash
		add(&h)
		if other, taken := seen[h.Sum()]; taken {
			t.Errorf("%s collides with %s", name, other)
		}
		seen[h.Sum()] = name
	}
}
