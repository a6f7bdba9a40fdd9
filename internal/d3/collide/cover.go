//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// A convex shape covers the cells of a grid whose middles it holds.

// CoveredSolids returns the solid cells of a grid that a convex shape covers.
func (s *Shape) CoveredSolids(pose *geom3.Pose, other *Shape, at *geom3.Pose) (codes []level.Part) {
	local, cells := seenFrom(pose, at), s.Cells()
	search := level.Within(boxAround(other.Bounds(local)))
	s.level.Walk(&search, func(code level.Part) bool {
		if other.Contains(&local, middleOf(cells, cells.Cell(code))) {
			codes = append(codes, code)
		}
		return true
	})
	return codes
}

// CoveredOthers returns the cells of a grid that a convex shape covers, and that are empty or not of some material.
// It reports false if the shape's box holds more than so many cells, or reaches out of the grid's range.
func (s *Shape) CoveredOthers(pose *geom3.Pose, other *Shape, at *geom3.Pose, material uint8, most int) (codes []level.Part, ok bool) {
	local, cells := seenFrom(pose, at), s.Cells()
	box, count := boxAround(other.Bounds(local)), 1.0
	var low, high level.Cell
	for axis, size := range cells.Size {
		if size == 0 {
			continue
		}
		first, last := math.Ceil(box.Min[axis]/size-0.5), math.Floor(box.Max[axis]/size-0.5)
		count *= last - first + 1
		if !(first >= -level.CellRange && last < level.CellRange && count <= float64(most)) {
			return nil, false
		}
		low[axis], high[axis] = int(first), int(last)
	}
	for z := low[2]; z <= high[2] && count > 0; z++ {
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				cell := level.Cell{x, y, z}
				if code := cells.Code(cell); other.Contains(&local, middleOf(cells, cell)) && !(cells.Has(cell) && s.Material(code) == material) {
					codes = append(codes, code)
				}
			}
		}
	}
	return codes, true
}

func middleOf(cells *level.Cells, cell level.Cell) vec {
	return boundsOf(new(cells.Box(cell, cell))).Center()
}

// ClearCells empties some solid cells of a grid, on the terms of FlipCell.
func (s *Shape) ClearCells(codes []level.Part) { s.level = s.level.Clear(codes) }

// FillCells makes some cells of a grid solid and of a material, on the terms of FlipCell.
func (s *Shape) FillCells(codes []level.Part, material uint8) {
	s.level = s.level.Fill(codes, material)
}

// CellBounds returns a box along the world's axes that holds some cells of a grid, of which there is at least one.
func (s *Shape) CellBounds(pose geom3.Pose, codes ...level.Part) geom3.Bounds {
	cells := s.Cells()
	low, high := cells.Cell(codes[0]), cells.Cell(codes[0])
	for _, code := range codes {
		for axis, x := range cells.Cell(code) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return carried(boundsOf(new(cells.Box(low, high))), pose)
}
