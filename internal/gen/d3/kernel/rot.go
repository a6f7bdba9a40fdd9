package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// The angular rows are the twist about the frame's x axis, and the swing of that axis about y and z.
const linearRows, angularRows = 3, 3

// A Rot is a unit quaternion. It stores w-1, so that zero is no rotation.
type Rot struct {
	V      Vec
	WLess1 Float
}

var (
	noVec     = Vec{zero, zero, zero}
	noAngular = noVec
	noRot     = Rot{noVec, zero}
)

// rotation takes what halfTurn returns.
func rotation(sin Angular, cosLess1 Float) Rot { return Rot{sin, cosLess1} }

func (r Rot) w() Float { return r.WLess1.Add(one) }

// mul returns the rotation that applies o, then r.
func (r Rot) mul(o Rot) Rot {
	return Rot{r.V.cross(o.V).add(o.V.scale(r.w())).add(r.V.scale(o.w())), r.WLess1.Mul(o.w()).Add(o.WLess1).Sub(r.V.dot(o.V))}
}

// moves returns how far r moves the end of an arm.
func (r Rot) moves(arm Vec) Vec {
	twice := r.V.cross(arm.add(arm))
	return twice.scale(r.w()).add(r.V.cross(twice))
}

func (r Rot) inverse() Rot { return Rot{r.V.scale(one.Neg()), r.WLess1} }

// turns returns a spin whose axis r has turned.
func (r Rot) turns(w Angular) Angular { return w.add(r.moves(w)) }

// turnsInertia returns an inertia that r has turned, times a number.
func (r Rot) turnsInertia(m Inertia, by Float) Inertia {
	rows := r.inverse().axes()
	x, y, z := m.apply(rows[0]), m.apply(rows[1]), m.apply(rows[2])
	entry := func(column Vec, row int) Float { return column.dot(rows[row]).Mul(by) }
	return Inertia{entry(x, 0), entry(y, 1), entry(z, 2), entry(x, 1), entry(x, 2), entry(y, 2)}
}

func (r Rot) onlyIf(flag Float) Rot { return Rot{r.V.scale(flag), r.WLess1.Mul(flag)} }

func (r Rot) axes() [linearRows]Vec {
	twice := r.V.add(r.V)
	square, byW := twice.mul(r.V), twice.scale(r.w())
	xy, xz, yz := twice.X.Mul(r.V.Y), twice.X.Mul(r.V.Z), twice.Y.Mul(r.V.Z)
	return [...]Vec{
		{one.Sub(square.Y.Add(square.Z)), xy.Add(byW.Z), xz.Sub(byW.Y)},
		{xy.Sub(byW.Z), one.Sub(square.X.Add(square.Z)), yz.Add(byW.X)},
		{xz.Add(byW.Y), yz.Sub(byW.X), one.Sub(square.X.Add(square.Y))},
	}
}

// vector returns the rotation vector of r, which the sum of its parts only comes near.
func (r Rot) vector(Angular) Angular { return r.V.scale(anglePerSine(length(r.V), r.w())) }

// anglePerSine returns an angle over the sine of its half, given that and the cosine.
func anglePerSine(sin, cos Float) Float {
	half := atan2(sin, cos)
	return half.Add(half).Mul(invert(sin))
}

// anglesTo splits the rotation from frame r to frame o into a twist and a swing, and returns the axes and values of their rows.
func (r Rot) anglesTo(o Rot) (axes [angularRows]Angular, angles [angularRows]Float) {
	const tiny = 1e-15 // gives a frame that is swung right round some twist
	q := r.inverse().mul(o)
	v, w := q.V.scale(q.w().Less(zero).Select(one.Neg(), one)), q.w().Abs().Add(lane.Const(tiny))
	cos := Flat{v.X, w}.length()
	twist := Flat{v.X, w}.scale(one.Div(cos))
	sin := Flat{v.Y.Mul(twist.V).Sub(v.Z.Mul(twist.U)), v.Y.Mul(twist.U).Add(v.Z.Mul(twist.V))}

	axes = r.mul(Rot{Vec{zero, sin.U, sin.V}, cos.Sub(one)}).axes()
	lean := sin.scale(one.Div(cos.Max(lane.Const(tuning.HalfSwingCosine))))
	axes[0] = axes[0].sub(axes[1].scale(lean.V)).add(axes[2].scale(lean.U))
	halfTwist, swing := atan2(v.X, w), sin.scale(anglePerSine(sin.length(), cos))
	return axes, [...]Float{halfTwist.Add(halfTwist), swing.U, swing.V}
}

// pinsWind says that a pin has no one angle to count the turns of.
const pinsWind = false

func onlyAngle(Angular) Float { return zero }

func vecOf(r Rows) Vec      { return Vec{r[0], r[1], r[2]} }
func partsOf(v Vec) []Float { return []Float{v.X, v.Y, v.Z} }

// levers returns the moment of a unit force along each of the world's axes, at the end of an arm.
func levers(arm Vec) [linearRows]Angular {
	return [...]Angular{{zero, arm.Z, arm.Y.Neg()}, {arm.Z.Neg(), zero, arm.X}, {arm.Y, arm.X.Neg(), zero}}
}

// skew returns the cross product of two spins.
func skew(a, b Angular) Angular { return a.cross(b) }
