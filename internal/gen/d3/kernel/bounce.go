//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// bounceContacts follows the substeps, which have stopped each impact. A point leaves at its share of the speed that it
// came with (Newton's rule), but for no more than that share of the impulse that stopped it (Poisson's).
func bounceContacts(c *Contact, p *Prepared, outsets lane.Table[Outset], velocities lane.Table[Velocity]) {
	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	came := p.normalBlock(p.relative(outsets.Gather(c.A).Velocity, outsets.Gather(c.B).Velocity))
	now, load := p.normalBlock(p.relative(a, b)), NormalBlock{zero, noFlat}
	most := p.Total.Mul(c.Restitution)
	for i, point := range c.Points {
		lacking := came.at(point.Lever).Mul(c.Restitution).Add(now.at(point.Lever)).Neg()
		touches := point.Gap.Add(p.Opened.at(point.Lever)).Less(c.Slop)
		impulse := touches.Select(p.PointMass[i].Mul(lacking).Min(most.Sub(load.Lift)).Max(zero), zero)
		now = now.add(p.Response.to(point.Lever).scale(impulse))
		load = load.add(NormalBlock{impulse, point.Lever.scale(impulse)})
	}
	p.exchange(&a, &b, p.Frame.Normal.scale(load.Lift), p.Frame.torque(load.Tilt))
	p.Total = p.Total.Add(load.Lift)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}
