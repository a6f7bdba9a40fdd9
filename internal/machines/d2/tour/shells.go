package tour

import "github.com/carom-physics/carom/geom2"

func (t *tour) numberedShell(level geom2.Geometry) geom2.Geometry {
	chain := level.(*geom2.Chain)
	segments := len(chain.Points())
	if !chain.IsLoop() {
		segments--
	}
	return must(chain.WithMaterials(t.numbers(segments)))
}
