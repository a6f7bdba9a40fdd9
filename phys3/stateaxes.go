package phys3

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
)

// This file has what a snapshot's state needs that differs between the dimensions.

const lastJointType = BallJoint

func normSquared(r geom3.Rot) float64 {
	x, y, z, w := r.Quat()
	return geom3.V(x, y, z).LenSq() + float64(w*w)
}

func addCell(a, b geom3.Cell, times int) geom3.Cell {
	return geom3.Cell{X: a.X + times*b.X, Y: a.Y + times*b.Y, Z: a.Z + times*b.Z}
}

func ownGeometryStateOf(geometry geom3.Geometry) geometryState {
	switch g := geometry.(type) {
	case geom3.Sphere:
		return geometryState{Kind: ballKind, Lengths: []float64{g.Radius}}
	case geom3.Cylinder:
		return geometryState{Kind: rodKind, Lengths: []float64{g.Radius, g.Length}}
	case *geom3.Hull:
		return geometryState{Kind: convexKind, Vectors: g.Vertices()}
	case *geom3.Mesh:
		s := geometryState{Kind: surfaceKind, Vectors: g.Vertices()}
		for _, triangle := range g.Triangles() {
			s.Indices = append(s.Indices, triangle[:]...)
		}
		return s
	case *geom3.HeightField:
		x, z := g.CellSize()
		rows := g.Heights()
		return geometryState{Kind: terrainKind, Lengths: slices.Concat(rows...), Vectors: []geom3.Vec{{X: x, Z: z}}, Indices: []int{len(rows[0])}}
	}
	panic(errGeometryState)
}

func (g *geometryState) ownGeometry() (geom3.Geometry, error) {
	switch {
	case g.is(ballKind, 1, 0):
		return geom3.Sphere{Radius: g.Lengths[0]}, nil
	case g.is(rodKind, 2, 0):
		return geom3.Cylinder{Radius: g.Lengths[0], Length: g.Lengths[1]}, nil
	case g.is(convexKind, 0, 0):
		return geom3.NewHull(g.Vectors)
	case g.is(surfaceKind, 0, 0) && len(g.Indices)%3 == 0:
		triangles := make([][3]int, len(g.Indices)/3)
		for i := range triangles {
			triangles[i] = [3]int(g.Indices[3*i:])
		}
		return geom3.NewMesh(g.Vectors, triangles)
	case g.is(terrainKind, len(g.Lengths), 1) && len(g.Indices) == 1 && g.Indices[0] > 1:
		return geom3.NewHeightField(slices.Collect(slices.Chunk(g.Lengths, g.Indices[0])), g.Vectors[0].X, g.Vectors[0].Z)
	}
	return nil, errGeometryState
}
