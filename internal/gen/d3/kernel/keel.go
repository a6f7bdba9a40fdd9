package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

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
	OfB       Float // 1 if the direction is fixed in B, or 0 if in A
	Turning   Float // rad/s at which it turns against the contact's axes
	Mass      Float
	Slide     Float // its impulses, during a pass
	Twist     Twist
}

// A Moment is a time from the middle of the step, in s.
type Moment struct{ Time Float }

// prepareKeels follows prepareContacts. It turns each keel to where it will be in the middle of the step. Its impulses
// along that direction then do no work on a sled that carves a turn.
func prepareKeels(c *Contact, p *Prepared, k *Keel, outsets lane.Table[Outset], s Substep) {
	spinA, spinB := outsets.Gather(c.A).Velocity.Angular, outsets.Gather(c.B).Velocity.Angular
	spin := choose(isSet(k.OfB), spinB, spinA).sub(spinA.scale(c.Veers))
	k.Turning = clamp(spin.dot(p.Frame.Normal), s.StepRate.Mul(lane.Const(tuning.MaxVeer)))
	ahead := k.after(s.Step.Mul(half))
	k.Direction = ahead.scale(invert(ahead.length()))

	along := p.Frame.force(k.Direction)
	a, b := still, still
	p.exchange(&a, &b, along, noAngular)
	k.Mass = invert(p.relative(a, b).Linear.dot(along))
}

// after returns the keel's direction some seconds later, to first order.
func (k *Keel) after(seconds Float) Flat {
	return k.Direction.add(Flat{k.Direction.V.Neg(), k.Direction.U}.scale(k.Turning.Mul(seconds)))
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
	k.Slide = clamp(old.Sub(sliding.dot(k.after(m.Time)).Mul(k.Mass)), slide)
	p.exchange(&a, &b, f.force(k.Direction.scale(k.Slide.Sub(old))), noAngular)
	p.exchange(&a, &b, noVec, k.Twist.resist(b.Angular.sub(a.Angular), f, p.TwistMass, twist).addTo(noAngular, f))
	c.Tangent.Slide, c.Tangent.Twist.Value = c.Tangent.Slide.add(k.Direction.scale(k.Slide)), c.Tangent.Twist.Value.Add(k.Twist.Value)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}
