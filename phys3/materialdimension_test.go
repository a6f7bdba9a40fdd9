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
