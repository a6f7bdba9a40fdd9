//carom:derive

// Package character moves upright capsules by shape casts: they slide along walls, climb steps and slopes, ride
// platforms and push dynamic bodies. To the rest of the engine a character is a kinematic body.
package character

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Host is what characters need of the world around them.
type Host interface {
	// Wake wakes a body, with its island.
	Wake(body int32)
	// Refilter follows a change in which bodies this one collides with.
	Refilter(body int32)
	// Teleport puts a body somewhere else.
	Teleport(body int32, pose geom3.Pose)
	// SetMotion changes a body's velocity and spin.
	SetMotion(body int32, velocity geom3.Vec, spin geom3.Angular)
}

// A Set holds a world's characters. Each is known by its body.
type Set struct {
	st   *store.Store `save:"scratch"`
	host Host         `save:"scratch"`
	near []int32      `save:"scratch"`
	All  []Character  `save:"rebuilt"`
}

// A Character is the state of one character.
type Character struct {
	Def Def
	build
	Body  int32
	Shape slot.Handle

	At       geom3.Vec // its feet, as the last move left them
	Velocity geom3.Vec
	Drift    geom3.Vec // m/s, level: what it keeps in the air of the ground that it left
	Dropping float64   // m that it has still to fall before one-way shapes hold it again
	Ground   Touch
	Support  slot.Handle // the ground's body
	Foothold geom3.Vec   // At, in that body's frame
	Bumps    [MaxBumps]Touch
}

// MaxBumps is the most walls and ceilings that a move reports.
const MaxBumps = 4

// A Touch is where a character meets a shape. The zero value is none.
type Touch struct {
	Shape         slot.Handle
	Point, Normal geom3.Vec
}

// Made reports whether there is a touch.
func (t *Touch) Made() bool { return t.Shape != slot.Handle{} }

// Init connects an empty set to the rest of its world.
func (s *Set) Init(st *store.Store, host Host) { s.st, s.host = st, host }

// Add adds a character whose body has none yet.
func (s *Set) Add(c *Character) {
	s.All = append(s.All, *c)
	s.st.Bodies[c.Body].Character = int32(len(s.All))
}

// Of returns the character of a body, or nil.
func (s *Set) Of(body int32) *Character {
	if n := s.st.Bodies[body].Character; n != 0 {
		return &s.All[n-1]
	}
	return nil
}

// Remove drops the character of a body that is being removed, if it has one.
func (s *Set) Remove(body int32) {
	if n := s.st.Bodies[body].Character; n != 0 {
		s.st.Bodies[s.All[len(s.All)-1].Body].Character = n
		s.All, s.st.Bodies[body].Character = slot.SwapRemove(s.All, n-1), 0
	}
}

// Move carries a character along with its ground, and then moves it at a velocity, in m/s, for dt seconds.
func (s *Set) Move(c *Character, velocity geom3.Vec, dt float64) {
	if s.st.Bodies[c.Body].InPlay && dt > 0 {
		m := walker{Character: c, set: s, st: s.st, dt: dt}
		m.move(velocity)
	}
}

// SurfaceVelocity returns the velocity, in m/s, of the surface that a touch is on, a conveyor's included.
// It reports false if there is no touch, or if its shape is gone or out of play.
func (s *Set) SurfaceVelocity(t *Touch) (geom3.Vec, bool) {
	if !s.st.ShapeSlots.Holds(t.Shape) || !s.st.Shapes[t.Shape.Index].InPlay {
		return geom3.Vec{}, false
	}
	shape := &s.st.Shapes[t.Shape.Index]
	return s.st.Bodies[shape.Body].VelocityAt(t.Point).Add(s.conveying(shape, t.Normal)), true
}

// conveying returns the velocity of a conveyor along a surface with this normal.
func (s *Set) conveying(shape *store.Shape, normal geom3.Vec) geom3.Vec {
	if !shape.Conveys {
		return geom3.Vec{}
	}
	return space.Without(s.st.PoseOf(shape).Rotation.Apply(shape.Def.Conveyor), normal)
}

// Drop lets a character fall through the one-way shape that it stands on. On other ground it does nothing.
func (s *Set) Drop(c *Character) {
	if _, stands := s.SurfaceVelocity(&c.Ground); stands && s.st.Shapes[c.Ground.Shape.Index].OneWay {
		c.Dropping = c.radius * (2 * tuning.LedgePerRadius)
	}
}

// Hash adds every character to a hash.
func (s *Set) Hash(h *digest.Hash) {
	for i := range s.All {
		c := &s.All[i]
		h.Ints(c.Body)
		h.Word(c.Ground.Shape.ID())
		h.Floats(c.stepHeight, c.leastCos, c.mass, c.maxPush, c.Dropping)
		for _, v := range [...]geom3.Vec{c.up, c.At, c.Velocity, c.Drift, c.Foothold, c.Ground.Point, c.Ground.Normal} {
			space.HashVec(h, v)
		}
	}
}
