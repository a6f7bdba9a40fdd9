package phys2

import "github.com/carom-physics/carom/geom2"

// stripsOf returns flat shells at y = 0 from x = 0 on, with the number of a material for each metre.
func stripsOf(length int, number func(x int) uint8) map[string]placedLevel {
	points, numbers := []geom2.Vec{{}}, []uint8(nil)
	for x := range length {
		points, numbers = append(points, xy(float64(x+1), 0)), append(numbers, number(x))
	}
	chain, _ := geom2.NewChain(points)
	chain, _ = chain.WithMaterials(numbers)
	return map[string]placedLevel{"chain": {geometry: chain}}
}

type (
	surface = geom2.Chain
	convex  = geom2.Polygon
)

// surfaceOf returns the shell through many points from x = 0 to cells.
func surfaceOf(cells int, point func(x, z float64) geom2.Vec) *surface {
	var points []geom2.Vec
	for i := range 8*cells + 1 {
		points = append(points, point(float64(i)/8, 0))
	}
	chain, _ := geom2.NewChain(points)
	return chain
}
