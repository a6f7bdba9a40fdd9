package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

var keelKernels = []lane.Kernel{
	{Name: "prepareKeels", Source: prepareKeels},
	{Name: "splitKeels", Source: splitKeels},
	{Name: "solveKeels", Source: solveKeels},
}

// A Keel is the friction that a contact has along one direction, on top of what it has along all. Between the passes its
// impulses are part of the contact's, and so are warm-started, scaled and saved with those.
type Keel struct {
	Direction Flat  // unit, or zero for a contact without one
	Friction  Float // the extra
	Mass      Float
	Slide     Float // its impulses, during a pass
	Twist     Twist
}

// A Moment is a time from the middle of the step, in s.
type Moment struct{ Time Float }

// prepareKeels follows prepareContacts.
func prepareKeels(p *Prepared, k *Keel) {
	along := p.Frame.force(k.Direction)
	a, b := still, still
	p.exchange(&a, &b, along, noAngular)
	k.Mass = invert(p.relative(a, b).Linear.dot(along))
}

// limits returns the most impulse that a keel gives against sliding, and against twisting.
func (k *Keel) limits(c *Contact) (slide, twist Float) {
	pressure := c.sum(func(point Point) Float { return point.Impulse })
	spread := c.sum(func(point Point) Float { return point.Impulse.Mul(point.Lever.dot(k.Direction).Abs()) })
	return k.Friction.Mul(pressure), k.Friction.Mul(spread)
}

// splitKeels comes before a pass. Each keel takes as much of its contact's friction impulses as it can bear.
func splitKeels(c *Contact, k *Keel) {
	slide, twist := k.limits(c)
	k.Slide, k.Twist.Value = clamp(c.Tangent.Slide.dot(k.Direction), slide), clamp(c.Tangent.Twist.Value, twist)
	c.Tangent.Slide, c.Tangent.Twist.Value = c.Tangent.Slide.sub(k.Direction.scale(k.Slide)), c.Tangent.Twist.Value.Sub(k.Twist.Value)
}

// solveKeels follows a pass. It solves each keel, and gives its impulses back to the contact.
func solveKeels(c *Contact, p *Prepared, k *Keel, velocities lane.Table[Velocity], m Moment) {
	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	f, old := p.Frame, k.Slide
	slide, twist := k.limits(c)
	sliding := f.slide(p.relative(a, b).Linear).add(c.Conveyor).add(p.Veer.Slide.scale(m.Time))
	k.Slide = clamp(old.Sub(sliding.dot(k.Direction).Mul(k.Mass)), slide)
	p.exchange(&a, &b, f.force(k.Direction.scale(k.Slide.Sub(old))), noAngular)
	p.exchange(&a, &b, noVec, k.Twist.resist(b.Angular.sub(a.Angular), f, p.TwistMass, twist).addTo(noAngular, f))
	c.Tangent.Slide, c.Tangent.Twist.Value = c.Tangent.Slide.add(k.Direction.scale(k.Slide)), c.Tangent.Twist.Value.Add(k.Twist.Value)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}
