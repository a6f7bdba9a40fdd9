//carom:derive

package phys3

import (
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/slot"
)

// A FieldID names a field as a [BodyID] names a body.
type FieldID uint64

// A Field is a handle to a force field: a small value to copy and compare.
// Once the field is removed, all its methods panic but Valid, ID and Remove.
type Field struct {
	world *World
	slot  slot.Handle
}

var errStaleField = errors.New("the field is not in a world: it was removed, or never added")

func (w *World) field(i int32) Field { return Field{w, w.sim.Fields.Slots.Handle(i)} }

func (h Field) get(call string) *field.Source {
	if !h.Valid() {
		must(call, errStaleField)
	}
	return &h.world.sim.Fields.All[h.slot.Index]
}

// AddField adds a force field, and wakes the bodies that feel it. It panics if def is invalid.
func (w *World) AddField(def FieldDef) Field {
	must("AddField", def.Validate())
	inner := def.inner()
	i := w.sim.Fields.Add(&inner)
	w.sim.Fields.All[i].Formula.Region = def.region()
	w.sim.WakeInField(i)
	return w.field(i)
}

// Fields visits every field. The loop may add and remove fields.
func (w *World) Fields() iter.Seq[Field] {
	return func(yield func(Field) bool) { w.sim.Fields.Slots.All(func(i int32) bool { return yield(w.field(i)) }) }
}

// Field returns the field with this ID, if it is still in the world.
func (w *World) Field(id FieldID) (Field, bool) { return ifValid(Field{w, slot.FromID(uint64(id))}) }

// Valid reports whether the field is in a world.
func (h Field) Valid() bool { return h.world != nil && h.world.sim.Fields.Slots.Holds(h.slot) }

// ID returns the field's ID. [World.Field] turns it back into a handle.
func (h Field) ID() FieldID { return FieldID(h.slot.ID()) }

// Remove takes the field out of the world, and wakes the bodies that felt it. It does nothing if the field is already gone.
func (h Field) Remove() {
	if h.Valid() {
		h.world.sim.WakeInField(h.slot.Index)
		h.world.sim.Fields.Slots.Free(h.slot.Index)
	}
}

// Tag returns the field's tag.
func (h Field) Tag() uint64 { return h.get("Tag").Def.Tag }

// SetTag changes the field's tag, and wakes nothing.
func (h Field) SetTag(tag uint64) { h.get("SetTag").Def.Tag = tag }

// Def returns a description of the field as it is now.
func (h Field) Def() FieldDef {
	def := h.def("Def")
	def.Region = h.get("Def").Formula.Region.Geometry()
	return def
}

// def leaves out the region, whose geometry would be allocated.
func (h Field) def(call string) FieldDef { return fieldDefOf(&h.get(call).Def) }

// SetDef changes every setting of the field at once, and wakes the bodies that felt it or now do.
// It panics if def is invalid.
func (h Field) SetDef(def FieldDef) { h.changeTo("SetDef", def, def.region()) }

// SetPosition moves the field to a point of the world, in m.
func (h Field) SetPosition(position geom3.Vec) {
	def := h.def("SetPosition")
	def.Position = position
	h.change("SetPosition", def)
}

// SetStrength changes the field's strength. A [UniformField] has none: change its Acceleration with SetDef.
func (h Field) SetStrength(strength float64) {
	def := h.def("SetStrength")
	def.Strength = strength
	h.change("SetStrength", def)
}

// Enabled reports whether the field is switched on.
func (h Field) Enabled() bool { return !h.get("Enabled").Def.Disabled }

// SetEnabled switches the field on or off.
func (h Field) SetEnabled(enabled bool) {
	def := h.def("SetEnabled")
	def.Disabled = !enabled
	h.change("SetEnabled", def)
}

// change keeps the field's region.
func (h Field) change(call string, def FieldDef) { h.changeTo(call, def, h.get(call).Formula.Region) }

func (h Field) changeTo(call string, def FieldDef, region field.Region) {
	f, inner := h.get(call), def.inner()
	must(call, def.Validate())
	f.Def.Tag = def.Tag
	if inner != f.Def || region != f.Formula.Region {
		h.world.sim.WakeInField(h.slot.Index)
		f.Formula.Region = region
		f.SetDef(&inner)
		h.world.sim.WakeInField(h.slot.Index)
	}
}
