// Package cache asks the processor for memory before it is needed. That changes no result.
//
// The bodies of a pair lie anywhere in memory, and each read would wait for the one before it. Asked for
// a few dozen at a time, they arrive together.
package cache

import "unsafe"

// Batch is how many items to ask for at a time: enough to overlap the waits, few enough to stay in the first cache.
const Batch = 16

// Take cuts a batch off the front of a list.
func Take[T any](list *[]T) (batch []T) {
	count := min(len(*list), Batch)
	batch, *list = (*list)[:count], (*list)[count:]
	return batch
}

// Prefetch asks for the first bytes of some items. An index out of range does no harm.
func Prefetch[T any](items []T, indices []int32, bytes uintptr) {
	prefetch(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(*new(T)), bytes, indices)
}

// PrefetchAll is Prefetch for the whole of each item.
func PrefetchAll[T any](items []T, indices []int32) { Prefetch(items, indices, unsafe.Sizeof(*new(T))) }
