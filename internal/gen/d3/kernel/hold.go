//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// pushJoints finds the velocities to move with: springs pull, and what has come apart is drawn together.
func pushJoints(j *Joint, l *Linkage, velocities lane.Table[Velocity], s Substep) {
	named(j, l).push(velocities, s)
}

func (k link) push(velocities lane.Table[Velocity], s Substep) {
	a, b := velocities.Gather(k.A), velocities.Gather(k.B)
	k.exchange(&a, &b, k.Owed)
	k.tally(s.lastShare())
	p := pass{link: k, Substep: s, pushes: true}
	p.curve(a, b)
	p.solve(&a, &b)
	velocities.Scatter(k.A, a)
	velocities.Scatter(k.B, b)
}

// relaxJoints follows the move. It takes out of the velocities what drew the joint together.
func relaxJoints(j *Joint, l *Linkage, velocities lane.Table[Velocity], s Substep) {
	named(j, l).relax(velocities, s)
}

func (k link) relax(velocities lane.Table[Velocity], s Substep) {
	a, b := velocities.Gather(k.A), velocities.Gather(k.B)
	p := pass{link: k, Substep: s}
	p.solve(&a, &b)
	velocities.Scatter(k.A, a)
	velocities.Scatter(k.B, b)
}

// tally adds a share of the impulses to the joint's load.
func (k link) tally(share Float) {
	force, torque := k.Axes.load(k.impulses())
	k.Force, k.Torque = k.Force.add(force.scale(share)), k.Torque.add(torque.scale(share))
}

// lastShare turns an impulse of the substep before this one into its part of the step's mean force.
func (s Substep) lastShare() Float { return flag(isSet(s.Elapsed)).Div(s.Step) }

// A pass is one visit to a joint.
type pass struct {
	link
	Substep
	pushes bool

	speeds Rows // of the free rows, once the locks hold
	driven Rows // the impulses that drives have added to them
}

func (p *pass) solve(a, b *Velocity) {
	p.speeds = p.Axes.speeds(*a, *b)
	locked, changes := p.Setting.Locked, p.lockImpulses()
	if p.pushes {
		p.leak(a, b)
	}
	for i := range rowCount {
		p.speeds[i], p.driven[i] = p.speeds[i].Sub(changes[i]), zero
	}

	if p.general != nil {
		p.driveAll()
	} else {
		slide, twist := p.drives()[0], p.drives()[1]
		p.drive(slide)
		p.swing()
		p.drive(twist)
	}

	old := p.Held.Locks
	for i := range rowCount {
		p.Held.Locks[i] = old[i].Add(changes[i].Sub(p.Coupling.row(i, p.driven[:], p.firstDriven())).Mul(locked[i]))
	}
	if p.pushes {
		shorten(p.Held.Locks[:linearRows], p.Setting.MaxForce.Mul(p.Duration))
		shorten(p.Held.Locks[linearRows:], p.Setting.MaxTorque.Mul(p.Duration))
	}
	for i := range rowCount {
		changes[i] = p.Held.Locks[i].Sub(old[i]).Add(p.driven[i])
	}
	p.exchange(a, b, p.Axes.wrench(changes))
}

// leak has the locks give up their share of impulse, before the drives look at the free rows.
func (p *pass) leak(a, b *Velocity) {
	var lost Rows
	for i, held := range p.Held.Locks {
		lost[i] = held.Mul(p.LockSoftness.ImpulseScale.Neg())
		p.Held.Locks[i] = held.Add(lost[i])
	}
	p.exchange(a, b, p.Axes.wrench(lost))
	p.speeds = p.Axes.speeds(*a, *b)
}

// lockImpulses returns the impulse that each locked row needs, and the speed that this takes from each free one.
// Locks that give are springs, and only push.
func (p *pass) lockImpulses() (changes Rows) {
	var speeds Rows
	biases, left := p.stretches(p.Linkage), p.slackLeft(p.Recovery, p.LockSoftness)
	scale(biases[:linearRows], taut(norm(biases[:linearRows]), p.Slack.Linear.Mul(left)).Mul(p.LockSoftness.BiasRate))
	scale(biases[linearRows:], taut(norm(biases[linearRows:]), p.Slack.Angular.Mul(left)).Mul(p.LockSoftness.BiasRate))
	for i, speed := range p.speeds {
		locked := p.Setting.Locked[i]
		if p.pushes {
			speeds[i] = speed.Add(p.Curve[i]).Mul(one.Sub(p.LockSoftness.ImpulseScale)).Mul(locked)
		} else {
			speeds[i] = speed.Mul(flag(p.Setting.LockSpring.Frequency.AtMost(zero))).Mul(locked)
		}
	}
	var springMass Coupling
	for i, mass := range p.Coupling {
		springMass[i] = isSet(p.SpringMass.Known).Select(p.SpringMass.Locks[i], mass)
	}
	for i := range rowCount {
		changes[i] = p.Coupling.row(i, speeds[:], 0)
		if p.pushes {
			changes[i] = changes[i].Add(springMass.row(i, biases[:], 0))
		}
	}
	return changes
}

// row returns row i of the matrix times a vector that is zero before first.
func (c *Coupling) row(i int, by []Float, first int) Float {
	sum := c.at(i, first).Mul(by[first])
	for k := first + 1; k < len(by); k++ {
		sum = sum.Add(c.at(i, k).Mul(by[k]))
	}
	return sum
}

// add gives a free row an impulse.
func (p *pass) add(row int, impulse Float) {
	p.driven[row] = p.driven[row].Add(impulse)
	for i := range rowCount {
		p.speeds[i] = p.speeds[i].Add(p.Coupling.at(i, row).Mul(impulse))
	}
}

// shorten scales a vector down to at most limit. The ratio may be NaN, which Min drops.
func shorten(vector []Float, limit Float) { scale(vector, limit.Div(norm(vector)).Min(one)) }

func norm(vector []Float) Float {
	square := vector[0].Mul(vector[0])
	for _, part := range vector[1:] {
		square = square.Add(part.Mul(part))
	}
	return square.Sqrt()
}
