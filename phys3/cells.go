//carom:derive

package phys3

import (
	"errors"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/level"
)

var errNotGrid = errors.New("the shape is not a grid")

func (h Shape) cells(call string) *level.Cells {
	cells := h.get(call).Form.Cells()
	if cells == nil {
		must(call, errNotGrid)
	}
	return cells
}

// HasCell reports whether a cell of a grid is solid. It panics if the shape is not a grid.
func (h Shape) HasCell(cell geom3.Cell) bool {
	return h.cells("HasCell").Has(collide.Coordinates(cell))
}

// SetCell makes a cell of a grid solid or empty, and wakes the bodies next to it. It panics if the shape is not a grid,
// or the cell is out of [geom3.CellRange].
//
// No [geom3.Grid] that you hold ever changes. [Shape.Geometry] returns the same pointer until a cell has changed,
// and then another: so a renderer knows when to redraw. The first change after each such call copies the grid.
func (h Shape) SetCell(cell geom3.Cell, solid bool) { h.setCell("SetCell", cell, solid) }

func (h Shape) setCell(call string, cell geom3.Cell, solid bool) {
	cells, at := h.cells(call), collide.Coordinates(cell)
	if !level.InRange(at) {
		must(call, fmt.Errorf("cell: must be from %d to %d, got %v", -geom3.CellRange, geom3.CellRange-1, cell))
	}
	if cells.Has(at) != solid {
		h.editCells(func(form *collide.Shape) { form.FlipCell(cell) }, cells.Code(at))
	}
}

// SetCellMaterial makes a cell of a grid solid, and of the material with this number. It is otherwise like [Shape.SetCell].
func (h Shape) SetCellMaterial(cell geom3.Cell, number uint8) {
	h.setCell("SetCellMaterial", cell, true)
	if form := &h.get("SetCellMaterial").Form; form.Material(form.PartNamed(0, cell)) != number {
		h.editCells(func(form *collide.Shape) { form.SetCellMaterial(cell, number) }, form.PartNamed(0, cell))
	}
}

// maxFill is the most cells in the box of what FillCells takes.
const maxFill = 1 << 24

// ClearCells empties the cells of a grid whose middles are in some convex geometry, at a pose in the world, and returns
// how many were solid. It is otherwise like [Shape.SetCell]. It panics if the shape is not a grid, or if the geometry is invalid,
// a plane or level geometry.
func (h Shape) ClearCells(geometry geom3.Geometry, pose geom3.Pose) int {
	h.cells("ClearCells")
	form := prepareProbe("ClearCells", geometry, pose)
	codes := h.get("ClearCells").Form.CoveredSolids(new(h.Pose()), &form, &pose)
	h.editCells(func(grid *collide.Shape) { grid.ClearCells(codes) }, codes...)
	return len(codes)
}

// FillCells is [Shape.ClearCells] that makes the cells solid, and of the material with this number. It returns how many it changed.
// It also panics if the geometry's box holds more than 2²⁴ cells, or one out of [geom3.CellRange].
func (h Shape) FillCells(geometry geom3.Geometry, pose geom3.Pose, material uint8) int {
	h.cells("FillCells")
	form := prepareProbe("FillCells", geometry, pose)
	codes, ok := h.get("FillCells").Form.CoveredOthers(new(h.Pose()), &form, &pose, material, maxFill)
	if !ok {
		must("FillCells", invalid.Errorf("geometry", "its box must hold at most %d cells, from %d to %d", maxFill, -geom3.CellRange, geom3.CellRange-1))
	}
	h.editCells(func(grid *collide.Shape) { grid.FillCells(codes, material) }, codes...)
	return len(codes)
}

// editCells has edit change some cells of a grid, if there are any.
func (h Shape) editCells(edit func(grid *collide.Shape), codes ...level.Part) {
	if s := &h.world.sim; len(codes) > 0 {
		s.EditLevel(h.slot.Index, s.Shapes[h.slot.Index].Form.CellBounds(h.Pose(), codes...), edit)
	}
}
