package level

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/internal/simd"
)

// A key stands in for a facet while facets are sorted.
type key struct {
	center [3]float32
	facet  int32
}

func keyOf(box *Box, facet int32) key {
	k := key{facet: facet}
	for axis := range k.center {
		k.center[axis] = float32(box.Min[axis] + box.Max[axis])
	}
	return k
}

// before orders keys along an axis. No two are equal, so facets with one centre are no special case.
func (k *key) before(o *key, axis int) bool {
	return k.center[axis] < o.center[axis] || k.center[axis] == o.center[axis] && k.facet < o.facet
}

func (s *Shell) build(keys []key) {
	share, nodes := 1, 1
	for ; share*simd.Lanes < len(keys); s.height++ {
		share *= simd.Lanes
		nodes += (len(keys) + share - 1) / share
	}
	s.nodes = make([]node, 0, nodes)
	s.addNode(keys, share)
}

// addNode makes a node of some keys, with a share of them in each slot. It returns its index and its bounds.
func (s *Shell) addNode(keys []key, share int) (index int32, bounds Box) {
	index, s.nodes, bounds = int32(len(s.nodes)), append(s.nodes, node{}), emptyBox()
	sortShares(keys, share)
	for slot := range simd.Lanes {
		own := keys[min(slot*share, len(keys)):min((slot+1)*share, len(keys))]
		child, box := int32(-1), Box{}
		switch {
		case len(own) == 0:
			box = Box{Point{simd.Huge, simd.Huge, simd.Huge}, Point{simd.Huge, simd.Huge, simd.Huge}}
		case share == 1:
			child, box = own[0].facet, s.facetBox(own[0].facet)
		default:
			child, box = s.addNode(own, share/simd.Lanes)
		}
		n := &s.nodes[index]
		n.child[slot] = child
		for axis := range box.Min {
			n.Min[axis][slot], n.Max[axis][slot] = simd.Below(box.Min[axis]), simd.Above(box.Max[axis])
		}
		if child >= 0 {
			bounds.include(&box.Min)
			bounds.include(&box.Max)
		}
	}
	return index, bounds
}

// sortShares orders keys so that each run of share lies close together, by halving them across their widest spread.
func sortShares(keys []key, share int) {
	if len(keys) <= share || share == 1 {
		return
	}
	cut := (len(keys) + share - 1) / share / 2 * share // so that every share but the last is full
	divide(keys, cut, widestAxis(keys))
	sortShares(keys[:cut], share)
	sortShares(keys[cut:], share)
}

func widestAxis(keys []key) (widest int) {
	low, high := keys[0].center, keys[0].center
	for i := range keys {
		for axis, x := range &keys[i].center {
			if x < low[axis] {
				low[axis] = x
			} else if x > high[axis] {
				high[axis] = x
			}
		}
	}
	for axis := range low {
		if high[axis]-low[axis] > high[widest]-low[widest] {
			widest = axis
		}
	}
	return widest
}

// divide moves to the front the cut keys that come first along an axis.
func divide(keys []key, cut, axis int) {
	for tries := 4 * bits.Len(uint(len(keys))); cut > 0 && cut < len(keys); tries-- {
		if tries == 0 { // a run of bad pivots must not take quadratic time
			slices.SortFunc(keys, func(a, b key) int {
				return cmp.Or(cmp.Compare(a.center[axis], b.center[axis]), cmp.Compare(a.facet, b.facet))
			})
			return
		}
		if pivot := partition(keys, axis); pivot < cut {
			keys, cut = keys[pivot+1:], cut-pivot-1
		} else {
			keys = keys[:pivot]
		}
	}
}

// partition puts the middle key in its sorted place, with the lesser ones before it, and returns that place.
func partition(keys []key, axis int) (place int) {
	last, pivot := len(keys)-1, keys[len(keys)/2]
	keys[len(keys)/2] = keys[last]
	for i := range keys[:last] {
		if keys[i].before(&pivot, axis) {
			keys[i], keys[place] = keys[place], keys[i]
			place++
		}
	}
	keys[last] = keys[place]
	keys[place] = pivot
	return place
}
