package scatter

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
)

// InBox returns a point within 1 of the origin on each axis.
func (r *Random) InBox() geom3.Vec { return geom3.V(r.signed(), r.signed(), r.signed()) }

// tilt picks the angle between a cone's axis and a direction within it.
func (r *Random) tilt(halfAngle float64) (sin, cos float64) {
	rim, _ := fmath.Sincos(halfAngle / 2)
	halfSinSq := float64(rim * rim * r.Share())
	return 2 * math.Sqrt(halfSinSq*(1-halfSinSq)), 1 - float64(2*halfSinSq)
}

// GoldenAngle is the turn, in rad, between points of a spiral that never line up.
const GoldenAngle = 2.399963229728653

// Evenly returns direction i of count that are spread over the whole sphere.
func Evenly(i, count int) geom3.Vec {
	height := 1 - float64(2*i+1)/float64(count)
	sin, cos := fmath.Sincos(float64(float64(i) * GoldenAngle))
	width := math.Sqrt((1 - height) * (1 + height))
	return geom3.V(float64(width*cos), height, float64(width*sin))
}

// Ball returns the geometry of what is scattered.
func Ball(radius float64) geom3.Sphere { return geom3.Sphere{Radius: radius} }
