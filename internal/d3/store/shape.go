//carom:derive

package store

import (
	"errors"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Shape is a piece of geometry on a body. The fields that contacts read come first, to share cache lines.
type Shape struct {
	Form           collide.Shape `save:"rebuilt"`
	Body           int32         `save:"rebuilt"`
	BodyGeneration uint32        `save:"rebuilt"`
	InPlay         bool          `save:"rebuilt"` // neither it nor its body is disabled
	Offset         bool          `save:"rebuilt"` // its pose on the body is not the identity
	Round          bool          `save:"rebuilt"` // its contact points do not turn with it, so its manifolds last only while it is still
	OneWay         bool          `save:"rebuilt"` // Def.OneWay is set
	Conveys        bool          `save:"rebuilt"` // it or one of its materials has a conveyor
	Bounces        bool          `save:"rebuilt"` // it or one of its materials has restitution or a kick
	MixesFriction  bool          `save:"rebuilt"` // it has a mixing rule or materials, so RootFriction is not enough
	Fragile        bool          `save:"rebuilt"` // Def.MaxImpulse is set
	Size           float64       `save:"rebuilt"` // m; see package tuning
	Extent         float64       `save:"rebuilt"` // m, from its middle to its farthest point
	CoreReach      float64       // m, from its body's centre: see Measures
	RootFriction   float64       `save:"rebuilt"` // the square root of its friction
	Def            *ShapeDef     `save:"shared"`

	Tag    uint64 `save:"rebuilt"`
	Serial uint64 `save:"rebuilt"` // rises with each shape added to the world
}

// NewShape takes a slot for a shape that is not yet in play, and adds its mass to its body's. UpdateMass must follow.
func (st *Store) NewShape(body int32, form *collide.Shape, def *ShapeDef, tag uint64) int32 {
	i := st.ShapeSlots.Add()
	st.ShapesAdded++
	st.Shapes = slot.Grow(st.Shapes, i)
	st.Shapes[i] = Shape{Body: body, BodyGeneration: st.BodySlots.Generation(body), Serial: st.ShapesAdded, Tag: tag}
	st.SetShape(i, form, def)
	st.ShapesOf.Append(body, i)
	if b := &st.Bodies[body]; b.Awake() || b.Compound {
		st.noteCompound(body, i)
	}
	st.Shapes[i].addMassTo(&st.Bodies[body].distribution)
	return i
}

// ReleaseShape frees the slot of a shape that is out of play.
func (st *Store) ReleaseShape(i int32) {
	st.ShapesOf.Remove(st.Shapes[i].Body, i)
	st.Pierced.RemoveShape(i)
	st.ShapeSlots.Release(i, st.Shapes[i].Serial <= st.shapesStepped)
}

// SetShape gives a shape a form and a def, and derives what follows from them alone.
func (st *Store) SetShape(i int32, form *collide.Shape, def *ShapeDef) {
	s := &st.Shapes[i]
	s.Form, s.Def = *form, st.defs.share(def)
	s.Offset, s.Round = def.Pose != geom3.Pose{}, form.IsRound()
	s.OneWay, s.Fragile = def.OneWay != geom3.Vec{}, def.MaxImpulse.Set
	st.noteMaterials(s)
	s.RootFriction, s.Extent = math.Sqrt(def.Friction.Or(DefaultFriction)), math.Inf(1)
	if !form.IsPlane() {
		s.Extent = form.Reach(form.Bounds(geom3.Pose{}).Center())
	}
	s.Size = max(form.Thickness(), s.Extent*tuning.LeastSizePerReach)
}

// SetShapeFilter gives a shape another filter.
func (st *Store) SetShapeFilter(i int32, filter Filter) {
	def := *st.Shapes[i].Def
	def.Filter = filter
	st.Shapes[i].Def = st.defs.share(&def)
}

var (
	errDynamicPlane = errors.New("a plane cannot be on a dynamic body")
	errDynamicLevel = errors.New("level geometry cannot be on a dynamic body: give that convex shapes")
)

// CheckForm returns an error if a body of some type cannot have a form.
func CheckForm(form *collide.Shape, on BodyType) error {
	switch {
	case on != Dynamic:
	case form.IsPlane():
		return errDynamicPlane
	case form.IsLevel():
		return errDynamicLevel
	}
	return nil
}

// BodyHandle returns the handle of the shape's body, which may have been removed.
func (s *Shape) BodyHandle() slot.Handle {
	return slot.Handle{Index: s.Body, Generation: s.BodyGeneration}
}

// PoseOf returns the pose of a shape in the world.
func (st *Store) PoseOf(s *Shape) (pose geom3.Pose) {
	pose.Position, pose.Rotation = st.PlaceOf(s)
	return pose
}

// PlaceOf is PoseOf for hot loops: Go keeps the parts of a pose in registers, but not the whole.
func (st *Store) PlaceOf(s *Shape) (geom3.Vec, geom3.Rot) {
	body := &st.Bodies[s.Body].Pose
	if s.Offset {
		return body.Rotation.Apply(s.Def.Pose.Position).Add(body.Position), body.Rotation.Mul(s.Def.Pose.Rotation)
	}
	return body.Position, body.Rotation
}

// LetsThrough reports whether a one-way shape is open to something that it would push along normal.
func (s *Shape) LetsThrough(pose geom3.Pose, normal geom3.Vec) bool {
	return s.OneWay && pose.Rotation.Apply(s.Def.OneWay.Unit()).Dot(normal) < tuning.OneWayCosine
}

// EnterBroadPhase gives a shape a box that just fits it.
func (st *Store) EnterBroadPhase(i int32) {
	s := &st.Shapes[i]
	b, pose := &st.Bodies[s.Body], st.PoseOf(s)
	if normal, ok := s.Form.PlaneNormal(); ok {
		st.Broad.AddPlane(i, pose.Position, pose.Rotation.Apply(normal), b.Type != Static)
	} else {
		st.Broad.Add(i, s.Form.Bounds(pose), b.Type != Static)
	}
	b.Measured = false
}

func (s *Shape) hash(h *digest.Hash) {
	h.Ints(s.Body)
	h.Word(s.Tag)
	h.Floats(s.Size, s.Extent)
	s.Def.hash(h)
	HashForm(h, &s.Form)
}

// HashForm adds a geometry to a hash. The measures of a convex one stand for it.
func HashForm(h *digest.Hash, form *collide.Shape) {
	h.Ints(int32(form.Kind))
	if form.IsLevel() {
		h.Word(form.Digest())
		return
	}
	if normal, ok := form.PlaneNormal(); ok {
		space.HashVec(h, normal)
		return
	}
	mass, bounds := form.Mass(1), form.Bounds(geom3.Pose{})
	h.Floats(mass.Mass)
	space.HashVec(h, mass.Center)
	space.HashVec(h, bounds.Min)
	space.HashVec(h, bounds.Max)
}
