//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
)

// Angle returns how far B has turned against A, in rad. That of a hinge or a wheel counts whole turns.
func (h Joint) Angle() float64 {
	j := h.get("Angle")
	a, b := h.Frames()
	angle := space.TwistAngle(space.Steered(a.Rotation, h.world.joints.seats[h.index].steered).Inverse().Mul(b.Rotation))
	if j.kind == HingeJoint || j.kind == WheelJoint {
		return impact.Wound(angle, h.world.solver.JointTwist(h.index))
	}
	return angle
}

// Travel returns how far a slider or a wheel has moved along its axis, in m.
// For other joints it is the distance between the anchors.
func (h Joint) Travel() float64 {
	j := h.get("Travel")
	a, b := h.Frames()
	if j.kind == SliderJoint || j.kind == WheelJoint {
		return a.Unapply(b.Position).Y
	}
	return a.Position.Dist(b.Position)
}

// Speed returns the speed that the joint's [Motor] would drive, whether it has one or not: that of its
// travel, in m/s, for a slider or a distance joint, and otherwise that of its angle, in rad/s.
func (h Joint) Speed() float64 {
	j, w := h.get("Speed"), h.world
	s := &w.joints.seats[h.index]
	a, b := &w.bodies[s.bodies[0]], &w.bodies[s.bodies[1]]
	onA, onB := h.Frames()
	switch j.kind {
	case SliderJoint:
		return onA.Rotation.Unapply(b.velocityAt(onB.Position).Sub(a.velocityAt(onB.Position))).Y
	case DistanceJoint:
		return b.velocityAt(onB.Position).Sub(a.velocityAt(onA.Position)).Dot(onB.Position.Sub(onA.Position).Unit())
	}
	axis, _ := space.Swung(space.Steered(onA.Rotation, s.steered), onB.Rotation)
	return space.Dot(space.Sub(b.spin, a.spin), axis)
}

// Force returns the force that the joint put on B, in N: the mean over the last step in which they were awake.
// It includes limits, motor and spring.
func (h Joint) Force() geom3.Vec {
	h.get("Force")
	force, _ := h.world.solver.JointLoad(h.index)
	return force
}

// Torque is [Joint.Force] for the torque about B's anchor, in N·m.
func (h Joint) Torque() geom3.Angular {
	h.get("Torque")
	_, torque := h.world.solver.JointLoad(h.index)
	return torque
}
