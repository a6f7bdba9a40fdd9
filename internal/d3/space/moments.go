package space

import (
	"errors"

	"github.com/carom-physics/carom/geom3"
)

// Diagonal returns the inertia that has these moments about a body's axes, and no products.
func Diagonal(moments angular) Matrix { return Matrix{XX: moments.X, YY: moments.Y, ZZ: moments.Z} }

// Moments returns the moments of inertia about the body's axes: zero if it cannot be turned.
func (i *Inertia) Moments() angular {
	about := func(axis vec) float64 { return i.Momentum(geom3.Rot{}, axis).Dot(axis) }
	return geom3.V(about(vec{X: 1}), about(vec{Y: 1}), about(vec{Z: 1}))
}

// MostInverse returns the inverse of the least principal moment: zero if the body cannot be turned.
func (i *Inertia) MostInverse() float64 { return i.inverse.X }

var errMoments = errors.New("each moment must be positive, and at most the sum of the other two, as in any real body")

// CheckMoments returns an error unless a body could have these moments. The bound of [Inertia.Wobble] holds only for such.
func CheckMoments(m angular) error {
	const rounding = 1.01 // a flat plate is right at the limit
	if Least(m) > 0 && m.X <= (m.Y+m.Z)*rounding && m.Y <= (m.X+m.Z)*rounding && m.Z <= (m.X+m.Y)*rounding {
		return nil
	}
	return errMoments
}
