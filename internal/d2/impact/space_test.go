package impact

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
)

func randomVec(r *rand.Rand, scale float64) geom2.Vec {
	return geom2.V(r.NormFloat64(), r.NormFloat64()).Scale(scale)
}
