package level

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/digest"
)

// A Shell is triangles or segments, with a binary tree of their bounds.
type Shell struct {
	Vertices []Point
	Facets   [][3]int32 // a segment repeats its second end

	nodes []node  // the root first; siblings are neighbours
	order []int32 // the facets that have any extent, leaf by leaf
}

type node struct {
	min, max [3]float32
	first    int32 // the index of its first child or, for a leaf, of its first facet in order
	count    int32 // zero unless it is a leaf
}

func (n *node) box(into *Box) {
	into.Min[0], into.Min[1], into.Min[2] = float64(n.min[0]), float64(n.min[1]), float64(n.min[2])
	into.Max[0], into.Max[1], into.Max[2] = float64(n.max[0]), float64(n.max[1]), float64(n.max[2])
}

// NewShell returns a mesh or a chain that keeps both slices. Degenerate facets keep their index, but no search finds
// them. It returns nil if all are degenerate.
func NewShell(kind Kind, vertices []Point, facets [][3]int32) *Geometry {
	s := &Shell{Vertices: vertices, Facets: facets}
	g := &Geometry{kind: kind, bounds: emptyBox(), shell: s}
	var hash digest.Hash
	keys := make([]key, 0, len(facets))
	for i := range facets {
		a, b, c := g.Corners(Part(i))
		if kind == Chain && a == b || kind == Mesh && isSliver(&a, &b, &c) {
			continue
		}
		box := s.facetBox(int32(i))
		g.bounds.include(&box.Min)
		g.bounds.include(&box.Max)
		keys = append(keys, keyOf(&box, int32(i)))
		hash.Floats(float64(i), a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2])
	}
	if len(keys) == 0 {
		return nil
	}
	s.build(keys)
	g.digest = hash.Sum()
	return g
}

// isSliver reports whether a triangle is so thin that rounding would decide its normal.
func isSliver(a, b, c *Point) bool {
	const thinnest = 1e-9 // of its length
	var areaSq, lengthSq float64
	for i := range a {
		j := (i + 1) % 3
		u, v := b[i]-a[i], c[i]-a[i]
		cross := float64(u*(c[j]-a[j])) - float64(v*(b[j]-a[j]))
		areaSq, lengthSq = areaSq+float64(cross*cross), lengthSq+float64(u*u)+float64(v*v)
	}
	return !(math.Sqrt(areaSq) > thinnest*lengthSq)
}

// Weld returns vertices without those that repeat or that no facet uses, and renumbers the facets to match.
func Weld(vertices []Point, facets [][3]int32) []Point {
	var welded []Point
	places, renumbered := make(map[Point]int32, min(len(vertices), len(facets))), make([]int32, len(vertices))
	for i := range facets {
		for k, old := range facets[i] {
			if renumbered[old] == 0 {
				at := vertices[old]
				if places[at] == 0 {
					welded = append(welded, at)
					places[at] = int32(len(welded))
				}
				renumbered[old] = places[at]
			}
			facets[i][k] = renumbered[old] - 1
		}
	}
	return slices.Clone(welded) // drops the spare capacity
}

func (s *Shell) facetBox(facet int32) Box {
	box := emptyBox()
	for _, vertex := range s.Facets[facet] {
		box.include(&s.Vertices[vertex])
	}
	return box
}

// walk goes down the tree, into the nearer half first, and keeps the other for later.
func (s *Shell) walk(search *Search, visit func(Part) bool) {
	var later [32]struct { // more than the tree is deep
		node  *node
		entry float64
	}
	var box Box
	later[0].node, later[0].entry = &s.nodes[0], search.Limit
	for waiting := 1; waiting > 0; {
		waiting--
		n, entry := later[waiting].node, later[waiting].entry
		for entry <= search.Limit && n.count == 0 {
			other := &s.nodes[n.first+1]
			n = &s.nodes[n.first]
			n.box(&box)
			entry = search.entry(&box)
			other.box(&box)
			otherEntry := search.entry(&box)
			if otherEntry < entry {
				n, entry, other, otherEntry = other, otherEntry, n, entry
			}
			if otherEntry <= search.Limit {
				later[waiting].node, later[waiting].entry = other, otherEntry
				waiting++
			}
		}
		if entry <= search.Limit && !s.walkLeaf(n, search, visit) {
			return
		}
	}
}

func (s *Shell) walkLeaf(n *node, search *Search, visit func(Part) bool) bool {
	for _, i := range s.order[n.first : n.first+n.count] {
		f := &s.Facets[i]
		if search.meetsFacet(&s.Vertices[f[0]], &s.Vertices[f[1]], &s.Vertices[f[2]]) && !visit(Part(i)) {
			return false
		}
	}
	return true
}
