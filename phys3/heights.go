package phys3

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

var errNotHeightField = errors.New("the shape is not a height field")

// heights returns the shape's height field, and panics unless that has the samples of some columns and rows from x and z on.
func (h Shape) heights(call string, x, z, columns, rows int) *level.Heights {
	form := &h.get(call).Form
	if form.Heights() == nil {
		must(call, errNotHeightField)
	}
	heights := form.Heights()
	must(call, check.Range("x", float64(x), 0, float64(heights.Columns-columns)))
	must(call, check.Range("z", float64(z), 0, float64(heights.Rows()-rows)))
	return heights
}

// Height returns the sample of a height field in column x and row z. It panics if the shape has no such sample.
func (h Shape) Height(x, z int) float64 {
	heights := h.heights("Height", x, z, 1, 1)
	return heights.Values[z*heights.Columns+x]
}

// SetHeights changes a rectangle of a height field's samples: that in column x+i and row z+j becomes rows[j][i].
// It wakes the bodies next to them. Where the ground rises into a body, or past it, that is lifted onto it, with the bodies
// that it touches. It panics if the shape is not a height field, the rows differ in length or do not fit, or a height is not finite.
//
// No geom3.HeightField that you hold ever changes. [Shape.Geometry] returns the same pointer until a height or a hole has changed,
// and then another. The first change after each such call copies the height field.
func (h Shape) SetHeights(x, z int, rows [][]float64) {
	if len(rows) == 0 {
		h.heights("SetHeights", x, z, 0, 0)
		return
	}
	heights, changes := h.heights("SetHeights", x, z, len(rows[0]), len(rows)), false
	for j, row := range rows {
		if len(row) != len(rows[0]) {
			must("SetHeights", fmt.Errorf("row %d has %d heights, but row 0 has %d", j, len(row), len(rows[0])))
		}
		if i := slices.IndexFunc(row, func(y float64) bool { return !(math.Abs(y) <= tuning.MaxLength) }); i >= 0 {
			must("SetHeights", check.Range(fmt.Sprintf("rows[%d][%d]", j, i), row[i], -tuning.MaxLength, tuning.MaxLength))
		}
		changes = changes || !slices.Equal(row, heights.Values[(z+j)*heights.Columns+x:][:len(row)])
	}
	if changes {
		h.world.sim.SetHeights(h.slot.Index, x, z, rows)
	}
}

// HasHole reports whether the cell of a height field in column x and row z has no triangles. It panics if the shape has no such cell.
func (h Shape) HasHole(x, z int) bool { return h.heights("HasHole", x, z, 2, 2).IsHole(x, z) }

// SetHole takes away the triangles of a height field's cell, or puts them back, and wakes the bodies next to it.
// It is otherwise like [Shape.SetHeights].
func (h Shape) SetHole(x, z int, hole bool) {
	if h.heights("SetHole", x, z, 2, 2).IsHole(x, z) != hole {
		box := h.get("SetHole").Form.BoundsOver(h.Pose(), x, z, x+1, z+1)
		h.world.sim.EditLevel(h.slot.Index, box, func(field *collide.Shape) { field.SetHole(x, z, hole) })
	}
}
