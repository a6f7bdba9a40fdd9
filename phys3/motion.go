//carom:derive

package phys3

import (
	"cmp"
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// Pose returns the position and rotation of the body's origin.
func (h Body) Pose() geom3.Pose { return h.get("Pose").Pose }

// Position returns where the body's origin is.
func (h Body) Position() geom3.Vec { return h.get("Position").Pose.Position }

// Rotation returns how the body is turned.
func (h Body) Rotation() geom3.Rot { return h.get("Rotation").Pose.Rotation }

// InterpolatedPose returns a pose between that before the last step, at alpha 0, and the present one, at 1.
// It is for drawing at another rate than the world steps: see [Clock]. A pose that was set is not blended.
func (h Body) InterpolatedPose(alpha float64) geom3.Pose {
	h.get("InterpolatedPose")
	must("InterpolatedPose", check.Range("alpha", alpha, -check.Unlimited, check.Unlimited))
	return h.world.sim.InterpolatedPose(h.slot.Index, alpha)
}

// SetPose puts the body somewhere else at once, hitting nothing on the way, and wakes what it leaves
// and what it reaches. To push things along, use [Body.MoveTo].
func (h Body) SetPose(pose geom3.Pose) { h.setPose("SetPose", pose) }

func (h Body) setPose(call string, pose geom3.Pose) {
	b := h.get(call)
	must(call, check.Pose(pose))
	if pose != b.Pose {
		h.world.sim.Teleport(h.slot.Index, pose)
	}
}

// SetPosition is SetPose that keeps the rotation.
func (h Body) SetPosition(position geom3.Vec) {
	h.setPose("SetPosition", geom3.Pose{Position: position, Rotation: h.get("SetPosition").Pose.Rotation})
}

// SetRotation is SetPose that keeps the position.
func (h Body) SetRotation(rotation geom3.Rot) {
	h.setPose("SetRotation", geom3.Pose{Position: h.get("SetRotation").Pose.Position, Rotation: rotation})
}

// Velocity returns the velocity of the body's centre of mass, in m/s.
func (h Body) Velocity() geom3.Vec { return h.get("Velocity").Velocity }

// AngularVelocity returns the body's spin, in rad/s.
func (h Body) AngularVelocity() geom3.Angular { return h.get("AngularVelocity").Spin }

// VelocityAt returns the velocity, in m/s, of the part of the body that is at a point of the world.
func (h Body) VelocityAt(point geom3.Vec) geom3.Vec { return h.get("VelocityAt").VelocityAt(point) }

// SetVelocity changes the velocity of the body's centre of mass, in m/s. It panics if that would move a static body.
func (h Body) SetVelocity(velocity geom3.Vec) {
	must("SetVelocity", check.Vec("velocity", velocity, tuning.MaxSpeed))
	h.setMotion("SetVelocity", velocity, h.get("SetVelocity").Spin)
}

// SetAngularVelocity changes the body's spin, in rad/s. It panics if that would turn a static body.
func (h Body) SetAngularVelocity(spin geom3.Angular) {
	must("SetAngularVelocity", check.Angular("spin", spin, tuning.MaxSpeed))
	velocity := h.get("SetAngularVelocity").Velocity
	if h.isProxy("SetAngularVelocity") {
		velocity = geom3.Vec{} // that is its character's
	}
	h.setMotion("SetAngularVelocity", velocity, spin)
}

func (h Body) setMotion(call string, velocity geom3.Vec, spin geom3.Angular) {
	if b := h.get(call); velocity != (geom3.Vec{}) || spin != space.Still() {
		if b.Type == store.Static {
			must(call, errStaticVelocity)
		}
		h.world.sim.Dismiss(h.slot.Index)
	}
	h.world.sim.SetMotion(h.slot.Index, velocity, spin)
}

var errNotKinematic = errors.New("the body must be kinematic")

// MoveTo carries a kinematic body to a pose over some seconds, pushing what is in its way, and stops it
// there. It turns the shorter way. Setting a velocity calls the move off.
func (h Body) MoveTo(target geom3.Pose, seconds float64) {
	h.get("MoveTo")
	must("MoveTo", cmp.Or(check.Pose(target), check.Range("seconds", seconds, tuning.MinStep, check.Unlimited)))
	if h.Type() != Kinematic {
		must("MoveTo", errNotKinematic)
	}
	h.world.sim.MoveTo(h.slot.Index, target, seconds)
}
