//carom:derive

package phys3

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/fmath"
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
	defaultHeight   = 1.8 // m
	defaultMaxSlope = math.Pi / 4
	steepestSlope   = 89 * math.Pi / 180
	radiiPerHeight  = 6
	stepsPerHeight  = 6
	pushPerHeight   = 20   // 1/s²
	leastRadius     = 1e-9 // m
)

func (d *CharacterDef) height() float64 { return cmp.Or(d.Height, defaultHeight) }
func (d *CharacterDef) radius() float64 { return cmp.Or(d.Radius, d.height()/radiiPerHeight) }

// Validate returns an error that names a field which [World.AddCharacter] would refuse.
func (d CharacterDef) Validate() error {
	return cmp.Or(
		checkVec("Position", d.Position, tuning.MaxLength),
		checkRange("Height", d.height(), radiiPerHeight*leastRadius, tuning.MaxLength),
		checkRange("Radius", d.radius(), leastRadius, d.height()/2),
		checkVec("Up", d.Up, unlimited),
		checkRange("MaxSlope", d.MaxSlope.value, 0, steepestSlope),
		checkRange("StepHeight", d.StepHeight.value, 0, tuning.MaxLength),
		checkRange("Mass", d.Mass, 0, tuning.MaxMass),
		checkRange("MaxPush", d.MaxPush.value, 0, unlimited),
	)
}

// A build is what follows from a CharacterDef.
type build struct {
	form             collide.Shape
	up               geom3.Vec  // unit, or zero
	stance           geom3.Pose // of its capsule, from its feet
	radius, slack    float64    // m
	stepHeight       float64    // m
	leastCos, maxTan float64    // of a slope that it can stand on
	mass, maxPush    float64
}

// tremor is the least move of its ground that a character follows. Following all would keep that awake.
func (b *build) tremor() float64 { return float64(b.slack * tuning.TremorPerSlack) }

func (d *CharacterDef) build(gravity geom3.Vec) build {
	return d.buildAlong(cmp.Or(d.Up, gravity.Neg()).Unit())
}

func (d *CharacterDef) buildAlong(up geom3.Vec) build {
	height, radius := d.height(), d.radius()
	b := build{up: up, radius: radius, slack: radius * tuning.SlackPerRadius}
	b.form = collide.NewShape(geom3.Capsule{Radius: radius, Length: height - (radius + radius)})
	if b.up != (geom3.Vec{}) && b.up != (geom3.Vec{Y: 1}) {
		b.stance.Rotation = frameAlong(b.up)
	}
	b.stance.Position = cmp.Or(b.up, geom3.Vec{Y: 1}).Scale(height / 2)

	sin, cos := fmath.Sincos(d.MaxSlope.Or(defaultMaxSlope))
	b.leastCos, b.maxTan, b.stepHeight = cos-tuning.SlopeSlack, sin/cos, d.StepHeight.Or(height/stepsPerHeight)
	b.mass = cmp.Or(d.Mass, b.form.Mass(defaultDensity).Mass)
	b.maxPush = d.MaxPush.Or(b.mass * height * pushPerHeight)
	return b
}

func (c *character) shapeDef() ShapeDef {
	return ShapeDef{Position: c.stance.Position, Rotation: c.stance.Rotation, Friction: Some(0), Filter: c.def.Filter, Tag: c.def.Tag}
}

// AddCharacter adds a character, with its body. It panics if def is invalid.
func (w *World) AddCharacter(def CharacterDef) Character {
	must("AddCharacter", def.Validate())
	body := w.AddBody(BodyDef{Type: Kinematic, Position: def.Position, Tag: def.Tag})
	c := character{def: def, build: def.build(w.def.Gravity), body: body.index, at: def.Position}
	c.shape = body.AddShape(c.form.Geometry(), c.shapeDef()).handle
	w.joints.characters.all = append(w.joints.characters.all, c)
	w.bodies[body.index].character = int32(len(w.joints.characters.all))
	return Character{body}
}

// Def returns a description of the character as it is now.
func (h Character) Def() CharacterDef {
	def := h.get("Def").def
	def.Position, def.Tag = h.body.Position(), h.body.Tag()
	return def
}

// SetDef changes every setting of the character at once: a lower Height makes it crouch. It does not look
// for room; [World.OverlapShape] does. It panics if def is invalid.
func (h Character) SetDef(def CharacterDef) {
	c := h.get("SetDef")
	must("SetDef", def.Validate())
	c.def, c.build = def, def.build(h.body.world.def.Gravity)
	h.body.SetPosition(def.Position)
	h.body.SetTag(def.Tag)
	if shape := (Shape{h.body.world, c.shape}); shape.Valid() {
		shape.SetGeometry(c.form.Geometry())
		shape.SetDef(c.shapeDef())
	}
}
