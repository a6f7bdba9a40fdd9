//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Character is a handle to an upright capsule, box or cylinder that a game moves directly: a player, a guard.
// It slides along walls, climbs steps and slopes, and rides platforms. It pushes dynamic bodies and they push it, by mass.
//
// It has a kinematic body, which sensors notice, queries find, joints hold and events name.
// Once that is removed, all its methods panic but Valid, Remove and Body.
type Character struct{ body Body }

var errStaleCharacter = errors.New("the character is not in a world: its body was removed, or never added")

func (h Character) get(call string) *character.Character {
	if !h.body.Valid() {
		must(call, errStaleCharacter)
	}
	return h.body.world.sim.Characters.Of(h.body.slot.Index)
}

// AddCharacter adds a character, with its body. It panics if def is invalid.
func (w *World) AddCharacter(def CharacterDef) Character {
	must("AddCharacter", cmp.Or(def.Validate(), w.checkRoom(1)))
	inner := def.inner()
	return Character{w.body(w.sim.AddCharacter(&inner))}
}

// Body returns the character's body, whose origin is at its feet. Use it for joints, further shapes and events,
// and to disable the character. Its velocity is the character's whole motion, with that of its ground and of any knock.
func (h Character) Body() Body { return h.body }

// Position returns where the character's feet are.
func (h Character) Position() geom3.Vec {
	h.get("Position")
	return h.body.Position()
}

// SetPosition puts the character's feet somewhere else at once, hitting nothing on the way. It keeps its Velocity.
func (h Character) SetPosition(position geom3.Vec) {
	c := h.get("SetPosition")
	h.body.SetPosition(position)
	c.Follow(position)
	h.body.world.sim.Characters.Publish(c)
}

// Valid reports whether the character is in a world.
func (h Character) Valid() bool { return h.body.Valid() }

// Remove takes the character out of the world, with its body. It does nothing if the character is already gone.
func (h Character) Remove() { h.body.Remove() }

// Character returns the character whose body this is, if there is one.
func (h Body) Character() (Character, bool) {
	if h.get("Character").Character == 0 {
		return Character{}, false
	}
	return Character{h}, true
}

// Move carries the character along with its ground, and then moves it at a velocity, in m/s, for dt seconds.
// Call it once after each step. Gravity and jumps are yours to add:
//
//	v := hero.Velocity()
//	v.X, v.Y = walk, v.Y-9.81*dt
//	if _, standing := hero.Footing(); standing && jump {
//		v.Y = 5
//	}
//	hero.Move(v, dt)
//
// On the ground it keeps its level speed up and down slopes, and any upward speed makes it leave.
func (h Character) Move(velocity geom3.Vec, dt float64) {
	c := h.get("Move")
	must("Move", cmp.Or(check.Vec("velocity", velocity, tuning.MaxSpeed), check.Range("dt", dt, 0, tuning.MaxStep)))
	h.body.world.sim.MoveCharacter(c, velocity, dt)
}

// Velocity returns the velocity, in m/s, that the last move was given, less what walls, ceilings and the ground stopped,
// and what dynamic bodies have taken since. It leaves out the speed of a platform, but for what a jump gains from one
// that rises, and the speed at which a push knocks it along.
func (h Character) Velocity() geom3.Vec { return h.get("Velocity").Velocity }

// SetVelocity changes what Velocity returns, in m/s, say to stop a fall or to begin a jump in the next move.
func (h Character) SetVelocity(velocity geom3.Vec) {
	c := h.get("SetVelocity")
	must("SetVelocity", check.Vec("velocity", velocity, tuning.MaxSpeed))
	c.Velocity = velocity
}

// A Footing is where a character meets a shape.
type Footing struct {
	Shape Shape
	// Point is on the shape's surface, and Normal points out of it there.
	Point, Normal geom3.Vec
	// Velocity is that of the surface there, in m/s, a conveyor's included.
	Velocity geom3.Vec
	// Part and Cell say where on level geometry, as in a [Hit].
	Part int
	Cell geom3.Cell
	// MaterialTag is that of the surface there, as in a [Hit].
	MaterialTag uint64
}

// Footing returns what the last move left the character standing on, and false if that is nothing.
func (h Character) Footing() (Footing, bool) { return h.body.world.footing(&h.get("Footing").Ground) }

// Bumps visits the walls and ceilings that stopped the last move, up to four.
func (h Character) Bumps() iter.Seq[Footing] {
	return func(yield func(Footing) bool) {
		for _, bump := range h.get("Bumps").Bumps {
			if f, ok := h.body.world.footing(&bump); ok && !yield(f) {
				return
			}
		}
	}
}

// Crushed returns what crushes the character, and false if nothing does. That is a static or kinematic shape which
// it is in and cannot get out of, or a dynamic one that squeezed it harder than its MaxLoad in the last step.
// What becomes of it then is up to you: it stays where it is, and may walk out.
func (h Character) Crushed() (Footing, bool) { return h.body.world.footing(&h.get("Crushed").Crush) }

func (w *World) footing(t *character.Touch) (Footing, bool) {
	velocity, touches := w.sim.Characters.SurfaceVelocity(t)
	if !touches {
		return Footing{}, false
	}
	s := &w.sim.Shapes[t.Shape.Index]
	part, cell := s.Form.Name(t.Part)
	return Footing{Shape{w, t.Shape}, t.Point, t.Normal, velocity, part, cell, s.TagAt(t.Part)}, true
}

// Drop lets the character fall through the one-way shape that it stands on. On other ground it does nothing.
func (h Character) Drop() {
	c := h.get("Drop")
	h.body.world.sim.Characters.Drop(c)
}
