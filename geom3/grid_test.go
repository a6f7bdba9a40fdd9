//carom:derive

package geom3

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAGridHoldsEachCellOnceInAnOrderOfItsOwn(t *testing.T) {
	cells := []Cell{{X: CellRange - 1, Y: -CellRange}, {}, {X: -1, Y: 7}, {X: 300}, {}}
	grid, err := NewGrid(splat(0.5), cells)
	slices.Reverse(cells)
	reversed, _ := NewGrid(splat(0.5), cells)
	if err != nil {
		t.Fatal(err)
	}
	got := slices.Collect(grid.Cells())
	if grid.Len() != 4 || len(got) != 4 || !slices.Equal(got, slices.Collect(reversed.Cells())) {
		t.Errorf("it has %d cells: %v", grid.Len(), got)
	}
	for _, cell := range cells {
		if !slices.Contains(got, cell) || !grid.HasCell(cell) || grid.HasCell(Cell{X: cell.X + 1, Y: cell.Y}) {
			t.Errorf("%v or the next cell is wrong", cell)
		}
	}
}

func TestACellSpansFromItsCoordinatesToTheNext(t *testing.T) {
	grid, _ := NewGrid(splat(0.5), nil)
	cell, low := Cell{X: -3, Y: 2}, Vec{X: -1.5, Y: 1}
	if got := grid.CellBounds(cell); got != (Bounds{low, low.Add(splat(0.5))}) {
		t.Errorf("its bounds are %v", got)
	}
	for point, want := range map[Vec]Cell{low: cell, low.Add(splat(0.49)): cell, {X: 1e300, Y: -1e300}: {X: CellRange, Y: -CellRange - 1}} {
		if got := grid.CellAt(point); got != want {
			t.Errorf("%v is in %v, want %v", point, got, want)
		}
	}
}

func TestBadGridsAreRefusedByName(t *testing.T) {
	refusal := func(size Vec, cells ...Cell) error {
		_, err := NewGrid(size, cells)
		return err
	}
	for want, err := range map[string]error{
		"grid: cellSize.Y: must be":                        refusal(Vec{X: 1}),
		"grid: cellSize.X: must be from 1e-06 to 1e+06":    refusal(splat(1e7)),
		"grid: cells[1]: must be from -1048576 to 1048575": refusal(splat(1), Cell{}, Cell{Y: CellRange}),
		"Grid: must be made by NewGrid":                    new(Grid).Validate(),
	} {
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
