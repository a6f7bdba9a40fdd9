package geom2

import (
	"cmp"
	"slices"
)

// partition is a simple loop cut into pieces along diagonals.
type partition struct {
	edges []edge
	cuts  []int // edges that are diagonals; the next in the slice is the same diagonal from the other side
}

// edge is one side of a piece. It is linked to its neighbours, anticlockwise round that piece.
type edge struct {
	from       Vec
	prev, next int
	done       bool // removed, or already listed
}

func (p *partition) link(first, second int) {
	p.edges[first].next, p.edges[second].prev = second, first
}

// corner returns where an edge starts, between the corners before and after.
func (p *partition) corner(e int) (before, at, after Vec) {
	here := p.edges[e]
	return p.edges[here.prev].from, here.from, p.edges[here.next].from
}

// triangulate clips ears off an anticlockwise simple loop, the plumpest first to avoid slivers.
func triangulate(loop []Vec) *partition {
	p := &partition{edges: make([]edge, len(loop))}
	rim := make([]int, len(loop)) // the edges round what is left
	for i, from := range loop {
		p.edges[i].from, rim[i] = from, i
		p.link(i, (i+1)%len(loop))
	}
	scores := make([]float64, len(rim))
	for i, e := range rim {
		scores[i] = p.earScore(e, rim)
	}
	for len(rim) > 3 {
		i := slices.Index(scores, slices.Max(scores))
		rim[(i+len(rim)-1)%len(rim)] = p.clipEar(rim[i])
		rim, scores = slices.Delete(rim, i, i+1), slices.Delete(scores, i, i+1)
		for _, j := range [2]int{(i + len(rim) - 1) % len(rim), i % len(rim)} {
			scores[j] = p.earScore(rim[j], rim)
		}
	}
	return p
}

// earScore rates the triangle at the start of an edge. It is negative if the triangle cannot be cut off.
func (p *partition) earScore(e int, rim []int) float64 {
	a, b, c := p.corner(e)
	if side(a, b, c) <= 0 {
		return -1
	}
	bounds := boundsOf(a, b, c)
	for _, other := range rim {
		q := p.edges[other].from
		if bounds.ContainsPoint(q) && q != a && q != b && q != c &&
			side(a, b, q) >= 0 && side(b, c, q) >= 0 && side(c, a, q) >= 0 {
			return -1
		}
	}
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	if area := ab.Cross(bc); area > 0 {
		return area / (ab.LenSq() + bc.LenSq() + ca.LenSq())
	}
	return 0
}

// clipEar cuts off the triangle at the start of an edge, and returns the edge that takes its place on the rim.
func (p *partition) clipEar(e int) int {
	in, after := p.edges[e].prev, p.edges[e].next
	before := p.edges[in].prev
	inner, outer := len(p.edges), len(p.edges)+1
	p.edges = append(p.edges, edge{from: p.edges[after].from}, edge{from: p.edges[in].from})
	p.link(e, inner)
	p.link(inner, in)
	p.link(before, outer)
	p.link(outer, after)
	p.cuts = append(p.cuts, inner)
	return outer
}

// removeNeedless removes each diagonal that parts two pieces which are convex together, the longest first. Hertel and
// Mehlhorn showed that this leaves at most four times the fewest pieces.
func (p *partition) removeNeedless() {
	length := func(e int) float64 { return p.edges[e].from.Dist(p.edges[e+1].from) }
	slices.SortStableFunc(p.cuts, func(a, b int) int { return cmp.Compare(length(b), length(a)) })
	for _, e := range p.cuts {
		if one, other := &p.edges[e], &p.edges[e+1]; p.staysConvex(e, e+1) && p.staysConvex(e+1, e) {
			p.link(one.prev, other.next)
			p.link(other.prev, one.next)
			one.done, other.done = true, true
		}
	}
}

// staysConvex reports whether the corner at the start of a diagonal would be convex without it.
func (p *partition) staysConvex(e, twin int) bool {
	before, at, _ := p.corner(e)
	_, _, after := p.corner(p.edges[twin].next)
	return side(before, at, after) >= 0
}

// pieces lists the corners of each piece.
func (p *partition) pieces() (pieces [][]Vec) {
	for start := range p.edges {
		var corners []Vec
		for e := &p.edges[start]; !e.done; e = &p.edges[e.next] {
			corners, e.done = append(corners, e.from), true
		}
		if corners != nil {
			pieces = append(pieces, corners)
		}
	}
	return pieces
}
