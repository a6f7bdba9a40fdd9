package phys3

import "github.com/carom-physics/carom/geom3"

// everyFixedGeometry returns one geometry of each kind that only this dimension has, and that has no volume.
// Each is a rough floor for x from 0 to 1.
func everyFixedGeometry() []geom3.Geometry {
	mesh, _ := geom3.NewMesh([]geom3.Vec{xyz(-1, 0.1, -1), xyz(2, 0, -1), xyz(2, 0.2, 1), xyz(-1, 0, 1), xyz(2, 0, -1)}, [][3]int{{3, 2, 4}, {0, 1, 3}})
	field, _ := geom3.NewHeightField([][]float64{{0.1, 0, 0.1}, {0, 0.1, 0.2}}, 0.5, 1)
	return []geom3.Geometry{mesh, field}
}
