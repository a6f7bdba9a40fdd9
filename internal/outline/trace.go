package outline

import "slices"

// trace returns the loops round the solid that edges bound, with the solid on their left. None touches itself. An edge
// without a rise has solid on both sides.
func trace(edges []edge) (loops [][]point) {
	var sides []edge
	for _, e := range edges {
		if e.rise[shapeRim] >= 0 {
			sides = append(sides, e)
		}
		if e.rise[shapeRim] <= 0 {
			sides = append(sides, edge{from: e.to, to: e.from})
		}
	}
	slices.SortFunc(sides, compareEdges)
	done, places := make([]bool, len(sides)), map[point]int{}
	for start := range sides {
		var path []point
		for i := start; !done[i]; i = following(sides, i) {
			done[i] = true
			at := sides[i].from
			if first, again := places[at]; again && first < len(path) && path[first] == at {
				loops, path = append(loops, slices.Clone(path[first:])), path[:first]
			}
			places[at], path = len(path), append(path, at)
		}
		if path != nil {
			loops = append(loops, path)
		}
	}
	return loops
}

// following returns the side that turns most to the left after one. So pieces that touch at a corner stay apart.
func following(sides []edge, i int) int {
	back := edge{from: sides[i].to, to: sides[i].from}
	next, _ := slices.BinarySearchFunc(sides, back, compareEdges)
	if next == 0 || sides[next-1].from != back.from {
		for next < len(sides) && sides[next].from == back.from {
			next++
		}
	}
	return next - 1
}

// doubleArea is positive for a loop that runs anticlockwise.
func doubleArea(loop []point) (sum int64) {
	for i, p := range loop {
		sum += p.cross(loop[(i+1)%len(loop)])
	}
	return sum
}

// isHair reports whether a loop is on average thinner than the snap radius.
func isHair(loop []point) bool {
	length, area := 0.0, doubleArea(loop)
	for i, p := range loop {
		length += p.sub(loop[(i+1)%len(loop)]).length()
	}
	return float64(max(area, -area)) < snapRadius*length
}

// corners returns a loop without the points at which it runs straight on.
func corners(loop []point) (kept []point) {
	for i, p := range loop {
		if p.sub(loop[(i+len(loop)-1)%len(loop)]).cross(loop[(i+1)%len(loop)].sub(p)) != 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

// encloses reports whether one loop from trace is within another. They may share corners, so it asks of the middle of a side.
func encloses(outer, inner []point) (inside bool) {
	twice := point{inner[0].x + inner[1].x, inner[0].y + inner[1].y}
	a := outer[len(outer)-1]
	for _, b := range outer {
		if (2*a.y > twice.y) != (2*b.y > twice.y) && (b.sub(a).cross(twice.sub(a).sub(a)) > 0) == (b.y > a.y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
