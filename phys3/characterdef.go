//carom:derive

package phys3

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/tuning"
)

// A CharacterDef describes a character. The zero value is a person standing at the origin.
type CharacterDef struct {
	// Position is that of its feet, in m.
	Position geom3.Vec
	// Height and Radius are those of its capsule, in m. Zero means 1.8, and a sixth of the height.
	Height, Radius float64
	// Up is the way that it stands. Zero means against the gravity of the world as the def is given.
	// Without that either, as in a game seen from above, it has no ground and slides along everything.
	Up geom3.Vec
	// MaxSlope is the steepest ground that it can stand on, in rad, up to 89 degrees. Unset, it is 45 degrees.
	MaxSlope Optional
	// StepHeight is the highest step that it walks up, or down without falling, in m. Unset, it is a sixth of the height.
	StepHeight Optional
	// Mass, in kg, gives its weight on dynamic bodies. Zero means that of its capsule at a density of 1.
	Mass float64
	// MaxPush is how hard it pushes dynamic bodies, in N. Unset, it would speed its own mass up by 20 heights a second squared.
	MaxPush Optional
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
	return cmp.Or(
		check.Vec("Position", d.Position, tuning.MaxLength),
		check.Range("Height", height, character.RadiiPerHeight*leastRadius, tuning.MaxLength),
		check.Range("Radius", radius, leastRadius, height/2),
		check.Vec("Up", d.Up, check.Unlimited),
		check.Range("MaxSlope", d.MaxSlope.value, 0, steepestSlope),
		check.Range("StepHeight", d.StepHeight.value, 0, tuning.MaxLength),
		check.Range("Mass", d.Mass, 0, tuning.MaxMass),
		check.Range("MaxPush", d.MaxPush.value, 0, check.Unlimited),
	)
}

func (d *CharacterDef) inner() character.Def {
	return character.Def{
		Position: d.Position, Height: d.Height, Radius: d.Radius, Up: d.Up, MaxSlope: d.MaxSlope.inner(),
		StepHeight: d.StepHeight.inner(), Mass: d.Mass, MaxPush: d.MaxPush.inner(), Filter: d.Filter.inner(), Tag: d.Tag,
	}
}

func characterDefOf(d *character.Def) CharacterDef {
	return CharacterDef{
		Position: d.Position, Height: d.Height, Radius: d.Radius, Up: d.Up, MaxSlope: optionalOf(d.MaxSlope),
		StepHeight: optionalOf(d.StepHeight), Mass: d.Mass, MaxPush: optionalOf(d.MaxPush), Filter: filterOf(d.Filter), Tag: d.Tag,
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
