//carom:derive

package snapshot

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
	scaledKind  // a mesh or a chain that shares an earlier one

	firstSharedKind = convexKind // from here on, shapes that shared one do so again
)

// A Geometry holds what a geometry's maker takes: see docs/rollback.md.
type Geometry struct {
	Kind    uint8     `stored:"Kind"`
	Lengths []float64 `stored:"Lengths"`
	Vectors []Vec     `stored:"Vectors"`
	Indices []int     `stored:"Indices"`
	Cells   []Cell    `stored:"Cells"` // of a grid, each as its difference from the one before

	Materials []uint8 `stored:"Materials"` // of a level's parts; empty if all are zero

	Hash []uint8 `stored:"Hash"` // in place of all else, for one that is in a library
}

var errGeometry = errors.New("one is of an unknown kind, or lacks its measures")

func geometryOf(geometry geom3.Geometry) Geometry {
	switch g := geometry.(type) {
	case geom3.Box:
		return Geometry{Kind: boxKind, Vectors: []Vec{Vec(g.Size)}}
	case geom3.Capsule:
		return Geometry{Kind: capsuleKind, Lengths: []float64{g.Radius, g.Length}}
	case geom3.Plane:
		return Geometry{Kind: planeKind, Vectors: []Vec{Vec(g.Normal)}}
	case *geom3.Grid:
		cells := slices.Collect(g.Cells())
		for i := len(cells) - 1; i > 0; i-- {
			cells[i] = addCell(cells[i], cells[i-1], -1)
		}
		return Geometry{Kind: gridKind, Vectors: []Vec{Vec(g.CellSize())}, Cells: convert(cells, func(c geom3.Cell) Cell { return Cell(c) })}
	}
	return ownGeometryOf(geometry)
}

// is reports whether g is of a kind, with so many lengths and at least so many vectors.
func (g *Geometry) is(kind uint8, lengths, vectors int) bool {
	return g.Kind == kind && len(g.Lengths) == lengths && len(g.Vectors) >= vectors
}

func (g *Geometry) geometry() (geom3.Geometry, error) {
	switch {
	case g.is(boxKind, 0, 1):
		return geom3.Box{Size: g.Vectors[0].get()}, nil
	case g.is(capsuleKind, 2, 0):
		return geom3.Capsule{Radius: g.Lengths[0], Length: g.Lengths[1]}, nil
	case g.is(planeKind, 0, 1):
		return geom3.Plane{Normal: g.Vectors[0].get()}, nil
	case g.is(gridKind, 0, 1):
		cells := convert(g.Cells, func(c Cell) geom3.Cell { return geom3.Cell(c) })
		for i := 1; i < len(cells); i++ {
			cells[i] = addCell(cells[i], cells[i-1], 1)
		}
		return geom3.NewGrid(g.Vectors[0].get(), cells)
	}
	return g.ownGeometry()
}

func (g *Geometry) vectors() []geom3.Vec { return convert(g.Vectors, Vec.get) }

// unscaled returns the geometry that a scaled one shares, with its scale. Any other is its own.
func unscaled(geometry geom3.Geometry) (geom3.Geometry, geom3.Vec) {
	if s, ok := geometry.(*surface); ok {
		return s.Unscaled()
	}
	return geometry, geom3.Vec{}
}

// recordOf returns the record of a geometry that is not scaled.
func recordOf(geometry geom3.Geometry) Geometry {
	record := geometryOf(geometry)
	record.Materials = materialsOf(geometry)
	return record
}

// mustGeometries builds some records. The library has all that are only named.
func mustGeometries(records []Geometry, known *Library) []geom3.Geometry {
	geometries := make([]geom3.Geometry, len(records))
	for i := range records {
		if hash := records[i].Hash; len(hash) > 0 {
			geometries[i] = known.Geometry(Hash(hash))
			continue
		}
		geometry, err := records[i].after(geometries[:i])
		must("Geometries", err)
		geometries[i] = geometry
	}
	return geometries
}

// after returns the geometry of a record, given those before it.
func (g *Geometry) after(earlier []geom3.Geometry) (geom3.Geometry, error) {
	if g.is(scaledKind, 0, 1) && len(g.Indices) == 1 && uint(g.Indices[0]) < uint(len(earlier)) {
		if base, ok := earlier[g.Indices[0]].(*surface); ok {
			return base.Scaled(g.Vectors[0].get())
		}
	}
	geometry, err := g.geometry()
	if err != nil {
		return nil, err
	}
	return withMaterials(geometry, g.Materials)
}
