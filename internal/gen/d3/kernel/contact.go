//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Contact is a manifold, kept from step to step. Friction acts at one anchor amid its points.
type Contact struct {
	A, B lane.Index
	Anchor
	Points  [maxPoints]Point
	Tangent FrictionImpulses

	Friction       Float
	Rolling        Float // m: resisting torque over normal force
	Conveyor       Flat  // m/s that the surfaces add to their sliding
	Slop           Float // m, the pair's length tolerance
	MinInverseMass Float // 1/kg: the least response at which a point bears a load
	Follows        Float // 1 if A is not dynamic, otherwise 0
	Restitution    Float // of an impact in this step
	Yields         Float // 1 if A is kinematic and has been found to crush B, otherwise 0
	Weight         Float // of its error
	Sharers        Float // the contacts that join the same two bodies, and so share one spring
	Veers          Float // the share of A's spin that the normal turns with: 1 for a floor

	Load    Float // N that it has lately borne, without the peak of an impact
	Slipped Float // slops, in the last step
	Drift   Drift
	Reach   Float // m, from the middle of the smaller shape to its farthest point
	Spare   Float // m of drift for which the manifold holds; negative once a new one is due
	Touch   Float // 1 while the shapes touch, otherwise 0
}

// An Anchor is where a contact acts, and along which axes.
type Anchor struct {
	Frame      Frame
	ArmA, ArmB Vec // from each centre of mass
}

// A Point is one point of a manifold. An unused one has a vast gap.
type Point struct {
	Lever   Flat // how a tilt about the anchor opens its gap
	Gap     Float
	Impulse Float
}

// FrictionImpulses is the impulses of friction.
type FrictionImpulses struct {
	Slide, Roll Flat
	Twist       Twist
}

// Prepared is what a contact needs during one step only.
type Prepared struct {
	Anchor       // in the middle of the step
	MassA, MassB Mass
	Response     Response
	PointMass    [maxPoints]Float
	SlideMass    Float
	RollMass     Float
	TwistMass    Twist
	Softness     Softness
	Veer         Veer
	Opened       NormalBlock // since the step began
	Total        Float       // normal impulse over the step
	Strain       Strain
	Flipped      Float // 1 if Touch changed in this step, plus 2 if the pair may have sunk deep
}

// A NormalBlock is the part of a relative motion that changes gaps, or an impulse on that part. All points of
// a manifold act through it, so they are solved without a visit to the bodies in between.
type NormalBlock struct {
	Lift Float // along the normal, at the anchor
	Tilt Flat
}

func (h NormalBlock) at(lever Flat) Float { return h.Lift.Add(h.Tilt.dot(lever)) }
func (h NormalBlock) add(o NormalBlock) NormalBlock {
	return NormalBlock{h.Lift.Add(o.Lift), h.Tilt.add(o.Tilt)}
}
func (h NormalBlock) scale(s Float) NormalBlock { return NormalBlock{h.Lift.Mul(s), h.Tilt.scale(s)} }

// A Response is the symmetric matrix from an impulse on a NormalBlock to its change in velocity.
type Response struct {
	Lift  Float
	Cross Flat
	Tilt  FlatMatrix
}

// to returns the effect of a unit impulse at one point.
func (r Response) to(lever Flat) NormalBlock {
	return NormalBlock{r.Lift.Add(r.Cross.dot(lever)), r.Cross.add(r.Tilt.apply(lever))}
}

// relative returns B's motion against A's, at the anchor.
func (c *Anchor) relative(a, b Velocity) Velocity {
	return Velocity{b.at(c.ArmB).sub(a.at(c.ArmA)), b.Angular.sub(a.Angular)}
}

func (c *Anchor) normalBlock(relative Velocity) NormalBlock {
	return NormalBlock{relative.Linear.dot(c.Frame.Normal), c.Frame.tilt(relative.Angular)}
}

// exchange gives B an impulse and a torque at the anchor, and A their opposites.
func (p *Prepared) exchange(a, b *Velocity, impulse Vec, torque Angular) {
	*a = a.sub(Velocity{impulse.mul(p.MassA.Linear), p.MassA.Angular.apply(p.ArmA.cross(impulse).add(torque))})
	*b = b.add(Velocity{impulse.mul(p.MassB.Linear), p.MassB.Angular.apply(p.ArmB.cross(impulse).add(torque))})
}

// prepareContacts finds each contact's masses, and applies its impulses of the last step.
func prepareContacts(c *Contact, p *Prepared, outsets lane.Table[Outset], velocities lane.Table[Velocity], s Substep) {
	ofA, ofB := outsets.Gather(c.A), outsets.Gather(c.B)
	p.MassA, p.MassB = ofA.Mass, ofB.Mass
	p.Anchor, p.Veer = c.veer(ofA.Velocity, ofB.Velocity, s)
	prepareMasses(c, p)
	p.Opened, p.Total = NormalBlock{Lift: zero, Tilt: noFlat}, zero

	c.scaleImpulses(s.Growth)
	p.Softness = c.coarseSpring(p, s)
	warmContacts(c, p, velocities)
}

// spring returns the spring that resolves the contact's penetration.
func (c *Contact) spring(s Substep) Softness {
	firm := isSet(c.Follows)
	return Softness{firm.Select(s.FirmContact.BiasRate, s.Contact.BiasRate).Div(c.Sharers), firm.Select(s.FirmContact.ImpulseScale, s.Contact.ImpulseScale)}
}

