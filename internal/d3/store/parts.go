//carom:derive

package store

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
)

// A PartBound follows one shape of a compound. Its body's bound would give each part the speed of the farthest,
// even as a long body rolls about its own axis.
type PartBound struct {
	MotionBound
	Room   float64   // m that it can move inside its box
	Leeway float64   // m that it can leave the line that is expected of it in the running step, likewise
	Local  geom3.Vec // from its body's centre to its middle, along the body's axes
	Arm    geom3.Vec // the same along the world's
	Reach  float64   // m: its CoreReach from its middle
	Half   geom3.Vec // m from there to the corner of a box round it, along the body's axes
}

// noteCompound gives the shapes of an awake body bounds of their own, from one of them on, if it has several.
func (st *Store) noteCompound(body, from int32) {
	if b := &st.Bodies[body]; !b.Compound && st.ShapesOf.Len(body) > 1 {
		b.Compound, b.Room, from = true, math.Inf(-1), st.ShapesOf.First(body)
		st.RenewPairs(body) // they were made with the body's bound
	}
	for shape := from; st.Bodies[body].Compound && shape >= 0; shape = st.ShapesOf.Next(shape) {
		st.Parts = slot.Grow(st.Parts, shape)
	}
}

// Measure finds where a shape is on its body. Its box must then be fitted.
func (p *PartBound) Measure(s *Shape, b *Body) {
	middle, reach := s.Form.Ball()
	p.Local, p.Reach, p.Room = s.Def.Pose.Apply(middle).Sub(b.LocalCenter), reach, math.Inf(-1)
	box, at := s.Form.Bounds(s.Def.Pose), s.Def.Pose.Apply(middle)
	p.Arm, p.Half = b.Pose.Rotation.Apply(p.Local), box.Max.Sub(at).Max(at.Sub(box.Min))
}

// A BodyTurn is a turn of a compound, in the forms that its parts need.
type BodyTurn struct {
	Turn  geom3.Angular
	local geom3.Angular // along the body's axes
	Angle float64
}

// TurnOf returns a turn of the body in those forms.
func (b *Body) TurnOf(turn geom3.Angular) BodyTurn {
	return BodyTurn{turn, space.Unturned(b.Pose.Rotation, turn), space.Len(turn)}
}

// swing returns how far a turn moves the shape's points about its middle. A log that rolls moves them far less than its reach would.
func (p *PartBound) swing(t *BodyTurn) float64 {
	return space.SwingWithin(t.local, p.Half, float64(t.Angle*p.Reach))
}

// Follow takes in a travel of its body, and a turn to a new rotation. It returns how far the shape's points moved.
func (p *PartBound) Follow(travel geom3.Vec, rotation geom3.Rot, t *BodyTurn) float64 {
	// Tumbling changes the axis of a turn, which moves points by the square of its angle.
	arm, swing := rotation.Apply(p.Local), fmath.Min(p.swing(t)+float64(t.Angle*t.Angle*p.Reach), float64(t.Angle*p.Reach))
	chord, tangent := arm.Sub(p.Arm), space.Swing(t.Turn, p.Arm)
	p.Move, p.Arm = travel.Add(chord), arm
	p.Travel, p.Swung = p.Travel.Add(p.Move), p.Swung+swing
	// An arc leaves its chord by less than the chord leaves its tangent.
	p.Stray = fmath.Min(chord.Dist(tangent), float64(2*arm.Len()))
	return p.Move.Len() + swing
}

// Sweep returns how a shape moves as its body travels and turns: along a straight line, from which its surface strays by at
// most some distance. A part that is far out on a long body so gets a narrow margin.
func (st *Store) Sweep(shape int32, travel geom3.Vec, turn geom3.Angular) (sweep geom3.Vec, stray float64) {
	s := &st.Shapes[shape]
	if b := &st.Bodies[s.Body]; b.Compound && b.Awake() {
		t := b.TurnOf(turn)
		return st.Parts[shape].Sweep(travel, &t)
	}
	return travel, Swing(space.Len(turn), s.CoreReach)
}

// Swing bounds how far a turn by some angle moves the points within a reach. None moves by more than twice that.
func Swing(angle, reach float64) float64 { return float64(fmath.Min(angle, 2) * reach) }

// Sweep is [Store.Sweep] for a part.
func (p *PartBound) Sweep(travel geom3.Vec, t *BodyTurn) (sweep geom3.Vec, stray float64) {
	if t.Angle >= 1 { // its tangent then says little
		return travel, Swing(t.Angle, p.Arm.Len()+p.Reach)
	}
	tangent := space.Swing(t.Turn, p.Arm)
	return travel.Add(tangent), p.swing(t) + float64(t.Angle*tangent.Len()/2)
}
