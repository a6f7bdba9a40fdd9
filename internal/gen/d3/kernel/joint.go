//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// Every joint has one row for each way in which B can move against A: first the linear, then the angular.
// A kind of joint is a choice of rows to lock, and of drives for the others.
const (
	rowCount = linearRows + angularRows
	slideRow = 1          // along the frame's y axis, or the line between the anchors
	twistRow = linearRows // about the axle
)

// Rows holds a number for each row.
type Rows = [rowCount]Float

// A Joint is what is kept of a joint from step to step. Here and in a Linkage, what pins use lies together.
type Joint struct {
	Setting    Setting
	Seat       Seat
	A, B       lane.Index
	Angle      Float // the twist, within a turn or so of zero
	Turns      Float // whole turns on top of that
	Torque     Angular
	Force      Vec // on B, the mean over the last step
	Held       Held
	SpringMass SpringMass
}

// A Setting is what the user chose. Flags are 1 or 0, and what has no bound is infinite.
type Setting struct {
	Locked Rows
	Slides Float // the linear axes turn with A
	Spans  Float // the slide row runs from anchor to anchor
	Winds  Float // the twist counts whole turns

	LockSpring          Spring // of the locked rows, which without it are firm
	MaxForce, MaxTorque Float  // of the locked rows
	Slide, Twist        Drive
	Cone                Float // rad

	BreakForce, BreakTorque Float
}

// A SpringMass is the effective mass that a joint had when its springs were first solved. Their stiffness follows it.
// If that changed with the pose, they would make energy.
type SpringMass struct {
	Slide, Twist Float
	Locks        Coupling // of a weld
	Known        Float
}

// Held is a joint's impulses in one substep.
type Held struct {
	Locks        Rows
	Slide, Twist Effort
	Swing        SwingEffort
}

// A link is all that a kernel has of one joint. The kernels of the named joints and those of the general ones are made
// from the same source: what tests for the last two is decided as they are generated.
type link struct {
	*Joint
	*Linkage
	general *General // nil for a named joint, like the next
	step    *GeneralStep
}

func named(j *Joint, l *Linkage) link { return link{Joint: j, Linkage: l} }

// firstDriven returns the first row that may have a drive.
func (k link) firstDriven() int {
	if k.general != nil {
		return 0
	}
	return slideRow
}

// impulses sums those on each row.
func (k link) impulses() Rows {
	sum := k.Held.Locks
	for _, a := range k.drives() {
		sum[a.row] = sum[a.row].Add(a.held.Motor).Add(a.held.Limit)
		k.spread(a.row, a.held.Spring, func(row int, part Float) { sum[row] = sum[row].Add(part) })
	}
	k.addSwing(&sum)
	return sum
}

// A Placement is where a joint's frames are as a step begins.
type Placement struct {
	RotA, RotB Rot
	Size       Float // m: the distance between the centres, or the smaller body's size if that is more
	ArmA, ArmB Vec   // from each centre of mass to its anchor
	Gap        Vec   // from A's anchor to B's
}

// A Linkage is what a joint needs during one step only.
type Linkage struct {
	Start          Placement
	Values         Rows   // m or rad
	Curve          Rows   // what turning adds to each row's speed over the move
	Owed           Wrench // what the next warm start lacks, as it repeats impulses along the axes of the substep before
	MassA, MassB   Mass
	ShiftA, ShiftB Float // the shares of the gap by which each arm reaches past its anchor
	Recovery       Float
	Slack          Slack
	Axes           Axes
	Coupling       Coupling
	RowMass        Rows     // of each row that is not locked, with the locked ones holding
	LockSoftness   Softness // of locks and limits
	Slide, Twist   Softness
	RatesTurn      Float // the square of the highest frequency of the springs that have Rates, in rad a substep
	LimitSlack     LimitSlack
	Angle, Turns   Float // the joint's as the step began, in case it is taken again
	Strain         Strain
	Broken         Float
}

// A Slack is that of a joint's locks, in m and rad.
type Slack struct{ Linear, Angular Float }

// A LimitSlack is that of a joint's limits.
type LimitSlack struct{ Slide, Twist, Cone Float }

