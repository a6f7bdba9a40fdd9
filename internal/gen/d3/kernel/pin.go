//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A pin is a joint that holds a point firmly and does nothing else, as those of chains and nets do.
// Its kernels give what the general ones would, from a third of the columns: its rows are the world's axes.

// beginPins is beginJoints, aimJoints and startJoints.
func beginPins(j *Joint, l *Linkage, stances lane.Table[Stance], outsets lane.Table[Outset], velocities lane.Table[Velocity], s Substep) {
	stanceA, stanceB := stances.Gather(j.A), stances.Gather(j.B)
	l.Start.place(&j.Seat, stanceA, stanceB)
	l.MassA, l.MassB = outsets.Gather(j.A).Mass, outsets.Gather(j.B).Mass
	l.meet(zero, one)
	l.Angle, l.Turns = j.Angle, j.Turns
	scale(j.Held.Locks[:linearRows], s.Growth)
	j.Force, j.Torque = noVec, noAngular
	l.Owed.TorqueA, l.Owed.TorqueB = noAngular, noAngular
	l.aimPin(l.Start.ArmA, l.Start.ArmB, l.Start.Gap)
	if pinsWind {
		j.wind(l.Start.twist(&j.Seat, stanceA, stanceB), one)
	}

	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	gainA, gainB := still, still
	l.exchange(&gainA, &gainB, l.Axes.atAnchor(vecOf(j.Held.Locks)))
	sag := s.Lock.sag(length(gainB.at(l.Axes.ArmB).sub(gainA.at(l.Axes.ArmA))))
	l.Slack.Linear = lockSlack(length(l.Start.Gap), sag, l.Start.Size)
	l.Recovery = s.Lock.recovery(l.Slack.Linear, pushSpeed(l.Start.Size))
	velocities.Scatter(j.A, a.add(gainA))
	velocities.Scatter(j.B, b.add(gainB))
}

func warmPins(j *Joint, l *Linkage, velocities lane.Table[Velocity]) {
	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	l.exchange(&a, &b, l.Axes.atAnchor(vecOf(j.Held.Locks)))
	l.Owed.TorqueA, l.Owed.TorqueB = noAngular, noAngular
	velocities.Scatter(j.A, a)
	velocities.Scatter(j.B, b)
}

func pushPins(j *Joint, l *Linkage, velocities lane.Table[Velocity], s Substep) {
	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	a.Angular, b.Angular = a.Angular.sub(l.MassA.Angular.apply(l.Owed.TorqueA)), b.Angular.add(l.MassB.Angular.apply(l.Owed.TorqueB))
	speed := b.at(l.Axes.ArmB).sub(a.at(l.Axes.ArmA))
	stoppedA, stoppedB := a, b
	l.exchange(&stoppedA, &stoppedB, l.Axes.atAnchor(l.Coupling.pin(speed)))
	curve := l.Axes.pinCurve(stoppedA.Angular, stoppedB.Angular, s)
	j.Force = j.Force.add(vecOf(j.Held.Locks).scale(s.lastShare()))
	stretch := vecOf(l.Values)
	stretch = stretch.scale(taut(length(stretch), l.Slack.Linear.Mul(s.slackLeft(l.Recovery, s.Lock.Softness))))
	excess := speed.add(curve).scale(one.Sub(s.Lock.ImpulseScale)).add(stretch.scale(s.Lock.BiasRate))
	l.holdPin(j, &a, &b, l.Coupling.pin(excess).sub(vecOf(j.Held.Locks).scale(s.Lock.ImpulseScale)))
	velocities.Scatter(j.A, a)
	velocities.Scatter(j.B, b)
}

// relaxPins is aimJoints and relaxJoints.
func relaxPins(j *Joint, l *Linkage, strides lane.Table[Stride], velocities lane.Table[Velocity]) {
	strideA, strideB := strides.Gather(j.A), strides.Gather(j.B)
	old, start, held := l.Axes, &l.Start, vecOf(j.Held.Locks)
	l.aimPin(start.after(strideA, strideB))
	armA, armB := l.Axes.ArmA, l.Axes.ArmB
	swungA, swungB := armA.sub(old.ArmA), armB.sub(old.ArmB)
	l.Owed.TorqueA, l.Owed.TorqueB = swungA.cross(held), swungB.cross(held)

	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	l.holdPin(j, &a, &b, l.Coupling.pin(b.at(armB).sub(a.at(armA))))
	velocities.Scatter(j.A, a)
	velocities.Scatter(j.B, b)
}

func closePins(j *Joint, l *Linkage, velocities lane.Table[Velocity], travels lane.Table[Travel], s Substep) {
	if pinsWind {
		j.Angle = j.Angle.Add(onlyAngle(travels.Gather(j.B).Angular.sub(travels.Gather(j.A).Angular)))
	}
	j.Force = j.Force.add(vecOf(j.Held.Locks).scale(one.Div(s.Step)))
	l.close(j, zero, velocities, s)
}

func (l *Linkage) aimPin(armA, armB, gap Vec) {
	l.reach(armA, armB, gap)
	armA, armB = l.Axes.ArmA, l.Axes.ArmB
	copy(l.Values[:], partsOf(gap))

	c := &l.Coupling
	var least Rows
	mass := partsOf(l.MassA.Linear.add(l.MassB.Linear))
	for i, row := range pinResponse(l.MassA.Angular, armA, l.MassB.Angular, armB) {
		for k := range i {
			*c.at(i, k) = row[k]
		}
		*c.at(i, i) = row[i].Add(mass[i])
		least[i] = c.at(i, i).Mul(lane.Const(tuning.JointPivot))
	}
	for p := range linearRows {
		c.sweep(p, c.mass(p, least[p]), linearRows, func(swept, _ Float) Float { return swept })
	}
}

// pinResponse returns the speed along each axis that two bodies' turning gives a unit impulse along each.
func pinResponse(inertiaA Inertia, armA Vec, inertiaB Inertia, armB Vec) (response [linearRows][linearRows]Float) {
	leversA, leversB := levers(armA), levers(armB)
	for i := range response {
		for k := range response {
			response[i][k] = inertiaA.apply(leversA[i]).dot(leversA[k]).Add(inertiaB.apply(leversB[i]).dot(leversB[k]))
		}
	}
	return response
}

// pin returns the impulse that takes this speed out of a pin.
func (c *Coupling) pin(speed Vec) Vec {
	var impulse Rows
	for i := range linearRows {
		impulse[i] = c.row(i, partsOf(speed), 0)
	}
	return vecOf(impulse)
}

func (l *Linkage) holdPin(j *Joint, a, b *Velocity, change Vec) {
	copy(j.Held.Locks[:], partsOf(vecOf(j.Held.Locks).add(change)))
	l.exchange(a, b, l.Axes.atAnchor(change))
}

func (x *Axes) atAnchor(force Vec) Wrench {
	return Wrench{force, x.ArmA.cross(force), x.ArmB.cross(force)}
}
