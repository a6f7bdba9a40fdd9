//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A heavy body that lands on a light one is stopped over many substeps, by springs that would throw it back.
// So in the finer tiers a contact unloads far more steeply than it loaded, as in Walton and Braun's grains.

// A Dent is how far the points of a contact have been pressed in during a step. Lengths are negative, in m.
type Dent struct {
	Slack    [maxPoints]Float
	Recovery Float // 1/s
	Deepest  [maxPoints]Float
	Usual    [maxPoints]Float // the sag of the contact's Load, down to which it unloads steeply
}

// prepareDents follows prepareContacts.
func prepareDents(c *Contact, p *Prepared, d *Dent, s Substep) {
	p.Softness = c.spring(s)
	d.Slack, d.Recovery = c.slack(p, p.Softness, s)
	impulse := c.sum(func(point Point) Float { return point.Impulse })
	// A body leaves a floor twice as fast unless it bears a great load, which it would throw. The ratio may be NaN, which Min drops.
	pressed := impulse.Mul(p.Response.Lift).Mul(s.Rate).Mul(s.Step).Mul(s.Step)
	light := c.Slop.Mul(lane.Const(tuning.LenientPerSize / tuning.SlopPerSize)).Div(pressed).Min(one)
	d.Recovery = d.Recovery.Mul(one.Add(light.Mul(c.Follows)))
	usual := c.Load.Mul(s.Duration).Div(impulse).Min(one)
	for i, point := range c.Points {
		d.Deepest[i], d.Usual[i] = zero, point.Gap.Min(zero).Sub(d.Slack[i]).Mul(usual)
	}
}

// pushDents is pushContacts for the finer tiers.
func pushDents(c *Contact, p *Prepared, d *Dent, velocities lane.Table[Velocity], s Substep) {
	left := s.slackLeft(d.Recovery, p.Softness)
	push(c, p, velocities, s, func(i int, gap Float) (Float, Softness) {
		stretch := gap.Sub(d.Slack[i].Mul(left))
		d.Deepest[i] = d.Deepest[i].Min(stretch)
		steep := d.Deepest[i].Add(stretch.Sub(d.Deepest[i]).Mul(lane.Const(tuning.UnloadingStiffness)))
		felt := steep.Min(stretch.Max(d.Usual[i]))
		// The impulse follows the stretch with a lag, which would throw the body too. So the lag shortens as the contact unloads.
		haste := stretch.Sub(felt).Div(stretch).Max(zero).Min(one).Mul(lane.Const(tuning.UnloadingLeak).Div(p.Softness.ImpulseScale).Sub(one)).Add(one)
		return felt, Softness{p.Softness.BiasRate.Mul(haste), p.Softness.ImpulseScale.Mul(haste)}
	})
}
