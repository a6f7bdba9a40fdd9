//carom:derive

package sim

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
)

// AddCharacter adds a character, and returns the index of its body.
func (s *Sim) AddCharacter(def *character.Def) int32 {
	var c character.Character
	c.SetDef(def, def.UpUnder(s.Gravity))
	c.At = def.Position
	c.Body = s.AddBody(&store.BodyDef{Type: store.Kinematic, Pose: geom3.Pose{Position: def.Position}, GravityScale: 1, Tag: def.Tag})
	form, shape := c.Form()
	c.Shape = s.ShapeSlots.Handle(s.AddShape(c.Body, &form, &shape, def.Tag))
	s.Characters.Add(&c)
	return c.Body
}

// SetCharacterDef changes every setting of a character, and of its body and shape.
func (s *Sim) SetCharacterDef(c *character.Character, def *character.Def) {
	c.SetDef(def, def.UpUnder(s.Gravity))
	body := s.BodyDef(c.Body)
	body.Pose.Position, body.Tag = def.Position, def.Tag
	s.SetBodyDef(c.Body, &body)
	if s.ShapeSlots.Holds(c.Shape) {
		form, shape := c.Form()
		s.ChangeShape(c.Shape.Index, &form, &shape)
		s.Shapes[c.Shape.Index].Tag = def.Tag
	}
}

// SetCharacterState puts a character in a state, and its body in that place.
func (s *Sim) SetCharacterState(c *character.Character, state *character.State) {
	s.adopt(c)
	c.State = *state
	if b := &s.Bodies[c.Body]; c.At != b.Pose.Position {
		s.Teleport(c.Body, geom3.Pose{Position: c.At, Rotation: b.Pose.Rotation})
	}
	s.Wake(c.Body)
	s.Refilter(c.Body)
	s.Characters.Publish(c)
}

// MoveCharacter moves a character at a velocity, in m/s, for dt seconds.
func (s *Sim) MoveCharacter(c *character.Character, velocity geom3.Vec, dt float64) {
	s.adopt(c)
	b := &s.Bodies[c.Body]
	from := b.Pose.Position
	s.Characters.Move(c, velocity, dt)
	if s.Sensors > 0 {
		s.scratch.indices = s.Contacts.ReportLeap(c.Body, b.Pose.Position.Sub(from), s.scratch.indices)
	}
}

// IsProxy reports whether a body is a character's proxy: dynamic within the engine, and kinematic to its user.
func (s *Sim) IsProxy(i int32) bool { return s.Characters.ProxyOf(i) != nil }

// BodyDef describes a body as its user knows it.
func (s *Sim) BodyDef(i int32) store.BodyDef {
	if c := s.Characters.ProxyOf(i); c != nil {
		return c.AsKinematic(s.Bodies[i].Def())
	}
	return s.Bodies[i].Def()
}

// adopt makes a character's body its proxy, unless its user has given it another type, a motion of its own, or a level.
func (s *Sim) adopt(c *character.Character) {
	b := &s.Bodies[c.Body]
	if b.Type != store.Kinematic || b.Steered || !b.Still() {
		return
	}
	for shape := range s.ShapesOf.All(c.Body) {
		if store.CheckForm(&s.Shapes[shape].Form, store.Dynamic) != nil {
			return
		}
	}
	def := b.Def()
	c.Proxy = true
	s.SetBodyDef(c.Body, &def)
}

// defForProxy returns the def that a proxy gets in place of its user's. One with another type or a spin makes it a plain body.
func (s *Sim) defForProxy(c *character.Character, def store.BodyDef) store.BodyDef {
	c.Proxy = def.Type == store.Kinematic && def.Spin == space.Still()
	if c.Proxy {
		c.MakeProxy(&def)
		def.Velocity = s.Bodies[c.Body].Velocity
	}
	return def
}

// Dismiss makes a proxy a plain kinematic body at rest, for its user to move or reshape. It is adopted again once it can be.
func (s *Sim) Dismiss(i int32) {
	if c := s.Characters.ProxyOf(i); c != nil {
		def := s.BodyDef(i)
		c.Proxy, def.Velocity = false, geom3.Vec{}
		s.SetBodyDef(i, &def)
	}
}

// Place puts a character's body where it has got to. Unlike a teleport, that keeps its warm start, and is drawn as a move.
func (s *Sim) Place(i int32, position geom3.Vec) {
	b := &s.Bodies[i]
	if b.MovedIn != s.Steps {
		b.BeginMove(s.Steps)
	}
	pose := geom3.Pose{Position: position, Rotation: b.Pose.Rotation}
	if s.IsProxy(i) {
		s.shift(i, pose)
	} else {
		s.Teleport(i, pose)
	}
	b.MovedIn = s.Steps
}

// Joined reports whether a joint or an ignored pair keeps two shapes from colliding. Many workers may call it at once.
func (s *Sim) Joined(a, b *store.Shape) bool {
	return s.Ignored.Has(a.Body, b.Body) || s.Joints.Slots.Len() > 0 && s.Joints.KeepApart(a, b)
}

// Touched appends the shapes that a body touches, but for static ones.
func (s *Sim) Touched(body int32, shapes []int32) []int32 {
	for i := range s.Contacts.OfBody(body) {
		c := &s.Contacts.All[i]
		other := c.A
		if s.Shapes[other].Body == body {
			other = c.B
		}
		if c.Touching && s.BodyOf(other).Type != store.Static {
			shapes = append(shapes, other)
		}
	}
	slices.Sort(shapes) // the order of contacts depends on their history
	return slices.Compact(shapes)
}

// passes reports whether one shape is on a proxy that goes through the other.
func (s *Sim) passes(own, other *store.Shape) bool {
	c := s.Characters.ProxyOf(own.Body)
	return c != nil && s.Characters.Passes(c, other)
}
