//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// AddSlider lets b travel along an axis that is fixed in a, without turning against it: a piston, a lift.
// The anchor is the point of the world from which travel counts. Limits, Motor and Spring act on the travel.
func (w *World) AddSlider(a, b Body, anchor, axis geom3.Vec, def JointDef) Joint {
	must("AddSlider", checkAxis("axis", axis))
	return w.addJointAt("AddSlider", SliderJoint, a, b, anchor, frameAlong(axis), &def)
}

// AddDistance ties a point of a to a point of b, both given in the world.
//
// With no Limits, Motor or Spring it is a rod of the length that it was placed at; see [Joint.SetLength].
// With any of them the length is free but for what they say: Limits.Max alone makes a rope,
// and a Spring pulls towards the joint's length.
func (w *World) AddDistance(a, b Body, anchorA, anchorB geom3.Vec, def JointDef) Joint {
	must("AddDistance", cmp.Or(checkVec("anchorA", anchorA, tuning.MaxLength), checkVec("anchorB", anchorB, tuning.MaxLength)))
	along := frameAlong(cmp.Or(anchorB.Sub(anchorA), geom3.Vec{Y: 1}))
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
	return w.addJointAt("AddTarget", TargetJoint, w.Ground(), body, anchor, body.get("AddTarget").pose.Rotation, &def)
}

var (
	errSameBody    = errors.New("a joint needs two different bodies")
	errForeignBody = errors.New("the body is in another world")
)

func checkAxis(name string, axis geom3.Vec) error {
	if axis == (geom3.Vec{}) {
		return fmt.Errorf("%s: must not be zero", name)
	}
	return checkVec(name, axis, unlimited)
}

func (w *World) addJointAt(call string, t JointType, a, b Body, anchor geom3.Vec, axes geom3.Rot, def *JointDef) Joint {
	must(call, checkVec("anchor", anchor, tuning.MaxLength))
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
	must(call, def.check(t))

	js := &w.joints
	i := js.slots.Add()
	js.added++
	js.all, js.seats = slot.Grow(js.all, i), slot.Grow(js.seats, i)
	js.all[i] = joint{
		kind: t, def: *def, length: frames[0].Position.Dist(frames[1].Position),
		generations: [2]uint32{a.generation, b.generation}, serial: js.added, born: w.steps,
	}
	js.seats[i] = seat{bodies: [2]int32{a.index, b.index}}
	w.solver.AddJoint(i)
	for side, body := range js.seats[i].bodies {
		js.of.Append(body, 2*i+int32(side))
	}
	w.seatJoint(i, frames)
	w.tuneJoint(i)
	if js.all[i].partsBodies() {
		w.renewCollisions(i)
	}
	w.engageJoint(i)
	return w.jointHandle(i)
}

// seatJoint fixes a joint's frames, which are given in the world, to its bodies.
func (w *World) seatJoint(i int32, frames [2]geom3.Pose) {
	s := &w.joints.seats[i]
	for side, index := range s.bodies {
		b := &w.bodies[index]
		s.frames[side] = geom3.Pose{
			Position: b.pose.Unapply(frames[side].Position),
			Rotation: b.pose.Rotation.Inverse().Mul(frames[side].Rotation).Normalized(),
		}
		b.lengthenArm(s.frames[side].Position)
	}
	w.lodgeJoint(i)
}

// Remove takes the joint out of the world, and wakes its bodies. It does nothing if the joint is already gone.
func (h Joint) Remove() {
	if h.Valid() {
		h.world.removeJoint(h.index)
	}
}

func (w *World) removeJoint(i int32) {
	js := &w.joints
	w.disengageJoint(i)
	w.solver.RemoveJoint(i)
	for side, body := range js.seats[i].bodies {
		js.of.Remove(body, 2*i+int32(side))
		if js.of.Len(body) == 0 {
			w.bodies[body].unbrace()
		}
	}
	if js.all[i].partsBodies() {
		w.renewCollisions(i)
	}
	w.release(&js.slots, i, js.all[i].born)
}
