//carom:derive

package tree

import "math"

// insert puts an item in the leaf that suits it best.
func (t *Tree) insert(e *entry) {
	index := t.root
	for n := &t.nodes[index]; n.level > 0; n = &t.nodes[index] {
		slot := n.bestSlot(&e.box)
		box := n.box(slot)
		before := box.girth()
		box.include(&e.box)
		n.setBox(slot, &box)
		index = n.child[slot]
		growth := box.girth() - before
		t.nodes[index].snug += growth // or the growth would count as swell, and the node would shed the new item
		t.wear.swell += min(growth/before, maxSwell)
	}
	t.add(index, e)
}

// bestSlot returns the slot that would grow least by taking the box. The distance to its far sides
// counts a little too, or a slot that holds the ground would attract everything.
func (n *node) bestSlot(box *box32) uint {
	const farWeight = 0.125
	best, least := first(n.used), float32(math.Inf(1))
	for mask := n.used; mask != 0; mask &= mask - 1 {
		slot := first(mask)
		var cost float32
		for axis := range dims {
			toLow, toHigh := box.Min[axis]-n.Min[axis][slot], n.Max[axis][slot]-box.Max[axis]
			growth := -(min(toLow, 0) + min(toHigh, 0))
			cost += growth + float32(max(toLow, toHigh)*farWeight)
		}
		if cost < least {
			best, least = slot, cost
		}
	}
	return best
}

// add stores an entry in a node whose ancestors already cover it. A full node splits in two.
func (t *Tree) add(index int32, e *entry) {
	n := &t.nodes[index]
	if n.used != allSlots {
		t.put(index, e)
		return
	}
	var entries [width + 1]entry
	var keys [width + 1]key
	for slot := range uint(width) {
		entries[slot] = n.entry(slot)
	}
	entries[width] = *e
	setKeys(keys[:], entries[:])
	divide(keys[:], width/2)

	parent, level := n.parent, n.level
	t.free = append(t.free, index)
	low := t.pack(level, keys[:width/2], entries[:])
	high := t.pack(level, keys[width/2:], entries[:])
	holder := parent.node()
	if parent == nowhere {
		t.root = t.newNode(level + 1)
		holder = t.root
	} else {
		t.nodes[holder].vacate(parent.slot())
	}
	t.put(holder, &low)
	t.add(holder, &high)
}
