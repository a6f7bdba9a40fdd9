package tour

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

func (t *tour) numberedShell(level geom2.Geometry) geom2.Geometry {
	chain, ok := level.(*geom2.Chain)
	if !ok {
		return level
	}
	segments := len(chain.Points())
	if !chain.IsLoop() {
		segments--
	}
	return must(chain.WithMaterials(t.numbers(segments)))
}

func (t *tour) reshape(shape phys2.Shape) {
	if chain, ok := shape.Geometry().(*geom2.Chain); ok {
		shape.SetGeometry(must(chain.Scaled(xy(-1.3, 0.7))))
	}
}
