package collide

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

const facetKind, facetCorners = level.Mesh, 3

func turnAboutZ(angle float64) geom3.Rot { return geom3.Turn(vec{Z: angle}) }

func randomTurn(random *rand.Rand) geom3.Rot {
	return geom3.Turn(geom3.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()))
}
