// Package cache asks the processor for memory before it is needed. That changes no result.
//
// The bodies of a pair lie anywhere in memory, and each read would wait for the one before it. Asked for
// a few dozen at a time, they arrive together.
package cache

import (
	"iter"
	"unsafe"
)

// Batch is how many items to ask for at a time: enough to overlap the waits, few enough to stay in the first cache.
const Batch = 16

// Batches cuts a list into batches. Unlike slices.Chunk it is inlined, so the list may be on the stack.
func Batches[T any](list []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for from := 0; from < len(list) && yield(list[from:min(from+Batch, len(list))]); from += Batch {
		}
	}
}

// Prefetch asks for the first bytes of some items. An index out of range does no harm.
func Prefetch[T any](items []T, indices []int32, bytes uintptr) {
	prefetch(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(*new(T)), bytes, indices)
}

// PrefetchAll is Prefetch for the whole of each item.
func PrefetchAll[T any](items []T, indices []int32) { Prefetch(items, indices, unsafe.Sizeof(*new(T))) }
