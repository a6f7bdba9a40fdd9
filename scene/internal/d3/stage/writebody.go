//carom:derive

package stage

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/emit"
)

func (w writer) body(b phys3.Body) emit.Value {
	o, def := w.named(b), b.Def()
	o.SetIf(def.Type != phys3.Dynamic, "type", emit.Text(def.Type.String()))
	o.Bool("ground", b == w.World.Ground())
	o.pose(def.Position, def.Rotation)
	o.vec("velocity", def.Velocity)
	o.angular("angularVelocity", def.AngularVelocity)
	o.Number("mass", def.Mass)
	center, given := def.CenterOfMass.Get()
	o.SetIf(given, "centerOfMass", writeVec(center))
	o.angular("inertia", def.Inertia)
	o.Number("linearDamping", def.LinearDamping)
	o.Number("angularDamping", def.AngularDamping)
	o.NumberUnless("gravityScale", def.GravityScale.Or(1), 1)
	o.Bool("fixedRotation", def.FixedRotation)
	var locked []string
	for _, lock := range locks {
		if def.Locks&lock.Meaning != 0 {
			locked = append(locked, lock.Word)
		}
	}
	o.SetIf(locked != nil, "locks", emit.Each(locked, emit.Text))
	o.Bool("asleep", def.Asleep && def.Type == phys3.Dynamic)
	o.Off("sleep", def.NoSleep)
	if v, ok := b.Vehicle(); ok {
		o.Set("vehicle", writeVehicle(v))
	}
	return w.rest(o, b, writeAll(b.Shapes(), w.shape))
}

func (w writer) character(c phys3.Character) emit.Value {
	o, def := w.named(c.Body()), c.Def()
	o.vec("position", def.Position)
	o.SetIf(def.Shape != phys3.CapsuleCharacter, "shape", emit.Text(def.Shape.String()))
	o.Number("height", def.Height)
	o.Number("radius", def.Radius)
	o.vec("up", cmp.Or(def.Up, w.formerUp(c)))
	o.optional("maxSlope", def.MaxSlope)
	o.optional("stepHeight", def.StepHeight)
	o.Number("mass", def.Mass)
	o.optional("maxPush", def.MaxPush)
	o.optional("maxLoad", def.MaxLoad)
	o.filter(def.Filter)
	shapes := writeAll(c.Body().Shapes(), w.shape)
	return w.rest(o, c.Body(), shapes[min(1, len(shapes)):]) // the first is its own
}

// formerUp returns the way that a character stands if gravity has turned since it was added, or else zero.
func (w writer) formerUp(c phys3.Character) geom3.Vec {
	const rounding = 1e-9
	for own := range c.Body().Shapes() {
		up, down := own.Def().Position.Unit(), w.World.Gravity().Unit()
		if down != (geom3.Vec{}) && up.Add(down).Len() > rounding {
			return up
		}
		break
	}
	return geom3.Vec{}
}

// rest adds the keys that bodies and characters share.
func (w writer) rest(o object, b phys3.Body, shapes []emit.Value) emit.Value {
	o.Off("enabled", !b.Enabled())
	o.Uint64("tag", b.Tag())
	o.Texts("properties", w.Properties[b])
	o.List("shapes", shapes)
	return o.Value()
}

func writeGeometry(geometry geom3.Geometry) (o object) {
	switch g := geometry.(type) {
	case geom3.Box:
		o.Text("type", "box")
		o.vec("size", g.Size)
	case geom3.Capsule:
		o.Text("type", "capsule")
		o.Number("radius", g.Radius)
		o.Set("length", emit.Number(g.Length))
	case geom3.Plane:
		o.Text("type", "plane")
		o.vec("normal", g.Normal)
	case *geom3.Grid:
		o.Text("type", "grid")
		o.vec("cell", g.CellSize())
		o.cells(slices.Collect(g.Cells()), g.Materials())
	default:
		o.geometry(g)
	}
	return o
}

func (w writer) shape(s phys3.Shape) emit.Value {
	o, def := writeGeometry(s.Geometry()), s.Def()
	o.pose(def.Position, def.Rotation)
	o.optional("density", def.Density)
	o.optional("fill", def.Fill)
	o.material(phys3.Material{
		Friction: def.Friction, FrictionAxis: def.FrictionAxis, AxisFriction: def.AxisFriction, FrictionMix: def.FrictionMix,
		Restitution: def.Restitution, RestitutionMix: def.RestitutionMix, Kick: def.Kick,
		RollingResistance: def.RollingResistance, Conveyor: def.Conveyor,
	})
	o.optional("maxImpulse", def.MaxImpulse)
	o.materials(s.Materials())
	o.vec("oneWay", def.OneWay)
	o.Bool("sensor", def.Sensor)
	o.Bool("seesSensors", def.SeesSensors)
	o.water(def.Water)
	o.filter(def.Filter)
	o.Off("enabled", def.Disabled)
	o.Uint64("tag", def.Tag)
	if c, given := w.Colors[s]; given {
		o.Set("color", emit.Color(c))
	}
	return o.Value()
}
