package geom3

import "github.com/carom-physics/carom/internal/level"

func flatFacet(yield func(Facet) bool, a, b, c Vec) bool {
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	return normal == Vec{} || fan(yield, normal, a, b, c)
}

func meshFacets(m *Mesh, yield func(Facet) bool) {
	vertices := m.Vertices()
	for _, t := range m.Triangles() {
		if !flatFacet(yield, vertices[t[0]], vertices[t[1]], vertices[t[2]]) {
			return
		}
	}
}

// heightFieldFacets gives smooth normals, from the slope between each point's neighbours.
func heightFieldFacets(f *HeightField, yield func(Facet) bool) {
	heights := f.Heights()
	cellX, cellZ := f.CellSize()
	point := func(x, z int) Vec {
		x, z = min(max(x, 0), len(heights[0])-1), min(max(z, 0), len(heights)-1)
		return V(float64(x), heights[z][x], float64(z)).Mul(V(cellX, 1, cellZ))
	}
	facet := func(corners ...[2]int) (facet Facet) {
		for i, corner := range corners {
			x, z := corner[0], corner[1]
			facet.Corners[i] = point(x, z)
			facet.Normals[i] = point(x, z+1).Sub(point(x, z-1)).Cross(point(x+1, z).Sub(point(x-1, z))).Unit()
		}
		return facet
	}
	for z := range len(heights) - 1 {
		for x := range len(heights[z]) - 1 {
			if (*level.Geometry)(f).Heights().IsHole(x, z) {
				continue
			}
			right, near := [2]int{x + 1, z}, [2]int{x, z + 1}
			if !yield(facet([2]int{x, z}, near, right)) || !yield(facet(right, near, [2]int{x + 1, z + 1})) {
				return
			}
		}
	}
}

// gridFacets leaves out the sides that another cell covers.
func gridFacets(g *Grid, yield func(Facet) bool) {
	for cell := range g.Cells() {
		box := g.CellBounds(cell)
		for side, axes := range boxSides {
			beyond := Cell{cell.X + int(axes[0].X), cell.Y + int(axes[0].Y), cell.Z + int(axes[0].Z)}
			if !g.HasCell(beyond) && !boxSide(box, side, yield) {
				return
			}
		}
	}
}
