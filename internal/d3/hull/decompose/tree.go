package decompose

import (
	"math"
	"slices"
)

// A tree is a hierarchy of boxes over facets. It answers rays, distances, and what is inside.
type tree struct {
	facets []facet
	nodes  []node // the root is first, and a node's first child follows it
}

type node struct {
	box        box
	first, end int32 // its facets
	second     int32 // its second child, or 0 in a leaf
	// From afar, the facets that bound the solid look like one, with this area at this centre.
	area, center Vec
	farSq        float64 // the square of the distance from which that holds
}

// newTree takes a copy of facets, of which there is at least one.
func newTree(facets []facet) *tree {
	t := &tree{facets: slices.Clone(facets), nodes: make([]node, 0, len(facets))}
	t.build(0, len(facets))
	return t
}

func (t *tree) build(first, end int) {
	const leafSize = 4
	facets, index := t.facets[first:end], len(t.nodes)
	t.nodes = append(t.nodes, summarize(facets))
	t.nodes[index].first, t.nodes[index].end = int32(first), int32(end)
	if len(facets) > leafSize {
		middle := first + halve(facets)
		t.build(first, middle)
		t.nodes[index].second = int32(len(t.nodes))
		t.build(middle, end)
	}
}

func summarize(facets []facet) node {
	n, total := node{box: boxOf(facets[0].a)}, 0.0
	for i := range facets {
		f := &facets[i]
		n.box = n.box.union(boxOf(f.a, f.b, f.c))
		if f.role == boundary {
			area := f.area()
			n.area, n.center = n.area.add(area), n.center.add(f.center().scale(area.length()))
			total += area.length()
		}
	}
	if total > 0 {
		const far = 2 // radii
		n.center = n.center.scale(1 / total)
		reach := n.box.high.sub(n.center).greatest(n.center.sub(n.box.low))
		n.farSq = far * far * reach.dot(reach)
	}
	return n
}

// halve sorts facets into the two halves of their longest extent, and returns how many are in the first.
func halve(facets []facet) int {
	centers := boxOf(facets[0].center())
	for i := range facets {
		centers = centers.union(boxOf(facets[i].center()))
	}
	divide, count := planeAt(centers.center(), axes[farthest(axes[:], centers.size().dot)]), 0
	for i := range facets {
		if divide.height(facets[i].center()) < 0 {
			facets[i], facets[count] = facets[count], facets[i]
			count++
		}
	}
	if count == 0 || count == len(facets) {
		return len(facets) / 2
	}
	return count
}

// A generalised winding number (Jacobson, Kavan and Sorkine-Hornung) is 0 outside, 1 inside, 2 where pieces overlap, and -1
// where the surface has turned inside out. Across an opening it falls smoothly, and the solid ends where it is a half.
// A hull's face that spans an opening is not quite on that surface, so it is let off down to a third.
const solidWinding, lidWinding = 1.0 / 2, 1.0 / 3

// contains reports whether the winding number at p is more than least, or clearly negative.
func (t *tree) contains(p Vec, least float64) bool {
	winding := t.solidAngle(0, p) / (4 * math.Pi)
	return winding > least || winding < -2.0/3
}

// solidAngle takes far nodes as dipoles, as Barill, Dickson, Schmidt, Levin and Jacobson do.
func (t *tree) solidAngle(index int32, from Vec) (sum float64) {
	n := &t.nodes[index]
	offset := n.center.sub(from)
	switch distSq := offset.dot(offset); {
	case n.farSq == 0:
		return 0
	case distSq > n.farSq:
		return offset.dot(n.area) / (distSq * math.Sqrt(distSq))
	case n.second != 0:
		return t.solidAngle(index+1, from) + t.solidAngle(n.second, from)
	}
	for i := n.first; i < n.end; i++ {
		if f := &t.facets[i]; f.role == boundary {
			sum += f.solidAngle(from)
		}
	}
	return sum
}

// nearest returns the facet that is nearest to p. A good guess makes it faster.
func (t *tree) nearest(p Vec, guess *facet) *facet {
	search := nearestSearch{t, p, guess, guess.nearest(p).distSq(p)}
	search.visit(0)
	return search.best
}

type nearestSearch struct {
	*tree

	point  Vec
	best   *facet
	distSq float64
}

func (s *nearestSearch) visit(index int32) {
	n := &s.nodes[index]
	if n.second == 0 {
		for i := n.first; i < n.end; i++ {
			f := &s.facets[i]
			if d := f.nearest(s.point).distSq(s.point); d < s.distSq {
				s.best, s.distSq = f, d
			}
		}
		return
	}
	near, far := index+1, n.second
	toNear, toFar := s.nodes[near].box.distSqTo(s.point), s.nodes[far].box.distSqTo(s.point)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < s.distSq {
		s.visit(near)
	}
	if toFar < s.distSq {
		s.visit(far)
	}
}

func (b *box) distSqTo(p Vec) float64 {
	// Each is twice the distance outside, and needs no branch.
	outside := func(below, above float64) float64 { return below + math.Abs(below) + above + math.Abs(above) }
	gap := Vec{outside(b.low.X-p.X, p.X-b.high.X), outside(b.low.Y-p.Y, p.Y-b.high.Y), outside(b.low.Z-p.Z, p.Z-b.high.Z)}
	return float64(gap.dot(gap) / 4)
}

// A ray is the stretch of a line between two multiples of its direction.
type ray struct {
	origin, direction Vec
	from, to          float64
}

func (r ray) at(along float64) Vec { return r.origin.add(r.direction.scale(along)) }

// cast visits the places where r crosses a facet, in no order, while visit returns true. It reports whether it came to the end.
func (t *tree) cast(r ray, visit func(along float64) bool) bool {
	invert := func(x float64) float64 { return 1 / math.Copysign(max(math.Abs(x), 1e-100), x) }
	inverse := Vec{invert(r.direction.X), invert(r.direction.Y), invert(r.direction.Z)}
	for stack := make([]int32, 1, 64); len(stack) > 0; {
		index := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n := &t.nodes[index]
		low, high := n.box.low.sub(r.origin).mul(inverse), n.box.high.sub(r.origin).mul(inverse)
		enter, leave := low.least(high), low.greatest(high)
		switch {
		case max(enter.X, enter.Y, enter.Z, r.from) > min(leave.X, leave.Y, leave.Z, r.to):
		case n.second != 0:
			stack = append(stack, n.second, index+1)
		default:
			for i := n.first; i < n.end; i++ {
				if along, ok := t.facets[i].crossing(r.origin, r.direction); ok && along > r.from && along < r.to && !visit(along) {
					return false
				}
			}
		}
	}
	return true
}
