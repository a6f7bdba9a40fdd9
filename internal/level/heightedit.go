package level

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
)

// The functions here that return a Geometry change a height field that was never shared, and otherwise a copy. They return
// whichever they changed.

// Rows counts the samples along z.
func (h *Heights) Rows() int { return len(h.Values) / h.Columns }

// HasCell reports whether a cell, which may be a hole, is in range.
func (h *Heights) HasCell(x, z int) bool {
	return x >= 0 && x < h.Columns-1 && z >= 0 && z < h.Rows()-1
}

// IsHole reports whether a cell that is in range has no triangles.
func (h *Heights) IsHole(x, z int) bool {
	cell := z*(h.Columns-1) + x
	return h.holes != nil && h.holes[cell/64]>>(cell%64)&1 == 1
}

// At returns the height of the surface at a place, as if it had no holes. Past its border it is that of the border.
func (h *Heights) At(p Point) float64 {
	u, v := min(max(p[0]/h.CellX, 0), float64(h.Columns-1)), min(max(p[2]/h.CellZ, 0), float64(h.Rows()-1))
	x, z := min(int(u), h.Columns-2), min(int(v), h.Rows()-2)
	u, v = u-float64(x), v-float64(z)
	near, far := h.Values[z*h.Columns+x:], h.Values[(z+1)*h.Columns+x:]
	if u+v <= 1 {
		return near[0] + float64(u*(near[1]-near[0])) + float64(v*(far[0]-near[0]))
	}
	return far[1] + float64((1-u)*(far[0]-far[1])) + float64((1-v)*(near[1]-far[1]))
}

// Over returns the bounds of the cells from x and z up to but not including endX and endZ, which may be out of range.
func (h *Heights) Over(x, z, endX, endZ int) Box {
	all := h.whole()
	p := patch{max(x, 0), max(z, 0), min(endX, all.endX), min(endZ, all.endZ)}
	low, high := h.extremes(p)
	return h.box(p, low, high)
}

func (g *Geometry) ownHeights() *Geometry {
	h := g.heights
	if !h.shared.Load() {
		return g
	}
	own := *g
	own.heights = &Heights{
		Values: slices.Clone(h.Values), Columns: h.Columns, CellX: h.CellX, CellZ: h.CellZ,
		spans: slices.Clone(h.spans), holes: slices.Clone(h.holes), extent: h.extent, sum: h.sum,
	}
	return &own
}

// SetHole takes away the triangles of a cell that is in range, or puts them back.
func (g *Geometry) SetHole(x, z int, hole bool) *Geometry {
	if g.heights.IsHole(x, z) == hole {
		return g
	}
	g = g.ownHeights()
	h, cell := g.heights, z*(g.heights.Columns-1)+x
	if h.holes == nil {
		h.holes = make([]uint64, len(h.Values)/64+1)
	}
	h.holes[cell/64] ^= 1 << (cell % 64)
	h.sum ^= hashOfSample(cell, math.Inf(-1))
	g.summarizeHeights()
	return g
}

// SetHeights gives the samples from column x and row z on the heights of some rows, which must be of one length and fit.
func (g *Geometry) SetHeights(x, z int, rows [][]float64) *Geometry {
	g = g.ownHeights()
	h := g.heights
	for dz, row := range rows {
		for dx, y := range row {
			i := (z+dz)*h.Columns + x + dx
			h.extent.remove(h.Values[i])
			h.extent.add(y)
			h.sum ^= hashOfSample(i, h.Values[i]) ^ hashOfSample(i, y)
			h.Values[i] = y
		}
	}
	if h.extent.atLow == 0 || h.extent.atHigh == 0 {
		h.extent = extentOf(h.Values)
	}
	h.measure(0, h.whole(), patch{x - 1, z - 1, x + len(rows[0]), z + len(rows)})
	g.summarizeHeights()
	return g
}

func hashOfSample(index int, height float64) uint64 {
	var h digest.Hash
	h.Word(uint64(index))
	h.Floats(height)
	return h.Sum()
}

func (g *Geometry) summarizeHeights() {
	h := g.heights
	var hash digest.Hash
	hash.Floats(float64(h.Columns), h.CellX, h.CellZ)
	hash.Word(h.sum)
	g.bounds, g.digest = h.box(h.whole(), plainZero(h.extent.low), plainZero(h.extent.high)), hash.Sum()
}

// plainZero drops the sign of a zero, which depends on the order of changes.
func plainZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

// An extent is the least and the greatest of some heights. It counts those that have each, so that few changes need a new search.
type extent struct {
	low, high     float64
	atLow, atHigh int
}

func extentOf(heights []float64) extent {
	e := extent{low: math.Inf(1), high: math.Inf(-1)}
	for _, y := range heights {
		e.add(y)
	}
	return e
}

func (e *extent) add(y float64) {
	if y < e.low {
		e.low, e.atLow = y, 0
	}
	if y > e.high {
		e.high, e.atHigh = y, 0
	}
	e.count(y, 1)
}

func (e *extent) remove(y float64) { e.count(y, -1) }

func (e *extent) count(y float64, change int) {
	if y == e.low {
		e.atLow += change
	}
	if y == e.high {
		e.atHigh += change
	}
}

// measure finds the spans of a patch and of its halves, as far as they share cells with one that has changed.
func (h *Heights) measure(index int, p, changed patch) span {
	switch {
	case p.x >= changed.endX || p.endX <= changed.x || p.z >= changed.endZ || p.endZ <= changed.z:
	case p.isLeaf():
		low, high := h.extremes(p)
		h.spans[index] = span{simd.Below(low), simd.Above(high)}
	default:
		a, b := h.measure(2*index+1, p.half(0), changed), h.measure(2*index+2, p.half(1), changed)
		h.spans[index] = span{min(a.low, b.low), max(a.high, b.high)}
	}
	return h.spans[index]
}

func (h *Heights) extremes(p patch) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for z := p.z; z <= p.endZ; z++ {
		for _, y := range h.Values[z*h.Columns+p.x : z*h.Columns+p.endX+1] {
			low, high = min(low, y), max(high, y)
		}
	}
	return low, high
}
