//carom:derive

package stage

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var characterShapes = []doc.Choice[phys3.CharacterShape]{
	{Word: "capsule", Meaning: phys3.CapsuleCharacter},
	{Word: "box", Meaning: phys3.BoxCharacter},
	{Word: "cylinder", Meaning: phys3.CylinderCharacter},
}

// readCharacter returns a body, so that joints, emitters and actions may name it as one.
func readCharacter(_ *Plan, o *doc.Object) part {
	shape, _ := doc.Choose(o.Get("shape"), "character shape", characterShapes)
	def := phys3.CharacterDef{
		Shape:      shape,
		Position:   readVec(o.Get("position")),
		Height:     readPositive(o.Get("height")),
		Radius:     readPositive(o.Get("radius")),
		Up:         readVec(o.Get("up")),
		StepHeight: readOptional(o.Get("stepHeight")),
		Mass:       readPositive(o.Get("mass")),
		MaxPush:    readOptional(o.Get("maxPush")),
		MaxLoad:    readOptional(o.Get("maxLoad")),
		Filter:     readFilter(o),
		Tag:        o.Get("tag").Uint64(),
	}
	if slope := o.Get("maxSlope"); slope.Given() {
		def.MaxSlope = phys3.Some(slope.Angle())
	}
	return readRest(&body{character: &def, def: phys3.BodyDef{Type: phys3.Kinematic, Disabled: readDisabled(o)}}, o)
}

// unlessCharacter returns a key that a character may not have.
func (b *body) unlessCharacter(v doc.Value) doc.Value {
	if b.character != nil {
		v.Failf("%s is a character, which only the game moves", doc.Quote(b.name))
	}
	return v
}
