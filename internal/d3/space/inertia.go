package space

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// ShapeInertia returns a shape's inertia as a Matrix.
func ShapeInertia(m *collide.Mass) Matrix { return Matrix(m.Inertia) }

// An Inertia is a body's resistance to turning. The zero value cannot be turned at all.
type Inertia struct {
	inverse vec       // of the principal moments, largest first
	frame   geom3.Rot // the principal axes, in the body's
	guided  bool      // its gyroscopic torque comes from the solver, so Advance leaves that out
}

// NewInertia returns the inertia with this matrix, times scale.
func NewInertia(m Matrix, scale float64) Inertia {
	const (
		alike    = 1e-9 // moments this close are made equal, which is quicker to step
		thinnest = 1e-7 // below this ratio float32 would lose the larger moments
	)
	moments, frame := m.principal()
	moments = moments.Scale(scale)
	if !(moments.Z > 0) {
		return Inertia{}
	}
	moments = moments.Max(Uniform(max(moments.Z*thinnest, tuning.MinInertia)))
	if moments.X > moments.Y*(1-alike) {
		moments.X = moments.Y
	}
	if moments.Y > moments.Z*(1-alike) {
		moments.Z = moments.Y
	}
	return Inertia{inverse: geom3.V(1/moments.X, 1/moments.Y, 1/moments.Z), frame: frame}
}

func (i *Inertia) isotropic() bool { return i.inverse.X == i.inverse.Z }

// Inverse returns the inverse inertia in world axes, for a body with this rotation and these locks.
func (i *Inertia) Inverse(rotation geom3.Rot, locks Locks) (m Matrix) {
	i.SetInverse(&m, 0, rotation, locks)
	return m
}

// SetInverse sets m to Inverse, with each moment raised to at least some least one. What cannot be turned stays so.
func (i *Inertia) SetInverse(m *Matrix, least float64, rotation geom3.Rot, locks Locks) {
	inverse := i.inverseWith(least)
	m.setUniform(inverse.Z)
	if inverse.X != inverse.Z {
		x, y, _ := rotation.Mul(i.frame).Axes()
		m.AddOuter(x, inverse.X-inverse.Z)
		m.AddOuter(y, inverse.Y-inverse.Z)
	}
	if locks&LockRotation != 0 {
		m.lock(locks)
	}
}

// SetMatrix sets m to the inertia in world axes, with each moment raised to at least some least one. It is zero for what cannot be turned.
func (i *Inertia) SetMatrix(m *Matrix, least float64, rotation geom3.Rot) {
	if i.inverse.Z == 0 {
		m.setUniform(0)
		return
	}
	moments := i.localMomentum(Uniform(1)).Max(Uniform(least))
	m.setUniform(moments.X)
	if moments.X != moments.Z {
		_, y, z := rotation.Mul(i.frame).Axes()
		m.AddOuter(y, moments.Y-moments.X)
		m.AddOuter(z, moments.Z-moments.X)
	}
}

func (i *Inertia) inverseWith(least float64) vec {
	if i.inverse.X*least <= 1 {
		return i.inverse
	}
	return i.inverse.Min(Uniform(1 / least))
}

// lock turns an inverse inertia into that of a body whose bearings take all torque about the locked axes.
func (m *Matrix) lock(locks Locks) {
	for k, axis := range [...]vec{{X: 1}, {Y: 1}, {Z: 1}} {
		if column := m.Apply(axis); locks&(LockRotationX<<k) != 0 && column.Dot(axis) > 0 {
			m.AddOuter(column, -1/column.Dot(axis))
		}
	}
	// Exactly, whatever the rounding.
	free := locks.Angular(Uniform(1))
	diagonal, off := free.Mul(geom3.V(m.XX, m.YY, m.ZZ)), geom3.V(m.XY, m.XZ, m.YZ)
	off = off.Mul(geom3.V(free.X, free.X, free.Y)).Mul(geom3.V(free.Y, free.Z, free.Z))
	*m = Matrix{diagonal.X, diagonal.Y, diagonal.Z, off.X, off.Y, off.Z}
}

// Momentum returns the angular momentum of a body with this rotation and spin.
func (i *Inertia) Momentum(rotation geom3.Rot, spin angular) angular {
	if i.inverse.Z == 0 {
		return angular{}
	}
	axes := rotation.Mul(i.frame)
	return axes.Apply(i.localMomentum(axes.Unapply(spin)))
}

func (i *Inertia) localMomentum(spin angular) angular {
	return geom3.V(spin.X/i.inverse.X, spin.Y/i.inverse.Y, spin.Z/i.inverse.Z)
}

