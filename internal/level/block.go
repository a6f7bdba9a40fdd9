package level

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/internal/tuning"
)

// A Block is the content of a small part of a grid or a height field, so that an edit can be sent without the rest.
// That of a grid is one word of cells. That of a height field is a few samples of a row, with the cells that begin at them.
type Block struct {
	Number    int64
	Bits      uint64  // for each cell: it is solid, or it is a hole
	Materials []uint8 // of the solid cells; empty if all are zero
	Heights   []float64
}

// blockSamples is the most samples in a block.
const blockSamples = 4

// ChangedBlocks returns the numbers of the blocks in which g differs from old. It reports false unless edits could make it of old.
func (g *Geometry) ChangedBlocks(old *Geometry) (numbers []int64, edited bool) {
	switch {
	case g.cells != nil && old.cells != nil && g.cells.Size == old.cells.Size:
		return g.cells.changedBlocks(old.cells), true
	case g.heights != nil && old.heights != nil && g.materials == old.materials && g.heights.sameLattice(old.heights):
		return g.heights.changedBlocks(old.heights), true
	}
	return nil, false
}

// Block returns one that ChangedBlocks has named.
func (g *Geometry) Block(number int64) Block {
	if g.cells != nil {
		return g.cells.block(number)
	}
	x, z, endX := g.heights.blockAt(number)
	b := Block{Number: number, Heights: g.heights.row(z)[x:endX]}
	for n := range b.Heights {
		if g.heights.hasHole(x+n, z) {
			b.Bits |= 1 << n
		}
	}
	return b
}

// WithBlocks returns a level that has some blocks, which may come from anywhere, and a box round what they changed.
// It passes over those that do not fit, and returns g itself if nothing changed.
func (g *Geometry) WithBlocks(blocks []Block) (*Geometry, Box) {
	switch g.Share().kind {
	case Grid:
		return g.withCellBlocks(blocks)
	case HeightField:
		return g.withHeightBlocks(blocks)
	default:
		return g, Box{}
	}
}

func (b *Box) includeBox(other Box) {
	b.include(&other.Min)
	b.include(&other.Max)
}

func (c *Cells) changedBlocks(old *Cells) (numbers []int64) {
	for now, was := 0, 0; now < len(c.words) || was < len(old.words); {
		switch {
		case was == len(old.words) || now < len(c.words) && c.words[now].first < old.words[was].first:
			numbers = append(numbers, c.words[now].first/64)
			now++
		case now == len(c.words) || old.words[was].first < c.words[now].first:
			numbers = append(numbers, old.words[was].first/64)
			was++
		default:
			if c.words[now] != old.words[was] || c.materialsOf(now) != old.materialsOf(was) {
				numbers = append(numbers, c.words[now].first/64)
			}
			now, was = now+1, was+1
		}
	}
	return numbers
}

// materialsOf takes the place of a word.
func (c *Cells) materialsOf(at int) [64]uint8 {
	if c.materials == nil {
		return [64]uint8{}
	}
	return c.materials[at]
}

func (c *Cells) block(number int64) Block {
	b := Block{Number: number, Bits: c.wordAt(64 * number).solid}
	if b.Bits != 0 && c.materialsOf(seek(c.words, 64*number)) != [64]uint8{} {
		for rest := b.Bits; rest != 0; rest &= rest - 1 {
			b.Materials = append(b.Materials, c.material(64*number+Part(bits.TrailingZeros64(rest))))
		}
	}
	return b
}

func (g *Geometry) withCellBlocks(blocks []Block) (*Geometry, Box) {
	c, box, last := g.cells, emptyBox(), int64(-1)
	var cleared []Part
	filled := map[uint8][]Part{} // by material
	for _, b := range blocks {
		first := 64 * b.Number
		if b.Number <= last || c.Code(c.Cell(first))/64 != b.Number || len(b.Materials) > 0 && len(b.Materials) != bits.OnesCount64(b.Bits) {
			continue
		}
		last = b.Number
		had := c.wordAt(first).solid
		for rest := had | b.Bits; rest != 0; rest &= rest - 1 {
			bit, material := bits.TrailingZeros64(rest), uint8(0)
			code, solid := first+Part(bit), b.Bits>>bit&1 == 1
			if solid && len(b.Materials) > 0 {
				material, b.Materials = b.Materials[0], b.Materials[1:]
			}
			switch {
			case !solid:
				cleared = append(cleared, code)
			case had>>bit&1 == 0 || c.material(code) != material:
				filled[material] = append(filled[material], code)
			default:
				continue
			}
			box.includeBox(c.Box(c.Cell(code), c.Cell(code)))
		}
	}
	if len(cleared) > 0 {
		g = g.Clear(cleared)
	}
	for _, material := range slices.Sorted(maps.Keys(filled)) {
		g = g.Fill(filled[material], material)
	}
	return g, box
}

func (h *Heights) sameLattice(o *Heights) bool {
	return len(h.Values) == len(o.Values) && h.Columns == o.Columns && h.CellX == o.CellX && h.CellZ == o.CellZ
}

func (h *Heights) row(z int) []float64 { return h.Values[z*h.Columns:][:h.Columns] }

func (h *Heights) hasHole(x, z int) bool { return h.HasCell(x, z) && h.IsHole(x, z) }

func (h *Heights) blocksPerRow() int { return (h.Columns + blockSamples - 1) / blockSamples }

// blockAt returns the row of a block, and its columns from x up to but not including endX.
func (h *Heights) blockAt(number int64) (x, z, endX int) {
	x, z = int(number)%h.blocksPerRow()*blockSamples, int(number)/h.blocksPerRow()
	return x, z, min(x+blockSamples, h.Columns)
}

func (h *Heights) changedBlocks(old *Heights) (numbers []int64) {
	sameHoles := slices.Equal(h.holes, old.holes)
	for z := range h.Rows() {
		was := old.row(z)
		for x, y := range h.row(z) {
			if y != was[x] || !sameHoles && h.hasHole(x, z) != old.hasHole(x, z) {
				numbers = append(numbers, int64(z*h.blocksPerRow()+x/blockSamples))
			}
		}
	}
	return slices.Compact(numbers)
}

func (g *Geometry) withHeightBlocks(blocks []Block) (*Geometry, Box) {
	old, box := g.heights, emptyBox()
	wild := func(y float64) bool { return !(math.Abs(y) <= tuning.MaxLength) }
	for _, b := range blocks {
		if uint64(b.Number) >= uint64(old.Rows()*old.blocksPerRow()) {
			continue
		}
		x, z, endX := old.blockAt(b.Number)
		had := g.Block(b.Number)
		if len(b.Heights) != endX-x || slices.ContainsFunc(b.Heights, wild) || b.Bits == had.Bits && slices.Equal(b.Heights, had.Heights) {
			continue
		}
		g = g.SetHeights(x, z, [][]float64{b.Heights})
		for n := range b.Heights {
			if old.HasCell(x+n, z) {
				g = g.SetHole(x+n, z, b.Bits>>n&1 == 1)
			}
		}
		box.includeBox(old.Over(x-1, z-1, endX, z+1))
		box.includeBox(g.heights.Over(x-1, z-1, endX, z+1))
	}
	return g, box
}
