//carom:derive

package phys3

import (
	"cmp"
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// A BodyType says what moves a body.
type BodyType uint8

const (
	// Dynamic bodies have mass, and are moved by gravity, forces and contacts.
	Dynamic BodyType = iota
	// Static bodies stay where they are put.
	Static
	// Kinematic bodies move at the velocity they are given. They push dynamic bodies, and nothing pushes them.
	Kinematic
)

// String returns the type's name as scene files spell it.
func (t BodyType) String() string {
	return nameOf(t, "BodyType", "dynamic", "static", "kinematic")
}

// A BodyDef describes a body. The zero value is a dynamic body, still, at the origin.
type BodyDef struct {
	Type BodyType
	// Position, in m, and Rotation are those of the body's origin.
	Position geom3.Vec
	Rotation geom3.Rot
	// Velocity, in m/s, is that of the centre of mass; for a kinematic body, of its origin.
	Velocity geom3.Vec
	// AngularVelocity is in rad/s.
	AngularVelocity geom3.Angular
	// Mass, in kg, scales the shapes' densities to this total. Zero leaves them as they are.
	// A dynamic body whose shapes have no mass weighs this much, or else 1 kg, and without an Inertia no torque turns it.
	Mass float64
	// CenterOfMass, in m from the body's origin along its axes, moves the mass there, with the inertia that it has.
	// Unset, the shapes give it.
	CenterOfMass OptionalVec
	// Inertia, in kg·m², is about the centre of mass: in the plane one moment, and in space one about each of the body's
	// axes, none above the sum of the other two. Mass does not scale it. Zero leaves it to the shapes.
	Inertia geom3.Angular
	// LinearDamping and AngularDamping are rates of decay, per second.
	LinearDamping, AngularDamping float64
	// GravityScale multiplies gravity. Unset, it is 1.
	GravityScale Optional
	// FixedRotation keeps a dynamic body from turning.
	FixedRotation bool
	// Locks keeps a dynamic body from moving on single axes.
	Locks Locks
	// Asleep starts a dynamic body asleep, if it is still and may sleep.
	Asleep bool
	// NoSleep keeps the body awake, and so all that it touches.
	NoSleep bool
	// Disabled keeps the body out of play: it does not move, and nothing meets or finds it.
	Disabled bool
	// Tag is yours, say an index into your own objects.
	Tag uint64
}

var errStaticVelocity = errors.New("must be zero for a static body")

// Validate returns an error that names a field which [World.AddBody] would refuse.
func (d BodyDef) Validate() error {
	switch {
	case d.Type > Kinematic:
		return invalid.Errorf("Type", "must be Dynamic, Static or Kinematic, got %d", d.Type)
	case d.Locks&^allLocks != 0:
		return invalid.Errorf("Locks", "must be made of the Lock constants, got %#b", d.Locks)
	case d.Type == Static && d.Velocity != geom3.Vec{}:
		return invalid.Errorf("Velocity", "%w", errStaticVelocity)
	case d.Type == Static && d.AngularVelocity != space.Still():
		return invalid.Errorf("AngularVelocity", "%w", errStaticVelocity)
	}
	return cmp.Or(
		check.Vec("Position", d.Position, tuning.MaxLength),
		check.Rot("Rotation", d.Rotation),
		check.Vec("Velocity", d.Velocity, tuning.MaxSpeed),
		check.Angular("AngularVelocity", d.AngularVelocity, tuning.MaxSpeed),
		check.Range("Mass", d.Mass, 0, tuning.MaxMass),
		check.Vec("CenterOfMass", d.CenterOfMass.value, tuning.MaxLength),
		checkInertia(d.Inertia),
		check.Range("LinearDamping", d.LinearDamping, 0, check.Unlimited),
		check.Range("AngularDamping", d.AngularDamping, 0, check.Unlimited),
		check.Range("GravityScale", d.GravityScale.value, -tuning.MaxSpeed, tuning.MaxSpeed),
	)
}

func checkInertia(moments geom3.Angular) error {
	if moments == space.Still() {
		return nil
	}
	if err := space.CheckMoments(moments); err != nil {
		return invalid.Errorf("Inertia", "%w, got %v", err, moments)
	}
	return check.Angular("Inertia", moments, tuning.MaxMass)
}

func (d *BodyDef) inner() store.BodyDef {
	return store.BodyDef{
		Type: store.BodyType(d.Type), Pose: geom3.Pose{Position: d.Position, Rotation: d.Rotation}, Velocity: d.Velocity, Spin: d.AngularVelocity,
		Mass: d.Mass, LinearDamping: d.LinearDamping, AngularDamping: d.AngularDamping, GravityScale: d.GravityScale.Or(1),
		Balance:       store.Balance{Center: d.CenterOfMass.value, HasCenter: d.CenterOfMass.set, Moments: d.Inertia},
		FixedRotation: d.FixedRotation, Locks: space.Locks(d.Locks), Asleep: d.Asleep, NoSleep: d.NoSleep, Disabled: d.Disabled, Tag: d.Tag,
	}
}

func bodyDefOf(d *store.BodyDef) BodyDef {
	return BodyDef{
		Type: BodyType(d.Type), Position: d.Pose.Position, Rotation: d.Pose.Rotation, Velocity: d.Velocity, AngularVelocity: d.Spin,
		Mass: d.Mass, LinearDamping: d.LinearDamping, AngularDamping: d.AngularDamping, GravityScale: Some(d.GravityScale),
		CenterOfMass: OptionalVec{d.Balance.Center, d.Balance.HasCenter}, Inertia: d.Balance.Moments,
		FixedRotation: d.FixedRotation, Locks: Locks(d.Locks), Asleep: d.Asleep, NoSleep: d.NoSleep, Disabled: d.Disabled, Tag: d.Tag,
	}
}

// Def returns a description of the body as it is now.
func (h Body) Def() BodyDef {
	h.get("Def")
	def := h.world.sim.BodyDef(h.slot.Index)
	return bodyDefOf(&def)
}

// SetDef changes every setting of the body at once, and wakes it. Asleep is ignored.
// It panics if def is invalid.
//
//	def := body.Def()
//	def.LinearDamping = 2
//	body.SetDef(def)
func (h Body) SetDef(def BodyDef) { h.setDef("SetDef", def) }

func (h Body) setDef(call string, def BodyDef) {
	h.get(call)
	must(call, def.Validate())
	if h.slot.Index == store.Ground && def.Type != Static {
		must(call, errGround)
	}
	s, inner := &h.world.sim, def.inner()
	for shape := range s.ShapesOf.All(h.slot.Index) {
		must(call, store.CheckForm(&s.Shapes[shape].Form, inner.Type))
	}
	s.SetBodyDef(h.slot.Index, &inner)
}

// SetType changes what moves the body. A body that becomes static stops.
func (h Body) SetType(t BodyType) {
	h.get("SetType")
	def := h.Def()
	def.Type = t
	if t == Static {
		def.Velocity, def.AngularVelocity = geom3.Vec{}, space.Still()
	}
	h.setDef("SetType", def)
}

// SetEnabled takes the body out of play, or puts it back. It keeps its shapes, pose and velocity.
func (h Body) SetEnabled(enabled bool) {
	h.get("SetEnabled")
	def := h.Def()
	def.Disabled = !enabled
	h.setDef("SetEnabled", def)
}
