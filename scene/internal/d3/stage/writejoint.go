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
		unwind(&def.Limits, &def.Spring, j.Angle())
	case phys3.GeneralJoint:
		o.Set("axes", writeAxes(j))
	case phys3.DistanceJoint:
		o.Set("length", emit.Number(j.Length()))
	case phys3.TargetJoint:
		if frameA, _ := j.Frames(); j.HoldsRotation() {
			o.Set("target", writeVec(frameA.Position))
			o.Set("rotation", writeRot(frameA.Rotation))
		}
	}
	o.drive(def.Limits, def.Motor, def.Spring)
	o.targetRotation(j)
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

// unwind takes the whole turns of an angle, which a joint's frames do not show, off its limits and its spring's rest.
func unwind(limits *phys3.Limits, spring *phys3.Spring, angle float64) {
	turns := float64(2 * math.Pi * math.Round(angle/(2*math.Pi)))
	for _, end := range []*phys3.Optional{&limits.Min, &limits.Max} {
		if *end != (phys3.Optional{}) {
			*end = phys3.Some(end.Or(0) - turns)
		}
	}
	if spring.Hertz > 0 || spring.Stiffness > 0 {
		spring.Rest -= turns
	}
}

func (o *object) drive(limits phys3.Limits, m phys3.Motor, s phys3.Spring) {
	o.SetIf(limits != phys3.Limits{}, "limits", emit.Each([]phys3.Optional{limits.Min, limits.Max}, writeLimit))

	var motor emit.Object
	motor.Number("speed", m.Speed)
	motor.Set("maxForce", emit.Number(m.MaxForce))
	o.SetIf(m != phys3.Motor{}, "motor", motor.Value())

	var spring object
	spring.SetIf(s.Stiffness == 0 && s.Viscosity == 0, "hertz", emit.Number(s.Hertz))
	spring.Number("stiffness", s.Stiffness)
	spring.Number("viscosity", s.Viscosity)
	spring.optional("maxForce", s.MaxForce)
	spring.Number("damping", s.Damping)
	spring.Number("rest", s.Rest)
	o.SetIf(s != phys3.Spring{}, "spring", spring.Value())
}

func writeLimit(end phys3.Optional) emit.Value {
	if end == (phys3.Optional{}) {
		return "null"
	}
	return emit.Number(end.Or(0))
}
