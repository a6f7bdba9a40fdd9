package decompose

import "slices"

// sketch returns r with few enough fragments to try many cuts on: the points in each cell of a grid become one.
func (r *region) sketch() *region {
	const most = 400
	if len(r.fragments) <= most {
		return r
	}
	bounds := boxOf(r.points...)
	for cell := bounds.size().length() / 24; ; cell *= 1.3 {
		r = r.clustered(bounds, cell)
		if len(r.fragments) <= most {
			return r
		}
	}
}

func (r *region) clustered(bounds box, cell float64) *region {
	coarse := &region{piece: r.piece, cuts: r.cuts, corners: r.corners}
	inCell, numbers, middle := map[int32]int32{}, make([]int32, len(r.points)), bounds.center()
	for i, p := range r.points {
		at := p.sub(bounds.low).scale(1 / cell)
		key := int32(at.X)<<16 | int32(at.Y)<<8 | int32(at.Z)
		number, ok := inCell[key]
		if !ok {
			number = int32(len(coarse.points))
			inCell[key], coarse.points = number, append(coarse.points, p)
		}
		if p.distSq(middle) > coarse.points[number].distSq(middle) { // the outermost keeps the hull best
			coarse.points[number] = p
		}
		numbers[i] = number
	}
	seen := map[[3]int32]bool{}
	for _, f := range r.fragments {
		a, b, c := numbers[f.corners[0]], numbers[f.corners[1]], numbers[f.corners[2]]
		key := [3]int32{a, b, c}
		slices.Sort(key[:])
		if a != b && b != c && c != a && !seen[key] {
			seen[key], coarse.fragments = true, append(coarse.fragments, fragment{[3]int32{a, b, c}, f.of})
		}
	}
	return coarse
}
