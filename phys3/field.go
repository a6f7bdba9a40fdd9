//carom:derive

package phys3

import (
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
)

// A FieldID names a field as a [BodyID] names a body.
type FieldID uint64

// A Field is a handle to a force field: a small value to copy and compare.
// Once the field is removed, all its methods panic but Valid, ID and Remove.
type Field struct {
	world *World
	handle
}

// A forceField is the state behind a Field.
type forceField struct {
	def     FieldDef
	cycles  float64     // that its turbulence has been through
	formula field.Field // follows from the two
}

var errStaleField = errors.New("the field is not in a world: it was removed, or never added")

// AddField adds a force field, and wakes the bodies that feel it. It panics if def is invalid.
func (w *World) AddField(def FieldDef) Field {
	must("AddField", def.Validate())
	a := &w.ambient
	i := a.fieldSlots.Add()
	a.fields = slot.Grow(a.fields, i)
	a.fields[i] = forceField{def: def, formula: def.formula(0)}
	w.wakeWithin(&a.fields[i])
	return Field{w, handle{i, a.fieldSlots.Generation(i)}}
}

// Fields visits every field. The loop may add and remove fields.
func (w *World) Fields() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		a := &w.ambient
		for i := range int32(len(a.fields)) {
			if a.fieldSlots.Used(i) && !yield(Field{w, handle{i, a.fieldSlots.Generation(i)}}) {
				return
			}
		}
	}
}

// Field returns the field with this ID, if it is still in the world.
func (w *World) Field(id FieldID) (Field, bool) {
	if f := (Field{w, handleOf(uint64(id))}); f.Valid() {
		return f, true
	}
	return Field{}, false
}

// Valid reports whether the field is in a world.
func (h Field) Valid() bool {
	return h.world != nil && h.world.ambient.fieldSlots.Holds(h.index, h.generation)
}

// ID returns the field's ID. [World.Field] turns it back into a handle.
func (h Field) ID() FieldID { return FieldID(h.id()) }

func (h Field) get(call string) *forceField {
	if !h.Valid() {
		must(call, errStaleField)
	}
	return &h.world.ambient.fields[h.index]
}

// Remove takes the field out of the world, and wakes the bodies that felt it. It does nothing if the field is already gone.
func (h Field) Remove() {
	if h.Valid() {
		h.world.wakeWithin(h.get("Remove"))
		h.world.ambient.fieldSlots.Free(h.index)
	}
}

// Tag returns the field's tag.
func (h Field) Tag() uint64 { return h.get("Tag").def.Tag }

// SetTag changes the field's tag, and wakes nothing.
func (h Field) SetTag(tag uint64) { h.get("SetTag").def.Tag = tag }

// Def returns a description of the field as it is now.
func (h Field) Def() FieldDef { return h.get("Def").def }

// SetDef changes every setting of the field at once, and wakes the bodies that felt it or now do.
// It panics if def is invalid.
func (h Field) SetDef(def FieldDef) { h.change("SetDef", def) }

// SetPosition moves the field to a point of the world, in m.
func (h Field) SetPosition(position geom3.Vec) {
	def := h.get("SetPosition").def
	def.Position = position
	h.change("SetPosition", def)
}

// SetStrength changes the field's strength. A [UniformField] has none: change its Acceleration with SetDef.
func (h Field) SetStrength(strength float64) {
	def := h.get("SetStrength").def
	def.Strength = strength
	h.change("SetStrength", def)
}

// Enabled reports whether the field is switched on.
func (h Field) Enabled() bool { return !h.get("Enabled").def.Disabled }

// SetEnabled switches the field on or off.
func (h Field) SetEnabled(enabled bool) {
	def := h.get("SetEnabled").def
	def.Disabled = !enabled
	h.change("SetEnabled", def)
}

func (h Field) change(call string, def FieldDef) {
	f := h.get(call)
	must(call, def.Validate())
	f.def.Tag = def.Tag
	if def != f.def {
		h.world.wakeWithin(f)
		f.def, f.formula = def, def.formula(f.cycles)
		h.world.wakeWithin(f)
	}
}

func (f *forceField) hash(h *digest.Hash) {
	m := &f.formula
	h.Ints(int32(m.Kind), int32(m.Falloff))
	h.Flags(m.Force, f.def.Disabled)
	h.Floats(f.def.Radius, m.Strength, m.Softening, f.def.Size, f.def.Frequency, f.cycles)
	h.Word(uint64(f.def.Layers))
	h.Word(uint64(f.def.Ignores))
	h.Word(f.def.Seed)
	h.Word(f.def.Tag)
	space.HashVec(h, m.Position)
	space.HashVec(h, m.Vector)
	space.HashAngular(h, m.Axis)
}
