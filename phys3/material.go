//carom:derive

package phys3

import (
	"errors"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/invalid"
)

// MaxMaterials is the most that one shape has.
const MaxMaterials = store.MaxMaterials

// A Material is what some triangles, segments or cells of a level are made of: see [Shape.SetMaterials].
// Each field means what it does in a [ShapeDef], and has the same default.
type Material struct {
	Friction                    Optional
	FrictionAxis                geom3.Vec
	AxisFriction                float64
	Restitution                 float64
	FrictionMix, RestitutionMix MixRule
	Kick                        float64
	RollingResistance           float64
	Conveyor                    geom3.Vec
	// Tag is yours. Hits, contacts, impacts and footings give it as their MaterialTag.
	Tag uint64
}

// Validate returns an error that names a field which [Shape.SetMaterials] would refuse.
func (m Material) Validate() error { return m.shapeDef().Validate() }

func (m *Material) shapeDef() ShapeDef {
	return ShapeDef{
		Friction: m.Friction, Restitution: m.Restitution, FrictionMix: m.FrictionMix, RestitutionMix: m.RestitutionMix,
		Kick: m.Kick, RollingResistance: m.RollingResistance, Conveyor: m.Conveyor, FrictionAxis: m.FrictionAxis, AxisFriction: m.AxisFriction,
	}
}

func materialOf(d *store.ShapeDef, tag uint64) Material {
	return Material{
		Friction: optionalOf(d.Friction), Restitution: d.Restitution, FrictionMix: MixRule(d.FrictionMix), RestitutionMix: MixRule(d.RestitutionMix),
		Kick: d.Kick, RollingResistance: d.RollingResistance, Conveyor: d.Conveyor, FrictionAxis: d.FrictionAxis, AxisFriction: d.AxisFriction, Tag: tag,
	}
}

func materialsOf(p *store.Palette) (materials []Material) {
	for _, m := range p.All() {
		materials = append(materials, materialOf(&m.Def, m.Tag))
	}
	return materials
}

func checkMaterials(materials []Material) error {
	if len(materials) > MaxMaterials {
		return invalid.Errorf("materials", "must be at most %d, got %d", MaxMaterials, len(materials))
	}
	for i, m := range materials {
		if err := m.Validate(); err != nil {
			return invalid.Within(fmt.Sprintf("materials[%d]", i), err)
		}
	}
	return nil
}

var errNotLevel = errors.New("only level geometry has materials for its parts: use the ShapeDef")

// SetMaterials says what the parts of a level are made of, and wakes what touches it. A part to which its geometry
// gives the number n has materials[n], or what the shape's def says if there is no such material. They stay through
// [Shape.SetDef], and through [Shape.SetGeometry] with another level. It does not keep the slice.
//
// It panics if the shape is not level geometry, a material is invalid, or there are more than [MaxMaterials].
func (h Shape) SetMaterials(materials []Material) {
	s := h.get("SetMaterials")
	must("SetMaterials", checkMaterials(materials))
	if !s.Form.IsLevel() && len(materials) > 0 {
		must("SetMaterials", errNotLevel)
	}
	inner := make([]store.Material, len(materials))
	for i := range materials {
		inner[i] = store.Material{Def: new(materials[i].shapeDef()).inner(), Tag: materials[i].Tag}
	}
	def := *s.Def
	def.Palette = store.NewPalette(inner)
	h.world.sim.ChangeShape(h.slot.Index, &s.Form, &def)
}

// Materials returns a copy of what [Shape.SetMaterials] was given.
func (h Shape) Materials() []Material { return materialsOf(h.get("Materials").Def.Palette) }

// MaterialAt returns what the shape is made of at the Part and Cell of a hit, a contact, an impact or a footing.
// Where it has no material for that place, the result has the fields of its def.
func (h Shape) MaterialAt(part int, cell geom3.Cell) Material {
	s := h.get("MaterialAt")
	at := s.Form.PartNamed(part, cell)
	return materialOf(s.MaterialAt(at), s.TagAt(at))
}
