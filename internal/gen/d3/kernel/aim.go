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

// A Moment says when in a step a kernel runs.
type Moment struct {
	Moved Float // 1 after a move, 0 before the first
}

// aimJoints makes the rows follow their bodies' travel.
func aimJoints(j *Joint, l *Linkage, strides lane.Table[Stride], when Moment) {
	a, b := strides.Gather(j.A), strides.Gather(j.B)
	old := l.Axes
	before := old.wrench(j.Held.rows(l.Values))
	l.aim(j, a, b)

	after := l.Axes.wrench(j.Held.rows(l.Values))
	l.Owed = Wrench{after.Force.sub(before.Force), after.TorqueA.sub(before.TorqueA), after.TorqueB.sub(before.TorqueB)}

	// A body that moved along the tangent would leave its circle, and lose speed each time it was put
	// back. Aiming along the chord keeps its energy, as in Andersen's RATTLE.
	was, is := old.speeds(a.Velocity, b.Velocity), l.Axes.speeds(a.Velocity, b.Velocity)
	for i := range rowCount {
		j.Curve[i] = isSet(when.Moved).Select(is[i].Sub(was[i]).Mul(half), j.Curve[i])
	}
	l.couple(j.Setting.Locked)
}

// aim finds the axes and values of the rows.
func (l *Linkage) aim(j *Joint, a, b Stride) {
	start, set, x := &l.Start, &j.Setting, &l.Axes
	swungA, swungB := a.Turn.moves(start.ArmA), b.Turn.moves(start.ArmB)
	gap := start.Gap.add(b.Shift.sub(a.Shift).add(swungB.sub(swungA)))
	rotA, rotB := a.Turn.mul(start.RotA), b.Turn.mul(start.RotB)

	x.ArmA, x.ArmB = start.ArmA.add(swungA).add(gap.scale(set.Slides)), start.ArmB.add(swungB)
	x.Linear = rotA.onlyIf(set.Slides).axes()
	inverse := invert(length(gap))
	spans := set.Spans.Mul(flag(isSet(inverse)))
	x.Linear[slideRow] = x.Linear[slideRow].scale(one.Sub(spans)).add(gap.scale(inverse.Mul(spans)))
	for i, axis := range x.Linear {
		l.Values[i] = gap.dot(axis)
	}

	var angles [angularRows]Float
	x.Angular, angles = rotA.anglesTo(rotB)
	copy(l.Values[linearRows:], angles[:])
	jump := angles[0].Sub(j.Angle)
	wraps := flag(jump.Less(lane.Const(-math.Pi))).Sub(flag(lane.Const(math.Pi).Less(jump)))
	j.Angle, j.Turns = angles[0], j.Turns.Add(wraps).Mul(set.Winds)
	l.Values[twistRow] = j.Angle.Add(j.Turns.Mul(lane.Const(2 * math.Pi)))
}

// A Coupling is the symmetric matrix from impulses on a joint's rows to their speeds, with the locked rows
// eliminated (Goodnight's sweep operator). Between locked rows it is minus the inverse; between free ones, their
// response while the locks hold; and between the two, what a lock takes of a free row's impulse.
//
// So a joint is solved whole. Row by row, a small body on a long arm would barely feel its motor or its weld.
type Coupling [rowCount * (rowCount + 1) / 2]Float

func (c *Coupling) at(i, k int) *Float { return &c[max(i, k)*(max(i, k)+1)/2+min(i, k)] }

func (l *Linkage) couple(locked Rows) {
	c := &l.Coupling
	l.respond()
	var least Rows
	for i := range rowCount {
		least[i] = c.at(i, i).Mul(lane.Const(tuning.JointPivot))
	}
	mass := func(i int, wanted Float) Float {
		return least[i].Less(*c.at(i, i)).Select(invert(*c.at(i, i)), zero).Mul(wanted)
	}

	for p := rowCount - 1; p >= 0; p-- {
		pivot, old := mass(p, locked[p]), *c
		for i := range rowCount {
			if i == p {
				continue
			}
			share := old.at(i, p).Mul(pivot)
			for k := range i + 1 {
				if k != p {
					*c.at(i, k) = old.at(i, k).Sub(share.Mul(*old.at(k, p)))
				}
			}
			*c.at(i, p) = isSet(locked[p]).Select(share, *old.at(i, p))
		}
		*c.at(p, p) = isSet(locked[p]).Select(pivot.Neg(), *old.at(p, p))
	}
	for i := slideRow; i < rowCount; i++ {
		l.RowMass[i] = mass(i, one.Sub(locked[i]))
	}
}

// respond fills the coupling with the speed that a unit impulse on each row gives each other.
func (l *Linkage) respond() {
	x := &l.Axes
	var turnA, turnB [rowCount]Angular
	for i, axis := range x.Linear {
		turnA[i], turnB[i] = x.ArmA.cross(axis), x.ArmB.cross(axis)
	}
	copy(turnA[linearRows:], x.Angular[:])
	copy(turnB[linearRows:], x.Angular[:])
	for i := range rowCount {
		for k := range i + 1 {
			speed := l.MassA.Angular.apply(turnA[i]).dot(turnA[k]).Add(l.MassB.Angular.apply(turnB[i]).dot(turnB[k]))
			if i < linearRows {
				speed = speed.Add(l.MassA.Linear.add(l.MassB.Linear).mul(x.Linear[i]).dot(x.Linear[k]))
			}
			*l.Coupling.at(i, k) = speed
		}
	}
}