// beginJoints readies what holds for a whole step.
func beginJoints(j *Joint, l *Linkage, outsets lane.Table[Outset], s Substep) {
	l.MassA, l.MassB = outsets.Gather(j.A).Mass, outsets.Gather(j.B).Mass
	set := &j.Setting
	l.Angle, l.Turns = j.Angle, j.Turns
	l.meet(set.Slides, flag(set.LockSpring.Frequency.AtMost(zero)))
	l.Slide, l.Twist = set.Slide.Spring.over(s), set.Twist.Spring.over(s)
	l.RatesTurn = zero

	scale(j.Held.Locks[:], s.Growth)
	j.Held.Slide, j.Held.Twist, j.Held.Swing = j.Held.Slide.scale(s.Growth), j.Held.Twist.scale(s.Growth), j.Held.Swing.scale(s.Growth)
	j.Force, j.Torque = noVec, noAngular
}

func scale(vector []Float, by Float) {
	for i := range vector {
		vector[i] = vector[i].Mul(by)
	}
}

// findSlack finds that of the joint's locks and limits as the step begins. Locks that give have none.
func (k link) findSlack(s Substep) {
	j, l := k.Joint, k.Linkage
	set, firm := &j.Setting, j.Setting.LockSpring.Frequency.AtMost(zero)
	lock, given := s.Lock, set.LockSpring.over(s)
	l.LockSoftness = Softness{firm.Select(lock.BiasRate, given.BiasRate), firm.Select(lock.ImpulseScale, given.ImpulseScale)}

	a, b := still, still
	l.exchange(&a, &b, l.Axes.wrench(j.Held.Locks))
	stretches, speeds := j.stretches(l), l.Axes.speeds(a, b)
	for i := range speeds {
		speeds[i] = speeds[i].Mul(set.Locked[i])
	}
	ofLocks := func(from, to int, unit Float) Float {
		return lockSlack(norm(stretches[from:to]), s.Lock.sag(norm(speeds[from:to])), unit).Mul(flag(firm))
	}
	l.Slack = Slack{ofLocks(0, linearRows, l.Start.Size), ofLocks(linearRows, rowCount, one)}
	l.LimitSlack.Cone = k.coneSlack(s)
	linear, angular := l.Slack.Linear, l.Slack.Angular.Add(l.LimitSlack.Cone)
	for _, a := range k.drives() {
		*a.slack = a.past(l.Values).Sub(s.Lock.sag(a.held.Limit.Abs().Mul(invert(l.RowMass[a.row])))).Max(zero)
		if a.row < linearRows {
			linear = linear.Add(*a.slack)
		} else {
			angular = angular.Add(*a.slack)
		}
	}
	l.Recovery = s.Lock.recovery(linear, pushSpeed(l.Start.Size)).Min(s.Lock.recovery(angular, lane.Const(tuning.PushSpin)))
}

// stretches returns how far each locked row is from its place.
func (j *Joint) stretches(l *Linkage) Rows {
	rows := l.Values
	rows[slideRow] = rows[slideRow].Sub(j.Setting.Slide.Rest)
	for i := range rows {
		rows[i] = rows[i].Mul(j.Setting.Locked[i])
	}
	return rows
}

// weigh notes the joint's SpringMass, unless it is known.
func (j *Joint) weigh(l *Linkage) {
	m := &j.SpringMass
	m.Slide, m.Twist = isSet(m.Slide).Select(m.Slide, l.RowMass[slideRow]), isSet(m.Twist).Select(m.Twist, l.RowMass[twistRow])
	for i, mass := range l.Coupling {
		m.Locks[i] = isSet(m.Known).Select(m.Locks[i], mass)
	}
	m.Known = j.Setting.Slides.Mul(flag(isSet(j.Setting.LockSpring.Frequency)))
}

// startJoints follows the first aimJoints of a step.
func startJoints(j *Joint, l *Linkage, velocities lane.Table[Velocity], s Substep) {
	named(j, l).findSlack(s)
	j.weigh(l)
	warmJoints(j, l, velocities)
}

// warmJoints applies the impulses of the last substep.
func warmJoints(j *Joint, l *Linkage, velocities lane.Table[Velocity]) { named(j, l).warm(velocities) }

