//carom:derive

package sample

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// materials has a grid of ice and a belt, a slab with a friction axis, and changed levels, from x = -200.
func (r *Run) materials() part {
	grid := must(geom3.NewGrid(xyz(1, 1, 1), []geom3.Cell{{}, {X: 1}, {X: 2}}))
	level := r.world.Ground().AddShape(must(grid.WithMaterials([]geom3.Cell{{X: 1}}, []uint8{1})), phys3.ShapeDef{Position: xy(-200, 3)})
	level.SetMaterials([]phys3.Material{
		{Friction: phys3.Some(0.02), FrictionMix: phys3.MixMin, FrictionAxis: xy(0, 1), AxisFriction: 0.3, Tag: 1},
		{Restitution: 0.3, RestitutionMix: phys3.MixMean, Kick: 1, RollingResistance: 0.1, Conveyor: xy(1, 0), Tag: 2},
	})
	r.slab(xy(-210, 3), phys3.ShapeDef{FrictionAxis: xy(1, 0), AxisFriction: 0.1})
	r.changedLevels(xy(-220, 3))
	return func(left int) {
		if left == 0 {
			level.SetCellMaterial(geom3.Cell{X: 3}, 7)
		}
	}
}

// describeMaterials notes those of a level, and the numbers of its parts.
func describeMaterials(s record.Subject, shape phys3.Shape) {
	s.Note("Materials", exact, shape.Materials())
	switch g := shape.Geometry().(type) {
	case *geom3.Grid:
		var numbers []uint8
		for _, cell := range slices.SortedFunc(g.Cells(), compareCells) {
			numbers = append(numbers, g.Material(cell))
		}
		s.Note("Numbers", exact, numbers)
	case interface{ Materials() []uint8 }:
		s.Note("Numbers", exact, g.Materials())
	}
}
