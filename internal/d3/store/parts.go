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
	Room  float64   // m that it can move inside its box
	Local geom3.Vec // from its body's centre to its middle, along the body's axes
	Arm   geom3.Vec // the same along the world's
	Reach float64   // m: its CoreReach from its middle
}

// noteCompound gives the shapes of an awake body bounds of their own, from one of them on, if it has several.
func (st *Store) noteCompound(body, from int32) {
	if b := &st.Bodies[body]; !b.Compound {
		b.Compound, from = st.ShapesOf.Len(body) > 1, st.ShapesOf.First(body)
		b.Room = math.Inf(-1)
		st.RenewPairs(body) // which have its bound
	}
	for shape := from; st.Bodies[body].Compound && shape >= 0; shape = st.ShapesOf.Next(shape) {
		st.Parts = slot.Grow(st.Parts, shape)
	}
}

// Measure finds where a shape is on its body. Its box must then be fitted.
func (p *PartBound) Measure(s *Shape, b *Body) {
	middle, reach := s.Form.Ball()
	p.Local, p.Reach, p.Room = s.Def.Pose.Apply(middle).Sub(b.LocalCenter), reach, math.Inf(-1)
	p.Arm = b.Pose.Rotation.Apply(p.Local)
}

// Expect sets the bound for the step to come, from its body's move and turn, and how far acceleration takes that off its line.
func (p *PartBound) Expect(move geom3.Vec, turn geom3.Angular, angle, bend float64) {
	p.Move, p.Stray = p.sweep(move, turn, angle)
	p.Stray += bend
}

// Follow takes in a travel of its body, and a turn by some angle to a new rotation. It returns how far the shape's points moved.
func (p *PartBound) Follow(travel geom3.Vec, rotation geom3.Rot, angle float64) float64 {
	arm, swing := rotation.Apply(p.Local), float64(angle*p.Reach)
	p.Move, p.Arm = travel.Add(arm.Sub(p.Arm)), arm
	p.Travel, p.Swung = p.Travel.Add(p.Move), p.Swung+swing
	p.Stray = float64(fmath.Min(angle*angle/2, 2) * arm.Len())
	return p.Move.Len() + swing
}

// Sweep returns how a shape moves as its body travels and turns: along a straight line, from which its surface strays by at
// most some distance. A part that is far out on a long body so gets a narrow margin.
func (st *Store) Sweep(shape int32, travel geom3.Vec, turn geom3.Angular) (sweep geom3.Vec, stray float64) {
	s, angle := &st.Shapes[shape], space.Len(turn)
	if b := &st.Bodies[s.Body]; !b.Compound || !b.Awake() || angle >= 1 {
		return travel, float64(fmath.Min(angle, 2) * s.CoreReach) // no turn moves a point by more than twice its reach
	}
	return st.Parts[shape].sweep(travel, turn, angle)
}

func (p *PartBound) sweep(travel geom3.Vec, turn geom3.Angular, angle float64) (sweep geom3.Vec, stray float64) {
	return travel.Add(space.Swing(turn, p.Arm)), float64(angle * (p.Reach + float64(angle*p.Arm.Len()/2)))
}
