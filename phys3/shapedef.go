//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// A ShapeDef says where a shape sits on its body and what it is made of.
// The zero value is a solid of density 1 and friction 0.6, at the body's origin.
type ShapeDef struct {
	// Position, in m, and Rotation place the shape on its body.
	Position geom3.Vec
	Rotation geom3.Rot
	// Density is in kg for a unit of volume, or of area in the plane. Unset, it is 1.
	Density Optional
	// Fill is the volume of solid that the shape stands for, over its own, as of a cage or a part of a concave prop.
	// It multiplies the shape's mass and the water that it displaces, but not its drag. Unset, it is 1.
	Fill Optional
	// Friction is Coulomb's coefficient. Unset, it is 0.6.
	Friction Optional
	// FrictionAxis, unless it is zero, is a direction along the shape's axes in which it has AxisFriction instead, as
	// a ski has along its length. Friction then holds across it.
	FrictionAxis geom3.Vec
	AxisFriction float64
	// Restitution is the share of approach speed that a bounce returns, from 0 to 1.
	Restitution float64
	// FrictionMix and RestitutionMix say what a pair takes. By default that is the geometric mean of the frictions,
	// and the larger restitution.
	FrictionMix, RestitutionMix MixRule
	// Kick, in m/s, makes a bumper: it is added to the speed at which a body bounces off, however gently that
	// touched. A pair takes the larger.
	Kick float64
	// MaxImpulse, in N·s, is the most that the shape gives in one impact, as of a pane. What needs more to be stopped gets
	// that much and goes on through: see [Impact.GaveWay]. A pair takes the smaller. Unset, there is no bound.
	MaxImpulse Optional
	// RollingResistance slows a round shape that rolls, or spins on the spot, with a torque of
	// this times the normal force times its radius. A pair takes the larger.
	RollingResistance float64
	// Conveyor is the velocity of the surface, in m/s along the shape's axes. Friction drags what touches it along.
	Conveyor geom3.Vec
	// OneWay, unless it is zero, points to the only side from which the shape is solid, along the shape's axes.
	OneWay geom3.Vec
	// Sensor makes a shape that stops nothing, and reports what overlaps it: see [World.Visits] and [Shape.Visitors].
	// It has mass like any other.
	Sensor bool
	// SeesSensors has a sensor notice other sensors too, as a hitbox does a hurtbox. A solid shape ignores it.
	SeesSensors bool
	// Water, unless it is zero, makes the shape a volume of water, which stops nothing.
	Water Water
	// Filter says which shapes it meets.
	Filter Filter
	// Disabled keeps the shape out of play: it has no mass, and nothing meets or finds it.
	Disabled bool
	// Tag is yours, say the kind of material.
	Tag uint64
}

// Validate returns an error that names a field which [Body.AddShape] would refuse.
func (d ShapeDef) Validate() error {
	return cmp.Or(
		check.Pose(geom3.Pose{Position: d.Position, Rotation: d.Rotation}),
		check.Range("Density", d.Density.value, 0, tuning.MaxMass),
		check.Range("Fill", d.Fill.value, 0, maxCoefficient),
		check.Range("Friction", d.Friction.value, 0, maxCoefficient),
		check.Vec("FrictionAxis", d.FrictionAxis, tuning.MaxLength),
		check.Range("AxisFriction", d.AxisFriction, 0, maxCoefficient),
		check.Range("Restitution", d.Restitution, 0, 1),
		d.FrictionMix.check("FrictionMix"),
		d.RestitutionMix.check("RestitutionMix"),
		check.Range("Kick", d.Kick, 0, tuning.MaxSpeed),
		check.Range("MaxImpulse", d.MaxImpulse.value, 0, check.Unlimited),
		check.Range("RollingResistance", d.RollingResistance, 0, maxCoefficient),
		check.Vec("Conveyor", d.Conveyor, tuning.MaxSpeed),
		check.Vec("OneWay", d.OneWay, tuning.MaxLength),
		invalid.Within("Water", d.Water.Validate()),
	)
}

// inner leaves out the tag, as shapes that are made alike share the rest.
func (d *ShapeDef) inner() store.ShapeDef {
	water := d.Water.inner(d.Sensor)
	return store.ShapeDef{
		Pose: geom3.Pose{Position: d.Position, Rotation: d.Rotation}, Density: d.Density.inner(), Friction: d.Friction.inner(),
		Restitution: d.Restitution, RollingResistance: d.RollingResistance, Conveyor: d.Conveyor, OneWay: d.OneWay,
		FrictionMix: store.MixRule(d.FrictionMix), RestitutionMix: store.MixRule(d.RestitutionMix), Kick: d.Kick, MaxImpulse: d.MaxImpulse.inner(),
		FrictionAxis: d.FrictionAxis, AxisFriction: d.AxisFriction, Fill: d.Fill.inner(),
		Water: water, Sensor: d.Sensor || water != nil, SeesSensors: d.SeesSensors, Filter: d.Filter.inner(), Disabled: d.Disabled,
	}
}

func shapeDefOf(d *store.ShapeDef, tag uint64) ShapeDef {
	return ShapeDef{
		Position: d.Pose.Position, Rotation: d.Pose.Rotation, Density: optionalOf(d.Density), Friction: optionalOf(d.Friction),
		Restitution: d.Restitution, RollingResistance: d.RollingResistance, Conveyor: d.Conveyor, OneWay: d.OneWay,
		FrictionMix: MixRule(d.FrictionMix), RestitutionMix: MixRule(d.RestitutionMix), Kick: d.Kick, MaxImpulse: optionalOf(d.MaxImpulse),
		FrictionAxis: d.FrictionAxis, AxisFriction: d.AxisFriction, Fill: optionalOf(d.Fill),
		Water: waterOf(d.Water), Sensor: d.Senses(), SeesSensors: d.SeesSensors, Filter: filterOf(d.Filter), Disabled: d.Disabled, Tag: tag,
	}
}

// Def returns a description of the shape as it is now.
func (h Shape) Def() ShapeDef { return h.def("Def") }

func (h Shape) def(call string) ShapeDef {
	s := h.get(call)
	return shapeDefOf(s.Def, s.Tag)
}

// SetDef changes every setting of the shape at once, and wakes what it touches. It panics if def is invalid.
//
//	def := shape.Def()
//	def.Friction = phys3.Some(0)
//	shape.SetDef(def)
func (h Shape) SetDef(def ShapeDef) {
	old := h.def("SetDef")
	must("SetDef", def.Validate())
	if def != old {
		s, inner := h.get("SetDef"), def.inner()
		must("SetDef", inner.CheckWater(&s.Form))
		s.Tag, inner.Palette = def.Tag, s.Def.Palette
		h.world.sim.ChangeShape(h.slot.Index, &s.Form, &inner)
	}
}

// SetFilter changes which shapes this one meets. It is cheap enough for every frame: it keeps the contacts that
// the filter still allows, and wakes only the bodies that the change concerns.
func (h Shape) SetFilter(filter Filter) {
	h.get("SetFilter")
	h.world.sim.SetFilter(h.slot.Index, filter.inner())
}

// Enabled reports whether the shape is switched on. It is in play only if its body is enabled too.
func (h Shape) Enabled() bool { return !h.get("Enabled").Def.Disabled }

// SetEnabled takes the shape out of play, or puts it back.
func (h Shape) SetEnabled(enabled bool) {
	def := h.def("SetEnabled")
	def.Disabled = !enabled
	h.SetDef(def)
}
