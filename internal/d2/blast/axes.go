package blast

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

func narrow(v geom2.Vec) vecValue { return vecValue{float32(v.X), float32(v.Y)} }

func (v *vecLanes) set(lane int, to vecValue) { v.X[lane], v.Y[lane] = to.X, to.Y }

// pushOnBall returns the share of a blast that a ball in plain view takes, before fading,
// from its radius over the distance of its centre.
func pushOnBall(ratio float64) float64 { return ratio / math.Pi }

// ballDepth is how far, in radii, the mean of the points that a blast hits on a ball lies in front of its centre.
const ballDepth = math.Pi / 4

// ballRadius returns the radius of a ball of some area.
func ballRadius(area float64) float64 { return math.Sqrt(area / math.Pi) }
