//carom:derive

package phys3

import (
	"cmp"
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// AddSlider lets b travel along an axis that is fixed in a, without turning against it: a piston, a lift.
// The anchor is the point of the world from which travel counts. Limits, Motor and Spring act on the travel.
func (w *World) AddSlider(a, b Body, anchor, axis geom3.Vec, def JointDef) Joint {
	must("AddSlider", checkAxis("axis", axis))
	return w.addJointAt("AddSlider", SliderJoint, a, b, anchor, space.FrameAlong(axis), &def)
}

// AddDistance joins a point of a to a point of b, both given in the world.
//
// With no Limits, Motor or Spring it is a rod of the length that it was placed at; see [Joint.SetLength].
// With any of them the length is free but for what they say: Limits.Max alone makes a rope,
// and a Spring pulls towards the joint's length.
func (w *World) AddDistance(a, b Body, anchorA, anchorB geom3.Vec, def JointDef) Joint {
	must("AddDistance", cmp.Or(check.Vec("anchorA", anchorA, tuning.MaxLength), check.Vec("anchorB", anchorB, tuning.MaxLength)))
	along := space.FrameAlong(cmp.Or(anchorB.Sub(anchorA), geom3.Vec{Y: 1}))
	return w.addJoint("AddDistance", DistanceJoint, a, b, [2]geom3.Pose{{Position: anchorA, Rotation: along}, {Position: anchorB, Rotation: along}}, &def)
}

// AddWeld holds two bodies together as they are, at a point of the world. A Spring makes it give.
// Two shapes on one body are stiffer and cheaper; a weld is for what must bend or break.
func (w *World) AddWeld(a, b Body, anchor geom3.Vec, def JointDef) Joint {
	return w.addJointAt("AddWeld", WeldJoint, a, b, anchor, geom3.Rot{}, &def)
}

// AddTarget draws the part of a body that is at anchor, a point of the world, towards a target: for dragging
// with a mouse, or carrying. The target starts at the anchor; see [Joint.SetTarget] and [Joint.SetTargetPose].
//
// It pulls with its Spring, or else with 5 Hz and a damping of 1, up to MaxForce and MaxTorque.
// Its body A is the Ground, with which the body goes on colliding.
func (w *World) AddTarget(body Body, anchor geom3.Vec, def JointDef) Joint {
	return w.addJointAt("AddTarget", TargetJoint, w.Ground(), body, anchor, body.get("AddTarget").Pose.Rotation, &def)
}

var (
	errSameBody    = errors.New("a joint needs two different bodies")
	errForeignBody = errors.New("the body is in another world")
)

func (w *World) addJointAt(call string, t JointType, a, b Body, anchor geom3.Vec, axes geom3.Rot, def *JointDef) Joint {
	must(call, check.Vec("anchor", anchor, tuning.MaxLength))
	frame := geom3.Pose{Position: anchor, Rotation: axes}
	return w.addJoint(call, t, a, b, [2]geom3.Pose{frame, frame}, def)
}

func (w *World) addJoint(call string, t JointType, a, b Body, frames [2]geom3.Pose, def *JointDef) Joint {
	for _, body := range [...]Body{a, b} {
		body.get(call)
		if body.world != w {
			must(call, errForeignBody)
		}
	}
	if a == b {
		must(call, errSameBody)
	}
	inner := def.inner()
	must(call, checkJoint(joint.Type(t), &inner))
	return w.joint(w.sim.Joints.Add(joint.Type(t), [2]int32{a.slot.Index, b.slot.Index}, frames, &inner))
}
