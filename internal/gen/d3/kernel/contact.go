//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
)

// A Contact is a manifold, kept from step to step. Friction acts at one anchor amid its points.
type Contact struct {
	A, B       lane.Index
	Frame      Frame
	ArmA, ArmB Vec // from each centre of mass to the anchor on that body
	Points     [maxPoints]Point
	Tangent    FrictionImpulses

	Friction       Float
	Rolling        Float // m: resisting torque over normal force
	Conveyor       Flat  // m/s that the surfaces add to their sliding
	Slop           Float // m, the pair's length tolerance
	MinInverseMass Float // 1/kg: the least response at which a point bears a load
	Follows        Float // 1 if A is not dynamic, otherwise 0
	Veers          Float // 1 if the normal turns with A, as a floor's does, otherwise 0

	Drift Drift
	Reach Float // m, from the middle of the smaller shape to its farthest point
	Spare Float // m of drift for which the manifold holds; negative once a new one is due
	Touch Float // 1 while the shapes touch, otherwise 0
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
	MassA, MassB Mass
	Response     Response
	PointMass    [maxPoints]Float
	SlideMass    Float
	RollMass     Float
	TwistMass    Twist
	Veer         Veer
	Opened       NormalBlock // since the step began
	Total        Float       // normal impulse over the step
	Flipped      Float       // 1 if Touch changed in this step, plus 2 if the pair may have sunk deep
}

// A Veer is the acceleration that B seems to have against a surface that turns: the centrifugal and
// Coriolis terms, which axes that hold for a whole step would leave out.
type Veer struct {
	Lift  Float
	Slide Flat
}

func (c *Contact) veer(a, b Velocity, s Substep) Veer {
	// The series fails for a large turn, which the impact pass looks after.
	turn := a.Angular.scale(s.Step)
	spin, moving := a.Angular.scale(c.Veers.Div(one.Add(turn.dot(turn).Mul(lane.Const(1.0/12))))), b.Linear.sub(a.Linear)
	carried, coriolis := swing(spin, moving), swing(spin, moving.sub(swing(a.Angular, c.ArmA.sub(c.ArmB))))
	carried = carried.add(swing(turn, carried).scale(lane.Const(1.0 / 3))) // which itself turns, or a crate would creep round a drum
	return Veer{carried.add(coriolis).dot(c.Frame.Normal).Neg(), c.Frame.slide(carried).scale(one.Neg())}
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

// A Response is the symmetric matrix from an impulse on a Hinge to its change in velocity.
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
func (c *Contact) relative(a, b Velocity) Velocity {
	return Velocity{b.at(c.ArmB).sub(a.at(c.ArmA)), b.Angular.sub(a.Angular)}
}

func (c *Contact) normalBlock(relative Velocity) NormalBlock {
	return NormalBlock{relative.Linear.dot(c.Frame.Normal), c.Frame.tilt(relative.Angular)}
}

// exchange gives B an impulse and a torque at the anchor, and A their opposites.
func (c *Contact) exchange(p *Prepared, a, b *Velocity, impulse Vec, torque Angular) {
	*a = a.sub(Velocity{impulse.mul(p.MassA.Linear), p.MassA.Angular.apply(c.ArmA.cross(impulse).add(torque))})
	*b = b.add(Velocity{impulse.mul(p.MassB.Linear), p.MassB.Angular.apply(c.ArmB.cross(impulse).add(torque))})
}

// prepareContacts finds each contact's masses, and applies its impulses of the last step.
func prepareContacts(c *Contact, p *Prepared, masses lane.Table[Mass], velocities lane.Table[Velocity], s Substep) {
	p.MassA, p.MassB = masses.Gather(c.A), masses.Gather(c.B)
	prepareMasses(c, p)
	p.Opened, p.Total = NormalBlock{Lift: zero, Tilt: noFlat}, zero

	a, b := velocities.Gather(c.A), velocities.Gather(c.B)
	p.Veer = c.veer(a, b, s)
	c.scaleImpulses(s.Growth)
	warmStart(c, p, &a, &b)
	velocities.Scatter(c.A, a)
	velocities.Scatter(c.B, b)
}

func prepareMasses(c *Contact, p *Prepared) {
	f, inertiaA, inertiaB := c.Frame, p.MassA.Angular, p.MassB.Angular
	along := func(push, measure Vec) Float {
		turnA := inertiaA.apply(c.ArmA.cross(push)).dot(c.ArmA.cross(measure))
		turnB := inertiaB.apply(c.ArmB.cross(push)).dot(c.ArmB.cross(measure))
		return p.MassA.Linear.add(p.MassB.Linear).mul(push).dot(measure).Add(turnA).Add(turnB)
	}
	about := func(push, measure Angular) Float { return inertiaA.apply(push).add(inertiaB.apply(push)).dot(measure) }

	p.Response = Response{
		Lift:  along(f.Normal, f.Normal),
		Cross: f.tilt(inertiaA.apply(c.ArmA.cross(f.Normal)).add(inertiaB.apply(c.ArmB.cross(f.Normal)))),
		Tilt:  f.overTilts(about),
	}
	for i, point := range c.Points {
		response := p.Response.to(point.Lever).at(point.Lever)
		gives := c.MinInverseMass.Less(response)
		p.PointMass[i], c.Points[i].Impulse = gives.Select(one.Div(response), zero), gives.Select(point.Impulse, zero)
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

func warmStart(c *Contact, p *Prepared, a, b *Velocity) {
	first := c.Points[0]
	load := NormalBlock{first.Impulse, first.Lever.scale(first.Impulse)}
	for _, point := range c.Points[1:] {
		load = load.add(NormalBlock{point.Impulse, point.Lever.scale(point.Impulse)})
	}
	f := c.Frame
	c.exchange(p, a, b, f.Normal.scale(load.Lift).add(f.force(c.Tangent.Slide)), c.Tangent.Twist.addTo(f.torque(load.Tilt.add(c.Tangent.Roll)), f))
}
