//carom:derive

package stage

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// field leaves out the settings that its type ignores.
func (w writer) field(f phys3.Field) emit.Value {
	o, def := w.named(f), f.Def()
	o.Text("type", def.Type.String())
	o.pose(def.Position, def.Rotation)
	o.Number("radius", def.Radius)
	if def.Region != nil {
		region := writeGeometry(def.Region)
		o.Set("region", region.Value())
	}
	o.SetIf(def.Type != phys3.UniformField, "strength", emit.Number(def.Strength))
	switch def.Type {
	case phys3.UniformField:
		o.Set("acceleration", writeVec(def.Acceleration))
	case phys3.WindField:
		o.Set("velocity", writeVec(def.Velocity))
	case phys3.TurbulenceField:
		o.Number("size", def.Size)
		o.Number("frequency", def.Frequency)
		o.Uint64("seed", def.Seed)
	case phys3.VortexField:
		o.angular("axis", def.Axis)
		fallthrough
	case phys3.PointField:
		o.optional("falloff", def.Falloff)
		o.optional("softening", def.Softening)
	}
	o.Bool("force", def.Force)
	o.filter(phys3.Filter{Layers: def.Layers, Ignores: def.Ignores})
	o.Off("enabled", def.Disabled)
	o.Uint64("tag", def.Tag)
	return o.Value()
}

func (w writer) system(s phys3.ParticleSystem) emit.Value {
	o, def := w.named(s), s.Def()
	o.Set("capacity", emit.Int(def.Capacity))
	o.Number("mass", def.Mass)
	o.Number("radius", def.Radius)
	o.Number("drag", def.Drag)
	o.optional("gravityScale", def.GravityScale)
	o.Bool("collide", def.Collide)
	o.Bool("dieOnContact", def.DieOnContact)
	o.Number("restitution", def.Restitution)
	o.Number("friction", def.Friction)
	o.filter(def.Filter)
	o.SetIf(len(def.Sizes) > 0, "sizes", emit.Numbers(def.Sizes...))
	o.SetIf(len(def.Colors) > 0, "colors", emit.Each(def.Colors, emit.Color))
	o.Uint64("tag", def.Tag)
	o.List("emitters", writeAll(s.Emitters(), w.emitter))
	points := make([]emit.Value, s.Len())
	for i := range points {
		points[i] = writeParticle(s.At(i))
	}
	o.List("points", points)
	return o.Value()
}

func writeParticle(p phys3.Particle) emit.Value {
	var o object
	o.vec("position", p.Position)
	o.vec("velocity", p.Velocity)
	o.Number("life", p.Life)
	o.Number("age", p.Age)
	return o.Value()
}

func (w writer) emitter(e phys3.Emitter) emit.Value {
	var o object
	def := e.Def()
	o.SetIf(def.Body.Valid(), "body", emit.Text(w.names[def.Body]))
	o.pose(def.Position, def.Rotation)
	o.Number("radius", def.Radius)
	o.vec("size", def.Size)
	o.vec("velocity", def.Velocity)
	o.Number("spread", def.Spread)
	o.Number("inheritVelocity", def.InheritVelocity)
	o.Number("rate", def.Rate)
	o.SetIf(def.Burst != 0, "burst", emit.Int(def.Burst))
	o.Number("life", def.Life)
	o.Number("speedVariation", def.SpeedVariation)
	o.Number("lifeVariation", def.LifeVariation)
	o.Uint64("seed", def.Seed)
	o.Off("enabled", def.Disabled)
	o.Uint64("tag", def.Tag)
	return o.Value()
}
