package phys2

import "github.com/carom-physics/carom/internal/d2/joint"

// A JointDef holds the settings of a joint, all of which may change while the world runs. The zero value
// is a joint that moves freely in the ways that its type allows, and never breaks.
//
// Angles, travel and speeds are those of body B against body A, and count from where the joint was added.
// Each method that adds a joint says which of Limits, Motor and Spring it takes, and panics on the others.
type JointDef struct {
	Limits Limits
	Motor  Motor
	Spring Spring
	// Ratchet, in rad or m, is the pitch of the teeth that keep a hinge or a slider from running back. Positive, it may
	// only advance, and negative only retreat. The teeth are at its multiples. Zero is no ratchet.
	Ratchet float64
	// MaxForce, in N, and MaxTorque, in N·m, bound the pull of a target joint. Unset, they do not.
	MaxForce, MaxTorque Optional
	// BreakForce, in N, and BreakTorque, in N·m, remove the joint after a step in which [Joint.Force] or
	// [Joint.Torque] is greater: see [World.Breaks]. Unset, nothing breaks it.
	BreakForce, BreakTorque Optional
	// Collide lets the two bodies collide with each other. Without it, a body that is joined to the [World.Ground] still
	// collides with its shapes, but for those that it overlaps in the pose in which the joint was made. A distance joint
	// or a pulley turns off none of them.
	Collide bool
	// Tag is yours, say an index into your own objects.
	Tag uint64
}

// No axle swings or steers in 2D.
const maxSteering = 0

func (*JointDef) giveSwing(*joint.Def) {}

func (*JointDef) takeSwing(*joint.Def) {}
