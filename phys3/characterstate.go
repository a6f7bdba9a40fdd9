//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A CharacterState is all that moves and steps change of a character. It is plain data to compare and to send:
// it names shapes by ID. The zero value is at rest in the air, at the origin.
type CharacterState struct {
	// Position and Velocity are as the character's methods give them.
	Position, Velocity geom3.Vec
	// Knock is the velocity, in m/s, at which pushes send it along besides. Its feet wear that down. Add to it for a knock-back.
	Knock geom3.Vec
	// Drift is the velocity, in m/s, that it has from dynamic ground, or keeps in the air of the ground that it left.
	Drift geom3.Vec
	// Stride is the velocity, in m/s, with which it pushes on in the next step. Lag is how much dynamic bodies hold that back.
	Stride, Lag geom3.Vec
	// Moved says that it has been moved since the last step.
	Moved bool
	// Dropping is how far it has yet to fall before one-way shapes hold it again, in m.
	Dropping float64
	// Ground, Crush and Bumps are what Footing, Crushed and Bumps give.
	Ground, Crush CharacterTouch
	Bumps         [4]CharacterTouch
	// Foothold is its Position in the frame of its ground's body. So it is put on a platform wherever that is now.
	Foothold geom3.Vec
}

// A CharacterTouch is a [Footing] in a [CharacterState]. The zero value is none, and so is one whose shape is gone.
type CharacterTouch struct {
	Shape         ShapeID
	Point, Normal geom3.Vec
	// Piece stands for the Part or the Cell.
	Piece int64
}

func (t *CharacterTouch) inner() character.Touch {
	return character.Touch{Shape: slot.FromID(uint64(t.Shape)), Point: t.Point, Normal: t.Normal, Part: t.Piece}
}

func characterTouchOf(t *character.Touch) CharacterTouch {
	return CharacterTouch{ShapeID(t.Shape.ID()), t.Point, t.Normal, t.Part}
}

func (s *CharacterState) inner() character.State {
	inner := character.State{
		At: s.Position, Velocity: s.Velocity, Stride: s.Stride, Lag: s.Lag, Knock: s.Knock, Drift: s.Drift,
		Dropping: s.Dropping, Moved: s.Moved, Ground: s.Ground.inner(), Foothold: s.Foothold, Crush: s.Crush.inner(),
	}
	bumps := inner.Bumps[:0]
	for i := range s.Bumps {
		if s.Bumps[i].Shape != 0 {
			bumps = append(bumps, s.Bumps[i].inner())
		}
	}
	return inner
}

// Validate returns an error that names a field which [Character.SetState] would refuse.
func (s CharacterState) Validate() error {
	inner := s.inner()
	return cmp.Or(check.Vec("Position", s.Position, tuning.MaxLength), inner.Validate())
}

// State returns the character's whole state.
func (h Character) State() CharacterState {
	c := h.get("State").State
	c.Follow(h.body.Position())
	s := CharacterState{
		Position: c.At, Velocity: c.Velocity, Knock: c.Knock, Drift: c.Drift, Stride: c.Stride, Lag: c.Lag, Moved: c.Moved,
		Dropping: c.Dropping, Ground: characterTouchOf(&c.Ground), Crush: characterTouchOf(&c.Crush), Foothold: c.Foothold,
	}
	for i := range c.Bumps {
		s.Bumps[i] = characterTouchOf(&c.Bumps[i])
	}
	return s
}

// SetState puts the character in a state, hitting nothing on the way. A client corrects a predicted player with the
// server's, and then repeats its later moves. It panics if the state is invalid.
func (h Character) SetState(state CharacterState) {
	c, inner, s := h.get("SetState"), state.inner(), &h.body.world.sim
	must("SetState", state.Validate())
	if s.ShapeSlots.Holds(inner.Ground.Shape) {
		inner.Support = s.Shapes[inner.Ground.Shape.Index].BodyHandle()
	}
	s.SetCharacterState(c, &inner)
}
