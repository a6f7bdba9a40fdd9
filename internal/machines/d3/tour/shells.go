package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func (t *tour) numberedShell(level geom3.Geometry) geom3.Geometry {
	if mesh, ok := level.(*geom3.Mesh); ok {
		return must(mesh.WithMaterials(t.numbers(len(mesh.Triangles()))))
	}
	field := level.(*geom3.HeightField)
	rows := field.Heights()
	return must(field.WithMaterials(t.numbers((len(rows) - 1) * (len(rows[0]) - 1))))
}

func (t *tour) reshape(shape phys3.Shape) {
	if mesh, ok := shape.Geometry().(*geom3.Mesh); ok {
		shape.SetGeometry(must(mesh.Scaled(xyz(-1.3, 0.7, 0.9))))
		return
	}
	t.every(5, func() {
		x, z := 5+int(t.random.Int32N(6)), 5+int(t.random.Int32N(6))
		shape.SetHeights(x, z, [][]float64{{t.within(1.5), t.within(1)}})
		shape.SetHole(z, x, t.within(1) > 0.5)
	})
}