// Advance returns the rotation and spin of a body that turned by turn over some seconds and ended with
// this spin, both found as if its inertia had stayed put in the world. It adds what that leaves out.
func (i *Inertia) Advance(rotation geom3.Rot, spin, turn angular, seconds float64, locks Locks) (geom3.Rot, angular) {
	const slowest = 0.005 // rad/s; the gyroscopic effect is its square
	if !i.isotropic() && !i.guided && locks&LockRotation == 0 && spin.LenSq() > slowest*slowest {
		turn = turn.Sub(spin.Scale(seconds))
		rotation, spin = i.coast(rotation, spin, seconds)
	}
	return geom3.Turn(turn).Mul(rotation).Normalized(), spin
}

// coast returns the rotation and spin of a body after it has turned freely for some seconds.
//
// The motion splits into a steady turn about the angular momentum and turns about two of the body's own
// axes (McLachlan; Dullweber, Leimkuhler and McLachlan). That keeps the momentum, and is exact at any
// speed for a body with two equal moments.
func (i *Inertia) coast(rotation geom3.Rot, spin angular, seconds float64) (geom3.Rot, angular) {
	const (
		pieceTurn = 0.1 // rad
		maxPieces = 16
		wander    = 1e-9
	)
	axes := rotation.Mul(i.frame)
	local := axes.Unapply(spin)
	momentum := i.localMomentum(local)
	energy, steady := momentum.Dot(local), axes.Apply(momentum).Scale(i.inverse.Y*seconds)

	aboutX, aboutZ := float64((i.inverse.X-i.inverse.Y)*seconds), float64((i.inverse.Z-i.inverse.Y)*seconds)
	pieces := 1.0
	if aboutX != 0 && aboutZ != 0 {
		pieces = min(math.Ceil(spin.Len()*seconds/pieceTurn), maxPieces)
	}
	wobble := func(turn angular) {
		if turn != (angular{}) {
			r := geom3.Turn(turn)
			axes, momentum = axes.Mul(r), r.Unapply(momentum)
		}
	}
	for range int(pieces) {
		wobble(angular{Z: float64(momentum.Z * aboutZ / pieces / 2)})
		wobble(angular{X: momentum.X * aboutX / pieces})
		wobble(angular{Z: float64(momentum.Z * aboutZ / pieces / 2)})
	}
	// Splitting lets the energy wander, far so in a body that turns many times a step.
	if math.Abs(momentum.Dot(momentum.Mul(i.inverse))-energy) > float64(energy*wander) {
		mended := i.withEnergy(momentum, energy)
		if axis, along := mended.Cross(momentum), mended.Dot(momentum)+momentum.LenSq(); along > 0 {
			axes, momentum = axes.Mul(geom3.Quat(axis.X, axis.Y, axis.Z, along)), mended
		}
	}
	axes, local = geom3.Turn(steady).Mul(axes), momentum.Mul(i.inverse)
	if after := momentum.Dot(local); after > energy {
		local = local.Scale(math.Sqrt(energy / after))
	}
	return axes.Mul(i.frame.Inverse()), axes.Apply(local)
}

// withEnergy returns a momentum in the principal axes, of the same length and near the given one, that has
// half this energy. Such momenta form a loop round the first axis or the last, which is an ellipse seen along it.
func (i *Inertia) withEnergy(m angular, energy float64) angular {
	above, below, length := i.inverse.X-i.inverse.Y, i.inverse.Y-i.inverse.Z, m.LenSq()
	excess := energy - float64(i.inverse.Y*length)
	if excess < 0 {
		m = onLoop(angular{X: m.Z, Y: m.Y, Z: m.X}, below, above, -excess)
		return angular{X: m.Z, Y: m.Y, Z: m.X}
	}
	return onLoop(m, above, below, excess)
}

// onLoop moves m, at its length, onto the loop round x where a*x*x - b*z*z is excess.
func onLoop(m angular, a, b, excess float64) angular {
	have := float64(a*float64(m.Y*m.Y)) + float64((a+b)*float64(m.Z*m.Z))
	if !(have > 0 && a > 0) {
		return m
	}
	m = m.Scale(math.Sqrt(max(float64(a*m.LenSq())-excess, 0) / have))
	m.X = math.Copysign(math.Sqrt((excess+float64(b*float64(m.Z*m.Z)))/a), m.X)
	return m
}

// Wobble bounds the acceleration of a point of a freely turning body, as a multiple of the centripetal one.
// By Euler's equations the spin of a tumbling body changes by less than its square, and it may grow a little.
func (i *Inertia) Wobble() float64 {
	if i.isotropic() {
		return 1
	}
	return 2
}
