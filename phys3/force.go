//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// ApplyForce pushes the body at its centre of mass, in N, throughout the next step.
// Like all pushes it wakes the body, and does nothing to one that is disabled or not dynamic.
//
// A force that depends on position, such as a spring's, adds energy in this way. Give it times dt to [Body.ApplyImpulse].
func (h Body) ApplyForce(force geom3.Vec) { h.force("ApplyForce", force, space.Still()) }

// ApplyForceAt pushes the body at a point of the world, in N, throughout the next step.
func (h Body) ApplyForceAt(force, point geom3.Vec) {
	h.force("ApplyForceAt", force, h.moment("ApplyForceAt", force, point))
}

// ApplyTorque turns the body, in N·m, throughout the next step.
func (h Body) ApplyTorque(torque geom3.Angular) {
	must("ApplyTorque", check.Angular("torque", torque, check.Unlimited))
	h.force("ApplyTorque", geom3.Vec{}, torque)
}

// ApplyImpulse changes the body's momentum at once, by N·s at its centre of mass.
func (h Body) ApplyImpulse(impulse geom3.Vec) { h.impulse("ApplyImpulse", impulse, space.Still()) }

// ApplyImpulseAt changes the body's momentum at once, by N·s at a point of the world.
func (h Body) ApplyImpulseAt(impulse, point geom3.Vec) {
	h.impulse("ApplyImpulseAt", impulse, h.moment("ApplyImpulseAt", impulse, point))
}

// ApplyAngularImpulse changes the body's angular momentum at once, by N·m·s.
func (h Body) ApplyAngularImpulse(impulse geom3.Angular) {
	h.impulse("ApplyAngularImpulse", geom3.Vec{}, impulse)
}

func (h Body) moment(call string, push, point geom3.Vec) geom3.Angular {
	must(call, check.Vec("point", point, tuning.MaxLength))
	return point.Sub(h.get(call).Center).Cross(push)
}

// pushed returns the body if the push does anything to it, and otherwise nil.
func (h Body) pushed(call, name string, linear geom3.Vec, angular geom3.Angular) *store.Body {
	b := h.get(call)
	must(call, cmp.Or(check.Vec(name, linear, check.Unlimited), check.Angular(name, angular, check.Unlimited)))
	if b.Type != store.Dynamic || h.isProxy(call) || !b.InPlay || (linear == geom3.Vec{} && angular == space.Still()) {
		return nil
	}
	return b
}

func (h Body) force(call string, force geom3.Vec, torque geom3.Angular) {
	if b := h.pushed(call, "force", force, torque); b != nil {
		b.Force, b.Torque = b.Force.Add(force), space.Add(b.Torque, torque)
		h.world.sim.Wake(h.slot.Index)
	}
}

func (h Body) impulse(call string, linear geom3.Vec, angular geom3.Angular) {
	if b := h.pushed(call, "impulse", linear, angular); b != nil {
		inverse := b.InverseInertia()
		velocity, spin := b.Velocity.AddScaled(linear, b.InverseMass), space.Add(b.Spin, inverse.Apply(angular))
		must(call, cmp.Or(check.Vec("the velocity after it", velocity, tuning.MaxSpeed), check.Angular("the spin after it", spin, tuning.MaxSpeed)))
		h.world.sim.SetMotion(h.slot.Index, velocity, spin)
	}
}
