//carom:derive

package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// knownGeometry is every kind that a library holds, made anew as a game makes its own at each start.
// Stored files name it by its hashes, so add to it, and change nothing that it has.
func knownGeometry() []geom3.Geometry {
	grid := must(geom3.NewGrid(xyz(1, 0.5, 2), []geom3.Cell{{X: -1}, {}, {X: -40, Y: 300}}))
	all := []geom3.Geometry{grid, must(grid.WithMaterials([]geom3.Cell{{}}, []uint8{3})), ownConvexes()[0]}
	return append(append(all, ownLevels()...), ownVariants()...)
}

func library() *phys3.Library {
	known := new(phys3.Library)
	for _, geometry := range knownGeometry() {
		known.Add(geometry)
	}
	return known
}

// Known returns a world whose snapshot only names its geometry, but for a grid that has been edited.
func Known() *Run {
	r := &Run{world: phys3.NewWorld(phys3.WorldDef{}), known: library(), open: record.Ledger{}}
	all := knownGeometry()
	for i, geometry := range all {
		r.world.Ground().AddShape(geometry, phys3.ShapeDef{Position: xy(10*float64(i), 0)})
	}
	r.world.Ground().AddShape(all[0], phys3.ShapeDef{}).SetCell(geom3.Cell{X: 1}, true)
	r.world.AddField(phys3.FieldDef{Region: ownConvexes()[0]})
	return r
}
