//carom:derive

package geom3

import (
	"fmt"
	"iter"
	"math"

	"github.com/carom-physics/carom/internal/level"
)

// CellRange is 2²⁰, and bounds a [Cell]: each coordinate is from -CellRange up to but not including CellRange.
const CellRange = level.CellRange

// Grid is solid cells for a static or kinematic body, made by [NewGrid]. Cell i spans i to i+1 times the cell size
// along each axis. Empty space takes no memory.
//
// A Grid never changes, so any number of shapes, worlds and goroutines can share one. A shape whose cells are set
// goes on with a Grid of its own.
type Grid level.Geometry

// NewGrid returns the grid in which these cells, if any, are solid. They may repeat, and it does not keep the slice.
// It fails if a cell is out of range, or the size is not from 1e-6 to 1e6 along each axis.
func NewGrid(cellSize Vec, cells []Cell) (*Grid, error) {
	size := cellSize.point()
	for axis, name := range axisNames {
		if err := checkCellSize("cellSize."+name, size[axis]); err != nil {
			return nil, fmt.Errorf("grid: %w", err)
		}
	}
	for i, cell := range cells {
		if !level.InRange(cell.coordinates()) {
			return nil, fmt.Errorf("grid: cells[%d]: must be from %d to %d, got %v", i, -CellRange, CellRange-1, cell)
		}
	}
	return (*Grid)(level.NewGrid(size, len(cells), func(i int) level.Cell { return cells[i].coordinates() })), nil
}

func (g *Grid) set() *level.Cells { return (*level.Geometry)(g).Cells() }

// CellSize returns the full extents of one cell.
func (g *Grid) CellSize() Vec { return vecAt(g.set().Size) }

// Len counts the solid cells.
func (g *Grid) Len() int { return g.set().Len() }

// HasCell reports whether a cell is solid.
func (g *Grid) HasCell(cell Cell) bool { return g.set().Has(cell.coordinates()) }

// Cells visits the solid cells, in an order that depends only on which they are.
func (g *Grid) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for cell := range g.set().All() {
			if !yield(cellAt(cell)) {
				return
			}
		}
	}
}

// CellAt returns the cell that holds a point in the grid's own frame. Far out, it is one just out of range.
func (g *Grid) CellAt(point Vec) Cell {
	var cell level.Cell
	for axis := range axisNames {
		cell[axis] = CellRange
		if x := math.Floor(point.point()[axis] / g.set().Size[axis]); x < CellRange {
			cell[axis] = int(max(x, -CellRange-1))
		}
	}
	return cellAt(cell)
}

// CellBounds returns the box of a cell, solid or not, in the grid's own frame.
func (g *Grid) CellBounds(cell Cell) Bounds {
	box := g.set().Box(cell.coordinates(), cell.coordinates())
	return Bounds{vecAt(box.Min), vecAt(box.Max)}
}

// Validate requires that g came from [NewGrid].
func (g *Grid) Validate() error { return checkMade((*level.Geometry)(g), level.Grid, "Grid") }

func (*Grid) isGeometry() {}
