package tour

import "github.com/carom-physics/carom/geom3"

func (t *tour) numberedShell(level geom3.Geometry) geom3.Geometry {
	if mesh, ok := level.(*geom3.Mesh); ok {
		return must(mesh.WithMaterials(t.numbers(len(mesh.Triangles()))))
	}
	field := level.(*geom3.HeightField)
	rows := field.Heights()
	return must(field.WithMaterials(t.numbers((len(rows) - 1) * (len(rows[0]) - 1))))
}
