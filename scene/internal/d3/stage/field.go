//carom:derive

package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

type field struct{ def phys3.FieldDef }

var fieldTypes = []doc.Choice[phys3.FieldType]{
	{Word: "point", Meaning: phys3.PointField},
	{Word: "uniform", Meaning: phys3.UniformField},
	{Word: "vortex", Meaning: phys3.VortexField},
	{Word: "turbulence", Meaning: phys3.TurbulenceField},
	{Word: "wind", Meaning: phys3.WindField},
}

func readField(_ *Plan, o *doc.Object) part {
	def := phys3.FieldDef{
		Position: readVec(o.Get("position")),
		Radius:   readPositive(o.Get("radius")),
		Region:   readRegion(o.Get("region")),
		Rotation: readRot(o.Get("rotation")),
		Force:    o.Get("force").Bool(),
		Layers:   readLayers(o.Get("layers")),
		Ignores:  readLayers(o.Get("ignores")),
		Disabled: readDisabled(o),
		Tag:      o.Get("tag").Uint64(),
	}
	if kind, ok := doc.Choose(o.Need("type"), "field type", fieldTypes); ok {
		def.Type = kind
		readFormula(o, &def)
	}
	if o.End() {
		o.Check(def.Validate())
	}
	return &field{def}
}

// readRegion reads a geometry as a shape has it, without a shape's other keys.
func readRegion(v doc.Value) (region geom3.Geometry) {
	if !v.Given() {
		return nil
	}
	o := v.Object()
	if read, ok := doc.Choose(o.Need("type"), "3D shape type", geometries); ok {
		region = read(o)
	}
	if !o.End() {
		return nil
	}
	if _, is := region.(*compound); is {
		o.Failf("must be convex, and this type of shape has many parts")
	}
	o.Check(region.Validate())
	return region
}

// readFormula reads the keys of one type of field.
func readFormula(o *doc.Object, def *phys3.FieldDef) {
	switch def.Type {
	case phys3.UniformField:
		def.Acceleration = readVec(o.Need("acceleration"))
	case phys3.WindField:
		def.Velocity, def.Strength = readVec(o.Need("velocity")), readOptional(o.Get("strength")).Or(1)
	case phys3.TurbulenceField:
		def.Strength, def.Size = o.Need("strength").Number(), readPositive(o.Get("size"))
		def.Frequency, def.Seed = o.Get("frequency").Number(), o.Get("seed").Uint64()
	case phys3.VortexField:
		def.Axis = readAngular(o.Get("axis"))
		fallthrough
	case phys3.PointField:
		def.Strength = o.Need("strength").Number()
		def.Falloff, def.Softening = readOptional(o.Get("falloff")), readOptional(o.Get("softening"))
	}
}

func (f *field) add(s *Stage)           { s.fields[f] = s.World.AddField(f.def) }
func (f *field) remove(s *Stage)        { s.fields[f].Remove() }
func (f *field) handle(s *Stage) handle { return s.fields[f] }

func (f *field) readSet(o *doc.Object) effect {
	var changes changes[phys3.FieldDef]
	readChange(&changes, o.Get("enabled"), readNot, func(def *phys3.FieldDef) *bool { return &def.Disabled })
	readChange(&changes, o.Get("position"), readVec, func(def *phys3.FieldDef) *geom3.Vec { return &def.Position })
	readChange(&changes, o.Get("radius"), readPositive, func(def *phys3.FieldDef) *float64 { return &def.Radius })
	readChange(&changes, o.Get("rotation"), readRot, func(def *phys3.FieldDef) *geom3.Rot { return &def.Rotation })
	own := "strength"
	if f.def.Type == phys3.UniformField {
		own = "acceleration"
		readChange(&changes, o.Get(own), readVec, func(def *phys3.FieldDef) *geom3.Vec { return &def.Acceleration })
	} else {
		readChange(&changes, o.Get(own), doc.Value.Number, func(def *phys3.FieldDef) *float64 { return &def.Strength })
	}
	if f.def.Type == phys3.WindField {
		readChange(&changes, o.Get("velocity"), readVec, func(def *phys3.FieldDef) *geom3.Vec { return &def.Velocity })
	}
	if o.End() && len(changes) == 0 {
		o.Failf("sets nothing: give enabled, position, radius or %s", own)
	}
	o.Check(changes.to(f.def).Validate())
	return func(s *Stage) {
		// By now the game may have removed the field, or changed its type.
		if h := s.fields[f]; h.Valid() && changes.to(h.Def()).Validate() == nil {
			h.SetDef(changes.to(h.Def()))
		}
	}
}

// Field returns the field of a name, if it is still in the world.
func (s *Stage) Field(name string) (phys3.Field, bool) {
	if f, ok := named[*field](s.plan, name); ok && s.fields[f].Valid() {
		return s.fields[f], true
	}
	return phys3.Field{}, false
}
