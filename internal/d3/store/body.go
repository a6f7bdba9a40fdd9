//carom:derive

package store

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
)

// A BodyType says what moves a body.
type BodyType uint8

// The types of body.
const (
	Dynamic BodyType = iota
	Static
	Kinematic
)

// A BodyDef is all that a user can say of a body. The public def documents its fields.
type BodyDef struct {
	Type                                     BodyType
	Pose                                     geom3.Pose
	Velocity                                 geom3.Vec
	Spin                                     geom3.Angular
	Mass, LinearDamping, AngularDamping      float64
	GravityScale                             float64
	Balance                                  Balance
	Locks                                    space.Locks
	FixedRotation, Asleep, NoSleep, Disabled bool
	Tag                                      uint64
}

const notAwake = -1

// A Body is a rigid body. What its contacts read comes first, and then what each step does.
type Body struct {
	Pose         geom3.Pose    `save:"rebuilt"` // of its origin
	Center       geom3.Vec     // of mass; of a body that is not dynamic, its origin
	Velocity     geom3.Vec     `save:"rebuilt"`
	Spin         geom3.Angular `save:"rebuilt"`
	Acceleration geom3.Vec     // m/s², from gravity and forces in the running step
	Mass         float64       `save:"rebuilt"`
	InverseMass  float64       `save:"rebuilt"`
	Measures

	AwakeAt       int32       // its place in Store.Awake
	Conveyors     int32       // contacts whose surfaces move
	Character     int32       `save:"rebuilt"` // its character's number plus one, or zero
	Type          BodyType    `save:"rebuilt"`
	Locks         space.Locks `save:"rebuilt"` // those in force
	InPlay        bool        `save:"rebuilt"` // not disabled, and not removed
	NoSleep       bool        `save:"rebuilt"`
	Pushed        bool        // its motion has been set since the last step
	Compound      bool        // it has had several shapes while awake, and so each has a PartBound
	Measured      bool        // its Measures are up to date
	Steered       bool        `save:"rebuilt"` // it is on its way to Target
	Faulty        bool        `save:"rebuilt"` // it left the range of numbers in the running step
	Disabled      bool        `save:"rebuilt"`
	fixedRotation bool        `save:"rebuilt"`
	givenLocks    space.Locks `save:"rebuilt"`

	Force                         geom3.Vec     `save:"rebuilt"` // for the next step
	Torque                        geom3.Angular `save:"rebuilt"`
	GravityScale                  float64       `save:"rebuilt"`
	LinearDamping, AngularDamping float64       `save:"rebuilt"`
	Inertia                       space.Inertia
	LocalCenter                   geom3.Vec `save:"rebuilt"`
	Room                          float64   // m that its points can move while its shapes stay inside their boxes
	Leeway                        float64   // m that they can stray from the way that is expected of them in the running step, likewise

	From       geom3.Pose // its centre and rotation before the step in which it last moved
	MovedIn    int        // that step
	ArmSquared float64    // m², the most from its centre to the anchor of a joint

	givenMass    float64            `save:"rebuilt"`
	distribution space.Distribution `save:"rebuilt"` // of its shapes, before givenMass scales it
	Target       geom3.Pose         `save:"rebuilt"`
	TimeLeft     float64            `save:"rebuilt"` // s until it is there
	Born         int                // the number of steps taken when it was added
	Tag          uint64             `save:"rebuilt"`
	balance      Balance            `save:"rebuilt"`
}

// NewBody takes a slot for a body that has no shapes, and is not yet in play.
func (st *Store) NewBody(def *BodyDef) int32 {
	i := st.BodySlots.Add()
	st.Bodies = slot.Grow(st.Bodies, i)
	b := &st.Bodies[i]
	*b = Body{AwakeAt: notAwake, Type: def.Type, Disabled: def.Disabled, Born: st.Steps, Pose: def.Pose, Velocity: def.Velocity, Spin: def.Spin}
	b.Adopt(def)
	return i
}

