//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Character is a handle to an upright capsule that a game moves directly: a player, a guard.
// It slides along walls, climbs steps and slopes, rides platforms and pushes dynamic bodies.
//
// To everything else it is a kinematic body, which sensors notice, queries find and thrown things bounce off.
// Once that is removed, all its methods panic but Valid, Remove and Body.
type Character struct{ body Body }

// characters holds a world's characters.
type characters struct {
	all  []character
	near []int32 // only a buffer for searches
}

// A character is the state behind a Character.
type character struct {
	def CharacterDef
	build
	body  int32
	shape handle

	at       geom3.Vec // its feet, as the last move left them
	velocity geom3.Vec
	drift    geom3.Vec // m/s, level: what it keeps in the air of the ground that it left
	dropping float64   // m that it has still to fall before one-way shapes hold it again

	ground   touch
	support  handle    // the ground's body
	foothold geom3.Vec // at, in that body's frame
	bumps    [maxBumps]touch
}

const maxBumps = 4

// A touch is where a character meets a shape. The zero value is none.
type touch struct {
	shape         handle
	point, normal geom3.Vec
}

func (t *touch) made() bool { return t.shape != handle{} }

var errStaleCharacter = errors.New("the character is not in a world: its body was removed, or never added")

func (h Character) get(call string) *character {
	if !h.body.Valid() {
		must(call, errStaleCharacter)
	}
	w := h.body.world
	return &w.joints.characters.all[w.bodies[h.body.index].character-1]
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
	if h.get("Character").character == 0 {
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
	c, w := h.get("Move"), h.body.world
	must("Move", cmp.Or(checkVec("velocity", velocity, tuning.MaxSpeed), checkRange("dt", dt, 0, maxStep)))
	if w.bodies[c.body].inPlay && dt > 0 {
		m := walker{character: c, w: w, dt: dt}
		m.move(velocity)
	}
}

// Velocity returns the velocity, in m/s, that the last move was given, less what walls, ceilings and the ground
// stopped. It leaves out the speed of a platform, but for what a jump gains from one that rises.
func (h Character) Velocity() geom3.Vec { return h.get("Velocity").velocity }

// A Footing is where a character meets a shape.
type Footing struct {
	Shape Shape
	// Point is on the shape's surface, and Normal points out of it there.
	Point, Normal geom3.Vec
	// Velocity is that of the surface there, in m/s, a conveyor's included.
	Velocity geom3.Vec
}

// Footing returns what the last move left the character standing on, and false if that is nothing.
func (h Character) Footing() (Footing, bool) { return h.body.world.footing(&h.get("Footing").ground) }

// Bumps visits the walls and ceilings that stopped the last move, up to four.
func (h Character) Bumps() iter.Seq[Footing] {
	return func(yield func(Footing) bool) {
		for _, bump := range h.get("Bumps").bumps {
			if f, ok := h.body.world.footing(&bump); ok && !yield(f) {
				return
			}
		}
	}
}

func (w *World) footing(t *touch) (Footing, bool) {
	shape := Shape{w, t.shape}
	if !shape.Valid() || !w.shapes[shape.index].inPlay {
		return Footing{}, false
	}
	s := &w.shapes[shape.index]
	return Footing{shape, t.point, t.normal, w.bodies[s.body].velocityAt(t.point).Add(w.conveying(s, t.normal))}, true
}

// conveying returns the velocity of a conveyor along a surface with this normal.
func (w *World) conveying(s *shape, normal geom3.Vec) geom3.Vec {
	if !s.conveys {
		return geom3.Vec{}
	}
	return without(w.shapePose(s).Rotation.Apply(s.def.Conveyor), normal)
}

// Drop lets the character fall through the one-way shape that it stands on. On other ground it does nothing.
func (h Character) Drop() {
	c, w := h.get("Drop"), h.body.world
	if ground, ok := w.footing(&c.ground); ok && w.shapes[ground.Shape.index].oneWay {
		c.dropping = c.radius * (2 * tuning.LedgePerRadius)
	}
}

// removeCharacter drops the character of a body that is being removed, if it has one.
func (w *World) removeCharacter(body int32) {
	if n, all := w.bodies[body].character, w.joints.characters.all; n != 0 {
		w.bodies[all[len(all)-1].body].character = n
		w.joints.characters.all, w.bodies[body].character = slot.SwapRemove(all, n-1), 0
	}
}

// standsOn reports whether a body is a character's, and stands on another or on one that is jointed to that.
// Those do not collide with it, or it would hold down the lift or the bridge that bears it.
func (w *World) standsOn(body, other int32) bool {
	n := w.bodies[body].character
	if n == 0 {
		return false
	}
	support := Body{w, w.joints.characters.all[n-1].support}
	return support.Valid() && (support.index == other || w.bodies[support.index].kind == Dynamic && w.jointKeepsApart(support.index, other))
}

func (w *World) hashCharacters(h *digest.Hash) {
	for i := range w.joints.characters.all {
		c := &w.joints.characters.all[i]
		h.Ints(c.body)
		h.Word(c.ground.shape.id())
		h.Floats(c.stepHeight, c.leastCos, c.mass, c.maxPush, c.dropping)
		for _, v := range [...]geom3.Vec{c.up, c.at, c.velocity, c.drift, c.foothold, c.ground.point, c.ground.normal} {
			space.HashVec(h, v)
		}
	}
}
