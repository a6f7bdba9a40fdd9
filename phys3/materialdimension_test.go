package phys3

import "github.com/carom-physics/carom/geom3"

// stripsOf returns flat shells at y = 0 from x = 0 on, with the number of a material for each metre.
func stripsOf(length int, number func(x int) uint8) map[string]placedLevel {
	var vertices []geom3.Vec
	var triangles [][3]int
	var byTriangle, byCell []uint8
	for x := range length + 1 {
		vertices = append(vertices, xyz(float64(x), 0, -2), xyz(float64(x), 0, 2))
		if x < length {
			triangles = append(triangles, [3]int{2 * x, 2*x + 1, 2*x + 2}, [3]int{2*x + 1, 2*x + 3, 2*x + 2})
			byTriangle, byCell = append(byTriangle, number(x), number(x)), append(byCell, number(x))
		}
	}
	mesh, _ := geom3.NewMesh(vertices, triangles)
	mesh, _ = mesh.WithMaterials(byTriangle)
	field, _ := geom3.NewHeightField([][]float64{make([]float64, length+1), make([]float64, length+1)}, 1, 4)
	field, _ = field.WithMaterials(byCell)
	return map[string]placedLevel{"mesh": {geometry: mesh}, "height field": {field, xyz(0, 0, -2)}}
}

type (
	surface = geom3.Mesh
	convex  = geom3.Hull
)

// surfaceOf returns the shell through the points at whole x and z, from 0 to cells.
func surfaceOf(cells int, point func(x, z float64) geom3.Vec) *surface {
	var vertices []geom3.Vec
	var triangles [][3]int
	for i := range (cells + 1) * (cells + 1) {
		x, z := i%(cells+1), i/(cells+1)
		vertices = append(vertices, point(float64(x), float64(z)))
		if above := i - cells - 1; x > 0 && z > 0 {
			triangles = append(triangles, [3]int{i, above, above - 1}, [3]int{i, above - 1, i - 1})
		}
	}
	mesh, _ := geom3.NewMesh(vertices, triangles)
	return mesh
}
