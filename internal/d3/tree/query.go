//carom:derive

package tree

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

// Overlaps appends the items that overlap or touch the bounds.
func (t *Tree) Overlaps(bounds geom3.Bounds, into []int32) []int32 {
	if len(t.nodes) == 0 {
		return into
	}
	var box box32
	box.enclose(&bounds)
	return t.overlaps(&t.nodes[t.root], &box, into)
}

func (t *Tree) overlaps(n *node, box *box32, into []int32) []int32 {
	mask := overlapMask(n, box) & n.used
	if n.level == 0 {
		for ; mask != 0; mask &= mask - 1 {
			into = append(into, n.child[first(mask)])
		}
		return into
	}
	for ; mask != 0; mask &= mask - 1 {
		into = t.overlaps(&t.nodes[n.child[first(mask)]], box, into)
	}
	return into
}

// Visit calls visit for each item that overlaps or touches the bounds, until it returns false.
func (t *Tree) Visit(bounds geom3.Bounds, visit func(item int32) bool) {
	if len(t.nodes) == 0 {
		return
	}
	var box box32
	box.enclose(&bounds)
	t.visit(&t.nodes[t.root], &box, visit)
}

func (t *Tree) visit(n *node, box *box32, visit func(item int32) bool) bool {
	for mask := overlapMask(n, box) & n.used; mask != 0; mask &= mask - 1 {
		child := n.child[first(mask)]
		if n.level == 0 && !visit(child) || n.level > 0 && !t.visit(&t.nodes[child], box, visit) {
			return false
		}
	}
	return true
}

// Cast calls visit for each item that a box, moving from its centre from, meets within maxFraction
// of delta. A zero halfExtent makes it a ray. Near items tend to come first. Visit returns
// maxFraction to go on, less to shorten the cast, or a negative number to stop.
func (t *Tree) Cast(from, delta, halfExtent geom3.Vec, maxFraction float64, visit func(item int32, maxFraction float64) float64) {
	s := search{isCast: true}
	s.ray.aim(components(from), components(delta), components(halfExtent))
	t.start(&s, maxFraction, visit)
}

// Nearest calls visit for each item within maxDistance of the point. Near items tend to come first.
// Visit returns maxDistance to go on, less to narrow the search, or a negative number to stop.
func (t *Tree) Nearest(point geom3.Vec, maxDistance float64, visit func(item int32, maxDistance float64) float64) {
	s := search{point: components(point)}
	t.start(&s, maxDistance, visit)
}

// search is a walk that takes near slots first, within a limit that shrinks as it goes.
type search struct {
	isCast bool
	ray    ray32
	point  [dims]float64
	limit  float64 // a fraction of the ray, or a distance from the point
}

func (s *search) setLimit(limit float64) { s.limit, s.ray.Limit = limit, simd.Above(limit) }

func (t *Tree) start(s *search, limit float64, visit func(int32, float64) float64) {
	if len(t.nodes) > 0 && limit >= 0 {
		s.setLimit(limit)
		t.search(&t.nodes[t.root], s, visit)
	}
}

func (t *Tree) search(n *node, s *search, visit func(int32, float64) float64) {
	var found entryLanes
	entries := &found.Fraction
	var mask uint32
	if s.isCast {
		mask = rayMask(n, &s.ray, &found)
	} else {
		mask = distanceMask(n, &s.point, s.ray.Limit, entries)
	}
	for mask &= n.used; mask != 0 && s.limit >= 0; {
		slot := nearest(mask, entries)
		if entries[slot] > s.ray.Limit {
			return
		}
		mask &^= 1 << slot
		if n.level > 0 {
			t.search(&t.nodes[n.child[slot]], s, visit)
		} else if limit := visit(n.child[slot], s.limit); limit < s.limit {
			s.setLimit(limit)
		}
	}
}

// nearest returns the slot in the mask that has the least entry.
func nearest(mask uint32, entries *column) uint {
	best := first(mask)
	for mask &= mask - 1; mask != 0; mask &= mask - 1 {
		if slot := first(mask); entries[slot] < entries[best] {
			best = slot
		}
	}
	return best
}

// distanceMask returns a bit for each slot within the limit of the point, and stores the distances.
func distanceMask(n *node, point *[dims]float64, limit float32, distances *column) uint32 {
	var mask uint32
	for slot := range width {
		sum := 0.0
		for axis, x := range point {
			gap := min(x-float64(n.Min[axis][slot]), float64(n.Max[axis][slot])-x, 0)
			sum += float64(gap * gap)
		}
		distances[slot] = simd.Below(math.Sqrt(sum))
		mask |= bit(distances[slot] <= limit) << slot
	}
	return mask
}
