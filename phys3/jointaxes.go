package phys3

import (
	"cmp"
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
)

// BallJoint is the type of joint that [World.AddBall] adds.
const BallJoint = TargetJoint + 1

const lastJointType = BallJoint

// The axes of a general joint, along and about those of its frame on A.
//
// AboutX is a twist about B's own x axis, and the other two swing that axis. While both of those are free, they are the
// parts of one rotation vector, which has no meaning at half a turn: if any of the three is locked or limited, the joint has
// a Cone of 2.5 rad unless it is given one. With one swing locked, the other turns without end.
const (
	AlongX JointAxis = iota
	AlongY
	AlongZ
	AboutX
	AboutY
	AboutZ
)

var axisNames = [...]string{"AlongX", "AlongY", "AlongZ", "AboutX", "AboutY", "AboutZ"}

// TargetRotation returns what [Joint.SetTargetRotation] last gave a ball joint, if anything.
func (h Joint) TargetRotation() (rotation geom3.Rot, given bool) {
	h.getOf("TargetRotation", BallJoint)
	return h.world.sim.Joints.TargetRotation(h.slot.Index)
}

var errUpAlongAxis = errors.New("up: must not be parallel to axis")

// FrameAbout returns a joint's frame at an anchor, with its angle about an axis: see [World.AddJoint]. The part of up
// that is square to the axis is the frame's y axis: a wheel travels along it, and the angle is zero where those of two
// frames agree. A zero up chooses one from the axis alone. It panics if the axis is zero, or parallel to up.
func FrameAbout(anchor, axis, up geom3.Vec) geom3.Pose {
	must("FrameAbout", cmp.Or(checkAxis("axis", axis), check.Vec("up", up, check.Unlimited)))
	if up != (geom3.Vec{}) && areParallel(axis, up) {
		must("FrameAbout", errUpAlongAxis)
	}
	return geom3.Pose{Position: anchor, Rotation: space.FrameOf(axis, up)}
}

func areParallel(a, b geom3.Vec) bool {
	const leastSine = 1e-6
	return a.Unit().Cross(b.Unit()).Len() < leastSine
}

// AddHinge joins two bodies at a point of the world, and lets b turn about an axis through it: a door, a knee.
// Limits, Motor and Spring act on the angle, which counts whole turns.
//
// Like all methods that add a joint, it panics if an argument is invalid or a and b are the same.
func (w *World) AddHinge(a, b Body, anchor, axis geom3.Vec, def JointDef) Joint {
	must("AddHinge", checkAxis("axis", axis))
	return w.addJointAt("AddHinge", HingeJoint, a, b, anchor, space.FrameOf(axis, geom3.Vec{}), &def)
}

// AddBall joins two bodies at a point of the world, and lets b turn freely about it: a shoulder, a link of a chain.
//
// Cone bounds how far b's axis swings from a's, and Limits its twist about that axis, within ±π.
// A zero axis points from the anchor to b's centre of mass. Spring draws b back to how it was placed,
// or to [Joint.SetTargetRotation].
// Motor twists it, and resists swinging with the same torque: at a speed of zero it is friction.
func (w *World) AddBall(a, b Body, anchor, axis geom3.Vec, def JointDef) Joint {
	must("AddBall", check.Vec("axis", axis, check.Unlimited))
	axis = cmp.Or(axis, b.get("AddBall").Center.Sub(anchor), geom3.Vec{Y: 1})
	return w.addJointAt("AddBall", BallJoint, a, b, anchor, space.FrameOf(axis, geom3.Vec{}), &def)
}

var errAxleAlongAxis = errors.New("axle: must not be parallel to axis")

// AddWheel hangs a wheel on a chassis at a point of the world. It turns about an axle, and travels along
// that part of axis which is square to the axle. Limits and Spring act on the travel, Motor on the turning,
// and Steering turns the axle about the axis.
func (w *World) AddWheel(chassis, wheel Body, anchor, axis, axle geom3.Vec, def JointDef) Joint {
	must("AddWheel", cmp.Or(checkAxis("axis", axis), checkAxis("axle", axle)))
	if areParallel(axis, axle) {
		must("AddWheel", errAxleAlongAxis)
	}
	return w.addJointAt("AddWheel", WheelJoint, chassis, wheel, anchor, space.FrameOf(axle, axis), &def)
}
