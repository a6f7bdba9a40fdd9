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
	Setting Setting
	Seat    Seat
	A, B    lane.Index
	Strain  Float // how far its spring would give under its recent load, over how far it may
	Angle   Float // the twist, within a turn or so of zero
	Turns   Float // whole turns on top of that
	Torque  Angular
	Force   Vec // on B, the mean over the last step
	Held    Held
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

// Held is a joint's impulses in one substep.
type Held struct {
	Locks        Rows
	Slide, Twist Effort
	Swing        SwingEffort
}

// rows sums the impulses on each row.
func (h *Held) rows(values Rows) Rows {
	sum := h.Locks
	sum[slideRow], sum[twistRow] = sum[slideRow].Add(h.Slide.sum()), sum[twistRow].Add(h.Twist.sum())
	h.Swing.addTo(&sum, values)
	return sum
}

// A Placement is where a joint's frames are as a step begins.
type Placement struct {
	RotA, RotB Rot
	Sag        Float // m that it may give under load before it counts as strained
	Taut       Float // 1 if its assembly is solved whole after each pass
	ArmA, ArmB Vec   // from each centre of mass to its anchor
	Gap        Vec   // from A's anchor to B's
}

// A Linkage is what a joint needs during one step only.
type Linkage struct {
	Start        Placement
	Values       Rows   // m or rad
	Curve        Rows   // what turning adds to each row's speed over the move
	Owed         Wrench // what the next warm start lacks, as it repeats impulses along the axes of the substep before
	MassA, MassB Mass
	LockSoftness Softness // of locks and limits
	Axes         Axes
	Coupling     Coupling
	RowMass      Rows // of each row that is not locked, with the locked ones holding
	Slide, Twist Softness
	Broken       Float
}

// beginJoints readies what holds for a whole step.
func beginJoints(j *Joint, l *Linkage, masses lane.Table[Mass], s Substep) {
	l.MassA, l.MassB = masses.Gather(j.A), masses.Gather(j.B)
	set := &j.Setting
	give, hold, isFirm := set.LockSpring.over(s), firm(l.Start.Taut, s), set.LockSpring.Frequency.AtMost(zero)
	l.LockSoftness = Softness{isFirm.Select(hold.BiasRate, give.BiasRate), isFirm.Select(hold.ImpulseScale, give.ImpulseScale)}
	l.Slide, l.Twist = set.Slide.Spring.over(s), set.Twist.Spring.over(s)

	scale(j.Held.Locks[:], s.Growth)
	j.Held.Slide, j.Held.Twist, j.Held.Swing = j.Held.Slide.scale(s.Growth), j.Held.Twist.scale(s.Growth), j.Held.Swing.scale(s.Growth)
	j.Force, j.Torque = noVec, noAngular
}

func scale(vector []Float, by Float) {
	for i := range vector {
		vector[i] = vector[i].Mul(by)
	}
}

// warmJoints applies the impulses of the last step.
func warmJoints(j *Joint, l *Linkage, velocities lane.Table[Velocity]) {
	a, b := velocities.Gather(j.A), velocities.Gather(j.B)
	l.exchange(&a, &b, l.Axes.wrench(j.Held.rows(l.Values)))
	l.Owed = Wrench{noVec, noAngular, noAngular}
	velocities.Scatter(j.A, a)
	velocities.Scatter(j.B, b)
}

// A Burden is the sum over a body's joints of force times arm, over its mass, in m²/s².
type Burden struct{ Sum Float }

// closeJoints ends a step. It notes which joints are overloaded, and what they put on their bodies.
func closeJoints(j *Joint, l *Linkage, burdens lane.Table[Burden], s Substep) {
	j.tally(l, one.Div(s.Step))
	force, torque := l.Axes.load(j.Held.rows(l.Values))
	l.close(j, force, torque, burdens, s)
}

func (l *Linkage) close(j *Joint, force Vec, torque Angular, burdens lane.Table[Burden], s Substep) {
	pullA, pullB := length(force.mul(l.MassA.Linear)).Mul(s.Rate), length(force.mul(l.MassB.Linear)).Mul(s.Rate)
	a, b := burdens.Gather(j.A), burdens.Gather(j.B)
	burdens.Scatter(j.A, Burden{a.Sum.Add(pullA.Mul(length(l.Axes.ArmA)))})
	burdens.Scatter(j.B, Burden{b.Sum.Add(pullB.Mul(length(l.Axes.ArmB)))})

	compliance := s.Duration.Mul(lane.Const(1 / (tuning.JointTurn * tuning.JointTurn)))
	sag := pullA.Add(pullB).Mul(s.Duration).Mul(compliance).Div(l.Start.Sag)
	droop := length(l.MassA.Angular.apply(torque).add(l.MassB.Angular.apply(torque))).Mul(compliance).Mul(lane.Const(1 / tuning.StrainAngle))
	const slight = 1e-6 // keeps the decay from numbers so small that they are slow
	strain := sag.Max(droop).Min(lane.Const(tuning.MaxStrain)).Max(lane.Const(slight))
	j.Strain = j.Strain.Add(strain.Sub(j.Strain).Mul(s.Step.Div(s.Step.Add(lane.Const(tuning.StrainTime)))))
	l.Start.Taut = zero
	l.Broken = flag(j.Setting.BreakForce.Less(length(j.Force))).Max(flag(j.Setting.BreakTorque.Less(length(j.Torque))))
}

func flag(m lane.Mask) Float { return m.Select(one, zero) }

func isSet(flag Float) lane.Mask { return zero.Less(flag) }
