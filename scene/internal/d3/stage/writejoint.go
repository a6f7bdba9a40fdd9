//carom:derive

package stage

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/emit"
)

func (w writer) joint(j phys3.Joint) emit.Value {
	o, def := w.named(j), j.Def()
	o.Text("type", j.Type().String())
	if j.Type() == phys3.GearJoint {
		w.gear(&o, j)
	} else {
		w.placement(&o, j)
	}
	switch j.Type() {
	case phys3.PulleyJoint:
		o.pulley(j)
	case phys3.HingeJoint:
		unwind(&def, j.Angle())
	case phys3.DistanceJoint:
		o.Set("length", emit.Number(j.Length()))
	case phys3.TargetJoint:
		if frameA, _ := j.Frames(); j.HoldsRotation() {
			o.Set("target", writeVec(frameA.Position))
			o.Set("rotation", writeRot(frameA.Rotation))
		}
	}
	o.drives(&def)
	o.swing(&def)
	o.Number("ratchet", def.Ratchet)
	o.optional("maxForce", def.MaxForce)
	o.optional("maxTorque", def.MaxTorque)
	o.optional("breakForce", def.BreakForce)
	o.optional("breakTorque", def.BreakTorque)
	o.Uint64("tag", def.Tag)
	return o.Value()
}

func (w writer) placement(o *object, j phys3.Joint) {
	a, b := j.Bodies()
	if j.Type() != phys3.TargetJoint {
		o.Text("a", w.names[a])
		o.Bool("collide", j.Def().Collide)
	}
	o.Text("b", w.names[b])
	frameA, frameB := j.Frames()
	o.Set("frames", emit.Each([]geom3.Pose{frameA, frameB}, writeFrame))
}

func writeFrame(frame geom3.Pose) emit.Value {
	var o object
	o.pose(frame.Position, frame.Rotation)
	return o.Value()
}

// unwind takes a hinge's whole turns, which its frames do not show, off the angles in its def.
func unwind(def *phys3.JointDef, angle float64) {
	turns := float64(2 * math.Pi * math.Round(angle/(2*math.Pi)))
	for _, end := range []*phys3.Optional{&def.Limits.Min, &def.Limits.Max} {
		if *end != (phys3.Optional{}) {
			*end = phys3.Some(end.Or(0) - turns)
		}
	}
	if def.Spring.Hertz > 0 || def.Spring.Stiffness > 0 {
		def.Spring.Rest -= turns
	}
}

func (o *object) drives(def *phys3.JointDef) {
	o.SetIf(def.Limits != phys3.Limits{}, "limits", emit.Each([]phys3.Optional{def.Limits.Min, def.Limits.Max}, writeLimit))

	var motor emit.Object
	motor.Number("speed", def.Motor.Speed)
	motor.Set("maxForce", emit.Number(def.Motor.MaxForce))
	o.SetIf(def.Motor != phys3.Motor{}, "motor", motor.Value())

	var spring object
	spring.SetIf(def.Spring.Stiffness == 0 && def.Spring.Viscosity == 0, "hertz", emit.Number(def.Spring.Hertz))
	spring.Number("stiffness", def.Spring.Stiffness)
	spring.Number("viscosity", def.Spring.Viscosity)
	spring.optional("maxForce", def.Spring.MaxForce)
	spring.Number("damping", def.Spring.Damping)
	spring.Number("rest", def.Spring.Rest)
	o.SetIf(def.Spring != phys3.Spring{}, "spring", spring.Value())
}

func writeLimit(end phys3.Optional) emit.Value {
	if end == (phys3.Optional{}) {
		return "null"
	}
	return emit.Number(end.Or(0))
}
