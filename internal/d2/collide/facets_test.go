package collide

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/level"
)

const facetKind, facetCorners = level.Chain, 2

func turnAboutZ(angle float64) geom2.Rot { return geom2.Turn(angle) }

func randomTurn(random *rand.Rand) geom2.Rot { return geom2.Turn(2 * random.NormFloat64()) }
