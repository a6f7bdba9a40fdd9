//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/invalid"
)

// FrameAlong returns a joint's frame at an anchor, with travel along an axis. It panics if the axis is zero.
func FrameAlong(anchor, axis geom3.Vec) geom3.Pose {
	must("FrameAlong", checkAxis("axis", axis))
	return geom3.Pose{Position: anchor, Rotation: space.FrameAlong(axis)}
}

var errTargetBody = errors.New("a: must be the Ground for a target joint")

// AddJoint adds any joint but a gear or a pulley from a frame on each body, given from that body's origin and along its axes, as assets
// have them. A frame's position is the anchor. Travel is along its y axis, and in three dimensions the angle is about x.
//
// Angles and travel are zero where the two frames meet, wherever the bodies are now. Where the frames differ in a way that
// the joint does not allow, it draws them together. A distance joint gets the length that it is placed at, and a
// general one has every axis locked until [Joint.SetAxes].
//
// It panics as the method that adds that type does.
func (w *World) AddJoint(t JointType, a, b Body, onA, onB geom3.Pose, def JointDef) Joint {
	switch {
	case joint.Type(t).Transmits():
		must("AddJoint", fmt.Errorf("t: this JointType needs more than frames: call AddGear or AddPulley to add a %v", t))
	case t > lastJointType && t != GeneralJoint:
		must("AddJoint", fmt.Errorf("t: must be one of the JointType constants, got %d", t))
	case t == TargetJoint && a != w.Ground():
		must("AddJoint", errTargetBody)
	}
	frames := framesInWorld("AddJoint", a, b, onA, onB)
	added := w.addJoint("AddJoint", t, a, b, frames, &def)
	w.sim.Joints.GiveFrames(added.slot.Index, frames) // a wheel steers on from the angle between them
	return added
}

// LocalFrames returns where the joint is fixed to each body, as [World.AddJoint] takes that.
func (h Joint) LocalFrames() (onA, onB geom3.Pose) {
	frames := h.set("LocalFrames").Mounts[h.slot.Index].Frames
	return frames[0], frames[1]
}

// SetLocalFrames is [Joint.SetFrames] for frames that are given on the bodies.
func (h Joint) SetLocalFrames(onA, onB geom3.Pose) {
	js := h.set("SetLocalFrames")
	a, b := h.Bodies()
	js.SetFrames(h.slot.Index, framesInWorld("SetLocalFrames", a, b, onA, onB))
}

func framesInWorld(call string, a, b Body, onA, onB geom3.Pose) [2]geom3.Pose {
	must(call, cmp.Or(checkFrame("onA", onA), checkFrame("onB", onB)))
	return [2]geom3.Pose{a.get(call).Pose.Mul(onA), b.get(call).Pose.Mul(onB)}
}

func checkFrame(name string, frame geom3.Pose) error { return invalid.Within(name, check.Pose(frame)) }
