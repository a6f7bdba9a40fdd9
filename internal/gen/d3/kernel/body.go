//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A Velocity is that of a body's centre of mass, and its spin.
type Velocity struct {
	Linear  Vec
	Angular Angular
}

// A Travel is how far a body has moved and turned since the step began.
type Travel Velocity

// A Mass says how a body answers an impulse. It is given per axis, as axes may be locked.
type Mass struct {
	Linear  Vec
	Angular Inertia
}

// An Outset is a body as the step begins. Warm starts change its velocity one at a time, and so by much if it is light.
type Outset struct {
	Mass     Mass
	Velocity Velocity
}

var still = Velocity{noVec, noAngular}

func (v Velocity) add(o Velocity) Velocity {
	return Velocity{v.Linear.add(o.Linear), v.Angular.add(o.Angular)}
}

func (v Velocity) sub(o Velocity) Velocity {
	return Velocity{v.Linear.sub(o.Linear), v.Angular.sub(o.Angular)}
}

// at returns the velocity of the point at the end of an arm.
func (v Velocity) at(arm Vec) Vec { return v.Linear.add(swing(v.Angular, arm)) }

// A Substep is the time that one round of the solver covers.
type Substep struct {
	Duration             Float    // s
	Rate                 Float    // 1/s
	Step                 Float    // s, all substeps together
	StepRate             Float    // 1/s
	Contact, FirmContact Firmness // the spring between dynamic bodies, and that against one which cannot give way
	Lock                 Firmness // of locks and limits
	Stiffest             Float    // rad/s: the frequency past which a user's spring gets no stiffer
	Growth               Float    // Duration over that of the last step
	Repeats              Float    // 1 if accelerate repeats the impulses of the last substep, or 0 if the constraints do
	Elapsed              Float    // s of the step before this substep
}

// A Body is an awake body during one step.
type Body struct {
	Row                     lane.Index
	Gain                    Velocity // from gravity and forces, each substep
	KeepLinear, KeepAngular Float    // the share of velocity that damping leaves, each substep
	Free                    Velocity // what it would have in this substep without constraints
	Load                    Float    // positive once a constraint has acted on it
}

// accelerate starts a substep. In tier 0, what the constraints added in the last one is added again, which is their
// warm start without a pass over them. Over the many substeps of a finer tier its errors would add up.
func accelerate(b *Body, velocities lane.Table[Velocity], s Substep) {
	v := velocities.Gather(b.Row)
	held := v.sub(b.Free)
	b.Load = b.Load.Add(held.Linear.dot(held.Linear)).Add(held.Angular.dot(held.Angular)) // move misses what acted only in a relax
	b.Free = Velocity{v.Linear.scale(b.KeepLinear), v.Angular.scale(b.KeepAngular)}.add(b.Gain)
	velocities.Scatter(b.Row, b.Free.add(Velocity{held.Linear.scale(s.Repeats), held.Angular.scale(s.Repeats)}))
}

// move adds a substep's travel.
func move(b *Body, velocities lane.Table[Velocity], travels lane.Table[Travel], s Substep) {
	v := velocities.Gather(b.Row)
	held := v.sub(b.Free)
	load := held.Linear.dot(held.Linear).Add(held.Angular.dot(held.Angular))
	b.Load = b.Load.Add(load)

	// A body in free flight moves at its mean velocity, along the parabola. One that rests must not,
	// or it would report half a substep of gravity as its speed.
	mean := v.Linear.sub(b.Gain.Linear.scale(zero.Less(load).Select(zero, half)))
	travel := Velocity(travels.Gather(b.Row))
	travel = travel.add(Velocity{mean.scale(s.Duration), v.Angular.scale(s.Duration)})
	travels.Scatter(b.Row, Travel(travel))
}
