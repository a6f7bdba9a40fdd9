//carom:derive

package kernel

import (
	"iter"
	"slices"

	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// pushContacts finds the velocities to move with: gaps may close and no more, and overlaps are pushed out by a spring.
func pushContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity], s Substep) {
	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	fastest := c.Slop.Mul(lane.Const(tuning.PushSpeedPerSlop)).Max(lane.Const(tuning.PushSpeed)).Neg()
	firm := zero.Less(c.Follows)
	soft := Softness{firm.Select(s.FirmContact.BiasRate, s.Contact.BiasRate), firm.Select(s.FirmContact.ImpulseScale, s.Contact.ImpulseScale)}
	middle := s.Elapsed.Add(s.Duration.Mul(half))
	solveNormals(c, p, &a, &b, middle, slices.All, func(speed, gap, mass, impulse Float) Float {
		spring := mass.Mul(one.Sub(soft.ImpulseScale)).Mul(speed.Add(gap.Mul(soft.BiasRate).Max(fastest))).Add(impulse.Mul(soft.ImpulseScale))
		return zero.Less(gap).Select(mass.Mul(speed.Add(gap.Mul(s.Rate))), spring)
	})
	solveFriction(c, p, &a, &b, middle)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}

// relaxContacts follows the move. It takes the push-out back out of the velocities.
func relaxContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity], travels lane.Table[Travel], s Substep) {
	// Gaps follow the same linear map as velocities. A round shape's arm lies along the normal, so
	// its spin changes no gap: it is tracked from its centre or axis.
	p.Opened = c.normalBlock(c.relative(Velocity(travels.Gather(c.A)), Velocity(travels.Gather(c.B))))
	end := s.Elapsed.Add(s.Duration)
	p.Opened.Lift = p.Opened.Lift.Add(p.Veer.Lift.Mul(end.Mul(end).Mul(half)))

	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	solveNormals(c, p, &a, &b, end, slices.Backward, func(speed, gap, mass, _ Float) Float {
		return mass.Mul(speed.Add(gap.Max(zero).Mul(s.Rate)))
	})
	p.Total = p.Total.Add(c.sum(func(point Point) Float { return point.Impulse }))
	solveFriction(c, p, &a, &b, end)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}

// solveNormals solves each point in turn; the two passes go opposite ways, or stacks would lean.
// excess says how much of its impulse a point should give up.
func solveNormals(c *Contact, p *Prepared, a, b *Velocity, time Float, order func([]Point) iter.Seq2[int, Point], excess func(speed, gap, mass, impulse Float) Float) {
	velocity := c.normalBlock(c.relative(*a, *b))
	velocity.Lift = velocity.Lift.Add(p.Veer.Lift.Mul(time))
	var loads []NormalBlock
	for i := range order(c.Points[:]) {
		point := &c.Points[i]
		old, gap := point.Impulse, point.Gap.Add(p.Opened.at(point.Lever))
		point.Impulse = old.Sub(excess(velocity.at(point.Lever), gap, p.PointMass[i], old)).Max(zero)
		change := point.Impulse.Sub(old)
		velocity = velocity.add(p.Response.to(point.Lever).scale(change))
		loads = append(loads, NormalBlock{change, point.Lever.scale(change)})
	}
	load := loads[0]
	for _, more := range loads[1:] {
		load = load.add(more)
	}
	c.exchange(p, a, b, c.Frame.Normal.scale(load.Lift), c.Frame.torque(load.Tilt))
}

// solveFriction applies Coulomb friction against sliding and twisting, and rolling resistance.
func solveFriction(c *Contact, p *Prepared, a, b *Velocity, time Float) {
	f, old, relative := c.Frame, c.Tangent, c.relative(*a, *b)
	pressure := c.sum(func(point Point) Float { return point.Impulse })
	spread := c.sum(func(point Point) Float { return point.Impulse.Mul(point.Lever.length()) })
	rolling := c.Rolling.Mul(pressure)

	sliding := f.slide(relative.Linear).add(c.Conveyor).add(p.Veer.Slide.scale(time))
	c.Tangent.Slide = old.Slide.sub(sliding.scale(p.SlideMass)).within(c.Friction.Mul(pressure))
	c.Tangent.Roll = old.Roll.sub(f.tilt(relative.Angular).scale(p.RollMass)).within(rolling)
	twist := c.Tangent.Twist.resist(relative.Angular, f, p.TwistMass, c.Friction.Mul(spread).Add(rolling))
	c.exchange(p, a, b, f.force(c.Tangent.Slide.sub(old.Slide)), twist.addTo(f.torque(c.Tangent.Roll.sub(old.Roll)), f))
}

func (c *Contact) sum(of func(Point) Float) Float {
	total := of(c.Points[0])
	for _, point := range c.Points[1:] {
		total = total.Add(of(point))
	}
	return total
}
