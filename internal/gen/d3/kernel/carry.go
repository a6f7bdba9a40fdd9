//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// carryContacts ends a step by moving each manifold along with its bodies, so that a pair that has barely
// moved needs no new one (Erin Catto's contact recycling). It also decides which pairs touch.
func carryContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity], travels lane.Table[Travel], s Substep) {
	a, b := travels.Gather(c.A), travels.Gather(c.B)
	swungA, swungB := turned(a.Angular, c.ArmA), turned(b.Angular, c.ArmB)
	moved := Velocity{b.Linear.add(swungB).sub(a.Linear.add(swungA)), b.Angular.sub(a.Angular)}
	c.ArmA, c.ArmB = c.ArmA.add(swungA), c.ArmB.add(swungB)
	c.Frame = c.Frame.each(func(axis Vec) Vec { return axis.add(turned(a.Angular, axis)) })

	opened, nearest := c.hinge(moved), lane.Const(tuning.NoGap)
	for i := range c.Points {
		point := &c.Points[i]
		point.Gap = point.Gap.Add(opened.at(point.Lever))
		nearest = nearest.Min(point.Gap)
	}

	// Touching begins nearer than it ends, so that it does not flicker.
	within := c.Slop.Mul(c.Touch.Max(lane.Const(tuning.TouchPerSlop)))
	touch := zero.Less(p.Total).Select(one, nearest.Less(within).Select(one, zero))
	p.Flipped, c.Touch = touch.Sub(c.Touch), touch

	// Rounding and the series in turned wear a manifold out too, even if the pair moves as one.
	turning := a.Angular.dot(a.Angular).Add(b.Angular.dot(b.Angular))
	wear := c.Slop.Mul(lane.Const(tuning.WearPerStep).Add(turning.Mul(lane.Const(tuning.WearPerTurn))))
	spare := c.Spare.Sub(c.span(moved)).Sub(wear)
	coming := c.span(c.relative(velocities.Gather(c.A), velocities.Gather(c.B))).Mul(s.Step)
	c.Spare = coming.Less(spare).Select(spare, lane.Const(-1))
}

// turned returns how far the end of an arm moves in a small rotation, to second order.
func turned(rotation Angular, arm Vec) Vec {
	first := swing(rotation, arm)
	return first.add(swing(rotation, first).scale(half))
}

// span bounds how far a relative motion moves any point of the smaller shape.
func (c *Contact) span(m Velocity) Float {
	return m.Linear.dot(m.Linear).Sqrt().Add(m.Angular.dot(m.Angular).Sqrt().Mul(c.Reach))
}
