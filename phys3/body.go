//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// A BodyID names a body without a pointer, for maps, files and the network. Zero names none.
// Worlds that were built by the same calls give the same IDs.
type BodyID uint64

// A Body is a handle to a rigid body: a small value to copy and compare.
// Once the body is removed, all its methods panic but Valid, ID, Remove and, for a while, Tag.
type Body struct {
	world *World
	slot  slot.Handle
}

var (
	errStaleBody = errors.New("the body is not in a world: it was removed, or never added")
	errGround    = errors.New("the ground stays static, and stays in the world")
)

func (w *World) body(i int32) Body { return Body{w, w.sim.BodySlots.Handle(i)} }

func (h Body) get(call string) *store.Body {
	if !h.Valid() {
		must(call, errStaleBody)
	}
	return &h.world.sim.Bodies[h.slot.Index]
}

// in returns the body's slot if it is of this world, and otherwise one that names nothing.
func (h Body) in(w *World) slot.Handle {
	if h.world != w {
		return slot.Handle{}
	}
	return h.slot
}

// bodyIn undoes [Body.in].
func (w *World) bodyIn(h slot.Handle) Body {
	if h == (slot.Handle{}) {
		return Body{}
	}
	return Body{w, h}
}

// AddBody adds a body without shapes. It panics if def is invalid.
func (w *World) AddBody(def BodyDef) Body {
	must("AddBody", cmp.Or(def.Validate(), w.checkRoom(1)))
	inner := def.inner()
	return w.body(w.sim.AddBody(&inner))
}

func (w *World) checkRoom(bodies int) error {
	if w.sim.BodySlots.Len()+bodies > store.MaxBodies {
		return fmt.Errorf("a world holds at most %d bodies", store.MaxBodies)
	}
	return nil
}

// Bodies visits every body, the Ground first. The loop may add and remove bodies.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) { w.sim.BodySlots.All(func(i int32) bool { return yield(w.body(i)) }) }
}

// Body returns the body with this ID, if it is still in the world.
func (w *World) Body(id BodyID) (Body, bool) { return ifValid(Body{w, slot.FromID(uint64(id))}) }

// ifValid returns a handle if it names something, and otherwise the zero one.
func ifValid[H interface{ Valid() bool }](h H) (valid H, ok bool) {
	if h.Valid() {
		return h, true
	}
	return valid, false
}

// Valid reports whether the body is in a world.
func (h Body) Valid() bool { return h.world != nil && h.world.sim.BodySlots.Holds(h.slot) }

// ID returns the body's ID. [World.Body] turns it back into a handle.
func (h Body) ID() BodyID { return BodyID(h.slot.ID()) }

// Remove takes the body, its shapes and its joints out of the world, and wakes what they touched.
// It does nothing if the body is already gone.
func (h Body) Remove() {
	if !h.Valid() {
		return
	}
	if h.slot.Index == store.Ground {
		must("Remove", errGround)
	}
	h.world.sim.RemoveBody(h.slot.Index)
}

// Tag returns the body's tag. It answers for a removed body as long as an event can name it.
func (h Body) Tag() uint64 {
	if h.world == nil || !h.world.sim.BodySlots.Remembers(h.slot) {
		must("Tag", errStaleBody)
	}
	return h.world.sim.Bodies[h.slot.Index].Tag
}

// SetTag changes the body's tag.
func (h Body) SetTag(tag uint64) { h.get("SetTag").Tag = tag }

// Type returns what moves the body.
func (h Body) Type() BodyType {
	if h.isProxy("Type") {
		return Kinematic
	}
	return BodyType(h.get("Type").Type)
}

// isProxy reports whether the body is a character's, and dynamic only within the engine.
func (h Body) isProxy(call string) bool {
	return h.get(call).Character != 0 && h.world.sim.IsProxy(h.slot.Index)
}

// Enabled reports whether the body is in play.
func (h Body) Enabled() bool { return h.get("Enabled").InPlay }

// Asleep reports whether the body is resting, so that steps pass it by.
// A kinematic body sleeps while it is still; a static or disabled one never does.
func (h Body) Asleep() bool { return h.get("Asleep").Asleep() }

// Wake wakes the body and all that it touches. Every change that could make it move does so anyway.
func (h Body) Wake() {
	h.get("Wake")
	h.world.sim.Wake(h.slot.Index)
}

// Mass returns the body's mass in kg, or zero if it is not dynamic.
func (h Body) Mass() float64 {
	if h.isProxy("Mass") {
		return 0
	}
	return h.get("Mass").Mass
}

// CenterOfMass returns where the body's centre of mass is in the world; if it is not dynamic, its origin.
func (h Body) CenterOfMass() geom3.Vec {
	if h.isProxy("CenterOfMass") {
		return h.Position()
	}
	return h.get("CenterOfMass").Center
}

// LocalCenterOfMass returns where the centre of mass is from the body's origin, along its axes; zero if it is not dynamic.
func (h Body) LocalCenterOfMass() geom3.Vec {
	if h.isProxy("LocalCenterOfMass") {
		return geom3.Vec{}
	}
	return h.get("LocalCenterOfMass").LocalCenter
}

// Inertia returns the moments of inertia about the centre of mass, in kg·m², as [BodyDef.Inertia] takes them, whatever
// the body's locks. They are zero if it is not dynamic, or has no inertia.
func (h Body) Inertia() geom3.Angular {
	if h.isProxy("Inertia") {
		return space.Still()
	}
	return h.get("Inertia").Inertia.Moments()
}

// AngularMomentum returns the body's angular momentum about its centre of mass, in kg·m²/s.
func (h Body) AngularMomentum() geom3.Angular {
	b := h.get("AngularMomentum")
	return b.Inertia.Momentum(b.Pose.Rotation, b.Spin)
}

// KineticEnergy returns the energy of the body's motion and spin, in J.
func (h Body) KineticEnergy() float64 {
	b := h.get("KineticEnergy")
	return float64((float64(h.Mass()*b.Velocity.LenSq()) + space.Dot(h.AngularMomentum(), b.Spin)) / 2)
}
