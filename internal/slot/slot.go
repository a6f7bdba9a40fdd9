// Package slot hands out indices into arrays, with generations that tell a stale handle from a live one.
package slot

import (
	"slices"
	"unsafe"
)

// A Table tracks which indices are in use. Its zero value is empty.
//
// A slot's generation is odd while it is in use, so the zero generation never names anything.
type Table struct {
	generations []uint32
	free        []int32
	held        [2][]int32 // retired since the last call of Age, and before it
	live        int
}

// Add takes a slot. Its index is a free one, or else the next after the highest so far.
func (t *Table) Add() (index int32) {
	if last := len(t.free) - 1; last >= 0 {
		index, t.free = t.free[last], t.free[:last]
	} else {
		index, t.generations = int32(len(t.generations)), append(t.generations, 0)
	}
	t.generations[index]++
	t.live++
	return index
}

// Free gives a slot back for reuse at once.
func (t *Table) Free(index int32) { t.release(index, &t.free) }

// Retire gives a slot back, but keeps it from reuse until Age has been called twice.
func (t *Table) Retire(index int32) { t.release(index, &t.held[0]) }

func (t *Table) release(index int32, into *[]int32) {
	t.generations[index]++
	t.live--
	*into = append(*into, index)
}

// Age brings retired slots nearer to reuse.
func (t *Table) Age() {
	t.free = append(t.free, t.held[1]...)
	t.held[0], t.held[1] = t.held[1][:0], t.held[0]
}

// Len counts the slots in use.
func (t *Table) Len() int { return t.live }

// Generation returns a slot's present generation.
func (t *Table) Generation(index int32) uint32 { return t.generations[index] }

// Used reports whether a slot is in use.
func (t *Table) Used(index int32) bool { return t.generations[index]&1 == 1 }

// Holds reports whether a handle names a slot in use. Any values are safe.
func (t *Table) Holds(index int32, generation uint32) bool {
	return t.Remembers(index, generation) && t.Used(index)
}

// Remembers reports whether a handle names a slot that is in use, or has not been used again since.
func (t *Table) Remembers(index int32, generation uint32) bool {
	return uint(index) < uint(len(t.generations)) && generation&1 == 1 && t.generations[index]-generation <= 1
}

// Grow extends items with zero values until it has this index.
func Grow[T any](items []T, index int32) []T {
	if int(index) < len(items) {
		return items
	}
	return extend(items, int(index)+1)
}

// extend leaves less spare room than append, as these lists are most of a world's memory.
func extend[T any](items []T, length int) []T {
	const (
		small, vast = 8 << 10, 32 << 20 // bytes
		spare       = 8                 // times less
	)
	old := len(items)
	if bytes := uintptr(old) * unsafe.Sizeof(*new(T)); length <= cap(items) || bytes < small || bytes > vast {
		items = slices.Grow(items, length-old)[:length]
		clear(items[old:])
		return items
	}
	return append(make([]T, 0, length+length/spare), items...)[:length]
}

// Trim returns items without their spare room, if that is much.
func Trim[T any](items []T) []T {
	const much = 8 << 10 // bytes
	if uintptr(cap(items)-len(items))*unsafe.Sizeof(*new(T)) < much {
		return items
	}
	return append(make([]T, 0, len(items)), items...)
}

// SwapRemove removes items[at] by moving the last item there.
func SwapRemove[T any](items []T, at int32) []T {
	last := len(items) - 1
	items[at] = items[last]
	return items[:last]
}

// Shrink returns items in less memory, if they use very little of much.
func Shrink[T any](items []T) []T {
	const (
		much   = 4096 // bytes
		little = 32   // times less
	)
	if uintptr(cap(items))*unsafe.Sizeof(*new(T)) <= much || len(items) > cap(items)/little {
		return items
	}
	if len(items) == 0 {
		return nil
	}
	return append(make([]T, 0, 4*len(items)), items...)
}
