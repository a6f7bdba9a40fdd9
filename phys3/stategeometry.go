//carom:derive

package phys3

import (
	"errors"
	"slices"

	"github.com/carom-physics/carom/geom3"
)

// The kinds of geometry, as snapshots number them.
const (
	ballKind = iota + 1
	boxKind
	capsuleKind
	planeKind
	rodKind // a cylinder, or in the plane a segment

	convexKind  // a hull or a polygon
	surfaceKind // a mesh or a chain
	gridKind
	terrainKind // a height field, or in the plane a loop

	firstSharedKind = convexKind // from here on, shapes that shared one do so again
)

// A geometryState holds what a geometry's maker takes: see docs/rollback.md.
type geometryState struct {
	Kind    uint8
	Lengths []float64
	Vectors []geom3.Vec
	Indices []int
	Cells   []geom3.Cell // each as its difference from the one before
}

var errGeometryState = errors.New("one is of an unknown kind, or lacks its measures")

func geometryStateOf(geometry geom3.Geometry) geometryState {
	switch g := geometry.(type) {
	case geom3.Box:
		return geometryState{Kind: boxKind, Vectors: []geom3.Vec{g.Size}}
	case geom3.Capsule:
		return geometryState{Kind: capsuleKind, Lengths: []float64{g.Radius, g.Length}}
	case geom3.Plane:
		return geometryState{Kind: planeKind, Vectors: []geom3.Vec{g.Normal}}
	case *geom3.Grid:
		cells := slices.Collect(g.Cells())
		for i := len(cells) - 1; i > 0; i-- {
			cells[i] = addCell(cells[i], cells[i-1], -1)
		}
		return geometryState{Kind: gridKind, Vectors: []geom3.Vec{g.CellSize()}, Cells: cells}
	}
	return ownGeometryStateOf(geometry)
}

// is reports whether g is of a kind, with so many lengths and at least so many vectors.
func (g *geometryState) is(kind uint8, lengths, vectors int) bool {
	return g.Kind == kind && len(g.Lengths) == lengths && len(g.Vectors) >= vectors
}

func (g *geometryState) geometry() (geom3.Geometry, error) {
	switch {
	case g.is(boxKind, 0, 1):
		return geom3.Box{Size: g.Vectors[0]}, nil
	case g.is(capsuleKind, 2, 0):
		return geom3.Capsule{Radius: g.Lengths[0], Length: g.Lengths[1]}, nil
	case g.is(planeKind, 0, 1):
		return geom3.Plane{Normal: g.Vectors[0]}, nil
	case g.is(gridKind, 0, 1):
		cells := slices.Clone(g.Cells)
		for i := 1; i < len(cells); i++ {
			cells[i] = addCell(cells[i], cells[i-1], 1)
		}
		return geom3.NewGrid(g.Vectors[0], cells)
	}
	return g.ownGeometry()
}
