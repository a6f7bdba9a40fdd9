//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/tuning"
)

// Def returns the joint's settings.
func (h Joint) Def() JointDef { return jointDefOf(&h.get("Def").Def) }

// SetDef changes every setting of the joint at once, and wakes its bodies if any is new.
// It panics if def is invalid, or has a setting that this type of joint does not take.
func (h Joint) SetDef(def JointDef) {
	inner := def.inner()
	h.setDef("SetDef", &inner)
}

// SetLimits changes the joint's limits.
func (h Joint) SetLimits(limits Limits) {
	def := h.get("SetLimits").Def
	def.Min, def.Max = limits.Min.inner(), limits.Max.inner()
	h.setDef("SetLimits", &def)
}

// SetMotor changes the joint's motor.
func (h Joint) SetMotor(motor Motor) {
	def := h.get("SetMotor").Def
	def.Motor = joint.Motor(motor)
	h.setDef("SetMotor", &def)
}

// SetSpring changes the joint's spring.
func (h Joint) SetSpring(spring Spring) {
	def := h.get("SetSpring").Def
	def.Spring = spring.inner()
	h.setDef("SetSpring", &def)
}

func (h Joint) setDef(call string, def *joint.Def) {
	must(call, checkJoint(h.get(call).Type, def))
	h.world.sim.Joints.SetDef(h.slot.Index, def)
}

// SetFrames fixes the joint to its bodies anew, at frames that are given as [Joint.Frames] returns them.
// Where they differ in a way that the joint does not allow, it draws them together. A wheel steers on from the
// angle between them, and a gear meshes anew.
func (h Joint) SetFrames(a, b geom3.Pose) {
	js := h.set("SetFrames")
	must("SetFrames", cmp.Or(check.Pose(a), check.Pose(b)))
	js.SetFrames(h.slot.Index, [2]geom3.Pose{a, b})
}

// Length returns the length of a distance joint's rod, or at which its spring rests, in m.
// That of a pulley's rope is the length of A's side plus the ratio times that of B's.
func (h Joint) Length() float64 { return h.withLength("Length").Length }

func (h Joint) withLength(call string) *joint.Joint {
	if j := h.get(call); j.Type == joint.Pulley {
		return j
	}
	return h.getOf(call, DistanceJoint)
}

// SetLength changes the [Joint.Length] of a distance joint or a pulley, in m, and wakes its bodies.
func (h Joint) SetLength(length float64) {
	h.withLength("SetLength")
	must("SetLength", check.Range("length", length, 0, tuning.MaxLength))
	h.world.sim.Joints.SetLength(h.slot.Index, length)
}

// SetTarget has a target joint draw its anchor to a point of the world, and leaves the body free to turn.
func (h Joint) SetTarget(point geom3.Vec) {
	h.setTarget("SetTarget", geom3.Pose{Position: point}, false)
}

// SetTargetPose is SetTarget that also turns the body to the pose's rotation.
func (h Joint) SetTargetPose(pose geom3.Pose) { h.setTarget("SetTargetPose", pose, true) }

// HoldsRotation reports whether a target joint's target was last set by [Joint.SetTargetPose].
func (h Joint) HoldsRotation() bool { return h.getOf("HoldsRotation", TargetJoint).HoldsRotation }

func (h Joint) setTarget(call string, pose geom3.Pose, holdsRotation bool) {
	h.getOf(call, TargetJoint)
	must(call, check.Pose(pose))
	h.world.sim.Joints.SetTarget(h.slot.Index, pose, holdsRotation)
}
