package kernel

import (
	"math"

	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Swivel is what a general joint has only where it can turn about three axes.
type Swivel struct {
	Target Rot   // B's frame in A's, where Joined springs rest
	ConeZ  Float // rad: the cone's half angle about z. The Setting has that about y
	Wound  Float // rad: the one swing that is not locked, whole turns included
}

// A SwivelStep is what a Swivel needs during one step only.
type SwivelStep struct {
	Mix    [angularRows][angularRows]Float // for each angular spring, the impulse that a unit of its own puts on each row
	Astray Angular                         // the turn from the Target to B's frame, about that frame's axes
	Wound  Float                           // as the step began, in case it is taken again
}

func (s *SwivelStep) begin(from *Swivel) { s.Wound = from.Wound }

// mix returns the angular rows that a row's spring acts on, or nil if it can only act on its own.
func (k link) mix(row int) []Float {
	if k.general == nil || row < linearRows {
		return nil
	}
	return k.step.Swivel.Mix[row-linearRows][:]
}

// springStretch returns how far a general joint's spring is from its rest.
func (k link) springStretch(a drivenRow) Float {
	stretch := k.Values[a.row].Sub(a.Rest)
	if a.row < linearRows {
		return stretch
	}
	// Springs in hertz differ in stiffness as the masses do. They would make energy if they did not pull along its gradient,
	// which is that of the rotation vector, through the inverse of its right Jacobian.
	stiffness := combine(a.Rates.given().Select, everyAxis(one), Vec{k.general.SpringMass[twistRow], k.general.SpringMass[swingU], k.general.SpringMass[swingV]})
	astray := k.step.Swivel.Astray
	pull := astray.mul(stiffness)
	across := astray.cross(pull)
	pull = pull.sub(across.scale(half)).add(astray.cross(across).scale(series(astray.dot(astray), 1.0/12, 1.0/720, 1.0/30240, 1.0/1209600)))
	n := a.row - linearRows
	return isSet(k.general.Joined).Select(partsOf(pull)[n].Mul(invert(partsOf(stiffness)[n])), stretch)
}

// angles returns the axes and values of the angular rows between two frames.
func (k link) angles(a, b Rot) (axes [angularRows]Angular, angles [angularRows]Float) {
	axes, angles = a.anglesTo(b)
	if k.general == nil {
		return axes, angles
	}
	straighten(&axes, Flat{angles[1], angles[2]})
	k.cardan(a, b, &axes, &angles)
	k.aimSprings(a, b, axes)
	return axes, angles
}

// straighten makes the swing rows the gradients of their values, which a cone that is round has no need of.
// A turn across a swing of θ changes them by θ/sin θ of its angle.
func straighten(axes *[angularRows]Angular, swing Flat) {
	size := swing.length()
	angle := size.Min(lane.Const(tuning.WidestSwing))
	more := one.Div(series(angle.Mul(angle), 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800)).Sub(one)
	across := Flat{swing.V.Neg(), swing.U}.scale(invert(size))
	axis := axes[1].scale(across.U).add(axes[2].scale(across.V)).scale(more)
	axes[1], axes[2] = axes[1].add(axis.scale(across.U)), axes[2].add(axis.scale(across.V))
}

// cardan replaces the rows of a joint with one swing locked by those of two hinges, about an axis of A and about B's x.
// Both can then turn without end, where twist and swing would lose their meaning at half a turn.
func (k link) cardan(a, b Rot, axes *[angularRows]Angular, angles *[angularRows]Float) {
	lockedY, lockedZ := k.Setting.Locked[swingU], k.Setting.Locked[swingV]
	used, aboutY := isSet(lockedY.Sub(lockedZ).Abs()), isSet(lockedZ)
	ofA, ofB := a.axes(), b.axes()
	// These are the cases of y and z, of which the second is the first turned a quarter about x.
	pivot, side := combine(aboutY.Select, ofA[1], ofA[2]), combine(aboutY.Select, ofA[2], noVec.sub(ofA[1]))
	upB, sideB := combine(aboutY.Select, ofB[1], ofB[2]), combine(aboutY.Select, ofB[2], noVec.sub(ofB[1]))

	swing, wound := atan2(ofB[0].dot(side).Neg(), ofB[0].dot(ofA[0])), &k.general.Swivel.Wound
	swing = swing.Add(wraps(wound.Sub(swing)).Mul(lane.Const(2 * math.Pi)))
	*wound = used.Select(swing, zero)
	lock, lean := ofB[0].cross(pivot), ofB[0].dot(pivot)

	found := [...]Angular{ofB[0], combine(aboutY.Select, pivot, noVec.sub(lock)), combine(aboutY.Select, lock, pivot)}
	values := [...]Float{atan2(pivot.dot(sideB).Neg(), pivot.dot(upB)), aboutY.Select(swing, lean.Neg()), aboutY.Select(lean, swing)}
	for i := range axes {
		axes[i], angles[i] = combine(used.Select, found[i], axes[i]), used.Select(values[i], angles[i])
	}
}

// aimSprings finds how far Joined springs are stretched, and the mix of rows that is a torque about each of B's axes.
func (k link) aimSprings(a, b Rot, axes [angularRows]Angular) {
	step, joined := &k.step.Swivel, isSet(k.general.Joined)
	astray := a.mul(k.general.Swivel.Target).inverse().mul(b)
	shortest := astray.w().Less(zero).Select(one.Neg(), one)
	step.Astray = astray.V.scale(anglePerSine(length(astray.V), astray.w().Abs()).Mul(shortest))

	perVolume := invert(axes[1].cross(axes[2]).dot(axes[0]))
	for row := range axes {
		dual := axes[(row+1)%angularRows].cross(axes[(row+2)%angularRows]).scale(perVolume)
		for spring, axis := range b.axes() {
			own := zero
			if spring == row {
				own = one
			}
			step.Mix[spring][row] = joined.Select(dual.dot(axis), own)
		}
	}
}

// ellipse returns the rim of a general joint's cone, as its tangent where a ray from the middle through the swing meets it.
func (k link) ellipse() rim {
	narrowest := lane.Const(tuning.NarrowestCone)
	y, z := k.Setting.Cone.Max(narrowest), k.general.Swivel.ConeZ.Max(narrowest)
	scaled := Flat{k.Values[swingU].Div(y), k.Values[swingV].Div(z)}
	normal, reach := Flat{scaled.U.Div(y), scaled.V.Div(z)}, scaled.length()
	perLength := invert(normal.length())
	return rim{normal.scale(perLength), isSet(perLength).Select(reach.Sub(one).Mul(reach).Mul(perLength), y.Min(z).Neg())}
}
