package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

func uniform(x float64) geom2.Vec   { return geom2.V(x, x) }
func cellAt(v geom2.Vec) geom2.Cell { return geom2.Cell{X: int(v.X), Y: int(v.Y)} }

// inPicture stands a picture upright, with its last row at y = 0.
func inPicture(column, row, rows int) geom2.Vec { return geom2.V(float64(column), float64(rows-1-row)) }

func isLevel(g geom2.Geometry) bool {
	switch g.(type) {
	case *geom2.Chain, *geom2.Grid:
		return true
	}
	return false
}

func readChain(o *doc.Object) geom2.Geometry {
	points, newChain := o.Need("points"), geom2.NewChain
	if o.Get("loop").Bool() {
		newChain = geom2.NewLoop
	}
	chain, err := newChain(readPoints(points))
	return numbered(o, checked(points, chain, err), (*geom2.Chain).WithMaterials)
}
