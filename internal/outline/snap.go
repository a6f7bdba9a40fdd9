package outline

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

const (
	// snapRadius is how near, in steps of the lattice, a corner is taken to be on another or on a side. Sides that are
	// meant to be one differ by their rounding, and would leave a hair of solid between them.
	snapRadius = 16
	// maxEdges bounds memory, as n sides may cross each other n² times.
	maxEdges = 1 << 21
)

var errTangled = fmt.Errorf("its sides cross each other into more than the limit of %d pieces", maxEdges)

// windings counts how many times each kind of loop winds round a place.
type windings [4]int32

const (
	shapeRim = iota
	shapeHoles
	cutRim
	cutHoles
)

func (w windings) plus(o windings, times int32) windings {
	for i := range w {
		w[i] += o[i] * times
	}
	return w
}

// An edge is a straight piece of some loops.
type edge struct {
	from, to point
	rise     windings // those on its left, less those on its right
}

// forwards returns e, running the way of the sweep.
func (e edge) forwards() edge {
	if e.from.compare(e.to) > 0 {
		return edge{e.to, e.from, windings{}.plus(e.rise, -1)}
	}
	return e
}

// side is positive for a point on the left.
func (e *edge) side(p point) int64 { return e.to.sub(e.from).cross(p.sub(e.from)) }

func compareEdges(a, b edge) int {
	if order := a.from.compare(b.from); order != 0 {
		return order
	}
	return compareAngles(a.to.sub(a.from), b.to.sub(b.from))
}

// untangle returns edges that run forwards, in order, and meet only at their ends. It is the iterated snap rounding of
// Halperin and Packer: each corner and crossing makes its pixel of the lattice hot, and an edge goes through the centre of
// each hot pixel that it meets. Rounding then makes no new crossings, and leaves no edge within half a step of a corner.
func untangle(edges []edge) ([]edge, error) {
	weld(edges)
	edges, err := reroute(edges, endsOf(edges), snapRadius, passesNear)
	if err != nil {
		return nil, err
	}
	edges = merged(edges)
	hot, err := appendCrossings(endsOf(edges), edges)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(hot, point.compare)
	hot = slices.Compact(hot)
	for count := -1; count != len(edges) && err == nil; {
		count = len(edges)
		edges, err = reroute(edges, hot, 0, meetsPixel)
	}
	return merged(edges), err
}

// endsOf returns each end once, in order.
func endsOf(edges []edge) []point {
	ends := make([]point, 0, 2*len(edges))
	for _, e := range edges {
		ends = append(ends, e.from, e.to)
	}
	slices.SortFunc(ends, point.compare)
	return slices.Compact(ends)
}

// weld moves each end onto an earlier one within the snap radius. The shape's are first, so a cut does not move them.
func weld(edges []edge) {
	const cell = 2 * snapRadius
	inCell := make(map[point][]point, len(edges))
	place := func(p point) point {
		for i := range int64(4) {
			for _, o := range inCell[point{(p.x+snapRadius)/cell - i&1, (p.y+snapRadius)/cell - i>>1}] {
				if p.sub(o).dot(p.sub(o)) <= snapRadius*snapRadius {
					return o
				}
			}
		}
		at := point{p.x / cell, p.y / cell}
		inCell[at] = append(inCell[at], p)
		return p
	}
	moved := make(map[point]point, len(edges))
	for _, e := range edges { // each end starts an edge too
		if _, ok := moved[e.from]; !ok {
			moved[e.from] = place(e.from)
		}
	}
	for i, e := range edges {
		edges[i].from, edges[i].to = moved[e.from], moved[e.to]
	}
}

// reroute leads each edge through those of the sorted points that attract it, none of which is more than reach from its box.
func reroute(edges []edge, points []point, reach int64, attracts func(along, offset point) bool) ([]edge, error) {
	routed := make([]edge, 0, len(edges)+len(edges)/8)
	var stops []point
	for _, e := range edges {
		if e.from == e.to {
			continue
		}
		e = e.forwards()
		along, low, high := e.to.sub(e.from), min(e.from.y, e.to.y)-reach, max(e.from.y, e.to.y)+reach
		stops = stops[:0]
		first, _ := slices.BinarySearchFunc(points, point{e.from.x - reach, low}, point.compare)
		for _, p := range points[first:] {
			if p.x > e.to.x+reach {
				break
			}
			if p.y >= low && p.y <= high && p != e.from && p != e.to && attracts(along, p.sub(e.from)) {
				stops = append(stops, p)
			}
		}
		slices.SortStableFunc(stops, func(a, b point) int { return cmp.Compare(a.dot(along), b.dot(along)) })
		for _, stop := range stops {
			routed, e.from = append(routed, edge{e.from, stop, e.rise}), stop
		}
		routed = append(routed, e)
		if len(routed) > maxEdges {
			return nil, errTangled
		}
	}
	return routed, nil
}

func passesNear(along, offset point) bool {
	ahead, aside := along.dot(offset), along.cross(offset)
	return ahead > 0 && ahead < along.dot(along) && float64(max(aside, -aside)) <= snapRadius*along.length()
}

// meetsPixel is exact. Of its corners a pixel holds only the lower left one, which matches how crossings are rounded.
func meetsPixel(along, offset point) bool {
	aside := 2 * along.cross(offset)
	return max(aside, -aside) < max(along.x, -along.x)+max(along.y, -along.y) || along.x*along.y < 0 && aside == along.x-along.y
}

// merged returns edges forwards and in order, with those in one place added up.
func merged(edges []edge) []edge {
	for i, e := range edges {
		edges[i] = e.forwards()
	}
	slices.SortFunc(edges, func(a, b edge) int {
		if order := compareEdges(a, b); order != 0 {
			return order
		}
		return a.to.compare(b.to)
	})
	sums := edges[:0]
	for _, e := range edges {
		if last := len(sums) - 1; last >= 0 && sums[last].from == e.from && sums[last].to == e.to {
			sums[last].rise = sums[last].rise.plus(e.rise, 1)
		} else {
			sums = append(sums, e)
		}
	}
	return slices.DeleteFunc(sums, func(e edge) bool { return e.rise == windings{} })
}

// appendCrossings takes edges from merged.
func appendCrossings(points []point, edges []edge) ([]point, error) {
	opposite := func(a, b int64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }
	for i := range edges {
		a := &edges[i]
		for j := i + 1; j < len(edges) && edges[j].from.x <= a.to.x; j++ {
			b := &edges[j]
			if before, after := b.side(a.from), b.side(a.to); opposite(before, after) && opposite(a.side(b.from), a.side(b.to)) {
				near, far := uint64(max(before, -before)), uint64(max(after, -after))
				points = append(points, point{between(a.from.x, a.to.x, near, far), between(a.from.y, a.to.y, near, far)})
			}
		}
		if len(points) > maxEdges {
			return nil, errTangled
		}
	}
	return points, nil
}

// between divides the way from a to b as near is to far, and rounds exactly, halves upwards.
func between(a, b int64, near, far uint64) int64 {
	if b < a {
		a, b, near, far = b, a, far, near
	}
	high, low := bits.Mul64(uint64(b-a), near)
	whole, rest := bits.Div64(high, low, near+far)
	if 2*rest >= near+far {
		whole++
	}
	return a + int64(whole)
}
