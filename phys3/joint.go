//carom:derive

package phys3

import (
	"errors"
	"fmt"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/slot"
)

// A JointID names a joint as a [BodyID] names a body.
type JointID uint64

// A Joint is a handle to a joint between two bodies: a small value to copy and compare. It acts while both
// are enabled and at least one is dynamic, and is removed with either.
// Once it is removed, all its methods panic but Valid, ID, Remove and, for a while, Bodies and Tag.
type Joint struct {
	world *World
	slot  slot.Handle
}

var errStaleJoint = errors.New("the joint is not in a world: it broke, was removed, or was never added")

func (w *World) joint(i int32) Joint { return Joint{w, w.sim.Joints.Slots.Handle(i)} }

// set returns the joints of the joint's world.
func (h Joint) set(call string) *joint.Set {
	if !h.Valid() {
		must(call, errStaleJoint)
	}
	return &h.world.sim.Joints
}

func (h Joint) get(call string) *joint.Joint { return &h.set(call).All[h.slot.Index] }

// getOf is get for a method that only one type of joint has.
func (h Joint) getOf(call string, t JointType) *joint.Joint {
	j := h.get(call)
	if JointType(j.Type) != t {
		must(call, fmt.Errorf("needs a %v joint, got a %v joint", t, JointType(j.Type)))
	}
	return j
}

// recall is set for what may be read of a removed joint.
func (h Joint) recall(call string) *joint.Set {
	if h.world == nil || !h.world.sim.Joints.Slots.Remembers(h.slot) {
		must(call, errStaleJoint)
	}
	return &h.world.sim.Joints
}

// Joint returns the joint with this ID, if it is still in the world.
func (w *World) Joint(id JointID) (Joint, bool) { return ifValid(Joint{w, slot.FromID(uint64(id))}) }

// Joints visits every joint. The loop may add and remove joints.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) { w.sim.Joints.Slots.All(func(i int32) bool { return yield(w.joint(i)) }) }
}

// Joints visits the body's joints in the order they were added. The loop may add and remove joints.
func (h Body) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		h.get("Joints")
		js := &h.world.sim.Joints
		js.Of.BySerial(h.slot.Index, js.Added, func(end int32) uint64 { return js.All[end/2].Serial }, func(end int32) (kept, more bool) {
			current := h.world.joint(end / 2)
			more = yield(current) && h.Valid()
			return current.Valid(), more
		})
	}
}

// Valid reports whether the joint is in a world.
func (h Joint) Valid() bool { return h.world != nil && h.world.sim.Joints.Slots.Holds(h.slot) }

// ID returns the joint's ID. [World.Joint] turns it back into a handle.
func (h Joint) ID() JointID { return JointID(h.slot.ID()) }

// Remove takes the joint out of the world, and wakes its bodies. It does nothing if the joint is already gone.
func (h Joint) Remove() {
	if h.Valid() {
		h.world.sim.Joints.Remove(h.slot.Index)
	}
}

// Type returns how the joint lets its bodies move.
func (h Joint) Type() JointType { return JointType(h.get("Type").Type) }

// Tag returns the joint's tag. It answers for a removed joint as long as an event can name it.
func (h Joint) Tag() uint64 { return h.recall("Tag").All[h.slot.Index].Def.Tag }

// SetTag changes the joint's tag, and wakes nothing.
func (h Joint) SetTag(tag uint64) { h.get("SetTag").Def.Tag = tag }

// Bodies returns what the joint joins. It answers for a removed joint as long as an event can name it.
func (h Joint) Bodies() (a, b Body) {
	js := h.recall("Bodies")
	return Body{h.world, js.BodyHandle(h.slot.Index, 0)}, Body{h.world, js.BodyHandle(h.slot.Index, 1)}
}

// Frames returns where the joint is fixed to each body, in the world: the anchors, and axes that were alike
// when it was added. Travel is along the y axis, and in three dimensions the angle is about x.
// A target joint's first frame is its target.
func (h Joint) Frames() (a, b geom3.Pose) { return h.set("Frames").Frames(h.slot.Index) }

// Angle returns how far B has turned against A, in rad. That of a hinge or a wheel counts whole turns.
func (h Joint) Angle() float64 { return h.set("Angle").Angle(h.slot.Index) }

// Travel returns how far a slider or a wheel has moved along its axis, in m.
// For other joints it is the distance between the anchors.
func (h Joint) Travel() float64 { return h.set("Travel").Travel(h.slot.Index) }

// Speed returns the speed that the joint's [Motor] would drive, whether it has one or not: that of its
// travel, in m/s, for a slider or a distance joint, and otherwise that of its angle, in rad/s.
func (h Joint) Speed() float64 { return h.set("Speed").Speed(h.slot.Index) }

// Force returns the force that the joint put on B, in N: the mean over the last step in which they were awake.
// It includes limits, motor and spring.
func (h Joint) Force() geom3.Vec {
	h.get("Force")
	force, _ := h.world.sim.Solver.JointLoad(h.slot.Index)
	return force
}

// Torque is [Joint.Force] for the torque about B's anchor, in N·m.
func (h Joint) Torque() geom3.Angular {
	h.get("Torque")
	_, torque := h.world.sim.Solver.JointLoad(h.slot.Index)
	return torque
}
