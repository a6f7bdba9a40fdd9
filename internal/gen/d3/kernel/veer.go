//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
)

// A Veer is the acceleration that B seems to have against a surface that turns: the centrifugal and
// Coriolis terms, which axes that hold for a whole step would leave out.
type Veer struct {
	Lift  Float
	Slide Flat
}

// veer returns the anchor as it will be in the middle of the step, and the Veer there. The errors of the two halves
// then cancel. From its start, a drum would gain energy from its load.
func (c *Contact) veer(a, b Velocity, s Substep) (Anchor, Veer) {
	turn := followable(a.Angular.scale(c.Veers.Mul(s.Step)))
	spin, moving := turn.scale(s.StepRate), b.Linear.sub(a.Linear)
	carried, coriolis := swing(spin, moving), swing(spin, moving.sub(swing(a.Angular, c.ArmA.sub(c.ArmB))))
	veer := Veer{carried.add(coriolis).dot(c.Frame.Normal).Neg(), c.Frame.slide(carried).scale(one.Neg())}

	halfway := turn.scale(half)
	swung := turned(halfway, c.ArmB)
	meanTravel := moving.scale(c.Veers).add(carried.scale(s.Step.Mul(lane.Const(1.0 / 3)))).scale(s.Step.Mul(half))
	frame := c.Frame.each(func(axis Vec) Vec { return axis.add(turned(halfway, axis)) })
	return Anchor{frame, c.ArmA.add(swung).add(meanTravel), c.ArmB.add(swung)}, veer
}
