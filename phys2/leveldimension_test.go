package phys2

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
)

// These names have a counterpart in the other dimension, so that a test of levels can be written once.

func cellXYZ(x, y, _ int) geom2.Cell { return geom2.Cell{X: x, Y: y} }

// lanes returns the cuts across z, of which the plane has just one stretch.
func lanes(cuts []float64) []float64 { return []float64{cuts[0], cuts[len(cuts)-1]} }

// shellOf returns a mesh, or a chain, along a path in x and y. It reaches to either side in z.
func shellOf(_ float64, path ...geom2.Vec) geom2.Geometry { return made(geom2.NewChain(path)) }

// boxShells returns the outsides of some boxes, hidden faces and all, as programs export them.
func boxShells(boxes []geom2.Bounds) (loops []geom2.Geometry) {
	for _, b := range boxes {
		loops = append(loops, made(geom2.NewLoop([]geom2.Vec{b.Min, xy(b.Max.X, b.Min.Y), b.Max, xy(b.Min.X, b.Max.Y)})))
	}
	return loops
}

// cutSurface returns a flat surface at y = 0, in segments of any length.
func cutSurface(_ *rand.Rand, xs, _ []float64) geom2.Geometry {
	var points []geom2.Vec
	for _, x := range xs {
		points = append(points, xy(x, 0))
	}
	return shellOf(0, points...)
}

// terrainOf returns a height field, or a chain, of so many cells from the origin along x and z.
func terrainOf(cells int, cell float64, height func(x, z float64) float64) geom2.Geometry {
	var points []geom2.Vec
	for x := range cells + 1 {
		points = append(points, xy(float64(x)*cell, height(float64(x)*cell, 0)))
	}
	return shellOf(0, points...)
}

// rollers returns shapes that roll along x, of radius size/2.
func rollers(size float64) (geometries []geom2.Geometry, turn geom2.Rot) {
	return []geom2.Geometry{ballOf(size / 2)}, geom2.Rot{}
}

func turnedSpin(_ geom2.Rot, spin geom2.Angular) geom2.Angular { return spin }

// piecesOf returns each segment of an open chain as a chain of its own.
func piecesOf(geometry geom2.Geometry) (pieces []geom2.Geometry) {
	chain := geometry.(*geom2.Chain)
	for part := range len(chain.Points()) - 1 {
		a, b := chain.Segment(part)
		pieces = append(pieces, shellOf(0, a, b))
	}
	return pieces
}

// remade builds level geometry again from what it tells of itself.
func remade(geometry geom2.Geometry) geom2.Geometry {
	chain, ok := geometry.(*geom2.Chain)
	switch {
	case !ok:
		return remadeGrid(geometry.(*geom2.Grid))
	case chain.IsLoop():
		return made(geom2.NewLoop(chain.Points()))
	}
	return made(geom2.NewChain(chain.Points()))
}

// sheetsOf returns the shells of some width along x that are no level geometry. Only the plane has any.
func sheetsOf(width float64) []geom2.Geometry {
	return []geom2.Geometry{geom2.Segment{A: xy(0, 0.3), B: xy(width, -0.2)}}
}
