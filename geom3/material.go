//carom:derive

package geom3

import (
	"fmt"
	"slices"

	"github.com/carom-physics/carom/internal/level"
)

func withMaterials(g *level.Geometry, numbers []uint8, parts string) (*level.Geometry, error) {
	if len(numbers) != g.Facets() {
		return nil, fmt.Errorf("materials: needs a number for each of the %d %s, got %d", g.Facets(), parts, len(numbers))
	}
	return g.WithMaterials(numbers), nil
}

// WithMaterials returns the grid in which some of g's solid cells have other materials: cells[i] has that of
// numbers[i]. The shape's SetMaterials says what the numbers mean. It fails if the lengths differ, or a cell is empty.
func (g *Grid) WithMaterials(cells []Cell, numbers []uint8) (*Grid, error) {
	if len(numbers) != len(cells) {
		return nil, fmt.Errorf("materials: needs a number for each of the %d cells, got %d", len(cells), len(numbers))
	}
	with := (*level.Geometry)(g)
	for i, cell := range cells {
		if !g.HasCell(cell) {
			return nil, fmt.Errorf("materials: cells[%d]: %v is empty", i, cell)
		}
		with = with.SetMaterial(cell.coordinates(), numbers[i])
	}
	return (*Grid)(with.Share()), nil
}

// Material returns the number of a cell's material. It is 0 unless another was given.
func (g *Grid) Material(cell Cell) uint8 {
	if !g.HasCell(cell) {
		return 0
	}
	return (*level.Geometry)(g).Material(g.set().Code(cell.coordinates()))
}

// Materials returns the number of each solid cell's material, in the order of [Grid.Cells], or nil if all are 0.
func (g *Grid) Materials() []uint8 {
	if !(*level.Geometry)(g).HasMaterials() {
		return nil
	}
	numbers := make([]uint8, 0, g.Len())
	for cell := range g.Cells() {
		numbers = append(numbers, g.Material(cell))
	}
	if len(numbers) == 0 || slices.Max(numbers) == 0 {
		return nil
	}
	return numbers
}
