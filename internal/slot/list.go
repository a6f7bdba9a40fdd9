package slot

import (
	"slices"
	"unsafe"
)

// Vast is the size, in bytes, from which moving a list would stall a step for longer than a frame.
const Vast = 32 << 20

// WithHeadroom returns the capacity for a list that is not expected to grow. Without a little room, the next body to be added
// would move every list of a large level.
func WithHeadroom(length int) int { return length + length/128 }

// Grow extends items with zero values until it has this index.
func Grow[T any](items []T, index int32) []T {
	if int(index) < len(items) {
		return items
	}
	return extend(items, int(index)+1)
}

// extend doubles a list that is full, so that a burst of new items is not copied over and over. Trimming gives the room back.
// A vast one grows as append has it, which is slower.
func extend[T any](items []T, length int) []T {
	old, more := len(items), length-len(items)
	if length > cap(items) && uintptr(old)*unsafe.Sizeof(*new(T)) < Vast {
		return append(make([]T, 0, max(2*old, WithHeadroom(length))), items...)[:length]
	}
	items = slices.Grow(items, more)[:length]
	clear(items[old:])
	return items
}

// SwapRemove removes items[at] by moving the last item there.
func SwapRemove[T any](items []T, at int32) []T {
	last := len(items) - 1
	items[at] = items[last]
	return items[:last]
}

// Include adds an item to a sorted list without repeats, or if included is false, removes it.
func Include(sorted []int32, item int32, included bool) []int32 {
	switch at, found := slices.BinarySearch(sorted, item); {
	case included && !found:
		return slices.Insert(sorted, at, item)
	case found && !included:
		return slices.Delete(sorted, at, at+1)
	}
	return sorted
}
