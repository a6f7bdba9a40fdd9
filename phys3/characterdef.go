//carom:derive

package phys3

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// A CharacterShape is the solid that a character is.
type CharacterShape uint8

const (
	// CapsuleCharacter has a round foot, which glides over steps and slips off ledges.
	CapsuleCharacter CharacterShape = iota
	// BoxCharacter has a flat, square foot, which stands on a ledge by its last corner. It turns with its body.
	BoxCharacter
	// CylinderCharacter has a flat, round foot. In the plane it is a box.
	CylinderCharacter
)

// String returns the shape's name in scene files.
func (s CharacterShape) String() string {
	return nameOf(s, "CharacterShape", "capsule", "box", "cylinder")
}

// A CharacterDef describes a character. The zero value is a person standing at the origin.
type CharacterDef struct {
	// Position is that of its feet, in m.
	Position geom3.Vec
	// Shape is a capsule, a box or a cylinder.
	Shape CharacterShape
	// Height and Radius, which is half its width, are in m. Zero means 1.8, and a sixth of the height.
	// Only a box or a cylinder may be wider than it is tall.
	Height, Radius float64
	// Up is the way that it stands. Zero means against the gravity of the world as the def is given.
	// Without that either, as in a game seen from above, it has no ground and slides along everything.
	Up geom3.Vec
	// MaxSlope is the steepest ground that it can stand on, in rad, up to 89 degrees. Unset, it is 45 degrees.
	MaxSlope Optional
	// StepHeight is the highest step that it walks up, or down without falling, in m. Unset, it is a sixth of the height.
	StepHeight Optional
	// Mass, in kg, is what dynamic bodies push against and bear. Zero means that of its shape at a density of 1.
	Mass float64
	// MaxPush is how hard it keeps pushing dynamic bodies, in N. Unset, it would speed its own mass up by 20 heights a second squared.
	MaxPush Optional
	// MaxLoad is how hard dynamic bodies may squeeze it before [Character.Crushed] says so, in N.
	// Unset, it is ten times the unset MaxPush: some 37 times the weight of a person.
	MaxLoad Optional
	// Filter says which shapes it meets.
	Filter Filter
	// Tag is yours. Its body and shape have it too.
	Tag uint64
}

const (
	steepestSlope = 89 * math.Pi / 180
	leastRadius   = 1e-9 // m
)

// Validate returns an error that names a field which [World.AddCharacter] would refuse.
func (d CharacterDef) Validate() error {
	inner := d.inner()
	height, radius := inner.Size()
	switch {
	case d.Shape > CylinderCharacter:
		return invalid.Errorf("Shape", "must be CapsuleCharacter, BoxCharacter or CylinderCharacter, got %d", d.Shape)
	case d.Shape == CapsuleCharacter && height > 0 && radius > height/2:
		return invalid.Errorf("Radius", "must be at most half the height of a capsule, got %v; a box or a cylinder may be wider", radius)
	}
	return cmp.Or(
		check.Vec("Position", d.Position, tuning.MaxLength),
		check.Range("Height", height, character.RadiiPerHeight*leastRadius, tuning.MaxLength),
		check.Range("Radius", radius, leastRadius, tuning.MaxLength/2),
		check.Vec("Up", d.Up, check.Unlimited),
		check.Range("MaxSlope", d.MaxSlope.value, 0, steepestSlope),
		check.Range("StepHeight", d.StepHeight.value, 0, tuning.MaxLength),
		check.Range("Mass", d.Mass, 0, tuning.MaxMass),
		check.Range("MaxPush", d.MaxPush.value, 0, check.Unlimited),
		check.Range("MaxLoad", d.MaxLoad.value, 0, check.Unlimited),
	)
}

func (d *CharacterDef) inner() character.Def {
	return character.Def{
		Position: d.Position, Height: d.Height, Radius: d.Radius, Up: d.Up, MaxSlope: d.MaxSlope.inner(),
		StepHeight: d.StepHeight.inner(), Mass: d.Mass, MaxPush: d.MaxPush.inner(), Filter: d.Filter.inner(), Tag: d.Tag,
		Shape: character.Shape(d.Shape), MaxLoad: d.MaxLoad.inner(),
	}
}

func characterDefOf(d *character.Def) CharacterDef {
	return CharacterDef{
		Position: d.Position, Height: d.Height, Radius: d.Radius, Up: d.Up, MaxSlope: optionalOf(d.MaxSlope),
		StepHeight: optionalOf(d.StepHeight), Mass: d.Mass, MaxPush: optionalOf(d.MaxPush), Filter: filterOf(d.Filter), Tag: d.Tag,
		Shape: CharacterShape(d.Shape), MaxLoad: optionalOf(d.MaxLoad),
	}
}

// Def returns a description of the character as it is now.
func (h Character) Def() CharacterDef {
	def := characterDefOf(&h.get("Def").Def)
	def.Position, def.Tag = h.body.Position(), h.body.Tag()
	return def
}

// SetDef changes every setting of the character at once: a lower Height makes it crouch. It does not look
// for room; [World.OverlapShape] does. It panics if def is invalid.
func (h Character) SetDef(def CharacterDef) {
	c, inner := h.get("SetDef"), def.inner()
	must("SetDef", def.Validate())
	h.body.world.sim.SetCharacterDef(c, &inner)
}