func (k link) warm(velocities lane.Table[Velocity]) {
	a, b := velocities.Gather(k.A), velocities.Gather(k.B)
	k.exchange(&a, &b, k.Axes.wrench(k.impulses()))
	k.Owed = Wrench{noVec, noAngular, noAngular}
	velocities.Scatter(k.A, a)
	velocities.Scatter(k.B, b)
}

// closeJoints ends a step. It notes which joints are overloaded, and measures their error.
func closeJoints(j *Joint, l *Linkage, velocities lane.Table[Velocity], s Substep) {
	named(j, l).finish(velocities, s)
}

func (k link) finish(velocities lane.Table[Velocity], s Substep) {
	j, l := k.Joint, k.Linkage
	k.tally(one.Div(s.Step))
	// Motors and springs are meant to give, so their torque is no cause of sag.
	// A limit that stopped a blow at its gap bore a load, but did not sag.
	firm, stretches, turn := j.Held.Locks, j.stretches(l), j.Setting.LockSpring.turn(s)
	bent := norm(stretches[linearRows:]).Add(k.pastCone())
	for _, a := range k.drives() {
		firm[a.row], turn = firm[a.row].Add(a.held.Limit), turn.Max(a.Spring.turn(s))
		if a.row >= linearRows {
			bent = bent.Add(a.past(l.Values).Max(zero))
		}
	}
	k.addCone(&firm)
	_, borne := l.Axes.load(firm)
	l.close(j, s.Lock.sag(l.turning(borne)).Min(bent), velocities, s)

	// The small angles by which locks give add up along a welded beam, and hide a wheel's steering. A knee's do neither.
	_, locked := l.Axes.load(j.Held.Locks)
	droop := s.Lock.sag(l.turning(locked)).Mul(j.Setting.Slides.Max(j.Setting.Locked[twistRow])).Mul(lane.Const(1 / tuning.LockAngle))
	l.Strain.Error = l.Strain.Error.Max(droop.Mul(droop))
	// A user's spring needs substeps that are short for its period. It is meant to give, so its sag is no error.
	set := &j.Setting
	square := turn.Mul(turn).Max(l.RatesTurn).Mul(lane.Const(1 / (9 * tuning.SpinTurn * tuning.SpinTurn)))
	l.Strain.Error = isSet(set.LockSpring.Frequency).Select(zero, l.Strain.Error).Max(square.Mul(square))
	l.Strain.Energy = isSet(set.LockSpring.Frequency).Select(zero, l.Strain.Energy)
}

// close notes whether the joint is overloaded, and how far its spring sags under its mean force. It droops by some angle.
func (l *Linkage) close(j *Joint, droop Float, velocities lane.Table[Velocity], s Substep) {
	compliance, force, torque := s.Lock.sag(s.Duration), length(j.Force), length(j.Torque)
	sag := length(j.Force.mul(l.MassA.Linear.add(l.MassB.Linear))).Mul(compliance)
	// A tight chain zigzags unless its links' inertia resists the turning of the force for a substep.
	zigzag := force.Mul(l.MassA.Angular.across(l.Axes.ArmA).Add(l.MassB.Angular.across(l.Axes.ArmB))).Mul(compliance)
	worst := sag.Div(l.Start.Size.Mul(lane.Const(tuning.SlopPerSize))).Max(droop.Mul(lane.Const(1 / tuning.SagAngle))).Max(zigzag.Mul(lane.Const(tuning.ZigzagWeight)))
	spinA, spinB := velocities.Gather(j.A).Angular, velocities.Gather(j.B).Angular
	worst = worst.Max(spinA.dot(spinA).Max(spinB.dot(spinB)).Mul(s.Duration.Mul(s.Duration).Mul(lane.Const(1 / (tuning.SpinTurn * tuning.SpinTurn)))))
	l.Strain = Strain{worst.Mul(worst), force.Mul(sag).Add(torque.Mul(droop)).Mul(half)}
	l.Broken = flag(j.Setting.BreakForce.Less(force)).Max(flag(j.Setting.BreakTorque.Less(torque)))
}

// turning returns how fast a torque turns one body against the other.
func (l *Linkage) turning(torque Angular) Float {
	return length(l.MassA.Angular.apply(torque).add(l.MassB.Angular.apply(torque)))
}

func flag(m lane.Mask) Float { return m.Select(one, zero) }

func isSet(flag Float) lane.Mask { return zero.Less(flag) }
