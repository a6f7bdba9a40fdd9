package gltf

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// An affine is a transform that may scale, mirror and shear: where it takes the axes and the origin.
type affine struct {
	x, y, z, origin geom3.Vec
	signs           geom3.Vec // -1 for the axes that it mirrors, and else 1. The matrix alone cannot tell which those are.
}

var (
	ones     = geom3.V(1, 1, 1)
	identity = compose(geom3.Vec{}, geom3.Rot{}, ones)
)

// compose scales, then turns, then moves.
func compose(translation geom3.Vec, rotation geom3.Rot, scale geom3.Vec) affine {
	x, y, z := rotation.Axes()
	signs := geom3.V(math.Copysign(1, scale.X), math.Copysign(1, scale.Y), math.Copysign(1, scale.Z))
	return affine{x.Scale(scale.X), y.Scale(scale.Y), z.Scale(scale.Z), translation, signs}
}

// fromMatrix takes the numbers of a 4 by 4 matrix, column by column.
func fromMatrix(m func(int) float64) affine {
	column := func(i int) geom3.Vec { return geom3.V(m(4*i), m(4*i+1), m(4*i+2)) }
	a := affine{column(0), column(1), column(2), column(3), ones}
	if a.mirrors() {
		a.signs.X = -1
	}
	return a
}

func (a affine) turn(v geom3.Vec) geom3.Vec {
	return a.x.Scale(v.X).AddScaled(a.y, v.Y).AddScaled(a.z, v.Z)
}

func (a affine) apply(point geom3.Vec) geom3.Vec { return a.turn(point).Add(a.origin) }

// mul returns the transform that does inner and then a.
func (a affine) mul(inner affine) affine {
	return affine{a.turn(inner.x), a.turn(inner.y), a.turn(inner.z), a.apply(inner.origin), a.signs.Mul(inner.signs)}
}

func (a affine) mirrors() bool { return a.x.Cross(a.y).Dot(a.z) < 0 }

func inRange(v geom3.Vec) bool {
	return math.Abs(v.X) <= meshfile.MaxLength && math.Abs(v.Y) <= meshfile.MaxLength && math.Abs(v.Z) <= meshfile.MaxLength
}

func (a affine) inRange() bool {
	return inRange(a.x) && inRange(a.y) && inRange(a.z) && inRange(a.origin)
}

// split returns a as a pose, and what is left to do before that.
func (a affine) split() (pose geom3.Pose, rest affine) {
	x, y, z := a.x.Unit().Scale(a.signs.X), a.y.Unit().Scale(a.signs.Y), a.z.Unit().Scale(a.signs.Z)
	r := rotationOf(x, y, z)
	return geom3.Pose{Position: a.origin, Rotation: r}, affine{x: r.Unapply(a.x), y: r.Unapply(a.y), z: r.Unapply(a.z), signs: a.signs}
}

// rotationOf returns the rotation that has these axes, or one near them if they are not square. Each case is
// the quaternion times four of one of its components, and the largest is taken (Shepperd's method).
func rotationOf(x, y, z geom3.Vec) geom3.Rot {
	trace := x.X + y.Y + z.Z
	switch max(trace, x.X, y.Y, z.Z) {
	case trace:
		return geom3.Quat(y.Z-z.Y, z.X-x.Z, x.Y-y.X, 1+trace)
	case x.X:
		return geom3.Quat(1+x.X-y.Y-z.Z, x.Y+y.X, z.X+x.Z, y.Z-z.Y)
	case y.Y:
		return geom3.Quat(x.Y+y.X, 1-x.X+y.Y-z.Z, y.Z+z.Y, z.X-x.Z)
	}
	return geom3.Quat(z.X+x.Z, y.Z+z.Y, 1-x.X-y.Y+z.Z, x.Y-y.X)
}

// asScale returns the scale that a is, and false if it also shears or flattens.
func (a affine) asScale() (geom3.Vec, bool) {
	const rounding = 1e-6 // files hold float32, so the axes of their matrices are square only to this
	along := func(own, other, third float64) bool {
		return max(math.Abs(other), math.Abs(third)) < rounding*math.Abs(own)
	}
	return geom3.V(a.x.X, a.y.Y, a.z.Z), along(a.x.X, a.x.Y, a.x.Z) && along(a.y.Y, a.y.X, a.y.Z) && along(a.z.Z, a.z.X, a.z.Y)
}
