// Package simd chooses among the generated vector kernels, and holds what they share.
package simd

import "math"

// Lanes is the number of items in a batch.
const Lanes = 16

// Writable is the bit of a row index that lets a kernel write the row.
const Writable uint32 = 1 << 31

// Batches returns the number of batches that hold this many lanes.
func Batches(lanes int) int { return (lanes + Lanes - 1) / Lanes }

// A Set is one family of kernels. All give the same bits.
type Set uint8

// The sets.
const (
	Go Set = iota
	AVX2
	AVX512
	NEON
)

func (s Set) String() string { return [...]string{"go", "avx2", "avx512", "neon"}[s] }

// For returns the set that is quickest for so many lanes. Half a batch takes longer in the widest registers.
func (s Set) For(lanes int) Set {
	if s == AVX512 && lanes <= Lanes/2 {
		return AVX2
	}
	return s
}

// Available lists the sets that this machine can run, narrowest first.
func Available() []Set {
	if Best() == NEON {
		return []Set{Go, NEON}
	}
	return []Set{Go, AVX2, AVX512}[:Best()+1]
}

// Min is the kernels' minimum. Unlike the builtin it gives b for a NaN or for two zeros, as x86 does.
func Min(a, b float32) float32 { return Select(a < b, a, b) }

// Max is the kernels' maximum; see [Min].
func Max(a, b float32) float32 { return Select(a > b, a, b) }

// Select returns yes if the condition holds, and no otherwise.
func Select(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}

// Sqrt returns the correctly rounded square root of a.
func Sqrt(a float32) float32 { return float32(math.Sqrt(float64(a))) }

// Abs returns a without its sign.
func Abs(a float32) float32 { return math.Float32frombits(math.Float32bits(a) &^ (1 << 31)) }
