//carom:derive

package stage

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// A palette is what a level's "materials" give.
type palette struct {
	materials []phys3.Material
	names     []string // by which a mesh file's triangles choose; one may be empty
}

func readPalette(list doc.Value) (p palette) {
	if list.Len() > phys3.MaxMaterials {
		list.Failf("must be at most %d materials, got %d", phys3.MaxMaterials, list.Len())
		return p
	}
	for _, item := range list.Items() {
		o := item.Object()
		name, m := o.Get("name"), readMaterial(o)
		if name.Text() != "" && slices.Contains(p.names, name.Text()) {
			name.Failf("another material has this name")
		}
		if o.End() {
			o.Check(m.Validate())
		}
		p.materials, p.names = append(p.materials, m), append(p.names, name.Text())
	}
	return p
}

// readMaterial reads the keys that a shape and a material share.
func readMaterial(o *doc.Object) phys3.Material {
	return phys3.Material{
		Friction:          readOptional(o.Get("friction")),
		FrictionAxis:      readVec(o.Get("frictionAxis")),
		AxisFriction:      o.Get("axisFriction").Number(),
		Restitution:       o.Get("restitution").Number(),
		FrictionMix:       readMixRule(o.Get("frictionMix")),
		RestitutionMix:    readMixRule(o.Get("restitutionMix")),
		Kick:              o.Get("kick").Number(),
		RollingResistance: o.Get("rollingResistance").Number(),
		Conveyor:          readVec(o.Get("conveyor")),
		Tag:               o.Get("tag").Uint64(),
	}
}

var mixRules = []doc.Choice[phys3.MixRule]{
	{Word: "min", Meaning: phys3.MixMin},
	{Word: "product", Meaning: phys3.MixProduct},
	{Word: "geometric", Meaning: phys3.MixGeometric},
	{Word: "mean", Meaning: phys3.MixMean},
	{Word: "max", Meaning: phys3.MixMax},
}

func readMixRule(v doc.Value) phys3.MixRule {
	rule, _ := doc.Choose(v, "rule", mixRules)
	return rule
}

// readNumbers reads "partMaterials".
func readNumbers(list doc.Value) []uint8 {
	numbers := make([]uint8, list.Len())
	for i, item := range list.Items() {
		numbers[i] = uint8(item.Int(0, phys3.MaxMaterials-1))
	}
	return numbers
}

// numbered gives a level that has just been read the numbers of its "partMaterials", if there are any.
func numbered[G geom3.Geometry](o *doc.Object, made geom3.Geometry, with func(G, []uint8) (G, error)) geom3.Geometry {
	list := o.Get("partMaterials")
	level, ok := made.(G)
	if !ok || !list.Given() {
		return made
	}
	level, err := with(level, readNumbers(list))
	return checked(list, level, err)
}

func (o *object) materials(materials []phys3.Material) {
	var list []emit.Value
	for _, m := range materials {
		var item object
		item.material(m)
		item.Uint64("tag", m.Tag)
		list = append(list, item.Value())
	}
	o.List("materials", list)
}

// material adds the keys that a shape and a material share, but for the tag.
func (o *object) material(m phys3.Material) {
	o.optional("friction", m.Friction)
	o.vec("frictionAxis", m.FrictionAxis)
	o.Number("axisFriction", m.AxisFriction)
	o.Number("restitution", m.Restitution)
	o.SetIf(m.FrictionMix != phys3.MixDefault, "frictionMix", emit.Text(m.FrictionMix.String()))
	o.SetIf(m.RestitutionMix != phys3.MixDefault, "restitutionMix", emit.Text(m.RestitutionMix.String()))
	o.Number("kick", m.Kick)
	o.Number("rollingResistance", m.RollingResistance)
	o.vec("conveyor", m.Conveyor)
}
