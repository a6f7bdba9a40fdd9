// Package level holds the data of meshes, height fields, chains and grids, and finds their parts near a box,
// a path or a point. The geom packages hide it and collide reads it.
//
// It serves both dimensions: in the plane every z is zero. The order in which parts are found follows from the
// content alone, never from the history of changes.
package level

import "math"

// A Point is a place in the geometry's own frame.
type Point = [3]float64

// A Box is aligned with the axes, and includes its surface.
type Box struct{ Min, Max Point }

func emptyBox() Box {
	far := math.Inf(1)
	return Box{Point{far, far, far}, Point{-far, -far, -far}}
}

func (b *Box) include(p *Point) {
	for axis, x := range p {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], x), max(b.Max[axis], x)
	}
}

// Kind says what a Geometry is. The zero Geometry is of no kind.
type Kind uint8

// The kinds.
const (
	Mesh Kind = iota + 1
	HeightField
	Chain
	Grid
)

// A Part names a triangle or a segment by its index, or a cell by its code.
type Part = int64

// Geometry is the underlying type of the public ones. Only the field of its kind is set.
type Geometry struct {
	kind    Kind
	bounds  Box
	digest  uint64
	shell   *Shell
	heights *Heights
	cells   *Cells

	materials      string // a number for each triangle or segment, or empty if all are zero. A slice would make the public types incomparable
	materialDigest uint64
}

// Kind returns what g is, and zero for nil.
func (g *Geometry) Kind() Kind {
	if g == nil {
		return 0
	}
	return g.kind
}

// Bounds returns the smallest box that holds g. That of an empty grid is its origin.
func (g *Geometry) Bounds() *Box { return &g.bounds }

// Digest returns a hash of the content.
func (g *Geometry) Digest() uint64 { return g.digest + g.materialDigest }

// Shell returns the content of a mesh or a chain, which must not be changed.
func (g *Geometry) Shell() *Shell { return g.shell }

// Heights returns the content of a height field, which must not be changed.
func (g *Geometry) Heights() *Heights { return g.heights }

// Cells returns the content of a grid, and nil for anything else.
func (g *Geometry) Cells() *Cells { return g.cells }

// Facets counts the triangles or segments of anything but a grid.
func (g *Geometry) Facets() int {
	if g.kind == HeightField {
		cells := g.heights.whole()
		return 2 * cells.endX * cells.endZ
	}
	return len(g.shell.Facets)
}

// Corners returns the corners of a triangle, or the ends of a segment with the second repeated.
func (g *Geometry) Corners(part Part) (a, b, c Point) {
	if g.kind == HeightField {
		return g.heights.corners(part)
	}
	if s := g.shell; s.unscaled != nil {
		return s.Vertex(s.Facets[part][0]), s.Vertex(s.Facets[part][1]), s.Vertex(s.Facets[part][2])
	}
	facet, vertices := &g.shell.Facets[part], g.shell.Vertices
	return vertices[facet[0]], vertices[facet[1]], vertices[facet[2]]
}

// Walk calls visit for each part whose bounds a search meets within its limit, until visit returns false.
// Near parts tend to come first, and visit may lower the limit.
func (g *Geometry) Walk(s *Search, visit func(Part) bool) {
	if !(s.entry(&g.bounds) <= s.Limit) {
		return
	}
	switch g.kind {
	case HeightField:
		g.heights.walk(0, g.heights.whole(), s, visit)
	case Grid:
		g.cells.walk(s, visit)
	default:
		g.shell.walk(s, visit)
	}
}
