package chain

// Count returns the number of items in all lists. It reports false if a list is broken, or holds an item
// of which belongs denies that.
func (l *Lists) Count(belongs func(list, item int32) bool) (count int, sound bool) {
	for list, h := range l.heads {
		previous, length := int32(0), int32(0)
		// A ring would reach an item from two others, and only one can be its previous.
		for at := h.first; at != 0; previous, at = at, l.links[at-1].next {
			if at < 0 || int(at) > len(l.links) || l.links[at-1].previous != previous || !belongs(int32(list), at-1) {
				return 0, false
			}
			length++
		}
		if h.last != previous || h.count != length {
			return 0, false
		}
		count += int(length)
	}
	return count, true
}
