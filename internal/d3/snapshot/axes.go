package snapshot

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
)

// This file has the records that differ between the dimensions.

// A Vec is a vector.
type Vec struct {
	X float64 `stored:"X"`
	Y float64 `stored:"Y"`
	Z float64 `stored:"Z"`
}

// A Cell is one of a grid.
type Cell struct {
	X int `stored:"X"`
	Y int `stored:"Y"`
	Z int `stored:"Z"`
}

// A Rot is a unit quaternion, with 1 taken from its w.
type Rot struct {
	X      float64 `stored:"x"`
	Y      float64 `stored:"y"`
	Z      float64 `stored:"z"`
	WLess1 float64 `stored:"wLess1"`
}

// An Angular is a spin or a torque.
type Angular Vec

// A surface is the geometry of surfaceKind.
type surface = geom3.Mesh

const lastJointType = joint.Ball

func normSquared(r geom3.Rot) float64 {
	x, y, z, w := r.Quat()
	return geom3.V(x, y, z).LenSq() + float64(w*w)
}

func addCell(a, b geom3.Cell, times int) geom3.Cell {
	return geom3.Cell{X: a.X + times*b.X, Y: a.Y + times*b.Y, Z: a.Z + times*b.Z}
}

func ownGeometryOf(geometry geom3.Geometry) Geometry {
	switch g := geometry.(type) {
	case geom3.Sphere:
		return Geometry{Kind: ballKind, Lengths: []float64{g.Radius}}
	case geom3.Cylinder:
		return Geometry{Kind: rodKind, Lengths: []float64{g.Radius, g.Length}}
	case *geom3.Hull:
		return Geometry{Kind: convexKind, Vectors: convert(g.Vertices(), vecOf)}
	case *geom3.Mesh:
		s := Geometry{Kind: surfaceKind, Vectors: convert(g.Vertices(), vecOf)}
		for _, triangle := range g.Triangles() {
			s.Indices = append(s.Indices, triangle[:]...)
		}
		return s
	case *geom3.HeightField:
		x, z := g.CellSize()
		rows := g.Heights()
		holes := convert(g.Holes(), func(c geom3.Cell) Cell { return Cell(c) })
		return Geometry{Kind: terrainKind, Lengths: slices.Concat(rows...), Vectors: []Vec{{X: x, Z: z}}, Indices: []int{len(rows[0])}, Cells: holes}
	}
	panic(errGeometry)
}

func (g *Geometry) ownGeometry() (geom3.Geometry, error) {
	switch {
	case g.is(ballKind, 1, 0):
		return geom3.Sphere{Radius: g.Lengths[0]}, nil
	case g.is(rodKind, 2, 0):
		return geom3.Cylinder{Radius: g.Lengths[0], Length: g.Lengths[1]}, nil
	case g.is(convexKind, 0, 0):
		return geom3.NewHull(g.vectors())
	case g.is(surfaceKind, 0, 0) && len(g.Indices)%3 == 0:
		triangles := make([][3]int, len(g.Indices)/3)
		for i := range triangles {
			triangles[i] = [3]int(g.Indices[3*i:])
		}
		return geom3.NewMesh(g.vectors(), triangles)
	case g.is(terrainKind, len(g.Lengths), 1) && len(g.Indices) == 1 && g.Indices[0] > 1:
		field, err := geom3.NewHeightField(slices.Collect(slices.Chunk(g.Lengths, g.Indices[0])), g.Vectors[0].X, g.Vectors[0].Z)
		if err != nil {
			return nil, err
		}
		return field.WithHoles(convert(g.Cells, func(c Cell) geom3.Cell { return geom3.Cell(c) }))
	}
	return nil, errGeometry
}

func withOwnMaterials(geometry geom3.Geometry, numbers []uint8) (geom3.Geometry, error) {
	switch g := geometry.(type) {
	case *geom3.Mesh:
		return g.WithMaterials(numbers)
	case *geom3.HeightField:
		return g.WithMaterials(numbers)
	}
	return nil, errGeometry
}
