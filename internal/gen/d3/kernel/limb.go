//carom:derive

package kernel

import (
	"math"

	"github.com/carom-physics/carom/internal/gen/lane"
)

// A Limb is an awake body that has joints, during one step.
type Limb struct{ Row lane.Index }

// A Stride is a limb's travel since the step began, as joints need it. Between steps it is zero.
type Stride struct {
	Turn  Rot // the substeps' turns one after the other: their sum would not do for a wheel that spins and steers
	Shift Vec
}

// strideLimbs follows a move.
func strideLimbs(l *Limb, velocities lane.Table[Velocity], travels lane.Table[Travel], strides lane.Table[Stride], s Substep) {
	v := velocities.Gather(l.Row)
	turn := rotation(halfTurn(v.Angular.scale(s.Duration))).mul(strides.Gather(l.Row).Turn)
	strides.Scatter(l.Row, Stride{turn, travels.Gather(l.Row).Linear})
}

// closeLimbs ends a step, with the travel that the joints saw.
func closeLimbs(l *Limb, travels lane.Table[Travel], strides lane.Table[Stride]) {
	travel := travels.Gather(l.Row)
	travel.Angular = strides.Gather(l.Row).Turn.vector(travel.Angular)
	travels.Scatter(l.Row, travel)
	strides.Scatter(l.Row, Stride{noRot, noVec})
}

// halfTurn returns the sine, along its axis, and the cosine less one, of half a turn of at most π.
func halfTurn(turn Angular) (sin Angular, cosLess1 Float) {
	turn = turn.scale(lane.Const(math.Pi).Div(length(turn)).Min(one).Mul(half))
	square := turn.dot(turn)
	sinc := series(square, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800)
	return turn.scale(sinc), square.Mul(series(square, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800, 1.0/479001600))
}

// atan2 returns the angle of (x, y), from -π to π.
func atan2(y, x Float) Float {
	low, high := x.Abs().Min(y.Abs()), x.Abs().Max(y.Abs())
	wide := high.Mul(lane.Const(math.Sqrt2 - 1)).Less(low) // then measure from the diagonal
	t := wide.Select(low.Sub(high), low).Mul(invert(wide.Select(low.Add(high), high)))
	angle := t.Mul(series(t.Mul(t), 1, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, -1.0/15))
	angle = wide.Select(angle.Add(lane.Const(math.Pi/4)), angle)
	angle = x.Abs().Less(y.Abs()).Select(lane.Const(math.Pi/2).Sub(angle), angle)
	angle = x.Less(zero).Select(lane.Const(math.Pi).Sub(angle), angle)
	return y.Less(zero).Select(angle.Neg(), angle)
}

// series returns the polynomial in x with these coefficients, lowest first.
func series(x Float, coefficients ...float32) Float {
	if len(coefficients) == 1 {
		return lane.Const(coefficients[0])
	}
	return series(x, coefficients[1:]...).Mul(x).Add(lane.Const(coefficients[0]))
}
