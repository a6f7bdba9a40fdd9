//carom:derive

// Package character moves upright shapes by shape casts: they slide along walls, climb steps and slopes, and ride
// platforms. In a step each is a dynamic proxy, which pushes and is pushed by mass: see proxy.go.
package character

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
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
	// Place puts a character's body where it has got to.
	Place(body int32, position geom3.Vec)
	// SetMotion changes a body's velocity and spin.
	SetMotion(body int32, velocity geom3.Vec, spin geom3.Angular)
	// Joined reports whether a joint keeps two shapes from colliding.
	Joined(a, b *store.Shape) bool
	// Touched appends the shapes that a body touches, but for static ones.
	Touched(body int32, shapes []int32) []int32
}

// A Set holds a world's characters. Each is known by its body.
type Set struct {
	st   *store.Store `save:"scratch"`
	host Host         `save:"scratch"`
	near []int32      `save:"scratch"`
	All  []Character  `save:"rebuilt"`
}

// A Character is one character.
type Character struct {
	Def Def
	build
	State
	Body  int32
	Shape slot.Handle
	Proxy bool          // its body is its proxy
	given store.BodyDef // that body's settings as a kinematic one
}

// A State is all that moves and steps change of a character. Its body's velocity is the sum of its ground's, Knock and Stride.
type State struct {
	At       geom3.Vec // its feet
	Velocity geom3.Vec // m/s: Stride, less what loose things stopped, and level on the ground
	Stride   geom3.Vec // m/s of its own motion
	Lag      geom3.Vec // m/s by which dynamic bodies and joints hold its stride back
	Knock    geom3.Vec // m/s that they have given it besides. Steps move it by this, and moves do not
	Drift    geom3.Vec // m/s that it has from dynamic ground, or keeps in the air of the ground that it left
	Dropping float64   // m that it has still to fall before one-way shapes hold it again
	Moved    bool      // since the last step
	Ground   Touch
	Support  slot.Handle // the ground's body
	Foothold geom3.Vec   // At, in that body's frame
	Bumps    Bumps
	Crush    Touch
}

// Validate returns an error that names a field which is out of range.
func (s *State) Validate() error {
	const most = store.Farthest
	err := cmp.Or(
		check.Vec("Position", s.At, most), check.Vec("Velocity", s.Velocity, most), check.Vec("Stride", s.Stride, most),
		check.Vec("Lag", s.Lag, most), check.Vec("Knock", s.Knock, most), check.Vec("Drift", s.Drift, most),
		check.Vec("Foothold", s.Foothold, most), check.Range("Dropping", s.Dropping, -most, most),
		check.Vec("Ground.Point", s.Ground.Point, most), check.Vec("Ground.Normal", s.Ground.Normal, 2),
		check.Vec("Crush.Point", s.Crush.Point, most), check.Vec("Crush.Normal", s.Crush.Normal, 2),
	)
	for i := range s.Bumps {
		err = cmp.Or(err, check.Vec("Bumps.Point", s.Bumps[i].Point, most), check.Vec("Bumps.Normal", s.Bumps[i].Normal, 2))
	}
	return err
}

// Follow takes the character to where its body is. If that was put somewhere else, it leaves its ground and all pushes behind.
func (s *State) Follow(position geom3.Vec) {
	if position != s.At {
		*s = State{At: position, Velocity: s.Velocity, Dropping: s.Dropping}
	}
}

// MaxBumps is the most walls and ceilings that a move reports.
const MaxBumps = 4

// Bumps are the walls and ceilings that stopped a move.
type Bumps [MaxBumps]Touch

func (b *Bumps) has(shape slot.Handle) bool {
	return slices.ContainsFunc(b[:], func(t Touch) bool { return t.Shape == shape })
}

// A Touch is where a character meets a shape. The zero value is none.
type Touch struct {
	Shape         slot.Handle
	Point, Normal geom3.Vec
	Part          int64 // of a level
}

func touchOf(shape slot.Handle, p *collide.Part, apart *collide.Separation) Touch {
	return Touch{shape, p.Pose.Position.Add(apart.OnA), apart.Normal, p.Index}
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
	if b := &s.st.Bodies[c.Body]; b.InPlay && dt > 0 {
		c.Follow(b.Pose.Position)
		m := s.walker(c, dt)
		m.move(velocity)
	}
}

// shapeOf returns the shape that a touch is on. It is nil if there is no touch, or if the shape is gone or out of play.
func (s *Set) shapeOf(t *Touch) *store.Shape {
	if !s.st.ShapeSlots.Holds(t.Shape) || !s.st.Shapes[t.Shape.Index].InPlay {
		return nil
	}
	return &s.st.Shapes[t.Shape.Index]
}

// SurfaceVelocity returns the velocity, in m/s, of the surface that a touch is on, a conveyor's included.
// It reports false if there is no touch, or if its shape is gone or out of play.
func (s *Set) SurfaceVelocity(t *Touch) (geom3.Vec, bool) {
	shape := s.shapeOf(t)
	if shape == nil {
		return geom3.Vec{}, false
	}
	return s.st.Bodies[shape.Body].VelocityAt(t.Point).Add(s.conveying(shape, t)), true
}

// conveying returns the velocity of a conveyor along its surface, at a touch.
func (s *Set) conveying(shape *store.Shape, t *Touch) geom3.Vec {
	if !shape.Conveys {
		return geom3.Vec{}
	}
	return space.Without(s.st.PoseOf(shape).Rotation.Apply(shape.MaterialAt(t.Part).Conveyor), t.Normal)
}

// Drop lets a character fall through the one-way shape that it stands on. On other ground it does nothing.
func (s *Set) Drop(c *Character) {
	if ground := s.shapeOf(&c.Ground); ground != nil && ground.OneWay {
		c.Dropping = c.size * (2 * tuning.LedgePerRadius)
	}
}

// Hash adds every character to a hash.
func (s *Set) Hash(h *digest.Hash) {
	for i := range s.All {
		c := &s.All[i]
		h.Ints(c.Body)
		h.Flags(c.Proxy, c.Moved)
		h.Floats(c.stepHeight, c.leastCos, c.mass, c.maxPush, c.maxLoad, c.Dropping)
		for _, t := range [...]*Touch{&c.Ground, &c.Crush} {
			h.Word(t.Shape.ID())
			h.Word(uint64(t.Part))
			space.HashVec(h, t.Point)
			space.HashVec(h, t.Normal)
		}
		for _, v := range [...]geom3.Vec{c.up, c.At, c.Velocity, c.Stride, c.Lag, c.Knock, c.Drift, c.Foothold} {
			space.HashVec(h, v)
		}
	}
}
