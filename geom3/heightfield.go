package geom3

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

const maxHeights = 1 << 27

// HeightField is terrain for a static or kinematic body, made by [NewHeightField]. It collides as the [Mesh] of
// its triangles would, in about a tenth of the memory. It never changes, so any number of shapes, worlds and goroutines
// can share one. A shape whose heights or holes are set goes on with a HeightField of its own.
//
// The cell in row z and column x is cut from sample [z][x+1] to sample [z+1][x]. With n cells in a row, its
// triangle at sample [z][x] has the number 2*(z*n+x), and its other triangle has the next.
type HeightField level.Geometry

// NewHeightField returns the surface through the points (x*cellX, heights[z][x], z*cellZ). It does not keep heights.
// It fails unless there are at least two rows, of one length of at least two, with at most 2²⁷ heights, all finite.
func NewHeightField(heights [][]float64, cellX, cellZ float64) (*HeightField, error) {
	if err := cmp.Or(checkCellSize("cellX", cellX), checkCellSize("cellZ", cellZ), checkHeights(heights)); err != nil {
		return nil, fmt.Errorf("height field: %w", err)
	}
	return (*HeightField)(level.NewHeightField(slices.Concat(heights...), len(heights[0]), cellX, cellZ)), nil
}

func checkHeights(heights [][]float64) error {
	if len(heights) < 2 {
		return fmt.Errorf("needs at least 2 rows, got %d", len(heights))
	}
	columns := len(heights[0])
	if columns < 2 {
		return fmt.Errorf("needs at least 2 heights in a row, got %d", columns)
	}
	if columns > maxHeights/len(heights) {
		return fmt.Errorf("%d rows of %d heights are more than the limit of %d", len(heights), columns, maxHeights)
	}
	for z, row := range heights {
		if len(row) != columns {
			return fmt.Errorf("row %d has %d heights, but row 0 has %d", z, len(row), columns)
		}
		for x, y := range row {
			if !(math.Abs(y) <= tuning.MaxLength) {
				return fmt.Errorf("heights[%d][%d]: must be finite and at most %v in magnitude, got %v", z, x, tuning.MaxLength, y)
			}
		}
	}
	return nil
}

// Heights returns a copy of the rows.
func (f *HeightField) Heights() [][]float64 {
	h := (*level.Geometry)(f).Heights()
	return slices.Collect(slices.Chunk(slices.Clone(h.Values), h.Columns))
}

// CellSize returns the distance between samples along x and along z.
func (f *HeightField) CellSize() (x, z float64) {
	h := (*level.Geometry)(f).Heights()
	return h.CellX, h.CellZ
}

// Triangle returns the corners of the triangle that a hit names as its Part. It panics if there is none.
func (f *HeightField) Triangle(part int) (a, b, c Vec) { return cornersOf((*level.Geometry)(f), part) }

// WithMaterials returns the height field with these material numbers: one for each cell, row by row, or one for each
// triangle. It fails on any other count. The shape's SetMaterials says what the numbers mean. The result shares all else
// with f, and does not keep the slice.
func (f *HeightField) WithMaterials(numbers []uint8) (*HeightField, error) {
	g := (*level.Geometry)(f)
	if byCell := numbers; 2*len(byCell) == g.Facets() {
		numbers = make([]uint8, g.Facets())
		for i := range numbers {
			numbers[i] = byCell[i/2]
		}
	}
	with, err := withMaterials(g, numbers, fmt.Sprintf("triangles or of the %d cells", g.Facets()/2))
	return (*HeightField)(with), err
}

// Materials returns a copy of the number of each triangle's material, or nil if all are 0.
func (f *HeightField) Materials() []uint8 { return (*level.Geometry)(f).Materials() }

// WithHoles returns the height field with holes in some more cells, each given by its column X and row Z, and a Y of 0.
// The other triangles keep their numbers. It fails if there is no such cell.
func (f *HeightField) WithHoles(cells []Cell) (*HeightField, error) {
	with := (*level.Geometry)(f)
	for i, cell := range cells {
		if h := with.Heights(); cell.Y != 0 || !h.HasCell(cell.X, cell.Z) {
			return nil, fmt.Errorf("holes[%d]: must be from {0 0 0} to %v, got %v", i, Cell{X: h.Columns - 2, Z: h.Rows() - 2}, cell)
		}
		with = with.SetHole(cell.X, cell.Z, true)
	}
	return (*HeightField)(with.Share()), nil
}

// Holes returns the cells that have no triangles, row by row.
func (f *HeightField) Holes() (cells []Cell) {
	h := (*level.Geometry)(f).Heights()
	for z := range h.Rows() - 1 {
		for x := range h.Columns - 1 {
			if h.IsHole(x, z) {
				cells = append(cells, Cell{X: x, Z: z})
			}
		}
	}
	return cells
}

// Validate requires that f came from [NewHeightField].
func (f *HeightField) Validate() error {
	return checkMade((*level.Geometry)(f), level.HeightField, "HeightField")
}

func (*HeightField) isGeometry() {}
