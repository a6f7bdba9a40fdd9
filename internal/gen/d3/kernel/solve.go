//carom:derive

package kernel

import (
	"iter"
	"slices"

	"github.com/carom-physics/carom/internal/gen/lane"
)

// pushContacts finds the velocities to move with: gaps may close and no more, and overlaps are pushed out by a spring.
func pushContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity], s Substep) {
	push(c, p, velocities, s, func(_ int, gap Float) (Float, Softness) { return gap, p.Softness })
}

// push takes a function that gives the stretch and the spring that a point feels.
func push(c *Contact, p *Prepared, velocities lane.Table[Velocity], s Substep, felt func(point int, gap Float) (Float, Softness)) {
	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	time := s.Elapsed.Add(s.Duration.Sub(s.Step).Mul(half))
	solveNormals(c, p, &a, &b, time, slices.All, func(i int, speed, gap Float) Float {
		mass := p.PointMass[i]
		stretch, soft := felt(i, gap)
		spring := mass.Mul(speed.Mul(one.Sub(soft.ImpulseScale)).Add(stretch.Mul(soft.BiasRate))).Add(c.Points[i].Impulse.Mul(soft.ImpulseScale))
		return zero.Less(gap).Select(mass.Mul(speed.Add(gap.Mul(s.Rate))), spring)
	})
	solveFriction(c, p, &a, &b, time)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}

// relaxContacts follows the move. It takes the push-out back out of the velocities.
func relaxContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity], travels lane.Table[Travel], s Substep) {
	// Gaps follow the same linear map as velocities. A round shape's arm lies along the normal, so
	// its spin changes no gap: it is tracked from its centre or axis.
	p.Opened = p.normalBlock(p.relative(Velocity(travels.Gather(c.A)), Velocity(travels.Gather(c.B))))
	end := s.Elapsed.Add(s.Duration)
	p.Opened.Lift = p.Opened.Lift.Add(p.Veer.Lift.Mul(end.Mul(end.Sub(s.Step)).Mul(half)))

	a, b, time := velocities.Gather(c.A), velocities.Gather(c.B), end.Sub(s.Step.Mul(half))
	solveNormals(c, p, &a, &b, time, slices.Backward, func(i int, speed, gap Float) Float {
		return p.PointMass[i].Mul(speed.Add(gap.Max(zero).Mul(s.Rate)))
	})
	p.Total = p.Total.Add(c.sum(func(point Point) Float { return point.Impulse }))
	solveFriction(c, p, &a, &b, time)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}

// solveNormals solves each point in turn; the two passes go opposite ways, or stacks would lean.
// The time is from the middle of the step. excess says how much of its impulse a point should give up.
func solveNormals(c *Contact, p *Prepared, a, b *Velocity, time Float, order func([]Point) iter.Seq2[int, Point], excess func(i int, speed, gap Float) Float) {
	velocity := p.normalBlock(p.relative(*a, *b))
	velocity.Lift = velocity.Lift.Add(p.Veer.Lift.Mul(time))
	var loads []NormalBlock
	for i := range order(c.Points[:]) {
		point := &c.Points[i]
		old, gap := point.Impulse, point.Gap.Add(p.Opened.at(point.Lever))
		point.Impulse = old.Sub(excess(i, velocity.at(point.Lever), gap)).Max(zero)
		change := point.Impulse.Sub(old)
		velocity = velocity.add(p.Response.to(point.Lever).scale(change))
		loads = append(loads, NormalBlock{change, point.Lever.scale(change)})
	}
	load := loads[0]
	for _, more := range loads[1:] {
		load = load.add(more)
	}
	p.exchange(a, b, p.Frame.Normal.scale(load.Lift), p.Frame.torque(load.Tilt))
}

// solveFriction applies Coulomb friction against sliding and twisting, and rolling resistance.
func solveFriction(c *Contact, p *Prepared, a, b *Velocity, time Float) {
	f, old, relative := p.Frame, c.Tangent, p.relative(*a, *b)
	pressure := c.sum(func(point Point) Float { return point.Impulse })
	spread := c.sum(func(point Point) Float { return point.Impulse.Mul(point.Lever.length()) })
	rolling := c.Rolling.Mul(pressure)

	sliding := f.slide(relative.Linear).add(c.Conveyor).add(p.Veer.Slide.scale(time))
	c.Tangent.Slide = old.Slide.sub(sliding.scale(p.SlideMass)).within(c.Friction.Mul(pressure))
	c.Tangent.Roll = old.Roll.sub(f.tilt(relative.Angular).scale(p.RollMass)).within(rolling)
	twist := c.Tangent.Twist.resist(relative.Angular, f, p.TwistMass, c.Friction.Mul(spread).Add(rolling))
	p.exchange(a, b, f.force(c.Tangent.Slide.sub(old.Slide)), twist.addTo(f.torque(c.Tangent.Roll.sub(old.Roll)), f))
}

func (c *Contact) sum(of func(Point) Float) Float {
	total := of(c.Points[0])
	for _, point := range c.Points[1:] {
		total = total.Add(of(point))
	}
	return total
}
