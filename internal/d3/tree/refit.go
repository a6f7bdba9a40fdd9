//carom:derive

package tree

// Two things keep the tree tight. A node that swells (grows in girth) removes the items that stretch it, which are
// inserted again: that handles a few items that travel far. Once the tree as a whole has degraded it is rebuilt: that
// handles many items that mix. A rebuild comes only after many changes, so its amortized cost is constant.
const (
	maxSwell     = 0.5  // past which a node sheds items
	maxMeanSwell = 0.12 // past which the tree is rebuilt
	maxMeanMoves = 256  // for each item between rebuilds; items can mingle without swelling a node
)

// wear sums up what has happened since the last rebuild.
type wear struct {
	swell float64 // of all nodes, and what insertions and splits have made permanent
	churn int     // slots that items have entered or left
	moves int64
}

// Refit brings the tree up to date after a round of changes. Over many calls, its cost is in
// proportion to the number of changes.
func (t *Tree) Refit() {
	if len(t.nodes) > 0 && t.nodes[t.root].marked != 0 {
		t.refitBelow(t.root)
	}
	if t.isWorn() {
		t.rebuild()
		return
	}
	for i := range t.waiting {
		t.insert(&t.waiting[i])
	}
	t.wear.churn += len(t.waiting)
	t.waiting = t.waiting[:0]
}

func (t *Tree) isWorn() bool {
	return len(t.waiting) > t.count/4 || // inserting one costs as much as rebuilding several
		t.wear.churn > t.count/2 ||
		t.wear.moves > maxMeanMoves*int64(t.count) ||
		t.wear.swell > maxMeanSwell*float64(len(t.nodes))
}

// refitBelow updates the marked slots of a node, and everything under them.
func (t *Tree) refitBelow(index int32) {
	n := &t.nodes[index]
	n.refitted, n.marked = n.marked, 0
	if n.level == 0 {
		return
	}
	for mask := n.refitted; mask != 0; mask &= mask - 1 {
		slot := first(mask)
		t.refitBelow(n.child[slot])
		before := n.box(slot)
		if t.fit(n, slot) > maxSwell {
			t.shed(n, slot, &before)
		}
	}
}

// fit sets a slot's box to the bounds of its node, and returns that node's swell. It frees a node that is empty.
func (t *Tree) fit(parent *node, slot uint) float32 {
	n := &t.nodes[parent.child[slot]]
	t.wear.swell -= float64(n.swell)
	if n.used == 0 {
		t.free = append(t.free, parent.child[slot])
		parent.vacate(slot)
		return 0
	}
	var box box32
	unite(n, &box)
	parent.setBox(slot, &box)
	girth := box.girth()
	n.snug = min(n.snug, girth)
	n.swell = float32(min(girth/n.snug-1, 1))
	t.wear.swell += float64(n.swell)
	return n.swell
}

// shed sends back to the queue the items under a slot that have just moved out of the box.
func (t *Tree) shed(parent *node, slot uint, box *box32) {
	n := &t.nodes[parent.child[slot]]
	for mask := n.refitted & n.used; mask != 0; mask &= mask - 1 {
		inner := first(mask)
		switch e := n.entry(inner); {
		case box.contains(&e.box):
		case n.level == 0:
			n.vacate(inner)
			t.enqueue(e)
		default:
			t.shed(n, inner, box)
		}
	}
	t.fit(parent, slot)
}
