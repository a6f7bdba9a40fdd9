//carom:derive

package phys3

import (
	"cmp"
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// Pose returns the position and rotation of the body's origin.
func (h Body) Pose() geom3.Pose { return h.get("Pose").pose }

// Position returns where the body's origin is.
func (h Body) Position() geom3.Vec { return h.get("Position").pose.Position }

// Rotation returns how the body is turned.
func (h Body) Rotation() geom3.Rot { return h.get("Rotation").pose.Rotation }

// InterpolatedPose returns a pose between that before the last step, at alpha 0, and the present one, at 1.
// It is for drawing at another rate than the world steps: see [Clock]. A pose that was set is not blended.
func (h Body) InterpolatedPose(alpha float64) geom3.Pose {
	b := h.get("InterpolatedPose")
	must("InterpolatedPose", checkRange("alpha", alpha, -unlimited, unlimited))
	if b.movedIn != h.world.steps || b.movedIn == 0 || alpha == 1 {
		return b.pose
	}
	between := b.from.Lerp(geom3.Pose{Position: b.center, Rotation: b.pose.Rotation}, alpha)
	between.Position = between.Apply(b.localCenter.Neg())
	return between
}

// SetPose puts the body somewhere else at once, meeting nothing on the way, and wakes what it leaves
// and what it reaches. To push things along, use [Body.MoveTo].
func (h Body) SetPose(pose geom3.Pose) { h.setPose("SetPose", pose) }

func (h Body) setPose(call string, pose geom3.Pose) {
	b := h.get(call)
	must(call, checkPose(pose))
	if pose != b.pose {
		h.world.teleport(h.index, pose)
	}
}

// SetPosition is SetPose that keeps the rotation.
func (h Body) SetPosition(position geom3.Vec) {
	h.setPose("SetPosition", geom3.Pose{Position: position, Rotation: h.get("SetPosition").pose.Rotation})
}

// SetRotation is SetPose that keeps the position.
func (h Body) SetRotation(rotation geom3.Rot) {
	h.setPose("SetRotation", geom3.Pose{Position: h.get("SetRotation").pose.Position, Rotation: rotation})
}

func checkPose(pose geom3.Pose) error {
	return cmp.Or(checkVec("Position", pose.Position, tuning.MaxLength), checkRot("Rotation", pose.Rotation))
}

func (w *World) teleport(i int32, pose geom3.Pose) {
	b := &w.bodies[i]
	for s := range w.shapesOf.All(i) {
		w.liftShape(s)
	}
	b.pose, b.center, b.movedIn = pose, pose.Apply(b.localCenter), 0
	if b.kind == Dynamic {
		w.wake(i)
	}
	for s := range w.shapesOf.All(i) {
		w.placeShape(s)
	}
	w.eachJoint(i, (*World).wakeJoint)
}

// Velocity returns the velocity of the body's centre of mass, in m/s.
func (h Body) Velocity() geom3.Vec { return h.get("Velocity").velocity }

// AngularVelocity returns the body's spin, in rad/s.
func (h Body) AngularVelocity() geom3.Angular { return h.get("AngularVelocity").spin }

// VelocityAt returns the velocity, in m/s, of the part of the body that is at a point of the world.
func (h Body) VelocityAt(point geom3.Vec) geom3.Vec { return h.get("VelocityAt").velocityAt(point) }

// SetVelocity changes the velocity of the body's centre of mass, in m/s. It panics if that would move a static body.
func (h Body) SetVelocity(velocity geom3.Vec) {
	must("SetVelocity", checkVec("velocity", velocity, tuning.MaxSpeed))
	h.setMotion("SetVelocity", velocity, h.get("SetVelocity").spin)
}

// SetAngularVelocity changes the body's spin, in rad/s. It panics if that would turn a static body.
func (h Body) SetAngularVelocity(spin geom3.Angular) {
	must("SetAngularVelocity", checkAngular("spin", spin, tuning.MaxSpeed))
	h.setMotion("SetAngularVelocity", h.get("SetAngularVelocity").velocity, spin)
}

func (h Body) setMotion(call string, velocity geom3.Vec, spin geom3.Angular) {
	b := h.get(call)
	b.steered = false
	velocity, spin = b.locks.Linear(velocity), b.locks.Angular(spin)
	if velocity == b.velocity && spin == b.spin {
		return
	}
	if b.kind == Static {
		must(call, errStaticVelocity)
	}
	b.velocity, b.spin = velocity, spin
	h.world.stir(h.index)
}

var errNotKinematic = errors.New("the body must be kinematic")

// MoveTo carries a kinematic body to a pose over some seconds, pushing what is in its way, and stops it
// there. It turns the shorter way. Setting a velocity calls the move off.
func (h Body) MoveTo(target geom3.Pose, seconds float64) {
	b := h.get("MoveTo")
	must("MoveTo", cmp.Or(checkPose(target), checkRange("seconds", seconds, minStep, unlimited)))
	if b.kind != Kinematic {
		must("MoveTo", errNotKinematic)
	}
	if target == b.pose {
		h.setMotion("MoveTo", geom3.Vec{}, space.Still())
		return
	}
	b.steered, b.target, b.timeLeft = true, target, seconds
	b.steer(0)
	h.world.stir(h.index)
}

// steer sets the velocity for a step of dt towards the target. After arrival it stops the body.
func (b *body) steer(dt float64) {
	b.steered = b.timeLeft > 0
	if !b.steered {
		b.velocity, b.spin = geom3.Vec{}, space.Still()
		return
	}
	rate := 1 / max(b.timeLeft, dt)
	b.velocity = b.target.Position.Sub(b.pose.Position).Scale(rate)
	b.spin = space.Scale(b.target.Rotation.Mul(b.pose.Rotation.Inverse()).Angular(), rate)

	const rounding = 1e-6 // of a step: sixty sixtieths need not add up to one
	b.timeLeft -= dt
	if b.timeLeft < dt*rounding {
		b.timeLeft = 0
	}
}
