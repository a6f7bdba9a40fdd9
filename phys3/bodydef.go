//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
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
	if t > Kinematic {
		return fmt.Sprintf("BodyType(%d)", uint8(t))
	}
	return [...]string{"dynamic", "static", "kinematic"}[t]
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
	// A dynamic body whose shapes have no mass weighs this much, or else 1 kg, and no torque turns it.
	Mass float64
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
		return fmt.Errorf("%s: must be Dynamic, Static or Kinematic, got %d", "Type", d.Type)
	case d.Locks&^allLocks != 0:
		return fmt.Errorf("%s: must be made of the Lock constants, got %#b", "Locks", d.Locks)
	case d.Type == Static && d.Velocity != geom3.Vec{}:
		return fmt.Errorf("%s: %w", "Velocity", errStaticVelocity)
	case d.Type == Static && d.AngularVelocity != space.Still():
		return fmt.Errorf("%s: %w", "AngularVelocity", errStaticVelocity)
	}
	return cmp.Or(
		checkVec("Position", d.Position, tuning.MaxLength),
		checkRot("Rotation", d.Rotation),
		checkVec("Velocity", d.Velocity, tuning.MaxSpeed),
		checkAngular("AngularVelocity", d.AngularVelocity, tuning.MaxSpeed),
		checkRange("Mass", d.Mass, 0, tuning.MaxMass),
		checkRange("LinearDamping", d.LinearDamping, 0, unlimited),
		checkRange("AngularDamping", d.AngularDamping, 0, unlimited),
		checkRange("GravityScale", d.GravityScale.value, -tuning.MaxSpeed, tuning.MaxSpeed),
	)
}

// AddBody adds a body without shapes. It panics if def is invalid.
func (w *World) AddBody(def BodyDef) Body {
	must("AddBody", def.Validate())
	if w.bodySlots.Len() >= maxBodies {
		must("AddBody", fmt.Errorf("a world holds at most %d bodies", maxBodies))
	}
	i := w.newBody()
	b := &w.bodies[i]
	b.kind, b.disabled, b.born = def.Type, def.Disabled, w.steps
	b.pose = geom3.Pose{Position: def.Position, Rotation: def.Rotation}
	b.velocity, b.spin = def.Velocity, def.AngularVelocity
	b.adopt(&def)
	w.enterPlay(i, def.Asleep)
	return w.bodyHandle(i)
}

// adopt takes the settings that concern no other body.
func (b *body) adopt(def *BodyDef) {
	b.givenMass, b.gravityScale = def.Mass, def.GravityScale.Or(1)
	b.linearDamping, b.angularDamping = def.LinearDamping, def.AngularDamping
	b.fixedRotation, b.givenLocks = def.FixedRotation, def.Locks
	b.noSleep, b.tag = def.NoSleep, def.Tag
	b.updateMass()
}

// Def returns a description of the body as it is now.
func (h Body) Def() BodyDef {
	b := h.get("Def")
	return BodyDef{
		Type: b.kind, Position: b.pose.Position, Rotation: b.pose.Rotation, Velocity: b.velocity, AngularVelocity: b.spin,
		Mass: b.givenMass, LinearDamping: b.linearDamping, AngularDamping: b.angularDamping, GravityScale: Some(b.gravityScale),
		FixedRotation: b.fixedRotation, Locks: b.givenLocks, Asleep: h.Asleep(), NoSleep: b.noSleep, Disabled: b.disabled, Tag: b.tag,
	}
}

// SetDef changes every setting of the body at once, and wakes it. Asleep is ignored.
// It panics if def is invalid.
//
//	def := body.Def()
//	def.LinearDamping = 2
//	body.SetDef(def)
func (h Body) SetDef(def BodyDef) { h.setDef("SetDef", def) }

func (h Body) setDef(call string, def BodyDef) {
	b, w := h.get(call), h.world
	must(call, def.Validate())
	if h.index == ground && def.Type != Static {
		must(call, errGround)
	}
	for s := range w.shapesOf.All(h.index) {
		must(call, checkPlane(&w.shapes[s].form, def.Type))
	}

	reenters := def.Type != b.kind || def.Disabled != b.disabled
	if reenters {
		w.leavePlay(h.index)
		b.kind, b.disabled, b.steered = def.Type, def.Disabled, false
	}
	moved := def.Velocity != b.velocity || def.AngularVelocity != b.spin
	b.velocity, b.spin = def.Velocity, def.AngularVelocity
	mass, bracing := b.mass, b.bracing
	b.adopt(&def)
	b.bracing = bracing
	w.rebrace(h.index)
	if b.mass != mass {
		w.eachJoint(h.index, (*World).forgetJoint)
	}
	if reenters {
		w.enterPlay(h.index, false)
	}
	if pose := (geom3.Pose{Position: def.Position, Rotation: def.Rotation}); pose != b.pose {
		w.teleport(h.index, pose)
	}
	b.steered = b.steered && !moved
	w.stir(h.index)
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
