//carom:derive

package tree

// The functions in this file work on all slots of a node at once. The masks they return may have
// any bits for empty slots.

// overlapMask returns a bit for each slot that overlaps or touches the box.
func overlapMask(n *node, box *box32) uint32 {
	mask := uint32(allSlots)
	for axis := range dims {
		lows, highs, low, high := &n.min[axis], &n.max[axis], box.min[axis], box.max[axis]
		var along uint32
		for slot := width - 1; slot >= 0; slot-- {
			along = along<<1 | bit(lows[slot] <= high)&bit(highs[slot] >= low)
		}
		mask &= along
	}
	return mask
}

// early shortens an entry fraction by more than the rounding errors of itself and of its exit.
const early = 1 - 0x1p-21

// rayMask returns a bit for each slot that the ray meets within its limit, and for those slots
// stores a fraction no later than the meeting.
func rayMask(n *node, ray *ray32, entries *column) uint32 {
	var mask uint32
	for slot := range width {
		enter, leave := float32(0), ray.limit
		for axis := range dims {
			a := (n.min[axis][slot] - ray.start.max[axis]) * ray.inverse[axis]
			b := (n.max[axis][slot] - ray.start.min[axis]) * ray.inverse[axis]
			if ray.inverse[axis] < 0 {
				a, b = b, a
			}
			enter, leave = max(enter, float32(a)), min(leave, float32(b))
		}
		entries[slot] = enter * early
		mask |= bit(entries[slot] <= leave) << slot
	}
	return mask
}

// unite sets the box to the union of the node's slots.
func unite(n *node, box *box32) {
	for axis := range dims {
		lows, highs := &n.min[axis], &n.max[axis]
		low, high := lows[0], -highs[0]
		for slot := 1; slot < width; slot += 3 {
			low = min(low, min(lows[slot], lows[slot+1], lows[slot+2]))
			high = min(high, min(-highs[slot], -highs[slot+1], -highs[slot+2])) // min is quicker than max
		}
		box.min[axis], box.max[axis] = low, -high
	}
}

// bit compiles to no branch.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
