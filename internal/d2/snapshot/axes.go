package snapshot

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/joint"
)

// This file has the records that differ between the dimensions.

// A Vec is a vector.
type Vec struct {
	X float64 `stored:"X"`
	Y float64 `stored:"Y"`
}

// A Cell is one of a grid.
type Cell struct {
	X int `stored:"X"`
	Y int `stored:"Y"`
}

// A Rot is the cosine of an angle, less 1, and its sine.
type Rot struct {
	CosLess1 float64 `stored:"cosLess1"`
	Sin      float64 `stored:"sin"`
}

// An Angular is a spin or a torque.
type Angular float64

// A surface is the geometry of surfaceKind.
type surface = geom2.Chain

const lastJointType = joint.Target

func normSquared(r geom2.Rot) float64 { return geom2.V(r.CosSin()).LenSq() }

func addCell(a, b geom2.Cell, times int) geom2.Cell {
	return geom2.Cell{X: a.X + times*b.X, Y: a.Y + times*b.Y}
}

func ownGeometryOf(geometry geom2.Geometry) Geometry {
	switch g := geometry.(type) {
	case geom2.Circle:
		return Geometry{Kind: ballKind, Lengths: []float64{g.Radius}}
	case geom2.Segment:
		return Geometry{Kind: rodKind, Vectors: convert([]geom2.Vec{g.A, g.B}, vecOf)}
	case *geom2.Polygon:
		return Geometry{Kind: convexKind, Lengths: []float64{g.Radius()}, Vectors: convert(g.Vertices(), vecOf)}
	case *geom2.Chain:
		if g.IsLoop() {
			return Geometry{Kind: terrainKind, Vectors: convert(g.Points(), vecOf)}
		}
		return Geometry{Kind: surfaceKind, Vectors: convert(g.Points(), vecOf)}
	}
	panic(errGeometry)
}

func (g *Geometry) ownGeometry() (geom2.Geometry, error) {
	switch {
	case g.is(ballKind, 1, 0):
		return geom2.Circle{Radius: g.Lengths[0]}, nil
	case g.is(rodKind, 0, 2):
		return geom2.Segment{A: g.Vectors[0].get(), B: g.Vectors[1].get()}, nil
	case g.is(convexKind, 1, 0):
		polygon, err := geom2.NewPolygon(g.vectors())
		if err != nil {
			return nil, err
		}
		return polygon.Rounded(g.Lengths[0]), nil
	case g.is(surfaceKind, 0, 0):
		return geom2.NewChain(g.vectors())
	case g.is(terrainKind, 0, 0):
		return geom2.NewLoop(g.vectors())
	}
	return nil, errGeometry
}

func withOwnMaterials(geometry geom2.Geometry, numbers []uint8) (geom2.Geometry, error) {
	if chain, ok := geometry.(*geom2.Chain); ok {
		return chain.WithMaterials(numbers)
	}
	return nil, errGeometry
}
