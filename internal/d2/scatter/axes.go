package scatter

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/fmath"
)

// InBox returns a point within 1 of the origin on each axis.
func (r *Random) InBox() geom2.Vec { return geom2.V(r.signed(), r.signed()) }

// tilt picks the angle between a cone's axis and a direction within it.
func (r *Random) tilt(halfAngle float64) (sin, cos float64) {
	return fmath.Sincos(float64(halfAngle * r.Share()))
}

// Evenly returns direction i of count that are spread round the whole circle.
func Evenly(i, count int) geom2.Vec {
	sin, cos := fmath.Sincos(2 * math.Pi * float64(i) / float64(count))
	return geom2.V(cos, sin)
}

// Ball returns the geometry of what is scattered.
func Ball(radius float64) geom2.Circle { return geom2.Circle{Radius: radius} }
