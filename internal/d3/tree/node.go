//carom:derive

package tree

import "math/bits"

const (
	width    = 16 // slots in a node
	allSlots = 1<<width - 1
)

// column holds one number for each slot of a node.
type column = [width]float32

// node is a whole number of cache lines long, so that no column straddles two.
type node struct {
	extentLanes              // inverted in empty slots
	child       [width]int32 // items in a leaf, otherwise nodes

	used     uint32  // a bit for each slot that holds a child
	marked   uint32  // slots changed since the last Refit
	refitted uint32  // slots that were marked when the node was last refitted
	parent   place   // nowhere for the root
	level    int32   // 0 for a leaf
	swell    float32 // how far the girth exceeds snug, as a fraction of it
	snug     float64 // the girth before the children drifted apart
	_        [32]byte
}

// entry is the content of a slot.
type entry struct {
	box box32
	id  int32
}

// place is where an item or a node is: a slot of a node or, for an item that waits for one, a position in the queue.
type place int32

const nowhere place = -1

func inSlot(index int32, slot uint) place { return place(index)*width + place(slot) }
func inQueue(turn int) place              { return place(-2 - turn) }

func (p place) isWaiting() bool { return p < nowhere }
func (p place) turn() int       { return -2 - int(p) }
func (p place) node() int32     { return int32(uint32(p) / width) }
func (p place) slot() uint      { return uint(p) % width }

// first returns the lowest slot in a mask.
func first(mask uint32) uint { return uint(bits.TrailingZeros32(mask)) % width }

var emptyNode = func() node {
	n := node{parent: nowhere}
	for slot := range uint(width) {
		n.vacate(slot)
	}
	return n
}()

func (n *node) vacate(slot uint) {
	n.setBox(slot, &emptyBox)
	n.used &^= 1 << slot
}

func (n *node) entry(slot uint) entry { return entry{n.box(slot), n.child[slot]} }

// newNode returns an empty node. It may move the others in memory.
func (t *Tree) newNode(level int32) int32 {
	index := int32(len(t.nodes))
	if last := len(t.free) - 1; last >= 0 {
		index, t.free = t.free[last], t.free[:last]
		t.nodes[index] = emptyNode
	} else {
		t.nodes = append(t.nodes, emptyNode)
	}
	t.nodes[index].level = level
	return index
}

// put stores an entry in a node that has room.
func (t *Tree) put(index int32, e *entry) {
	n := &t.nodes[index]
	slot := first(^n.used)
	n.used |= 1 << slot
	n.setBox(slot, &e.box)
	n.child[slot] = e.id
	if n.level == 0 {
		t.places[e.id] = inSlot(index, slot)
	} else {
		t.nodes[e.id].parent = inSlot(index, slot)
	}
}

// seal records a freshly filled node's girth as snug, and returns the entry for its parent.
func (t *Tree) seal(index int32) entry {
	n := &t.nodes[index]
	e := entry{id: index}
	unite(n, &e.box)
	n.snug = e.box.girth()
	return e
}
