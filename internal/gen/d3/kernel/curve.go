//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A body that moved along the tangent would leave its circle, and lose speed each time it was put back.
// So a push allows for what turning adds to each row's speed over the move, and aims along the chord.
// That keeps its energy, as in Andersen's RATTLE, if the turning is that of this move and not the last.

// bend returns the time, in s, for which to allow for turning at a rate whose square is given:
// half a substep, or less if that is too coarse to follow it.
func bend(squaredRate Float, s Substep) Float {
	const full, none = 4 * tuning.SpinTurn * tuning.SpinTurn, 16 * tuning.SpinTurn * tuning.SpinTurn
	share := lane.Const(none).Sub(squaredRate.Mul(s.Duration).Mul(s.Duration)).Mul(lane.Const(0.5 / (none - full)))
	return share.Max(zero).Min(half).Mul(s.Duration)
}

// pinCurve returns what the turning of the arms adds to the velocity between their ends.
func (x *Axes) pinCurve(spinA, spinB Angular, s Substep) Vec {
	inwards := func(spin Angular, arm Vec) Vec { return swing(spin, swing(spin, arm)).scale(bend(spin.dot(spin), s)) }
	return inwards(spinB, x.ArmB).sub(inwards(spinA, x.ArmA))
}

// curve finds that for every row, from the velocities that the locks will leave.
func (p *pass) curve(a, b Velocity) {
	x, speeds := &p.Axes, p.Axes.speeds(a, b)
	var stops Rows
	for i := range rowCount {
		speeds[i] = speeds[i].Mul(p.Setting.Locked[i])
	}
	for i := range rowCount {
		stops[i] = p.Coupling.row(i, speeds[:], 0).Mul(p.Setting.Locked[i])
	}
	p.exchange(&a, &b, x.wrench(stops))

	sliding, ofA := b.at(x.ArmB).sub(a.at(x.ArmA)), bend(a.Angular.dot(a.Angular), p.Substep)
	coriolis := swing(a.Angular, sliding).scale(ofA.Add(ofA).Mul(p.Setting.Slides))
	linear := x.pinCurve(a.Angular, b.Angular, p.Substep).sub(coriolis)
	for i, axis := range x.Linear {
		p.Curve[i] = linear.dot(axis)
	}
	for i, axis := range x.Angular {
		p.Curve[linearRows+i] = skew(b.Angular, a.Angular).dot(axis).Mul(ofA)
	}

	along, perLength := sliding.dot(x.Linear[slideRow]), invert(p.Values[slideRow]).Mul(p.Setting.Spans)
	whirl := sliding.dot(sliding).Sub(along.Mul(along)).Mul(perLength)
	p.Curve[slideRow] = p.Curve[slideRow].Add(whirl.Mul(bend(whirl.Mul(perLength), p.Substep)))
}
