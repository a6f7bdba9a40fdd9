package phys3

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom3"
)

// These names have a counterpart in the other dimension, so that a test of levels can be written once.

func cellXYZ(x, y, z int) geom3.Cell { return geom3.Cell{X: x, Y: y, Z: z} }

// lanes returns the cuts across z, of which the plane has just one stretch.
func lanes(cuts []float64) []float64 { return cuts }

// shellOf returns a mesh, or a chain, along a path in x and y. It reaches to either side in z.
func shellOf(halfDepth float64, path ...geom3.Vec) geom3.Geometry {
	var vertices []geom3.Vec
	var triangles [][3]int
	for i, p := range path {
		vertices = append(vertices, xyz(p.X, p.Y, -halfDepth), xyz(p.X, p.Y, halfDepth))
		if i > 0 {
			triangles = append(triangles, [3]int{2*i - 2, 2*i - 1, 2 * i}, [3]int{2*i - 1, 2 * i, 2*i + 1})
		}
	}
	return made(geom3.NewMesh(vertices, triangles))
}

// boxShells returns the outsides of some boxes, hidden faces and all, as programs export them.
func boxShells(boxes []geom3.Bounds) []geom3.Geometry {
	var vertices []geom3.Vec
	var triangles [][3]int
	for _, b := range boxes {
		n := len(vertices)
		for i := range 8 {
			vertices = append(vertices, xyz([]float64{b.Min.X, b.Max.X}[i&1], []float64{b.Min.Y, b.Max.Y}[i>>1&1], []float64{b.Min.Z, b.Max.Z}[i>>2]))
		}
		for _, f := range [][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
			triangles = append(triangles, [3]int{n + f[0], n + f[1], n + f[2]}, [3]int{n + f[0], n + f[2], n + f[3]})
		}
	}
	return []geom3.Geometry{made(geom3.NewMesh(vertices, triangles))}
}

// cutSurface returns a flat surface at y = 0, in triangles of any shape and winding.
func cutSurface(rng *rand.Rand, xs, zs []float64) geom3.Geometry {
	var vertices []geom3.Vec
	var triangles [][3]int
	for i, x := range xs {
		for k, z := range zs {
			if k > 0 && k < len(zs)-1 {
				z += (zs[k+1] - z) * rng.Float64() * 0.9
			}
			vertices = append(vertices, xyz(x, 0, z))
			if i == 0 || k == 0 {
				continue
			}
			d := len(vertices) - 1
			quad := [4]int{d, d - 1, d - len(zs) - 1, d - len(zs)}
			first := rng.IntN(4)
			triangles = append(triangles, [3]int{quad[first], quad[(first+1)%4], quad[(first+2)%4]}, [3]int{quad[first], quad[(first+3)%4], quad[(first+2)%4]})
		}
	}
	return made(geom3.NewMesh(vertices, triangles))
}

// terrainOf returns a height field, or a chain, of so many cells from the origin along x and z.
func terrainOf(cells int, cell float64, height func(x, z float64) float64) geom3.Geometry {
	heights := make([][]float64, cells+1)
	for z := range heights {
		for x := range cells + 1 {
			heights[z] = append(heights[z], height(float64(x)*cell, float64(z)*cell))
		}
	}
	return made(geom3.NewHeightField(heights, cell, cell))
}

// rollers returns shapes that roll along x, of radius size/2.
func rollers(size float64) (geometries []geom3.Geometry, turn geom3.Rot) {
	return []geom3.Geometry{ballOf(size / 2), geom3.Cylinder{Radius: size / 2, Length: size}, geom3.Capsule{Radius: size / 2, Length: size}},
		geom3.Quat(1, 0, 0, 1)
}

func turnedSpin(turn geom3.Rot, spin geom3.Angular) geom3.Angular { return turn.Apply(spin) }

// piecesOf returns each triangle of a mesh or a height field as a mesh of its own.
func piecesOf(geometry geom3.Geometry) (pieces []geom3.Geometry) {
	count := 0
	switch g := geometry.(type) {
	case *geom3.Mesh:
		count = len(g.Triangles())
	case *geom3.HeightField:
		count = 2 * (len(g.Heights()) - 1) * (len(g.Heights()[0]) - 1)
	}
	for part := range count {
		a, b, c := geometry.(interface{ Triangle(int) (a, b, c geom3.Vec) }).Triangle(part)
		pieces = append(pieces, made(geom3.NewMesh([]geom3.Vec{a, b, c}, [][3]int{{0, 1, 2}})))
	}
	return pieces
}

// remade builds level geometry again from what it tells of itself.
func remade(geometry geom3.Geometry) geom3.Geometry {
	switch g := geometry.(type) {
	case *geom3.Mesh:
		return made(geom3.NewMesh(g.Vertices(), g.Triangles()))
	case *geom3.HeightField:
		x, z := g.CellSize()
		return made(geom3.NewHeightField(g.Heights(), x, z))
	}
	return remadeGrid(geometry.(*geom3.Grid))
}

// sheetsOf returns the shells of some width along x that are no level geometry. Only the plane has any.
func sheetsOf(float64) []geom3.Geometry { return nil }
