//carom:derive

package tree

import "github.com/carom-physics/carom/internal/simd"

// The functions in this file work on all slots of a node at once. The masks they return may have
// any bits for empty slots.

// kernels is the widest set that this machine has. All give the same masks.
var kernels = simd.Best()

// overlapMask returns a bit for each slot that overlaps or touches the box.
func overlapMask(n *node, box *box32) uint32 { return overlapSlots(kernels, &n.extentLanes, box) }

// rayMask returns a bit for each slot that the ray meets within its limit, and for those slots
// stores a fraction no later than the hit.
func rayMask(n *node, ray *ray32, entries *entryLanes) uint32 {
	return castSlots(kernels, &n.extentLanes, entries, ray)
}

// unite sets the box to the union of the node's slots.
func unite(n *node, box *box32) {
	for axis := range dims {
		lows, highs := &n.Min[axis], &n.Max[axis]
		low, high := lows[0], -highs[0]
		for slot := 1; slot < width; slot += 3 {
			low = min(low, min(lows[slot], lows[slot+1], lows[slot+2]))
			high = min(high, min(-highs[slot], -highs[slot+1], -highs[slot+2])) // min is quicker than max
		}
		box.Min[axis], box.Max[axis] = low, -high
	}
}

// bit compiles to no branch.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
