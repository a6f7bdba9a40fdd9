// Package chain keeps many doubly linked lists of indices in two flat arrays.
package chain

import (
	"iter"

	"github.com/carom-physics/carom/internal/slot"
)

// End follows the last item of a list.
const End = -1

// Items are stored plus one, so that zero values are empty.
type (
	head struct{ first, last, count int32 }
	link struct{ previous, next int32 }
)

// Lists holds lists that are named by indices. An item is in at most one. The zero value has every list empty.
type Lists struct {
	heads []head
	links []link
}

// Append puts an item at the end of a list.
func (l *Lists) Append(list, item int32) {
	l.heads, l.links = slot.Grow(l.heads, list), slot.Grow(l.links, item)
	h := &l.heads[list]
	l.links[item] = link{previous: h.last}
	if h.last == 0 {
		h.first = item + 1
	} else {
		l.links[h.last-1].next = item + 1
	}
	h.last = item + 1
	h.count++
}

// Remove takes an item out of its list. Until it is appended again, Next still leads on from it.
func (l *Lists) Remove(list, item int32) {
	h, at := &l.heads[list], l.links[item]
	if at.previous == 0 {
		h.first = at.next
	} else {
		l.links[at.previous-1].next = at.next
	}
	if at.next == 0 {
		h.last = at.previous
	} else {
		l.links[at.next-1].previous = at.previous
	}
	h.count--
}

// Rename gives a list that has items the name of a lower, empty one, or its own.
func (l *Lists) Rename(list, to int32) { l.heads[list], l.heads[to] = l.heads[to], l.heads[list] }

// Truncate drops the lists from an index on, which are empty.
func (l *Lists) Truncate(list int32) { l.heads = l.heads[:list] }

func (l *Lists) head(list int32) head {
	if int(list) < len(l.heads) {
		return l.heads[list]
	}
	return head{}
}

// Len counts a list's items.
func (l *Lists) Len(list int32) int { return int(l.head(list).count) }

// First returns a list's first item, or End.
func (l *Lists) First(list int32) int32 { return l.head(list).first - 1 }

// Next returns the item after this one, or End.
func (l *Lists) Next(item int32) int32 { return l.links[item].next - 1 }

// BySerial visits a list whose items were appended in the order of their serial numbers, up to the number last. The loop may
// add and remove any items; yield then reports whether the one that it was given is still in the list, and whether to go on.
func (l *Lists) BySerial(list int32, last uint64, serial func(item int32) uint64, yield func(item int32) (kept, more bool)) {
	for item := l.First(list); item != End && serial(item) <= last; {
		passed := serial(item)
		kept, more := yield(item)
		if !more {
			return
		}
		if !kept {
			item = l.First(list)
		}
		for item != End && serial(item) <= passed {
			item = l.Next(item)
		}
	}
}

// All visits a list's items in order. The loop may remove the current item, or move it to another list.
func (l *Lists) All(list int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for item := l.First(list); item != End; {
			next := l.Next(item)
			if !yield(item) {
				return
			}
			item = next
		}
	}
}