// slack returns that of each point, which is negative, and the share of it to take in each second.
func (c *Contact) slack(p *Prepared, spring Softness, s Substep) (slack [maxPoints]Float, recovery Float) {
	deepest := zero
	for i, point := range c.Points {
		sag := spring.sag(point.Impulse.Mul(p.Response.to(point.Lever).at(point.Lever)))
		slack[i] = point.Gap.Add(sag).Min(zero)
		deepest = deepest.Max(slack[i].Abs())
	}
	// Between dynamic bodies the speeds add up along a row, and so each is only a size and a depth a second.
	size := c.Slop.Mul(lane.Const(1 / tuning.SlopPerSize))
	return slack, isSet(c.Follows).Select(s.FirmContact.recovery(deepest, pushSpeed(size)), s.Contact.recovery(deepest, size.Add(deepest)))
}

// coarseSpring is the spring of tier 0. It leaves out slack by being softer, which costs the passes nothing.
func (c *Contact) coarseSpring(p *Prepared, s Substep) Softness {
	spring := c.spring(s)
	slack, recovery := c.slack(p, spring, s)
	left, depth, leftOut := one.Sub(recovery.Div(s.Contact.Recovery)), zero, zero
	for i, point := range c.Points {
		depth, leftOut = depth.Min(point.Gap), leftOut.Min(slack[i])
	}
	return Softness{spring.BiasRate.Mul(one.Sub(leftOut.Mul(left).Div(depth)).Min(one)), spring.ImpulseScale}
}

// measureContacts follows the substeps. It finds how far each contact's spring sags under its mean load.
// An impact that was stopped before the shapes overlapped has a load, but no sag.
func measureContacts(c *Contact, p *Prepared, s Substep) {
	force, depth := p.Total.Mul(s.StepRate), zero
	for _, point := range c.Points {
		depth = depth.Max(point.Gap.Add(p.Opened.at(point.Lever)).Neg())
	}
	// Each point's spring follows its own effective mass, which is far less than the anchor's if the body turns very easily.
	lightest := p.PointMass[0]
	for _, mass := range p.PointMass[1:] {
		lightest = lightest.Min(mass)
	}
	response := p.Response.Lift.Max(invert(lightest).Mul(c.grip()).Mul(lane.Const(tuning.PointSagShare)))
	sag := p.Softness.sag(force.Mul(s.Duration).Mul(response)).Min(depth)
	slops := sag.Div(c.Slop).Mul(c.Weight)
	p.Strain = Strain{slops.Mul(slops), force.Mul(sag).Mul(half)}
}

// grip returns the share of its stiffness that a contact has. One that yields all but lets go once it is deep, so that a floor wins.
func (c *Contact) grip() Float {
	deepest := zero
	for _, point := range c.Points {
		deepest = deepest.Min(point.Gap)
	}
	crushes := deepest.Mul(c.Yields).Less(c.Slop.Mul(lane.Const(-tuning.LenientPerSize / tuning.SlopPerSize)))
	return crushes.Select(lane.Const(tuning.CrushingGrip), one)
}

func prepareMasses(c *Contact, p *Prepared) {
	f, inertiaA, inertiaB := p.Frame, p.MassA.Angular, p.MassB.Angular
	along := func(push, measure Vec) Float {
		turnA := inertiaA.apply(p.ArmA.cross(push)).dot(p.ArmA.cross(measure))
		turnB := inertiaB.apply(p.ArmB.cross(push)).dot(p.ArmB.cross(measure))
		return p.MassA.Linear.add(p.MassB.Linear).mul(push).dot(measure).Add(turnA).Add(turnB)
	}
	about := func(push, measure Angular) Float { return inertiaA.apply(push).add(inertiaB.apply(push)).dot(measure) }

	p.Response = Response{
		Lift:  along(f.Normal, f.Normal),
		Cross: f.tilt(inertiaA.apply(p.ArmA.cross(f.Normal)).add(inertiaB.apply(p.ArmB.cross(f.Normal)))),
		Tilt:  f.overTilts(about),
	}
	grip := c.grip()
	for i, point := range c.Points {
		response := p.Response.to(point.Lever).at(point.Lever)
		gives := c.MinInverseMass.Less(response)
		p.PointMass[i], c.Points[i].Impulse = gives.Select(grip.Div(response), zero), gives.Select(point.Impulse, zero)
	}
	// One mass for all directions: with a matrix, the limited impulse would not oppose the sliding.
	p.SlideMass = invert(f.overSlides(along).largest())
	p.RollMass = invert(p.Response.Tilt.largest())
	p.TwistMass = twistMass(f, inertiaA, inertiaB)
}

// scaleImpulses keeps the forces the same when the length of a substep changes.
func (c *Contact) scaleImpulses(by Float) {
	for i := range c.Points {
		c.Points[i].Impulse = c.Points[i].Impulse.Mul(by)
	}
	c.Tangent = FrictionImpulses{c.Tangent.Slide.scale(by), c.Tangent.Roll.scale(by), c.Tangent.Twist.scale(by)}
}

// warmContacts applies the impulses of the last substep.
func warmContacts(c *Contact, p *Prepared, velocities lane.Table[Velocity]) {
	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	first := c.Points[0]
	load := NormalBlock{first.Impulse, first.Lever.scale(first.Impulse)}
	for _, point := range c.Points[1:] {
		load = load.add(NormalBlock{point.Impulse, point.Lever.scale(point.Impulse)})
	}
	f := p.Frame
	p.exchange(&a, &b, f.Normal.scale(load.Lift).add(f.force(c.Tangent.Slide)), c.Tangent.Twist.addTo(f.torque(load.Tilt.add(c.Tangent.Roll)), f))
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}
