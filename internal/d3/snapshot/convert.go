//carom:derive

package snapshot

import (
	"image/color"
	"slices"
	"unsafe"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/slot"
)

// Each record has a function that makes it from the engine's value, and a method get that undoes that.

func convert[A, B any](items []A, each func(A) B) []B {
	converted := make([]B, len(items))
	for i, item := range items {
		converted[i] = each(item)
	}
	return converted
}
func vecOf(v geom3.Vec) Vec  { return Vec(v) }
func (v Vec) get() geom3.Vec { return geom3.Vec(v) }

// No method of a rotation gives or takes its exact bits, so these view it as it is in memory. A test pins that layout.
func rotOf(r geom3.Rot) Rot  { return *(*Rot)(unsafe.Pointer(&r)) }
func (r Rot) get() geom3.Rot { return *(*geom3.Rot)(unsafe.Pointer(&r)) }

func poseOf(p geom3.Pose) Pose { return Pose{Vec(p.Position), rotOf(p.Rotation)} }
func (p Pose) get() geom3.Pose {
	return geom3.Pose{Position: p.Position.get(), Rotation: p.Rotation.get()}
}

func (o Optional) get() optional.Float { return optional.Float(o) }

func settingsOf(s *store.Settings) Settings {
	return Settings{Gravity: Vec(s.Gravity), Substeps: s.Substeps, SubstepLimit: s.SubstepLimit, NoSleep: s.NoSleep, MinImpactSpeed: Optional(s.MinImpactSpeed)}
}

func (s *Settings) get() store.Settings {
	return store.Settings{Gravity: s.Gravity.get(), Substeps: s.Substeps, SubstepLimit: s.SubstepLimit, NoSleep: s.NoSleep, MinImpactSpeed: s.MinImpactSpeed.get()}
}

