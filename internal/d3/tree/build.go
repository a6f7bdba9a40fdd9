//carom:derive

package tree

import (
	"slices"
)

// leafFill is how many items a rebuild puts in a leaf, which leaves room for insertions.
const leafFill = width - 1

// rebuild makes the tree anew from all of its items, from the top down.
func (t *Tree) rebuild() {
	t.waiting = slices.Grow(t.waiting, t.count-len(t.waiting))
	for i := range t.nodes {
		if n := &t.nodes[i]; n.level == 0 {
			for mask := n.used; mask != 0; mask &= mask - 1 {
				t.waiting = append(t.waiting, n.entry(first(mask)))
			}
		}
	}
	t.nodes, t.free, t.wear = t.nodes[:0], t.free[:0], wear{}
	if t.count == 0 {
		return
	}
	// Reserve enough for the splits before the next rebuild.
	t.nodes = slices.Grow(t.nodes, t.count/10+1)
	t.free = slices.Grow(t.free, cap(t.nodes))
	t.keys = slices.Grow(t.keys[:0], t.count)[:t.count]
	setKeys(t.keys, t.waiting)

	level := int32(0)
	for capacity(level) < t.count {
		level++
	}
	t.root = t.build(level, t.keys).id
	t.waiting = t.waiting[:0]
}

// capacity is how many items a rebuild puts under a node of the level.
func capacity(level int32) int {
	items := leafFill
	for range level {
		items *= width
	}
	return items
}

// build makes a subtree of the waiting items that the keys stand for.
func (t *Tree) build(level int32, keys []key) entry {
	if level == 0 {
		return t.pack(0, keys, t.waiting)
	}
	index := t.newNode(level)
	each := capacity(level - 1)
	t.buildChildren(index, keys, (len(keys)+each-1)/each)
	return t.seal(index)
}

// buildChildren shares the keys evenly among count new children of a node.
func (t *Tree) buildChildren(index int32, keys []key, count int) {
	if count == 1 {
		child := t.build(t.nodes[index].level-1, keys)
		t.put(index, &child)
		return
	}
	half := count / 2
	cut := len(keys) * half / count
	divide(keys, cut)
	t.buildChildren(index, keys[:cut], half)
	t.buildChildren(index, keys[cut:], count-half)
}

// pack makes one node of the entries that the keys stand for.
func (t *Tree) pack(level int32, keys []key, entries []entry) entry {
	index := t.newNode(level)
	for i := range keys {
		t.put(index, &entries[keys[i].index])
	}
	return t.seal(index)
}
