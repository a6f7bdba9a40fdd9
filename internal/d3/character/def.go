//carom:derive

package character

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Def is all the settings of a character. The public def documents its fields.
type Def struct {
	Position, Up                  geom3.Vec
	Height, Radius, Mass          float64
	MaxSlope, StepHeight, MaxPush optional.Float
	Filter                        store.Filter
	Tag                           uint64
}

// RadiiPerHeight gives the radius of a character whose def has none.
const RadiiPerHeight = 6

const (
	defaultHeight   = 1.8 // m
	defaultMaxSlope = math.Pi / 4
	stepsPerHeight  = 6
	pushPerHeight   = 20 // 1/s²
)

// Size returns the height and radius of the character's capsule, in m.
func (d *Def) Size() (height, radius float64) {
	height = cmp.Or(d.Height, defaultHeight)
	return height, cmp.Or(d.Radius, height/RadiiPerHeight)
}

// UpUnder returns the unit vector along which the character stands under some gravity, or zero.
func (d *Def) UpUnder(gravity geom3.Vec) geom3.Vec { return cmp.Or(d.Up, gravity.Neg()).Unit() }

// A build is what follows from a Def.
type build struct {
	form             collide.Shape
	up               geom3.Vec  // unit, or zero
	stance           geom3.Pose // of its capsule, from its feet
	radius, slack    float64    // m
	stepHeight       float64    // m
	leastCos, maxTan float64    // of a slope that it can stand on
	mass, maxPush    float64
}

// SetDef gives the character its settings, and the way that it stands. Its shape must then be made to match: see Capsule.
func (c *Character) SetDef(d *Def, up geom3.Vec) {
	height, radius := d.Size()
	b := build{up: up, radius: radius, slack: radius * tuning.SlackPerRadius}
	b.form = collide.NewShape(geom3.Capsule{Radius: radius, Length: height - (radius + radius)})
	if b.up != (geom3.Vec{}) && b.up != (geom3.Vec{Y: 1}) {
		b.stance.Rotation = space.FrameAlong(b.up)
	}
	b.stance.Position = cmp.Or(b.up, geom3.Vec{Y: 1}).Scale(height / 2)
	sin, cos := fmath.Sincos(d.MaxSlope.Or(defaultMaxSlope))
	b.leastCos, b.maxTan, b.stepHeight = cos-tuning.SlopeSlack, sin/cos, d.StepHeight.Or(height/stepsPerHeight)
	b.mass = cmp.Or(d.Mass, b.form.Mass(store.DefaultDensity).Mass)
	b.maxPush = d.MaxPush.Or(b.mass * height * pushPerHeight)
	c.Def, c.build = *d, b
}

// Capsule returns the shape that stands for the character on its body.
func (c *Character) Capsule() (collide.Shape, store.ShapeDef) {
	return c.form, store.ShapeDef{Pose: c.stance, Friction: optional.Some(0), Filter: c.Def.Filter}
}

// Up returns the unit vector along which the character stands, or zero.
func (c *Character) Up() geom3.Vec { return c.up }

// tremor is the least move of its ground that a character follows. Following all would keep that awake.
func (b *build) tremor() float64 { return float64(b.slack * tuning.TremorPerSlack) }
