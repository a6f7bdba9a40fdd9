//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Drift is how a pair has moved since its manifold was found.
type Drift struct {
	Slip         Vec
	TurnA, TurnB Angular
}

// carryContacts ends a step. It updates each manifold's gaps, so that a pair that has barely moved needs
// no new one (Erin Catto's contact recycling), and decides which pairs touch.
//
// Axes and arms turn with a floor, but not with just any dynamic body: contacts are springs, and a
// tall stack of springs would buckle if its slightest lean gave its weight a lever.
func carryContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity], travels lane.Table[Travel], s Substep, news lane.Bits) {
	grips := c.grip().Less(one).Select(zero, lane.Const(2))
	a, b := Velocity(travels.Gather(c.A)), Velocity(travels.Gather(c.B))
	follow, swungFar, spun := followable(a.Angular.scale(c.Follows.Max(c.Veers))), length(a.Angular), length(b.Angular.sub(a.Angular))
	a.Angular, b.Angular = a.Angular.sub(follow), b.Angular.sub(follow)
	swungA, swungB := turned(follow, c.ArmA), turned(follow, c.ArmB)
	a.Linear, b.Linear = a.Linear.add(swungA), b.Linear.add(swungB)
	c.ArmA, c.ArmB = c.ArmA.add(swungA), c.ArmB.add(swungB)
	c.Frame = c.Frame.each(func(axis Vec) Vec { return axis.add(turned(follow, axis)) })

	moved := c.relative(a, b)
	opened, nearest, sunk := c.normalBlock(moved), lane.Const(tuning.NoGap), zero
	for i := range c.Points {
		point := &c.Points[i]
		sunk = sunk.Min(point.Gap)
		point.Gap = point.Gap.Add(opened.at(point.Lever))
		nearest = nearest.Min(point.Gap)
	}

	// Sagging is no drift: it brings no new points, and a stack whose manifolds are renewed may buckle.
	slip := moved.Linear.sub(c.Frame.Normal.scale(nearest.Min(zero).Sub(sunk)))
	c.Drift = Drift{c.Drift.Slip.add(slip), c.Drift.TurnA.add(a.Angular), c.Drift.TurnB.add(b.Angular)}
	load := p.Total.Mul(s.StepRate)
	c.Load = load.Min(c.Load.Add(load.Sub(c.Load).Mul(s.Step.Mul(lane.Const(1 / tuning.CalmSeconds)).Min(one))))
	c.Slipped = c.Frame.slide(moved.Linear).length().Div(c.Slop)

	// Touching begins nearer than it ends, so that it does not flicker.
	within := c.Slop.Mul(c.Touch.Max(lane.Const(tuning.TouchPerSlop)))
	touch := zero.Less(p.Total).Select(one, nearest.Less(within).Select(one, zero))

	// Gaps follow straight lines, and so are off by up to this much for a pair that turned.
	doubt := spun.Mul(c.Reach).Add(swungFar.Mul(swungFar.Mul(length(c.ArmA)).Add(length(moved.Linear))))
	// What is deep in a wall already may not creep on through it.
	lenient := c.Slop.Mul(lane.Const(tuning.LenientPerSize / tuning.SlopPerSize))
	suspect := nearest.Sub(doubt).Less(sunk.Sub(sunk.Mul(c.Follows).Less(lenient.Neg()).Select(c.Slop, lenient)))
	p.Flipped, c.Touch = touch.Sub(c.Touch).Abs().Add(suspect.Select(grips, zero)), touch
	news.Set(zero.Less(p.Flipped))

	spare := c.Spare.Sub(c.Slop.Mul(follow.dot(follow)).Mul(lane.Const(tuning.WearPerTurn)))
	turnA := length(c.Drift.TurnA).Mul(length(c.ArmA).Max(c.Reach))
	used := length(c.Drift.Slip).Add(turnA.Max(length(c.Drift.TurnB).Mul(c.Reach)))
	next := c.relative(velocities.Gather(c.A), velocities.Gather(c.B))
	coming := length(next.Linear).Add(length(next.Angular).Mul(c.Reach)).Mul(s.Step)
	c.Spare = used.Add(coming).Less(spare).Select(spare, lane.Const(-1))
}

// followable returns a step's rotation, or none if it is so large that the series of turned would fail.
func followable(turn Angular) Angular {
	return turn.scale(turn.dot(turn).Less(lane.Const(4*tuning.MaxVeer*tuning.MaxVeer)).Select(one, zero))
}

// turned returns how far the end of an arm moves in a small rotation, to second order.
func turned(rotation Angular, arm Vec) Vec {
	first := swing(rotation, arm)
	return first.add(swing(rotation, first).scale(half))
}

func length[V interface{ dot(V) Float }](v V) Float { return v.dot(v).Sqrt() }
