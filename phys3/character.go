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

// A Character is a handle to an upright capsule that a game moves directly: a player, a guard.
// It slides along walls, climbs steps and slopes, rides platforms and pushes dynamic bodies.
//
// To everything else it is a kinematic body, which sensors notice, queries find and thrown things bounce off.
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

// Body returns the character's body, whose origin is at its feet. Use it to read or set the position,
// and to disable the character.
func (h Character) Body() Body { return h.body }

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
	h.body.world.sim.Characters.Move(c, velocity, dt)
}

// Velocity returns the velocity, in m/s, that the last move was given, less what walls, ceilings and the ground
// stopped. It leaves out the speed of a platform, but for what a jump gains from one that rises.
func (h Character) Velocity() geom3.Vec { return h.get("Velocity").Velocity }

// A Footing is where a character meets a shape.
type Footing struct {
	Shape Shape
	// Point is on the shape's surface, and Normal points out of it there.
	Point, Normal geom3.Vec
	// Velocity is that of the surface there, in m/s, a conveyor's included.
	Velocity geom3.Vec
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

func (w *World) footing(t *character.Touch) (Footing, bool) {
	velocity, touches := w.sim.Characters.SurfaceVelocity(t)
	if !touches {
		return Footing{}, false
	}
	return Footing{Shape{w, t.Shape}, t.Point, t.Normal, velocity}, true
}

// Drop lets the character fall through the one-way shape that it stands on. On other ground it does nothing.
func (h Character) Drop() {
	c := h.get("Drop")
	h.body.world.sim.Characters.Drop(c)
}
