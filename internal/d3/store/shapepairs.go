//carom:derive

package store

import "slices"

// ShapePairs is a short list of unordered pairs of shapes. Each has its lower index first, and the list is sorted.
type ShapePairs [][2]int32

func (p ShapePairs) find(a, b int32) (at int, found bool) {
	return slices.BinarySearchFunc(p, [2]int32{min(a, b), max(a, b)}, func(m, n [2]int32) int { return slices.Compare(m[:], n[:]) })
}

// Has reports whether two shapes are a pair. Many workers may call it at once.
func (p ShapePairs) Has(a, b int32) bool { return len(p) > 0 && p.search(a, b) }

// search is apart so that Has is inlined.
func (p ShapePairs) search(a, b int32) bool {
	_, found := p.find(a, b)
	return found
}

// Add adds a pair, unless it is there.
func (p *ShapePairs) Add(a, b int32) {
	if at, found := p.find(a, b); !found {
		*p = slices.Insert(*p, at, [2]int32{min(a, b), max(a, b)})
	}
}

// RemoveShape removes every pair of a shape.
func (p *ShapePairs) RemoveShape(i int32) {
	*p = slices.DeleteFunc(*p, func(pair [2]int32) bool { return pair[0] == i || pair[1] == i })
}
