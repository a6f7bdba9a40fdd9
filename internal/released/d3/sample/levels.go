package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// ownVariants returns a scaled mesh and a height field with a hole, both with materials.
func ownVariants() []geom3.Geometry {
	levels := ownLevels()
	mesh := must(levels[0].(*geom3.Mesh).WithMaterials([]uint8{0, 2, 1}))
	land := must(levels[1].(*geom3.HeightField).WithMaterials([]uint8{3, 0}))
	return []geom3.Geometry{must(mesh.Scaled(xyz(2, 1, -0.5))), must(land.WithHoles([]geom3.Cell{{}}))}
}

// changedLevels adds those, and edits the height field.
func (r *Run) changedLevels(at geom3.Vec) {
	levels, def := ownVariants(), phys3.ShapeDef{Position: at}
	r.world.Ground().AddShape(levels[0], def)
	land := r.world.Ground().AddShape(levels[1], def)
	land.SetHeights(1, 1, [][]float64{{0.25}})
	land.SetHole(0, 0, false)
	land.SetHole(1, 0, true)
}

// describeOwnLabels records the name of the material of each mesh's first triangle.
func (r *Run) describeOwnLabels(all *record.Record) {
	for _, b := range bodies(r.world) {
		for shape := range b.Shapes() {
			all.Of("shape", shape.ID()).Note("MaterialName", exact, r.scene.MaterialName(shape, 0))
		}
	}
}
