package phys2

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/space"
)

const lastJointType = TargetJoint

// The axes of a general joint: along those of its frame on A, and its angle.
const (
	AlongX JointAxis = iota
	AlongY
	AboutZ
)

var axisNames = [...]string{"AlongX", "AlongY", "AboutZ"}

// AddHinge joins two bodies at a point of the world, and lets b turn about it: a door, a knee, a link of a chain.
// Limits, Motor and Spring act on the angle, which counts whole turns.
//
// Like all methods that add a joint, it panics if an argument is invalid or a and b are the same.
func (w *World) AddHinge(a, b Body, anchor geom2.Vec, def JointDef) Joint {
	return w.addJointAt("AddHinge", HingeJoint, a, b, anchor, geom2.Rot{}, &def)
}

// AddWheel hangs a wheel on a chassis at a point of the world. It turns, and travels along an axis.
// Limits and Spring act on the travel, and Motor on the turning.
func (w *World) AddWheel(chassis, wheel Body, anchor, axis geom2.Vec, def JointDef) Joint {
	must("AddWheel", checkAxis("axis", axis))
	return w.addJointAt("AddWheel", WheelJoint, chassis, wheel, anchor, space.FrameAlong(axis), &def)
}
