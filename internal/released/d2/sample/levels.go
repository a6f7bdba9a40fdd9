package sample

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys2"
)

// ownVariants returns a scaled chain with materials, and a rounded polygon.
func ownVariants() []geom2.Geometry {
	chain := must(must(geom2.NewChain([]geom2.Vec{{}, {X: 1}, {X: 2, Y: 1}})).WithMaterials([]uint8{2, 1}))
	return []geom2.Geometry{must(chain.Scaled(xy(2, -0.5))), ownConvexes()[1]}
}

// changedLevels adds the chain.
func (r *Run) changedLevels(at geom2.Vec) {
	r.world.Ground().AddShape(ownVariants()[0], phys2.ShapeDef{Position: at})
}

// describeOwnLabels records a property of the tiles near a map's origin.
func (r *Run) describeOwnLabels(all *record.Record) {
	const reach = 6 // tiles
	for x := range reach {
		for y := -reach; y < reach; y++ {
			all.Of("tile", x, y).Note("Friction", exact, found(r.file.TileProperty("ground", xy(float64(x)+0.5, float64(y)+0.5), "friction")))
		}
	}
}
