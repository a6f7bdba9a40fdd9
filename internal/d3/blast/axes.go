package blast

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
)

func narrow(v geom3.Vec) vecValue { return vecValue{float32(v.X), float32(v.Y), float32(v.Z)} }

func (v *vecLanes) set(lane int, to vecValue) { v.X[lane], v.Y[lane], v.Z[lane] = to.X, to.Y, to.Z }

func (v *vecLanes) at(lane int) geom3.Vec {
	return geom3.Vec{X: float64(v.X[lane]), Y: float64(v.Y[lane]), Z: float64(v.Z[lane])}
}

// pushOnBall returns the share of a blast that a ball in plain view takes, before fading,
// from its radius over the distance of its centre.
func pushOnBall(ratio float64) float64 { return float64(ratio * ratio / 4) }

// ballDepth is how far, in radii, the mean of the points that a blast hits on a ball lies in front of its centre.
const ballDepth = 2.0 / 3

// ballRadius returns the radius of a ball of some volume.
func ballRadius(volume float64) float64 {
	return fmath.Exp(fmath.Log(volume*(3/allDirections)) / 3)
}
