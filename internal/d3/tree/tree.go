//carom:derive

package tree

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
)

// Tree holds items, which are small non-negative numbers of the caller's choice, and their bounds.
// The zero value is empty. Call Refit between changes and queries. Queries only read, allocate
// nothing and may run concurrently.
type Tree struct {
	nodes   []node
	free    []int32 // unused nodes
	root    int32
	places  []place // by item
	count   int
	waiting []entry // items that Refit has yet to place
	keys    []key   `save:"scratch"` // scratch for rebuild
	wear    wear
}

// Len returns the number of items.
func (t *Tree) Len() int { return t.count }

// Insert adds an item. It panics if the item is already there.
func (t *Tree) Insert(item int32, bounds geom3.Bounds) {
	for len(t.places) <= int(item) {
		t.places = append(t.places, nowhere)
	}
	if t.places[item] != nowhere {
		panic(fmt.Sprintf("tree: item %d is already in the tree", item))
	}
	e := entry{id: item}
	e.box.enclose(&bounds)
	t.enqueue(e)
	t.count++
}

// Remove takes an item out. It does nothing if the item is not there.
func (t *Tree) Remove(item int32) {
	p := t.placeOf(item)
	switch {
	case p == nowhere:
		return
	case p.isWaiting():
		last := t.waiting[len(t.waiting)-1]
		t.waiting[p.turn()] = last
		t.places[last.id] = p
		t.waiting = t.waiting[:len(t.waiting)-1]
	default:
		t.nodes[p.node()].vacate(p.slot())
		t.mark(p)
		t.wear.churn++
	}
	t.places[item] = nowhere
	t.count--
}

// Move gives an item new bounds. It panics if the item is not there.
func (t *Tree) Move(item int32, bounds geom3.Bounds) {
	switch p := t.placeOf(item); {
	case p == nowhere:
		panic(fmt.Sprintf("tree: item %d is not in the tree", item))
	case p.isWaiting():
		t.waiting[p.turn()].box.enclose(&bounds)
	default:
		var box box32
		box.enclose(&bounds)
		t.nodes[p.node()].setBox(p.slot(), &box)
		t.mark(p)
		t.wear.moves++
	}
}

func (t *Tree) placeOf(item int32) place {
	if uint(item) >= uint(len(t.places)) {
		return nowhere
	}
	return t.places[item]
}

func (t *Tree) enqueue(e entry) {
	t.places[e.id] = inQueue(len(t.waiting))
	t.waiting = append(t.waiting, e)
}

// mark leaves a trail from the root to a changed slot, for Refit to follow.
func (t *Tree) mark(p place) {
	for p != nowhere {
		n := &t.nodes[p.node()]
		before := n.marked
		n.marked |= 1 << p.slot()
		if before != 0 {
			return
		}
		p = n.parent
	}
}
