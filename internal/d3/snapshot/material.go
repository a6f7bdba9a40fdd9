//carom:derive

package snapshot

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A Material is what some parts of a level are made of.
type Material struct {
	Friction          Optional `stored:"Friction"`
	FrictionAxis      Vec      `stored:"FrictionAxis"`
	AxisFriction      float64  `stored:"AxisFriction"`
	Restitution       float64  `stored:"Restitution"`
	FrictionMix       uint8    `stored:"FrictionMix"`
	RestitutionMix    uint8    `stored:"RestitutionMix"`
	Kick              float64  `stored:"Kick"`
	RollingResistance float64  `stored:"RollingResistance"`
	Conveyor          Vec      `stored:"Conveyor"`
	Tag               uint64   `stored:"Tag"`
}

func materialOf(m store.Material) Material {
	d := &m.Def
	return Material{
		Friction: Optional(d.Friction), Restitution: d.Restitution, FrictionMix: uint8(d.FrictionMix), RestitutionMix: uint8(d.RestitutionMix),
		Kick: d.Kick, RollingResistance: d.RollingResistance, Conveyor: Vec(d.Conveyor), Tag: m.Tag,
		FrictionAxis: Vec(d.FrictionAxis), AxisFriction: d.AxisFriction,
	}
}

func (m Material) get() store.Material {
	return store.Material{Tag: m.Tag, Def: store.ShapeDef{
		Friction: m.Friction.get(), Restitution: m.Restitution, FrictionMix: store.MixRule(m.FrictionMix), RestitutionMix: store.MixRule(m.RestitutionMix),
		Kick: m.Kick, RollingResistance: m.RollingResistance, Conveyor: m.Conveyor.get(), FrictionAxis: m.FrictionAxis.get(), AxisFriction: m.AxisFriction,
	}}
}

// materialsOf returns the numbers that a level has for its parts.
func materialsOf(geometry geom3.Geometry) []uint8 {
	if level, ok := geometry.(interface{ Materials() []uint8 }); ok {
		return level.Materials()
	}
	return nil
}

// withMaterials undoes materialsOf.
func withMaterials(geometry geom3.Geometry, numbers []uint8) (geom3.Geometry, error) {
	if len(numbers) == 0 {
		return geometry, nil
	}
	if grid, ok := geometry.(*geom3.Grid); ok {
		return grid.WithMaterials(slices.Collect(grid.Cells()), numbers)
	}
	return withOwnMaterials(geometry, numbers)
}

func (b *builder) palette(records []Material, form *collide.Shape) *store.Palette {
	check.Require(len(records) == 0 || form.IsLevel() && len(records) <= store.MaxMaterials, "Materials: a shape has too many")
	materials := convert(records, Material.get)
	for i := range materials {
		must("material", b.rules.Shape(&materials[i].Def))
	}
	return store.NewPalette(materials)
}
