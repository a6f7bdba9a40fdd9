// Package space has the arithmetic of rotation that differs between the dimensions, under names that both share.
package space

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/digest"
)

type (
	vec     = geom2.Vec
	angular = geom2.Angular
)

// Still is no rotation.
func Still() angular { return 0 }

// Add returns a + b.
func Add(a, b angular) angular { return a + b }

// Sub returns a - b.
func Sub(a, b angular) angular { return a - b }

// Scale returns a times s.
func Scale(a angular, s float64) angular { return float64(a * s) }

// Dot returns the product.
func Dot(a, b angular) float64 { return float64(a * b) }

// Len returns the magnitude.
func Len(a angular) float64 { return math.Abs(a) }

// Swing returns the velocity of the end of an arm that turns at w.
func Swing(w angular, arm vec) vec { return arm.Perp().Scale(w) }

// Unturned returns a, which is the same along all axes in the plane.
func Unturned(_ geom2.Rot, a angular) angular { return a }

// SwingWithin returns the bound: in the plane no point is nearer to the axis than to the middle.
func SwingWithin(_ angular, _ vec, bound float64) float64 { return bound }

// Uniform returns the vector with s on every axis.
func Uniform(s float64) vec { return geom2.V(s, s) }

// Least returns the smaller component.
func Least(v vec) float64 { return min(v.X, v.Y) }

// Signs has its top bit set if any component is negative. It takes no branch.
func Signs(v vec) uint64 { return math.Float64bits(v.X) | math.Float64bits(v.Y) }

// HashVec adds a vector to a hash.
func HashVec(h *digest.Hash, v vec) { h.Floats(v.X, v.Y) }

// HashAngular adds an angular quantity to a hash.
func HashAngular(h *digest.Hash, a angular) { h.Floats(a) }

// HashPose adds a pose to a hash.
func HashPose(h *digest.Hash, p geom2.Pose) {
	HashVec(h, p.Position)
	h.Floats(p.Rotation.CosSin())
}

// Locks is a set of world axes along or about which a body cannot move.
type Locks uint8

// The locks.
const (
	LockX Locks = 1 << iota
	LockY
	LockRotation
)

// Linear returns v without its locked components.
func (l Locks) Linear(v vec) vec {
	if l&LockX != 0 {
		v.X = 0
	}
	if l&LockY != 0 {
		v.Y = 0
	}
	return v
}

// Angular returns w, or zero if rotation is locked.
func (l Locks) Angular(w angular) angular {
	if l&LockRotation != 0 {
		return 0
	}
	return w
}

// Twist returns the unit turn about a normal, of which the plane has none.
func Twist(vec) angular { return 0 }
