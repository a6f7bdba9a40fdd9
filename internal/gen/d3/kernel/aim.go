//carom:derive

package kernel

import (
	"math"

	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// Axes are the directions of a joint's rows.
type Axes struct {
	ArmA, ArmB Vec // from each centre of mass to where the linear rows act
	Linear     [linearRows]Vec
	Angular    [angularRows]Angular
}

// A Wrench is the impulse that B gets and A gives up, with its moment about each centre of mass.
type Wrench struct {
	Force            Vec
	TorqueA, TorqueB Angular
}

// speeds returns how fast each row's value changes.
func (x *Axes) speeds(a, b Velocity) (speeds Rows) {
	for i, axis := range x.Linear {
		speeds[i] = b.at(x.ArmB).sub(a.at(x.ArmA)).dot(axis)
	}
	for i, axis := range x.Angular {
		speeds[linearRows+i] = b.Angular.sub(a.Angular).dot(axis)
	}
	return speeds
}

// load turns impulses on the rows into world axes, at the anchor.
func (x *Axes) load(impulses Rows) (Vec, Angular) {
	force, torque := x.Linear[0].scale(impulses[0]), x.Angular[0].scale(impulses[linearRows])
	for i := 1; i < linearRows; i++ {
		force = force.add(x.Linear[i].scale(impulses[i]))
	}
	for i := 1; i < len(x.Angular); i++ {
		torque = torque.add(x.Angular[i].scale(impulses[linearRows+i]))
	}
	return force, torque
}

func (x *Axes) wrench(impulses Rows) Wrench {
	force, torque := x.load(impulses)
	return Wrench{force, x.ArmA.cross(force).add(torque), x.ArmB.cross(force).add(torque)}
}

func (l *Linkage) exchange(a, b *Velocity, w Wrench) {
	*a = a.sub(Velocity{w.Force.mul(l.MassA.Linear), l.MassA.Angular.apply(w.TorqueA)})
	*b = b.add(Velocity{w.Force.mul(l.MassB.Linear), l.MassB.Angular.apply(w.TorqueB)})
}

// aimJoints makes the rows follow their bodies' travel.
func aimJoints(j *Joint, l *Linkage, strides lane.Table[Stride]) { named(j, l).follow(strides) }

func (k link) follow(strides lane.Table[Stride]) {
	a, b := strides.Gather(k.A), strides.Gather(k.B)
	before := k.Axes.wrench(k.impulses())
	k.aim(a, b)

	after := k.Axes.wrench(k.impulses())
	k.Owed = Wrench{after.Force.sub(before.Force), after.TorqueA.sub(before.TorqueA), after.TorqueB.sub(before.TorqueB)}
	k.couple(k.Setting.Locked, k.firstDriven())
}

// meet has a firm joint act on both bodies at one point, which keeps angular momentum, and so the energy of a steady spin.
// The point is nearer the anchor that swings about less, or a loaded wheel would drag. That of a joint that slides is
// B's anchor. One that is wide open pulls at both anchors.
func (l *Linkage) meet(slides, firm Float) {
	start := &l.Start
	near, massA, massB := start.Size.Mul(lane.Const(tuning.MeetPerLength)), fold(Float.Add, l.MassA.Linear), fold(Float.Add, l.MassB.Linear)
	least := near.Mul(near).Mul(lane.Const(tuning.MeetPerLength))
	swingA, swingB := massA.Mul(start.ArmA.dot(start.ArmA)).Add(massB.Mul(least)), massB.Mul(start.ArmB.dot(start.ArmB)).Add(massA.Mul(least))
	shift := near.Div(length(start.Gap)).Min(firm).Mul(one.Sub(slides))
	ofA := shift.Mul(swingA.Div(swingA.Add(swingB)).Min(one))
	l.ShiftA, l.ShiftB = ofA.Add(slides), ofA.Sub(shift)
}

// reach sets the arms of the linear rows, given those of the anchors.
func (l *Linkage) reach(armA, armB, gap Vec) {
	l.Axes.ArmA, l.Axes.ArmB = armA.add(gap.scale(l.ShiftA)), armB.add(gap.scale(l.ShiftB))
}

// after returns the arms and the gap after the bodies' travel.
func (p *Placement) after(a, b Stride) (armA, armB, gap Vec) {
	swungA, swungB := a.Turn.moves(p.ArmA), b.Turn.moves(p.ArmB)
	return p.ArmA.add(swungA), p.ArmB.add(swungB), p.Gap.add(b.Shift.sub(a.Shift).add(swungB.sub(swungA)))
}

// wraps returns the number of whole turns that is nearest to an angle.
func wraps(angle Float) Float {
	rounder := lane.Const(3 << 22) // leaves a sum no bits for a fraction
	return angle.Mul(lane.Const(0.5 / math.Pi)).Add(rounder).Sub(rounder)
}

// wind follows the twist to a new angle.
func (j *Joint) wind(angle, winds Float) {
	j.Angle, j.Turns = angle, j.Turns.Add(wraps(j.Angle.Sub(angle))).Mul(winds)
}

// aim finds the axes and values of the rows.
func (k link) aim(a, b Stride) {
	j, l := k.Joint, k.Linkage
	start, set, x := &l.Start, &j.Setting, &l.Axes
	armA, armB, gap := start.after(a, b)
	rotA, rotB := a.Turn.mul(start.RotA), b.Turn.mul(start.RotB)

	l.reach(armA, armB, gap)
	x.Linear = rotA.onlyIf(set.Slides).axes()
	inverse := invert(length(gap))
	spans := set.Spans.Mul(flag(isSet(inverse)))
	x.Linear[slideRow] = x.Linear[slideRow].scale(one.Sub(spans)).add(gap.scale(inverse.Mul(spans)))
	for i, axis := range x.Linear {
		l.Values[i] = gap.dot(axis)
	}

	var angles [angularRows]Float
	x.Angular, angles = k.angles(rotA, rotB)
	copy(l.Values[linearRows:], angles[:])
	j.wind(angles[0], set.Winds)
	l.Values[twistRow] = j.Angle.Add(j.Turns.Mul(lane.Const(2 * math.Pi)))
}
