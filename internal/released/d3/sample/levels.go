package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// changedLevels adds a scaled mesh and a height field with a hole, both with materials.
func (r *Run) changedLevels(at geom3.Vec) {
	levels, def := ownLevels(), phys3.ShapeDef{Position: at}
	r.world.Ground().AddShape(must(must(levels[0].(*geom3.Mesh).WithMaterials([]uint8{0, 2, 1})).Scaled(xyz(2, 1, -0.5))), def)
	land := r.world.Ground().AddShape(must(levels[1].(*geom3.HeightField).WithMaterials([]uint8{3, 0})), def)
	land.SetHeights(1, 1, [][]float64{{0.25}})
	land.SetHole(1, 0, true)
}
