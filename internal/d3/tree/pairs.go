//carom:derive

package tree

// A Pair is two items.
type Pair struct{ A, B int32 }

// Nodes counts the nodes. Calling PairsAt for all of them reports each pair of items that overlap or touch once.
func (t *Tree) Nodes() int { return len(t.nodes) }

// PairsAt appends a node's share of the pairs. One walk serves all the items of a leaf, and no pair is met
// from both ends, so this takes a third of the time of a query for each item.
func (t *Tree) PairsAt(index int, into []Pair) []Pair {
	leaf := &t.nodes[index]
	if leaf.level != 0 || leaf.used == 0 {
		return into
	}
	for mask := leaf.used; mask != 0; mask &= mask - 1 {
		into = leaf.pairsWith(leaf, first(mask), mask&(mask-1), into)
	}
	if leaf.parent == nowhere {
		return into
	}
	box := t.nodes[leaf.parent.node()].box(leaf.parent.slot())
	return t.pairsBelow(&t.nodes[t.root], int32(index), &box, into) //nolint:gosec // nodes have 32-bit indices
}

// pairsBelow appends the pairs between a leaf, whose box is given, and the later leaves under an inner node.
func (t *Tree) pairsBelow(n *node, index int32, box *box32, into []Pair) []Pair {
	leaf := &t.nodes[index]
	for mask := overlapMask(n, box) & n.used; mask != 0; mask &= mask - 1 {
		switch child := n.child[first(mask)]; {
		case n.level > 1:
			into = t.pairsBelow(&t.nodes[child], index, box, into)
		case child > index:
			other, theirs := &t.nodes[child], n.box(first(mask))
			for near := overlapMask(leaf, &theirs) & leaf.used; near != 0; near &= near - 1 {
				into = leaf.pairsWith(other, first(near), other.used, into)
			}
		}
	}
	return into
}

// pairsWith appends the pairs of the item in one slot with those in some slots of another leaf.
func (n *node) pairsWith(other *node, slot uint, among uint32, into []Pair) []Pair {
	box := n.box(slot)
	for mask := overlapMask(other, &box) & among; mask != 0; mask &= mask - 1 {
		into = append(into, Pair{n.child[slot], other.child[first(mask)]})
	}
	return into
}
