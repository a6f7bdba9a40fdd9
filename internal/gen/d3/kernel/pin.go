//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A pin is a joint that holds a point firmly and does nothing else, as those of chains and nets do.
// Its kernels give what the general ones would, from a third of the columns: its rows are the world's axes.

// beginPins is beginJoints, aimJoints and warmJoints.
func beginPins(j *Joint, l *Linkage, stances lane.Table[Stance], masses lane.Table[Mass], velocities lane.Table[Velocity], s Substep) {
	stanceA, stanceB := stances.Gather(j.A), stances.Gather(j.B)
	l.Start.place(&j.Seat, stanceA, stanceB)
	l.MassA, l.MassB, l.LockSoftness = masses.Gather(j.A), masses.Gather(j.B), firm(l.Start.Taut, s)
	scale(j.Held.Locks[:linearRows], s.Growth)
	j.Force, j.Torque = noVec, noAngular
	l.Owed.TorqueA, l.Owed.TorqueB = noAngular, noAngular
	l.aimPin(l.Start.ArmA, l.Start.ArmB, l.Start.Gap)
	if pinsWind {
		j.wind(l.Start.twist(&j.Seat, stanceA, stanceB), one)
	}

	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	l.exchange(&a, &b, l.Axes.atAnchor(vecOf(j.Held.Locks)))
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
	excess := speed.add(curve).scale(one.Sub(l.LockSoftness.ImpulseScale)).add(vecOf(l.Values).scale(l.LockSoftness.BiasRate))
	l.holdPin(j, &a, &b, l.Coupling.pin(excess).sub(vecOf(j.Held.Locks).scale(l.LockSoftness.ImpulseScale)))
	velocities.Scatter(j.A, a)
	velocities.Scatter(j.B, b)
}

// relaxPins is aimJoints and relaxJoints.
func relaxPins(j *Joint, l *Linkage, strides lane.Table[Stride], velocities lane.Table[Velocity]) {
	strideA, strideB := strides.Gather(j.A), strides.Gather(j.B)
	old, start, held := l.Axes, &l.Start, vecOf(j.Held.Locks)
	armA, armB, gap := start.after(strideA, strideB)
	l.aimPin(armA, armB, gap)
	swungA, swungB := armA.sub(old.ArmA), armB.sub(old.ArmB)
	l.Owed.TorqueA, l.Owed.TorqueB = swungA.cross(held), swungB.cross(held)

	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	l.holdPin(j, &a, &b, l.Coupling.pin(b.at(armB).sub(a.at(armA))))
	velocities.Scatter(j.A, a)
	velocities.Scatter(j.B, b)
}

func closePins(j *Joint, l *Linkage, travels lane.Table[Travel], burdens lane.Table[Burden], s Substep) {
	if pinsWind {
		j.Angle = j.Angle.Add(onlyAngle(travels.Gather(j.B).Angular.sub(travels.Gather(j.A).Angular)))
	}
	j.Force = j.Force.add(vecOf(j.Held.Locks).scale(one.Div(s.Step)))
	l.close(j, vecOf(j.Held.Locks), noAngular, burdens, s)
}

func (l *Linkage) aimPin(armA, armB, gap Vec) {
	l.Axes.ArmA, l.Axes.ArmB = armA, armB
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
