//carom:derive

package solver

import (
	"math"
	"unsafe"

	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
)

// A column is one field of a batch.
type column = [simd.Lanes]uint32

// columnsOf views a batch, or a part of one, as what it is in memory, so that a lane can be handled without naming each field.
func columnsOf[T any](batch *T) []column {
	return unsafe.Slice((*column)(unsafe.Pointer(batch)), unsafe.Sizeof(*batch)/unsafe.Sizeof(column{}))
}

// clearLane zeroes a lane of a batch.
func clearLane[T any](batch *T, l uint) {
	columns := columnsOf(batch)
	for i := range columns {
		columns[i][l] = 0
	}
}

// scaleLane multiplies a lane of a batch of floats.
func scaleLane[T any](batch *T, l uint, by float32) {
	columns := columnsOf(batch)
	for i := range columns {
		columns[i][l] = math.Float32bits(math.Float32frombits(columns[i][l]) * by)
	}
}

// copyLane copies a lane from one list of batches to another.
func copyLane[T any](to []T, toLane int32, from []T, fromLane int32) {
	dst, src := columnsOf(&to[toLane/simd.Lanes]), columnsOf(&from[fromLane/simd.Lanes])
	for i := range dst {
		dst[i][uint(toLane)%simd.Lanes] = src[i][uint(fromLane)%simd.Lanes]
	}
}

// moveLane copies a lane from one batch to another, and zeroes the old one.
func moveLane[T any](to *T, toLane uint, from *T, fromLane uint) {
	dst, src := columnsOf(to), columnsOf(from)
	for i := range dst {
		dst[i][toLane], src[i][fromLane] = src[i][fromLane], 0
	}
}

// nextLane takes one more lane of some batches. It is zero, as are those after it in its batch.
func nextLane[T any](batches *[]T, count *int) (*T, uint) {
	n := uint(*count)
	*count++
	if n%simd.Lanes == 0 {
		*batches = append((*batches)[:n/simd.Lanes], *new(T))
	}
	return &(*batches)[n/simd.Lanes], n % simd.Lanes
}

// bound converts an upper bound. Go leaves it to the processor what becomes of a number too large for float32.
func bound(x float64) float32 {
	if x > math.MaxFloat32 {
		return float32(math.Inf(1))
	}
	return float32(x)
}

// flag converts a truth value for the kernels.
func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// hashLane adds a lane of a batch to a hash.
func hashLane[T any](h *digest.Hash, batch *T, l uint) {
	columns := columnsOf(batch)
	for i := range columns {
		h.Word(uint64(columns[i][l]))
	}
}
