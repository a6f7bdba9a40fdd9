package phys2

import "github.com/carom-physics/carom/geom2"

// This file has what a snapshot's state needs that differs between the dimensions.

const lastJointType = TargetJoint

func normSquared(r geom2.Rot) float64 { return geom2.V(r.CosSin()).LenSq() }

func addCell(a, b geom2.Cell, times int) geom2.Cell {
	return geom2.Cell{X: a.X + times*b.X, Y: a.Y + times*b.Y}
}

func ownGeometryStateOf(geometry geom2.Geometry) geometryState {
	switch g := geometry.(type) {
	case geom2.Circle:
		return geometryState{Kind: ballKind, Lengths: []float64{g.Radius}}
	case geom2.Segment:
		return geometryState{Kind: rodKind, Vectors: []geom2.Vec{g.A, g.B}}
	case *geom2.Polygon:
		return geometryState{Kind: convexKind, Lengths: []float64{g.Radius()}, Vectors: g.Vertices()}
	case *geom2.Chain:
		if g.IsLoop() {
			return geometryState{Kind: terrainKind, Vectors: g.Points()}
		}
		return geometryState{Kind: surfaceKind, Vectors: g.Points()}
	}
	panic(errGeometryState)
}

func (g *geometryState) ownGeometry() (geom2.Geometry, error) {
	switch {
	case g.is(ballKind, 1, 0):
		return geom2.Circle{Radius: g.Lengths[0]}, nil
	case g.is(rodKind, 0, 2):
		return geom2.Segment{A: g.Vectors[0], B: g.Vectors[1]}, nil
	case g.is(convexKind, 1, 0):
		polygon, err := geom2.NewPolygon(g.Vectors)
		if err != nil {
			return nil, err
		}
		return polygon.Rounded(g.Lengths[0]), nil
	case g.is(surfaceKind, 0, 0):
		return geom2.NewChain(g.Vectors)
	case g.is(terrainKind, 0, 0):
		return geom2.NewLoop(g.Vectors)
	}
	return nil, errGeometryState
}
