//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// A shape is the state behind a Shape.
type shape struct {
	form      collide.Shape
	body      int32
	inPlay    bool    // neither it nor its body is disabled
	offset    bool    // its pose on the body is not the identity
	round     bool    // its manifolds are found afresh in every step, as its contact points do not turn with it
	oneWay    bool    // def.OneWay is set
	conveys   bool    // def.Conveyor is set
	size      float64 // m; see package tuning
	extent    float64 // m, from its middle to its farthest point
	coreReach float64 // m, from its body's centre: see measures
	grip      float64 // the square root of its friction

	def            *ShapeDef // shared with other shapes, so never changed; its Tag is zero
	tag            uint64
	bodyGeneration uint32
	serial         uint64 // rises with each shape added to the world
	born           int    // the number of steps taken when it was added
}

// given returns the shape's def as the user knows it.
func (s *shape) given() ShapeDef {
	def := *s.def
	def.Tag = s.tag
	return def
}

// adopt gives the shape a form, and a def that is shared.
func (s *shape) adopt(form *collide.Shape, def *ShapeDef) {
	s.form, s.def = *form, def
	s.offset, s.round = s.local() != geom3.Pose{}, form.IsRound()
	s.oneWay, s.conveys = def.OneWay != geom3.Vec{}, def.Conveyor != geom3.Vec{}
	s.grip, s.extent = math.Sqrt(def.Friction.Or(defaultFriction)), math.Inf(1)
	if !form.IsPlane() {
		s.extent = form.Reach(form.Bounds(geom3.Pose{}).Center())
	}
	s.size = max(form.Thickness(), s.extent*tuning.LeastSizePerReach)
}

func (s *shape) local() geom3.Pose {
	return geom3.Pose{Position: s.def.Position, Rotation: s.def.Rotation}
}

func (w *World) shapePose(s *shape) geom3.Pose {
	if s.offset {
		return w.bodies[s.body].pose.Mul(s.local())
	}
	return w.bodies[s.body].pose
}

// showShape brings a shape into play, unless it or its body is disabled.
func (w *World) showShape(i int32) {
	s := &w.shapes[i]
	s.inPlay = w.bodies[s.body].inPlay && !s.def.Disabled
	if s.inPlay && s.def.Sensor {
		w.sensors++
	}
	w.placeShape(i)
}

// hideShape takes a shape out of play, and ends its contacts.
func (w *World) hideShape(i int32) {
	w.liftShape(i)
	for end := range w.contactsOf.All(i) {
		w.endContact(end / 2)
	}
	s := &w.shapes[i]
	if s.inPlay && s.def.Sensor {
		w.sensors--
	}
	s.inPlay = false
}

// liftShape takes a shape out of the broad phase before it changes, and wakes what may have leant on it.
// Its contacts stay, so that a touch which outlasts the change gives no events.
func (w *World) liftShape(i int32) {
	if !w.shapes[i].inPlay {
		return
	}
	for end := range w.contactsOf.All(i) {
		if c := &w.contacts[end/2]; c.sensor {
			c.unchecked = true
		} else {
			w.solver.Forget(end / 2)
			w.wake(w.shapes[c.b].body)
		}
	}
	w.wakeAround(i, math.MaxInt)
	w.broad.Remove(i)
}

// placeShape enters a shape in the broad phase.
func (w *World) placeShape(i int32) {
	s := &w.shapes[i]
	if !s.inPlay {
		return
	}
	b, pose := &w.bodies[s.body], w.shapePose(s)
	if plane, ok := s.form.PlaneNormal(); ok {
		w.broad.AddPlane(i, pose.Position, pose.Rotation.Apply(plane), b.kind != Static)
	} else {
		w.broad.Add(i, s.bounds(pose), b.kind != Static)
	}
	b.measured = false
	if !b.awake() && w.steps > 0 {
		w.arrivals = append(w.arrivals, i)
	}
}

func (w *World) changeShape(i int32, form collide.Shape, def ShapeDef) {
	s := &w.shapes[i]
	reenters := def.Sensor != s.def.Sensor || def.Disabled != s.def.Disabled ||
		form.IsPlane() != s.form.IsPlane() || form.IsLevel() != s.form.IsLevel()
	reweighs := form != s.form || def.Density != s.def.Density || def.Disabled != s.def.Disabled ||
		def.Position != s.def.Position || def.Rotation != s.def.Rotation
	s.tag = def.Tag
	if reenters {
		w.hideShape(i)
		s.adopt(&form, w.defs.share(def))
		w.showShape(i)
	} else {
		w.liftShape(i)
		s.adopt(&form, w.defs.share(def))
		w.placeShape(i)
		w.endFilteredContacts(i)
	}
	if reweighs {
		w.redistribute(s.body)
	}
}

func (w *World) releaseShape(i int32) {
	w.shapesOf.Remove(w.shapes[i].body, i)
	w.release(&w.shapeSlots, i, w.shapes[i].born)
}
