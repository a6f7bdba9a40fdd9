// Package space has the arithmetic of rotation that differs between the dimensions, under names that both share.
package space

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/digest"
)

type (
	vec     = geom3.Vec
	angular = geom3.Angular
)

// Still is no rotation.
func Still() angular { return angular{} }

// Add returns a + b.
func Add(a, b angular) angular { return a.Add(b) }

// Sub returns a - b.
func Sub(a, b angular) angular { return a.Sub(b) }

// Scale returns a times s.
func Scale(a angular, s float64) angular { return a.Scale(s) }

// Dot returns the scalar product.
func Dot(a, b angular) float64 { return a.Dot(b) }

// Len returns the magnitude.
func Len(a angular) float64 { return a.Len() }

// Swing returns the velocity of the end of an arm that turns at w.
func Swing(w angular, arm vec) vec { return w.Cross(arm) }

// Unturned returns an angular quantity along the axes of a rotation.
func Unturned(r geom3.Rot, a angular) angular { return r.Unapply(a) }

// SwingWithin lowers a bound on the speed of the points of a box that turns at w about its middle, if the box allows.
func SwingWithin(w angular, half vec, bound float64) float64 {
	w = w.Abs()
	most := geom3.V(float64(w.Y*half.Z)+float64(w.Z*half.Y), float64(w.Z*half.X)+float64(w.X*half.Z), float64(w.X*half.Y)+float64(w.Y*half.X))
	return math.Sqrt(min(most.LenSq(), bound*bound))
}

// Uniform returns the vector with s on every axis.
func Uniform(s float64) vec { return geom3.V(s, s, s) }

// Least returns the smallest component.
func Least(v vec) float64 { return min(v.X, v.Y, v.Z) }

// Signs has its top bit set if any component is negative. It takes no branch.
func Signs(v vec) uint64 {
	return math.Float64bits(v.X) | math.Float64bits(v.Y) | math.Float64bits(v.Z)
}

// HashVec adds a vector to a hash.
func HashVec(h *digest.Hash, v vec) { h.Floats(v.X, v.Y, v.Z) }

// HashAngular adds an angular quantity to a hash.
func HashAngular(h *digest.Hash, a angular) { HashVec(h, a) }

// HashPose adds a pose to a hash.
func HashPose(h *digest.Hash, p geom3.Pose) {
	HashVec(h, p.Position)
	h.Floats(p.Rotation.Quat())
}

// Locks is a set of world axes along or about which a body cannot move.
type Locks uint8

// The locks.
const (
	LockX Locks = 1 << iota
	LockY
	LockZ
	LockRotationX
	LockRotationY
	LockRotationZ

	LockRotation = LockRotationX | LockRotationY | LockRotationZ
)

// Linear returns v without its locked components.
func (l Locks) Linear(v vec) vec {
	if l&LockX != 0 {
		v.X = 0
	}
	if l&LockY != 0 {
		v.Y = 0
	}
	if l&LockZ != 0 {
		v.Z = 0
	}
	return v
}

// Angular returns w without its locked components.
func (l Locks) Angular(w angular) angular { return (l / LockRotationX).Linear(w) }

// Twist returns the unit turn about a normal.
func Twist(normal vec) angular { return normal }
