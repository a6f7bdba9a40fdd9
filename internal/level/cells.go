package level

import (
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/carom-physics/carom/internal/digest"
)

// A Cell is the coordinates of a cell, each from -CellRange up to but not including CellRange.
type Cell = [3]int

// CellRange lets three coordinates share a Part.
const CellRange = 1 << 20

// Cells is a set of solid cells.
//
// A cell's code interleaves the bits of its coordinates (Morton's order). So the cells that share the high bits
// of their codes fill a box, and a sorted list of codes is a tree of bounds that needs no upkeep.
type Cells struct {
	Size Point // of one cell; its z is zero in the plane

	words []word // in rising order, and none empty
	count int

	materials [][64]uint8 // by word, and zero for an empty cell; nil until one is given

	low, high     Cell
	atLow, atHigh [3]int // how many cells have that coordinate
	sum           uint64 // of the cells' hashes, in no order
	shared        atomic.Bool
}

// A word holds the 64 cells whose codes start at first.
type word struct {
	first Part
	solid uint64
}

// NewGrid returns a shared grid. The cells must be in range, and may repeat.
func NewGrid(size Point, count int, cell func(i int) Cell) *Geometry {
	c := &Cells{Size: size}
	codes := make([]Part, count)
	for i := range codes {
		codes[i] = c.Code(cell(i))
	}
	slices.Sort(codes)
	for _, code := range slices.Compact(codes) {
		if len(c.words) == 0 || c.words[len(c.words)-1].first != code&^63 {
			c.words = append(c.words, word{first: code &^ 63})
		}
		c.words[len(c.words)-1].solid |= 1 << (code & 63)
		c.sum += hashOf(code, 0)
		c.admit(c.Cell(code))
	}
	g := &Geometry{kind: Grid, cells: c}
	g.summarize()
	return g.Share()
}

// Share returns g, and makes sure that g never changes again. It is safe from many goroutines.
func (g *Geometry) Share() *Geometry {
	if g.cells != nil && !g.cells.shared.Load() {
		g.cells.shared.Store(true)
	}
	if g.heights != nil && !g.heights.shared.Load() {
		g.heights.shared.Store(true)
	}
	return g
}

// ownCells returns a grid that may be changed: g, or a copy if g was ever shared.
func (g *Geometry) ownCells() *Geometry {
	c := g.cells
	if !c.shared.Load() {
		return g
	}
	return &Geometry{kind: Grid, cells: &Cells{
		Size: c.Size, words: slices.Clone(c.words), materials: slices.Clone(c.materials), count: c.count,
		low: c.low, high: c.high, atLow: c.atLow, atHigh: c.atHigh, sum: c.sum,
	}}
}

// Flip makes a solid cell empty or an empty one solid. It changes a grid that was never shared, and otherwise
// a copy; it returns whichever it changed.
func (g *Geometry) Flip(cell Cell) *Geometry {
	g = g.ownCells()
	c := g.cells
	code := c.Code(cell)
	at := seek(c.words, code&^63)
	if at == len(c.words) || c.words[at].first != code&^63 {
		c.words = slices.Insert(c.words, at, word{first: code &^ 63})
		if c.materials != nil {
			c.materials = slices.Insert(c.materials, at, [64]uint8{})
		}
	}
	w := &c.words[at]
	w.solid ^= 1 << (code & 63)
	if w.solid>>(code&63)&1 == 1 {
		c.sum += hashOf(code, 0)
		c.admit(cell)
	} else {
		if c.materials != nil {
			c.setMaterial(at, code, 0)
		}
		if w.solid == 0 {
			c.dropWord(at)
		}
		c.sum -= hashOf(code, 0)
		c.dismiss(cell)
	}
	g.summarize()
	return g
}

func (c *Cells) dropWord(at int) {
	c.words = slices.Delete(c.words, at, at+1)
	if c.materials != nil {
		c.materials = slices.Delete(c.materials, at, at+1)
	}
}

func hashOf(code Part, material uint8) uint64 {
	var h digest.Hash
	h.Word(uint64(code))
	h.Word(uint64(material))
	return h.Sum()
}

func (g *Geometry) summarize() {
	c := g.cells
	g.bounds = (Box{})
	if c.count > 0 {
		g.bounds = c.Box(c.low, c.high)
	}
	var h digest.Hash
	h.Floats(c.Size[:]...)
	h.Word(c.sum)
	g.digest = h.Sum()
}

// admit adds a new cell to the count and the bounds.
func (c *Cells) admit(cell Cell) {
	for axis, x := range cell {
		if c.count == 0 || x < c.low[axis] {
			c.low[axis], c.atLow[axis] = x, 0
		}
		if c.count == 0 || x > c.high[axis] {
			c.high[axis], c.atHigh[axis] = x, 0
		}
	}
	c.tally(cell, 1)
}

// dismiss removes a cell from the count. The bounds are recomputed if it was the last cell on one of their sides.
func (c *Cells) dismiss(cell Cell) {
	c.tally(cell, -1)
	c.mendBounds()
}

func (c *Cells) mendBounds() {
	if slices.Contains(c.atLow[:], 0) || slices.Contains(c.atHigh[:], 0) {
		c.count = 0
		for cell := range c.All() {
			c.admit(cell)
		}
	}
}

func (c *Cells) tally(cell Cell, change int) {
	c.count += change
	for axis, x := range cell {
		if x == c.low[axis] {
			c.atLow[axis] += change
		}
		if x == c.high[axis] {
			c.atHigh[axis] += change
		}
	}
}

// Len counts the solid cells.
func (c *Cells) Len() int { return c.count }

// All visits the solid cells in the order of their codes.
func (c *Cells) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, w := range c.words {
			for rest := w.solid; rest != 0; rest &= rest - 1 {
				if !yield(c.Cell(w.first + Part(bits.TrailingZeros64(rest)))) {
					return
				}
			}
		}
	}
}

// InRange reports whether a grid can hold a cell.
func InRange(cell Cell) bool {
	return min(cell[0], cell[1], cell[2]) >= -CellRange && max(cell[0], cell[1], cell[2]) < CellRange
}

// Has reports whether a cell, which may be out of range, is solid.
func (c *Cells) Has(cell Cell) bool {
	if !InRange(cell) {
		return false
	}
	code := c.Code(cell)
	return c.wordAt(code&^63).solid>>(code&63)&1 == 1
}

func (c *Cells) wordAt(first Part) word {
	if at := seek(c.words, first); at < len(c.words) && c.words[at].first == first {
		return c.words[at]
	}
	return word{first: first}
}

// seek returns how many words start before a code.
func seek(words []word, code Part) int {
	low, high := 0, len(words)
	for low < high {
		if middle := int(uint(low+high) / 2); words[middle].first < code {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Box returns the bounds of the cells from low to high.
func (c *Cells) Box(low, high Cell) (box Box) {
	for axis, size := range &c.Size {
		box.Min[axis], box.Max[axis] = float64(float64(low[axis])*size), float64(float64(high[axis]+1)*size)
	}
	return box
}
