package sample

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// changedLevels adds a scaled chain with materials.
func (r *Run) changedLevels(at geom2.Vec) {
	chain := must(must(geom2.NewChain([]geom2.Vec{{}, {X: 1}, {X: 2, Y: 1}})).WithMaterials([]uint8{2, 1}))
	r.world.Ground().AddShape(must(chain.Scaled(xy(2, -0.5))), phys2.ShapeDef{Position: at})
}
