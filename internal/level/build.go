package level

import (
	"cmp"
	"math/bits"
	"slices"
)

const leafSize = 4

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
	leaves := (len(keys) + leafSize - 1) / leafSize
	s.nodes, s.order = make([]node, 1, 2*leaves-1), make([]int32, 0, len(keys))
	s.fill(0, keys)
}

// fill makes a node of some keys, by halving them across their widest spread.
func (s *Shell) fill(index int32, keys []key) {
	if len(keys) <= leafSize {
		s.fillLeaf(index, keys)
		return
	}
	cut := (len(keys) + leafSize - 1) / leafSize / 2 * leafSize // so that every leaf but one is full
	divide(keys, cut, widestAxis(keys))
	first := int32(len(s.nodes))
	s.nodes = append(s.nodes, node{}, node{})
	s.fill(first, keys[:cut])
	s.fill(first+1, keys[cut:])

	n, left, right := &s.nodes[index], &s.nodes[first], &s.nodes[first+1]
	n.first = first
	for axis := range n.min {
		n.min[axis], n.max[axis] = min(left.min[axis], right.min[axis]), max(left.max[axis], right.max[axis])
	}
}

func (s *Shell) fillLeaf(index int32, keys []key) {
	n, box := &s.nodes[index], emptyBox()
	n.first, n.count = int32(len(s.order)), int32(len(keys))
	for _, k := range keys {
		s.order = append(s.order, k.facet)
		for _, vertex := range s.Facets[k.facet] {
			box.include(&s.Vertices[vertex])
		}
	}
	for axis := range n.min {
		n.min[axis], n.max[axis] = below(box.Min[axis]), above(box.Max[axis])
	}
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
