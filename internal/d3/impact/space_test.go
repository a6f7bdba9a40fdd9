package impact

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom3"
)

func randomVec(r *rand.Rand, scale float64) geom3.Vec {
	return geom3.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Scale(scale)
}
