//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A JointID names a joint as a [BodyID] names a body.
type JointID uint64

// A Joint is a handle to a joint between two bodies: a small value to copy and compare. It acts while both
// are enabled and at least one is dynamic, and is removed with either.
// Once it is removed, all its methods panic but Valid, ID, Remove and, for a while, Bodies and Tag.
type Joint struct {
	world *World
	handle
}

var errStaleJoint = errors.New("the joint is not in a world: it broke, was removed, or was never added")

func (w *World) jointHandle(i int32) Joint { return Joint{w, handle{i, w.joints.slots.Generation(i)}} }

// Valid reports whether the joint is in a world.
func (h Joint) Valid() bool {
	return h.world != nil && h.world.joints.slots.Holds(h.index, h.generation)
}

// ID returns the joint's ID. [World.Joint] turns it back into a handle.
func (h Joint) ID() JointID { return JointID(h.id()) }

func (h Joint) get(call string) *joint {
	if !h.Valid() {
		must(call, errStaleJoint)
	}
	return &h.world.joints.all[h.index]
}

// getOf is get for a method that only one type of joint has.
func (h Joint) getOf(call string, t JointType) *joint {
	j := h.get(call)
	if j.kind != t {
		must(call, fmt.Errorf("needs a %v joint, got a %v joint", t, j.kind))
	}
	return j
}

// recall is get for what may be read of a removed joint.
func (h Joint) recall(call string) *joint {
	if h.world == nil || !h.world.joints.slots.Remembers(h.index, h.generation) {
		must(call, errStaleJoint)
	}
	return &h.world.joints.all[h.index]
}

// Joint returns the joint with this ID, if it is still in the world.
func (w *World) Joint(id JointID) (Joint, bool) {
	if j := (Joint{w, handleOf(uint64(id))}); j.Valid() {
		return j, true
	}
	return Joint{}, false
}

// Joints visits every joint. The loop may add and remove joints.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for i := range int32(len(w.joints.all)) {
			if w.joints.slots.Used(i) && !yield(w.jointHandle(i)) {
				return
			}
		}
	}
}

// Joints visits the body's joints in the order they were added. The loop may add and remove joints.
func (h Body) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		h.get("Joints")
		js := &h.world.joints
		for end, last := js.of.First(h.index), js.added; end != chain.End && js.all[end/2].serial <= last; {
			current, serial := h.world.jointHandle(end/2), js.all[end/2].serial
			if !yield(current) || !h.Valid() {
				return
			}
			if !current.Valid() {
				end = js.of.First(h.index)
			}
			for end != chain.End && js.all[end/2].serial <= serial {
				end = js.of.Next(end)
			}
		}
	}
}

// Type returns how the joint lets its bodies move.
func (h Joint) Type() JointType { return h.get("Type").kind }

// Tag returns the joint's tag. It answers for a removed joint as long as an event can name it.
func (h Joint) Tag() uint64 { return h.recall("Tag").def.Tag }

// SetTag changes the joint's tag, and wakes nothing.
func (h Joint) SetTag(tag uint64) { h.get("SetTag").def.Tag = tag }

// Bodies returns what the joint joins. It answers for a removed joint as long as an event can name it.
func (h Joint) Bodies() (a, b Body) {
	j, s := h.recall("Bodies"), &h.world.joints.seats[h.index]
	return Body{h.world, handle{s.bodies[0], j.generations[0]}}, Body{h.world, handle{s.bodies[1], j.generations[1]}}
}

// Frames returns where the joint is fixed to each body, in the world: the anchors, and axes that were alike
// when it was added. Travel is along the y axis, and in three dimensions the angle is about x.
// A target joint's first frame is its target.
func (h Joint) Frames() (a, b geom3.Pose) {
	h.get("Frames")
	w, s := h.world, &h.world.joints.seats[h.index]
	return w.bodies[s.bodies[0]].pose.Mul(s.frames[0]), w.bodies[s.bodies[1]].pose.Mul(s.frames[1])
}

// SetFrames fixes the joint to its bodies anew, at frames that are given as [Joint.Frames] returns them.
// Where they differ in a way that the joint does not allow, it draws them together. A wheel steers on from the
// angle between them.
func (h Joint) SetFrames(a, b geom3.Pose) {
	j := h.get("SetFrames")
	must("SetFrames", cmp.Or(checkPose(a), checkPose(b)))
	h.world.seatJoint(h.index, [2]geom3.Pose{a, b})
	if j.kind == WheelJoint {
		h.world.joints.seats[h.index].steered = space.Steering(a.Rotation, b.Rotation)
		h.world.tuneJoint(h.index)
	}
	h.world.wakeJoint(h.index)
}

// Length returns the length of a distance joint's rod, or at which its spring rests, in m.
func (h Joint) Length() float64 { return h.getOf("Length", DistanceJoint).length }

// SetLength changes [Joint.Length].
func (h Joint) SetLength(length float64) {
	j := h.getOf("SetLength", DistanceJoint)
	must("SetLength", checkRange("length", length, 0, tuning.MaxLength))
	if length != j.length {
		j.length = length
		h.world.tuneJoint(h.index)
		h.world.wakeJoint(h.index)
	}
}

// SetTarget has a target joint draw its anchor to a point of the world, and leaves the body free to turn.
func (h Joint) SetTarget(point geom3.Vec) {
	h.setTarget("SetTarget", geom3.Pose{Position: point}, false)
}

// SetTargetPose is SetTarget that also turns the body to the pose's rotation.
func (h Joint) SetTargetPose(pose geom3.Pose) { h.setTarget("SetTargetPose", pose, true) }

// HoldsRotation reports whether a target joint's target was last set by [Joint.SetTargetPose].
func (h Joint) HoldsRotation() bool { return h.getOf("HoldsRotation", TargetJoint).holdsRotation }

func (h Joint) setTarget(call string, pose geom3.Pose, holdsRotation bool) {
	j, w := h.getOf(call, TargetJoint), h.world
	must(call, checkPose(pose))
	frame := &w.joints.seats[h.index].frames[0]
	pose = w.bodies[ground].pose.Inverse().Mul(pose)
	if pose != *frame || holdsRotation != j.holdsRotation {
		*frame, j.holdsRotation = pose, holdsRotation
		w.tuneJoint(h.index)
		w.wakeJoint(h.index)
	}
}

// Def returns the joint's settings.
func (h Joint) Def() JointDef { return h.get("Def").def }

// SetDef changes every setting of the joint at once, and wakes its bodies if any is new.
// It panics if def is invalid, or has a setting that this type of joint does not take.
func (h Joint) SetDef(def JointDef) { h.setDef("SetDef", &def) }

// SetLimits changes the joint's limits.
func (h Joint) SetLimits(limits Limits) {
	def := h.get("SetLimits").def
	def.Limits = limits
	h.setDef("SetLimits", &def)
}

// SetMotor changes the joint's motor.
func (h Joint) SetMotor(motor Motor) {
	def := h.get("SetMotor").def
	def.Motor = motor
	h.setDef("SetMotor", &def)
}

// SetSpring changes the joint's spring.
func (h Joint) SetSpring(spring Spring) {
	def := h.get("SetSpring").def
	def.Spring = spring
	h.setDef("SetSpring", &def)
}

func (h Joint) setDef(call string, def *JointDef) {
	j, w := h.get(call), h.world
	must(call, def.check(j.kind))
	if *def == j.def {
		return
	}
	parted := j.partsBodies()
	j.def = *def
	if parted != j.partsBodies() {
		w.renewCollisions(h.index)
	}
	w.tuneJoint(h.index)
	w.wakeJoint(h.index)
}
