package outline

import (
	"slices"
	"sort"
)

// sweep visits the ends of untangled edges from left to right. It gives the indices of the edges that end there and of those
// that start there, from the lowest up, and that of the edge below them all, or -1.
func sweep(edges []edge, visit func(at point, below int, ending, starting []int)) {
	var crossed, starting []int // from the lowest up
	next := 0
	for _, at := range endsOf(edges) {
		first := sort.Search(len(crossed), func(i int) bool { return edges[crossed[i]].side(at) <= 0 })
		end := first
		for end < len(crossed) && edges[crossed[end]].to == at {
			end++
		}
		starting = starting[:0]
		for ; next < len(edges) && edges[next].from == at; next++ {
			starting = append(starting, next)
		}
		below := -1
		if first > 0 {
			below = crossed[first-1]
		}
		visit(at, below, crossed[first:end], starting)
		crossed = slices.Replace(crossed, first, end, starting...)
	}
}

func (w windings) isSolid() bool {
	return w[shapeRim] != 0 && w[shapeHoles] == 0 && (w[cutRim] == 0 || w[cutHoles] != 0)
}

// border returns the untangled edges that have solid on just one side. Their shapeRim rises by 1 if that is above.
func border(edges []edge) (kept []edge) {
	above := make([]windings, len(edges))
	sweep(edges, func(_ point, below int, _, starting []int) {
		var here windings
		if below >= 0 {
			here = above[below]
		}
		for _, i := range starting {
			e := edges[i]
			above[i] = here.plus(e.rise, 1)
			if solid := above[i].isSolid(); solid != here.isSolid() {
				e.rise = windings{shapeRim: -1}
				if solid {
					e.rise[shapeRim] = 1
				}
				kept = append(kept, e)
			}
			here = above[i]
		}
	})
	return kept
}

// diagonals returns edges, with solid on both sides, that cut what a border encloses into pieces that are monotone in x,
// and so have no holes. The method is that of Lee and Preparata.
func diagonals(border []edge) (cuts []edge) {
	// A gap is the solid above an edge.
	type gap struct {
		last point // the latest corner on its rim
		open bool  // two gaps became one there, so a diagonal must leave it
	}
	gaps := make([]gap, len(border))
	sweep(border, func(at point, below int, ending, starting []int) {
		reach := func(i int) {
			if i >= 0 && border[i].rise[shapeRim] > 0 && (gaps[i].open || len(ending) == 0) {
				cuts = append(cuts, edge{from: gaps[i].last, to: at})
			}
		}
		reach(below)
		for _, i := range ending {
			reach(i)
		}
		if below >= 0 {
			gaps[below] = gap{at, len(starting) == 0}
		}
		for _, i := range starting {
			gaps[i] = gap{last: at}
		}
	})
	return cuts
}
