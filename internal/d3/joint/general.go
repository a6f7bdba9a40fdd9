//carom:derive

package joint

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An Axis is the setting of one row of a general joint. The public def documents its fields.
type Axis struct {
	Free     bool
	Min, Max optional.Float
	Motor    Motor
	Spring   Spring
}

// Axes are those of a general joint, by row.
type Axes = [solver.RowCount]Axis

// An extra is what few joints have, and so is kept apart from them.
type extra struct {
	joint  int32
	axes   Axes      // of a general joint
	target geom3.Rot // of a ball joint: B's rotation in A's axes
}

func (js *Set) extraOf(i int32) *extra { return &js.extras[js.All[i].extra-1] }

// needExtra is extraOf for a joint that may have none yet.
func (js *Set) needExtra(i int32) *extra {
	if js.All[i].extra == 0 {
		js.extras = append(js.extras, extra{joint: i})
		js.All[i].extra = int32(len(js.extras))
	}
	return js.extraOf(i)
}

func (js *Set) dropExtra(i int32) {
	if place := js.All[i].extra; place != 0 {
		js.All[js.extras[len(js.extras)-1].joint].extra = place
		js.extras, js.All[i].extra = slot.SwapRemove(js.extras, place-1), 0
	}
}

func (e *extra) locked() (rows solver.Rows) {
	for row := range e.axes {
		if !e.axes[row].Free {
			rows |= 1 << row
		}
	}
	return rows
}

// describe sets the rows of a general joint.
func (e *extra) describe(s *solver.Setting) {
	s.General, s.Locked = true, e.locked()
	s.Slides, s.Winds = s.Locked&solver.Linear != solver.Linear, s.Locked&solver.Twist == 0
	for row := range e.axes {
		axis, to := &e.axes[row], &s.Drives[row]
		to.Min, to.Max, to.Speed, to.MaxForce = axis.Min.Or(to.Min), axis.Max.Or(to.Max), axis.Motor.Speed, axis.Motor.MaxForce
		axis.Spring.drive(to)
	}
	// At half a turn, two free swings and their twist lose their meaning, and what holds them would tear the joint round.
	if swings := solver.Angular &^ solver.Twist; swings != 0 && s.Locked&swings == 0 && math.IsInf(s.Cone, 1) {
		bounded := func(a Axis) bool { return !a.Free || a.Min.Set || a.Max.Set }
		if slices.ContainsFunc(e.axes[solver.TwistRow:], bounded) {
			s.Cone, s.ConeZ = tuning.WidestSwing, tuning.WidestSwing
		}
	}
}

// Axes returns those of a general joint.
func (js *Set) Axes(i int32) *Axes { return &js.extraOf(i).axes }

// SetAxes changes those of a general joint, and wakes its bodies if any is new.
func (js *Set) SetAxes(i int32, axes *Axes) {
	if *js.Axes(i) != *axes {
		js.GiveAxes(i, axes)
		js.Wake(i)
	}
}

// GiveAxes is SetAxes that wakes nothing.
func (js *Set) GiveAxes(i int32, axes *Axes) {
	e := js.extraOf(i)
	pivot := e.locked().Pivot()
	e.axes = *axes
	if e.locked().Pivot() != pivot {
		js.deps.Solver.SetJointSwing(i, 0)
	}
	js.Tune(i)
}

// runs reports whether any motor of a joint has a speed for which this holds.
func (js *Set) runs(i int32, holds func(row int, m Motor) bool) bool {
	j := &js.All[i]
	if j.Type != General {
		row := solver.TwistRow
		if Kinds[j.Type].Motor == solver.Slide {
			row = solver.SlideRow
		}
		return j.Def.Motor.Speed != 0 && holds(row, j.Def.Motor)
	}
	for row, axis := range js.Axes(i) {
		if axis.Motor.Speed != 0 && holds(row, axis.Motor) {
			return true
		}
	}
	return false
}

// Row returns the value of a row of a general joint, in m or rad, and its speed.
func (js *Set) Row(i int32, row int) (value, speed float64) {
	m := &js.Mounts[i]
	a, b := &js.deps.Store.Bodies[m.Bodies[0]], &js.deps.Store.Bodies[m.Bodies[1]]
	onA, onB := js.Frames(i)
	if row < solver.TwistRow {
		axis := onA.Rotation.Apply(space.Axes()[row])
		return onB.Position.Sub(onA.Position).Dot(axis), b.VelocityAt(onB.Position).Sub(a.VelocityAt(onB.Position)).Dot(axis)
	}
	n, pivot := row-solver.TwistRow, js.extraOf(i).locked().Pivot()
	angles, axes := space.Angles(onA.Rotation, onB.Rotation, pivot, true)
	value = angles[n]
	switch n {
	case 0:
		value = impact.Wound(value, js.deps.Solver.JointTwist(i))
	case pivot:
		value = impact.Wound(value, js.deps.Solver.JointSwing(i))
	}
	return value, space.Dot(space.Sub(b.Spin, a.Spin), axes[n])
}

// TargetRotation returns the rotation of B in A's axes towards which a ball joint's spring pulls, if one was given.
func (js *Set) TargetRotation(i int32) (rotation geom3.Rot, given bool) {
	if js.All[i].Type != Ball || js.All[i].extra == 0 {
		return rotation, false
	}
	return js.extraOf(i).target, true
}

// SetTargetRotation changes that of a ball joint.
func (js *Set) SetTargetRotation(i int32, rotation geom3.Rot) {
	if old, given := js.TargetRotation(i); !given || old != rotation {
		js.GiveTargetRotation(i, rotation)
		js.Wake(i)
	}
}

// GiveTargetRotation is SetTargetRotation that wakes nothing.
func (js *Set) GiveTargetRotation(i int32, rotation geom3.Rot) {
	js.needExtra(i).target = rotation
	js.Tune(i)
}

// AngleFor returns the angle of a hinge that comes nearest to a rotation of B in A's axes. Of those that differ by whole
// turns, it is the one nearest to the middle of its limits, or without two, to where it is.
func (js *Set) AngleFor(i int32, rotation geom3.Rot) float64 {
	d, frames := &js.All[i].Def, &js.Mounts[i].Frames
	near := float64((d.Min.Or(math.NaN()) + d.Max.Or(math.NaN())) / 2)
	if math.IsNaN(near) {
		near = js.Angle(i)
	}
	return impact.Wound(space.TwistAngle(frames[0].Rotation.Inverse().Mul(rotation).Mul(frames[1].Rotation)), near)
}
