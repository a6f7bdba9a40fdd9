package space

import (
	"errors"

	"github.com/carom-physics/carom/geom2"
)

// Diagonal returns the inertia that has this moment.
func Diagonal(moment angular) Matrix { return Matrix{moment} }

// Moments returns the body's moment of inertia: zero if it cannot be turned.
func (i *Inertia) Moments() angular { return i.Momentum(geom2.Rot{}, 1) }

// MostInverse returns the inverse of the moment: zero if the body cannot be turned.
func (i *Inertia) MostInverse() float64 { return i.inverse }

var errMoments = errors.New("must be positive")

// CheckMoments returns an error unless a body could have this moment.
func CheckMoments(moment angular) error {
	if moment > 0 {
		return nil
	}
	return errMoments
}