func bodyDefOf(d store.BodyDef) BodyDef {
	return BodyDef{
		Type: uint8(d.Type), Position: Vec(d.Pose.Position), Rotation: rotOf(d.Pose.Rotation), Velocity: Vec(d.Velocity), AngularVelocity: Angular(d.Spin),
		Mass: d.Mass, LinearDamping: d.LinearDamping, AngularDamping: d.AngularDamping, GravityScale: Optional{d.GravityScale, true},
		CenterOfMass: Vec(d.Balance.Center), HasCenter: d.Balance.HasCenter, Inertia: Angular(d.Balance.Moments),
		FixedRotation: d.FixedRotation, Locks: uint8(d.Locks), Asleep: d.Asleep, NoSleep: d.NoSleep, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func (d *BodyDef) get() store.BodyDef {
	return store.BodyDef{
		Type: store.BodyType(d.Type), Pose: Pose{d.Position, d.Rotation}.get(), Velocity: d.Velocity.get(), Spin: geom3.Angular(d.AngularVelocity),
		Mass: d.Mass, LinearDamping: d.LinearDamping, AngularDamping: d.AngularDamping, GravityScale: d.GravityScale.get().Or(1),
		Balance:       store.Balance{Center: d.CenterOfMass.get(), HasCenter: d.HasCenter, Moments: geom3.Angular(d.Inertia)},
		FixedRotation: d.FixedRotation, Locks: space.Locks(d.Locks), Asleep: d.Asleep, NoSleep: d.NoSleep, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func shapeDefOf(d *store.ShapeDef, tag uint64) ShapeDef {
	return ShapeDef{
		Position: Vec(d.Pose.Position), Rotation: rotOf(d.Pose.Rotation), Density: Optional(d.Density), Friction: Optional(d.Friction),
		Restitution: d.Restitution, RollingResistance: d.RollingResistance, Conveyor: Vec(d.Conveyor), OneWay: Vec(d.OneWay),
		FrictionMix: uint8(d.FrictionMix), RestitutionMix: uint8(d.RestitutionMix), Kick: d.Kick, MaxImpulse: Optional(d.MaxImpulse),
		FrictionAxis: Vec(d.FrictionAxis), AxisFriction: d.AxisFriction, Fill: Optional(d.Fill),
		Sensor: d.Sensor, SeesSensors: d.SeesSensors, Filter: Filter(d.Filter), Disabled: d.Disabled, Tag: tag,
	}
}

func (d *ShapeDef) get() store.ShapeDef {
	return store.ShapeDef{
		Pose: Pose{d.Position, d.Rotation}.get(), Density: d.Density.get(), Friction: d.Friction.get(),
		Restitution: d.Restitution, RollingResistance: d.RollingResistance, Conveyor: d.Conveyor.get(), OneWay: d.OneWay.get(),
		FrictionMix: store.MixRule(d.FrictionMix), RestitutionMix: store.MixRule(d.RestitutionMix), Kick: d.Kick, MaxImpulse: d.MaxImpulse.get(),
		FrictionAxis: d.FrictionAxis.get(), AxisFriction: d.AxisFriction, Fill: d.Fill.get(),
		Sensor: d.Sensor, SeesSensors: d.SeesSensors, Filter: store.Filter(d.Filter), Disabled: d.Disabled,
	}
}

func springOf(s joint.Spring) Spring {
	return Spring{Hertz: s.Hertz, Damping: s.Damping, Rest: s.Rest, Stiffness: s.Stiffness, Viscosity: s.Viscosity, MaxForce: Optional(s.MaxForce)}
}

func (s Spring) get() joint.Spring {
	return joint.Spring{Hertz: s.Hertz, Damping: s.Damping, Rest: s.Rest, Stiffness: s.Stiffness, Viscosity: s.Viscosity, MaxForce: s.MaxForce.get()}
}

func jointDefOf(d *joint.Def) JointDef {
	return JointDef{
		Limits: Limits{Optional(d.Min), Optional(d.Max)}, Motor: Motor(d.Motor), Spring: springOf(d.Spring), Cone: Optional(d.Cone), Steering: d.Steering,
		MaxForce: Optional(d.MaxForce), MaxTorque: Optional(d.MaxTorque), BreakForce: Optional(d.BreakForce), BreakTorque: Optional(d.BreakTorque),
		ConeZ: Optional(d.ConeZ), Ratchet: d.Ratchet, Collide: d.Collide, Tag: d.Tag,
	}
}

func (d *JointDef) get() joint.Def {
	return joint.Def{
		Min: d.Limits.Min.get(), Max: d.Limits.Max.get(), Motor: joint.Motor(d.Motor), Spring: d.Spring.get(), Cone: d.Cone.get(), Steering: d.Steering,
		MaxForce: d.MaxForce.get(), MaxTorque: d.MaxTorque.get(), BreakForce: d.BreakForce.get(), BreakTorque: d.BreakTorque.get(),
		ConeZ: d.ConeZ.get(), Ratchet: d.Ratchet, Collide: d.Collide, Tag: d.Tag,
	}
}

func fieldDefOf(d *field.Def) FieldDef {
	return FieldDef{
		Type: uint8(d.Kind), Position: Vec(d.Position), Radius: d.Radius, Strength: d.Strength, Falloff: Optional(d.Falloff), Softening: Optional(d.Softening),
		Acceleration: Vec(d.Acceleration), Velocity: Vec(d.Velocity), Axis: Angular(d.Axis), Size: d.Size, Seed: d.Seed, Frequency: d.Frequency,
		Rotation: rotOf(d.Rotation), Force: d.Force, Layers: d.Mask.Layers, Ignores: d.Mask.Ignores, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func (d *FieldDef) get() field.Def {
	return field.Def{
		Kind: field.Kind(d.Type), Position: d.Position.get(), Radius: d.Radius, Strength: d.Strength, Falloff: d.Falloff.get(), Softening: d.Softening.get(),
		Acceleration: d.Acceleration.get(), Velocity: d.Velocity.get(), Axis: geom3.Angular(d.Axis), Size: d.Size, Seed: d.Seed, Frequency: d.Frequency,
		Rotation: d.Rotation.get(), Force: d.Force, Mask: store.Mask{Layers: d.Layers, Ignores: d.Ignores}, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func systemDefOf(d *particle.SystemDef) SystemDef {
	return SystemDef{
		Capacity: d.Capacity, Mass: d.Mass, Radius: d.Radius, Drag: d.Drag, GravityScale: Optional(d.GravityScale),
		Collide: d.Collide, DieOnContact: d.DieOnContact, Restitution: d.Restitution, Friction: d.Friction, Filter: Filter(d.Filter), Tag: d.Tag,
		Sizes: slices.Clone(d.Sizes[:d.SizeCount]), Colors: convert(d.Colors[:d.ColorCount], func(c color.NRGBA) Color { return Color(c) }),
	}
}

func (d *SystemDef) get() particle.SystemDef {
	def := particle.SystemDef{
		Capacity: d.Capacity, Mass: d.Mass, Radius: d.Radius, Drag: d.Drag, GravityScale: d.GravityScale.get(),
		Collide: d.Collide, DieOnContact: d.DieOnContact, Restitution: d.Restitution, Friction: d.Friction, Filter: store.Filter(d.Filter), Tag: d.Tag,
	}
	def.SizeCount = copy(def.Sizes[:], d.Sizes)
	def.ColorCount = copy(def.Colors[:], convert(d.Colors, func(c Color) color.NRGBA { return color.NRGBA(c) }))
	return def
}

func emitterDefOf(d *particle.EmitterDef) EmitterDef {
	return EmitterDef{
		Position: Vec(d.Pose.Position), Radius: d.Radius, Size: Vec(d.Size), Rotation: rotOf(d.Pose.Rotation), Velocity: Vec(d.Velocity),
		Spread: d.Spread, InheritVelocity: d.InheritVelocity, Rate: d.Rate, Burst: d.Burst, Life: d.Life,
		SpeedVariation: d.SpeedVariation, LifeVariation: d.LifeVariation, Seed: d.Seed, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func (d *EmitterDef) get() particle.EmitterDef {
	return particle.EmitterDef{
		Pose: Pose{d.Position, d.Rotation}.get(), Radius: d.Radius, Size: d.Size.get(), Velocity: d.Velocity.get(),
		Spread: d.Spread, InheritVelocity: d.InheritVelocity, Rate: d.Rate, Burst: d.Burst, Life: d.Life,
		SpeedVariation: d.SpeedVariation, LifeVariation: d.LifeVariation, Seed: d.Seed, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func characterDefOf(d *character.Def) CharacterDef {
	return CharacterDef{
		Position: Vec(d.Position), Height: d.Height, Radius: d.Radius, Up: Vec(d.Up), MaxSlope: Optional(d.MaxSlope),
		StepHeight: Optional(d.StepHeight), Mass: d.Mass, MaxPush: Optional(d.MaxPush), Filter: Filter(d.Filter), Tag: d.Tag,
		Shape: uint8(d.Shape), MaxLoad: Optional(d.MaxLoad),
	}
}

func (d *CharacterDef) get() character.Def {
	return character.Def{
		Position: d.Position.get(), Height: d.Height, Radius: d.Radius, Up: d.Up.get(), MaxSlope: d.MaxSlope.get(),
		StepHeight: d.StepHeight.get(), Mass: d.Mass, MaxPush: d.MaxPush.get(), Filter: store.Filter(d.Filter), Tag: d.Tag,
		Shape: character.Shape(d.Shape), MaxLoad: d.MaxLoad.get(),
	}
}

func footingOf(t character.Touch) Footing {
	return Footing{t.Shape.ID(), Vec(t.Point), Vec(t.Normal), t.Part}
}

func (f Footing) get() character.Touch {
	return character.Touch{Shape: slot.FromID(f.Shape), Point: f.Point.get(), Normal: f.Normal.get(), Part: f.Part}
}
func eventOf(t event.Touch) Event { return Event{t.A.ID(), t.B.ID(), t.Began} }
func (e Event) get() event.Touch {
	return event.Touch{A: slot.FromID(e.A), B: slot.FromID(e.B), Began: e.Began}
}
