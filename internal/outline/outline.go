// Package outline cuts one region of the plane from another, and splits one with holes into simple loops.
//
// It works on a fine lattice, where every test is exact. So sides that touch, overlap or cross need no cases of their own.
package outline

import "slices"

// A Shape is some loops. It holds what the first winds round, either way, and no other does.
type Shape [][]Vec

// Cut returns the separate pieces of a shape, which lies on l, without a cut. The first loop of each runs anticlockwise and its
// holes clockwise. No loop touches itself, and two share only single points.
func (l Lattice) Cut(shape, cut Shape) ([]Shape, error) {
	edges, err := untangle(l.appendEdges(l.appendEdges(nil, shape, shapeRim), cut, cutRim))
	if err != nil {
		return nil, err
	}
	var rims, holes [][]point
	var areas []int64
	var pieces []Shape
	for _, loop := range slices.DeleteFunc(trace(border(edges)), isHair) {
		if area := doubleArea(loop); area > 0 {
			rims, areas, pieces = append(rims, loop), append(areas, area), append(pieces, Shape{l.vecs(corners(loop))})
		} else {
			holes = append(holes, loop)
		}
	}
	for _, hole := range holes {
		owner := -1 // the smallest rim round it
		for i, rim := range rims {
			if (owner < 0 || areas[i] < areas[owner]) && (len(rims) == 1 || encloses(rim, hole)) {
				owner = i
			}
		}
		if owner >= 0 {
			pieces[owner] = append(pieces[owner], l.vecs(corners(hole)))
		}
	}
	return pieces, nil
}

// Split returns simple, anticlockwise loops that cover a shape, which lies on l, and do not overlap.
func (l Lattice) Split(shape Shape) (loops [][]Vec, err error) {
	edges, err := untangle(l.appendEdges(nil, shape, shapeRim))
	if err != nil {
		return nil, err
	}
	edges = border(edges)
	for _, loop := range trace(append(edges, diagonals(edges)...)) {
		loops = append(loops, l.vecs(corners(loop)))
	}
	return loops, nil
}

// appendEdges counts the first loop of a shape as the given kind, and its holes as the next.
func (l Lattice) appendEdges(edges []edge, shape Shape, kind int) []edge {
	for n, loop := range shape {
		points := l.place(loop)
		var rise windings
		rise[kind+min(n, 1)] = 1
		if doubleArea(points) < 0 { // or holes that are wound against each other would cancel where they overlap
			rise = windings{}.plus(rise, -1)
		}
		for i, p := range points {
			edges = append(edges, edge{p, points[(i+1)%len(points)], rise})
		}
	}
	return edges
}
