//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/level"
)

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
