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
	Position, Up                           geom3.Vec
	Shape                                  Shape
	Height, Radius, Mass                   float64
	MaxSlope, StepHeight, MaxPush, MaxLoad optional.Float
	Filter                                 store.Filter
	Tag                                    uint64
}

// A Shape is a kind of upright solid.
type Shape uint8

// The shapes.
const (
	Capsule Shape = iota
	Box
	Cylinder
)

// form returns a shape of some radius and height, in m.
func (s Shape) form(radius, height float64) collide.Shape {
	switch s {
	case Box:
		return collide.NewShape(box(radius, height))
	case Cylinder:
		return collide.NewShape(cylinder(radius, height))
	}
	return collide.NewShape(geom3.Capsule{Radius: radius, Length: height - (radius + radius)})
}

func box(radius, height float64) geom3.Box {
	size := space.Uniform(radius + radius)
	size.Y = height
	return geom3.Box{Size: size}
}

// RadiiPerHeight gives the radius of a character whose def has none.
const RadiiPerHeight = 6

const (
	defaultHeight   = 1.8 // m
	defaultMaxSlope = math.Pi / 4
	stepsPerHeight  = 6
	pushPerHeight   = 20  // 1/s²
	loadPerHeight   = 200 // 1/s²
)

// Size returns the height and radius of the character, in m.
func (d *Def) Size() (height, radius float64) {
	height = cmp.Or(d.Height, defaultHeight)
	return height, cmp.Or(d.Radius, height/RadiiPerHeight)
}

// UpUnder returns the unit vector along which the character stands under some gravity, or zero.
func (d *Def) UpUnder(gravity geom3.Vec) geom3.Vec { return cmp.Or(d.Up, gravity.Neg()).Unit() }

// A build is what follows from a Def.
type build struct {
	form, core       collide.Shape // its shape, and that less its skin
	up               geom3.Vec     // unit, or zero
	upright          geom3.Pose    // of its shape on its body
	size             float64       // m: its radius, or half its height if that is less
	slack, skin      float64       // m
	stepHeight       float64       // m
	leastCos, maxTan float64       // of a slope that it can stand on
	mass             float64       // kg
	maxPush, maxLoad float64       // N
	skid             float64       // m/s²
}

// SetDef gives the character its settings, and the way that it stands. Its body and shape must then be made to match: see Form.
func (c *Character) SetDef(d *Def, up geom3.Vec) {
	height, radius := d.Size()
	b := build{up: up, size: fmath.Min(radius, height/2), form: d.Shape.form(radius, height), skid: height * tuning.SkidPerHeight}
	b.slack, b.core = b.size*tuning.SlackPerRadius, b.form
	if d.Shape != Capsule {
		b.skin = float64(b.slack * tuning.SkinPerSlack)
		b.core = d.Shape.form(radius-b.skin, height-(b.skin+b.skin))
	}
	if b.up != (geom3.Vec{}) && b.up != (geom3.Vec{Y: 1}) {
		b.upright.Rotation = space.FrameAlong(b.up)
	}
	b.upright.Position = cmp.Or(b.up, geom3.Vec{Y: 1}).Scale(height / 2)
	sin, cos := fmath.Sincos(d.MaxSlope.Or(defaultMaxSlope))
	b.leastCos, b.maxTan, b.stepHeight = cos-tuning.SlopeSlack, sin/cos, d.StepHeight.Or(height/stepsPerHeight)
	b.mass = min(max(cmp.Or(d.Mass, b.form.Mass(store.DefaultDensity).Mass), tuning.MinMass), tuning.MaxMass)
	b.maxPush, b.maxLoad = d.MaxPush.Or(b.mass*height*pushPerHeight), d.MaxLoad.Or(b.mass*height*loadPerHeight)
	c.Def, c.build = *d, b
}

// Form returns the shape that stands for the character on its body.
func (c *Character) Form() (collide.Shape, store.ShapeDef) {
	return c.form, store.ShapeDef{Pose: c.upright, Friction: optional.Some(0), FrictionMix: store.MixMin, Filter: c.Def.Filter}
}

// Up returns the unit vector along which the character stands, or zero.
func (c *Character) Up() geom3.Vec { return c.up }

// tremor is the least move of its ground that a character follows. Following all would keep that awake.
func (b *build) tremor() float64 { return float64(b.slack * tuning.TremorPerSlack) }

// sag is how far, in m, the solver may leave it in or above a dynamic body.
func (b *build) sag() float64 { return float64(b.size * tuning.SagPerRadius) }

// braking is how hard, in m/s², its feet can resist a push.
func (b *build) braking() float64 { return b.maxPush/b.mass + b.skid }