// Adopt takes those settings of a def that concern no other body.
func (b *Body) Adopt(def *BodyDef) {
	if def.Balance != b.balance {
		b.MovedIn = 0 // From is of the old centre
	}
	b.givenMass, b.balance, b.GravityScale = def.Mass, def.Balance, def.GravityScale
	b.LinearDamping, b.AngularDamping = def.LinearDamping, def.AngularDamping
	b.fixedRotation, b.givenLocks = def.FixedRotation, def.Locks
	b.NoSleep, b.Tag = def.NoSleep, def.Tag
	b.UpdateMass()
}

// Def describes the body as it is now.
func (b *Body) Def() BodyDef {
	return BodyDef{
		Type: b.Type, Pose: b.Pose, Velocity: b.Velocity, Spin: b.Spin,
		Mass: b.givenMass, Balance: b.balance, LinearDamping: b.LinearDamping, AngularDamping: b.AngularDamping, GravityScale: b.GravityScale,
		Locks: b.givenLocks, FixedRotation: b.fixedRotation, Asleep: b.Asleep(), NoSleep: b.NoSleep, Disabled: b.Disabled, Tag: b.Tag,
	}
}

// Awake reports whether steps move the body.
func (b *Body) Awake() bool { return b.AwakeAt != notAwake }

// Asleep reports whether steps pass by a body that they could move.
func (b *Body) Asleep() bool { return b.InPlay && b.Type != Static && !b.Awake() }

// Still reports whether the body has neither velocity nor spin.
func (b *Body) Still() bool { return b.Velocity == geom3.Vec{} && b.Spin == space.Still() }

// VelocityAt returns the velocity of the point of the body that is now at this place.
func (b *Body) VelocityAt(point geom3.Vec) geom3.Vec {
	return b.Velocity.Add(space.Swing(b.Spin, point.Sub(b.Center)))
}

// CenterPose returns the body's centre of mass with its rotation.
func (b *Body) CenterPose() geom3.Pose {
	return geom3.Pose{Position: b.Center, Rotation: b.Pose.Rotation}
}

// BeginMove notes where the body is as a step is about to move it.
func (b *Body) BeginMove(step int) {
	b.From.Position, b.From.Rotation, b.MovedIn = b.Center, b.Pose.Rotation, step
}

// InverseInertia returns the body's inverse inertia in world axes.
func (b *Body) InverseInertia() space.Matrix { return b.Inertia.Inverse(b.Pose.Rotation, b.Locks) }

// Place sets the body's pose from where its centre is.
func (b *Body) Place(center geom3.Vec, rotation geom3.Rot) {
	b.Center, b.Pose.Position, b.Pose.Rotation = center, center, rotation
	if b.LocalCenter != (geom3.Vec{}) {
		b.Pose.Position = center.Sub(rotation.Apply(b.LocalCenter))
	}
}

// InterpolatedPose returns a body's pose after a share of the last step. A pose that was set is not blended.
func (st *Store) InterpolatedPose(i int32, share float64) geom3.Pose {
	b := &st.Bodies[i]
	if b.MovedIn != st.Steps || b.MovedIn == 0 || share == 1 {
		return b.Pose
	}
	between := b.From.Lerp(b.CenterPose(), share)
	between.Position = between.Apply(b.LocalCenter.Neg())
	return between
}

func (b *Body) hash(h *digest.Hash) {
	h.Ints(int32(b.Type), int32(b.Locks))
	h.Flags(b.Awake(), b.Disabled, b.NoSleep, b.Steered)
	h.Floats(b.Mass, b.GravityScale, b.LinearDamping, b.AngularDamping, b.TimeLeft)
	h.Word(b.Tag)
	b.balance.hash(h)
	space.HashPose(h, b.Pose)
	space.HashPose(h, b.Target)
	space.HashVec(h, b.Velocity)
	space.HashVec(h, b.Force)
	space.HashAngular(h, b.Spin)
	space.HashAngular(h, b.Torque)
}
