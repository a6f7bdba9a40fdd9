package work

import (
	"iter"
)

// Blocks returns the number of blocks of grain items that hold count items.
func Blocks(count, grain int) int { return (count + grain - 1) / grain }

// A Loop runs methods of one value on a pool, without allocating a closure for each.
type Loop[T any] struct {
	Pool   *Pool
	Target T
	body   func(target T, from, to int)
}

func (l *Loop[T]) run(from, to int) { l.body(l.Target, from, to) }

// For calls body on ranges that together cover [0, count), each starting at a multiple of grain,
// and returns when all are done.
func (l *Loop[T]) For(count, grain int, body func(target T, from, to int)) {
	switch {
	case count == 0:
	case count <= grain || len(l.Pool.shares) == 0:
		body(l.Target, 0, count)
	default:
		l.body = body
		l.Pool.run(l, count, grain)
	}
}

// Results collects what the ranges of a loop find, in an order that does not depend on who ran them.
type Results[T any] struct {
	lists []paddedList[T]
	grain int
}

type paddedList[T any] struct {
	items []T
	_     [40]byte // a cache line to itself
}

// Reset empties r, for a loop with this count and grain.
func (r *Results[T]) Reset(count, grain int) {
	for i := range r.lists {
		r.lists[i].items = r.lists[i].items[:0]
	}
	r.grain, r.lists = grain, r.lists[:cap(r.lists)]
	blocks := Blocks(count, grain)
	for len(r.lists) < blocks {
		r.lists = append(r.lists, paddedList[T]{})
	}
	r.lists = r.lists[:blocks]
}

// List returns the list of the range that starts at from.
func (r *Results[T]) List(from int) *[]T { return &r.lists[from/r.grain].items }

// Add appends to the list of the range that starts at from.
func (r *Results[T]) Add(from int, item T) {
	list := r.List(from)
	*list = append(*list, item)
}

// AppendTo appends the results in the order of a serial loop.
func (r *Results[T]) AppendTo(items []T) []T {
	for i := range r.lists {
		items = append(items, r.lists[i].items...)
	}
	return items
}

// All visits the results in the order of a serial loop.
func (r *Results[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range r.lists {
			for k := range r.lists[i].items {
				if !yield(&r.lists[i].items[k]) {
					return
				}
			}
		}
	}
}
