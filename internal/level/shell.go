package level

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/digest"
)

// A Shell is triangles or segments, with a tree of their bounds.
type Shell struct {
	Vertices []Point    // before scaling
	Facets   [][3]int32 // a segment repeats its second end

	nodes  []node // the root first
	height int    // of the root over the leaves

	twins   [][3]int32 // of a mesh, by triangle: the Side across each of its own
	reliefs []Relief   // nil if it is stretched

	unscaled *Geometry // the one whose memory it shares, if it is scaled
	scale    Point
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
	if kind == Mesh {
		s.link(keys)
	}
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
