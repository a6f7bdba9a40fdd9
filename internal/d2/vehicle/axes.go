package vehicle

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/space"
)

// rightOf returns zero: a vehicle that is seen from the side has no right, so nothing steers it or pushes it sideways.
func rightOf(_, _ geom2.Vec) geom2.Vec { return geom2.Vec{} }

// wheelFrame returns the axes of a wheel that is not turned: those of its chassis.
func wheelFrame(_, _ geom2.Vec) geom2.Rot { return geom2.Rot{} }

// uprightFrame returns axes whose x is forward or backward, and whose y is up.
func uprightFrame(_, up geom2.Vec) geom2.Rot { return space.FrameAlong(up) }

// wheelSolid returns a wheel's geometry, and its rotation in the wheel's frame.
func wheelSolid(radius, _ float64) (geom2.Geometry, geom2.Rot) {
	return geom2.Circle{Radius: radius}, geom2.Rot{}
}
