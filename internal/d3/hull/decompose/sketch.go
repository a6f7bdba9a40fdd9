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
		if a != b && b != c && c != a {
			coarse.addOnce(fragment{[3]int32{a, b, c}, f.of}, seen)
		}
	}
	// A thin rod collapses to lines, and a small piece to a point.
	for _, f := range r.fragments {
		a, b, c := numbers[f.corners[0]], numbers[f.corners[1]], numbers[f.corners[2]]
		if low, high := min(a, b, c), max(a, b, c); a == b || b == c || c == a {
			coarse.addOnce(fragment{[3]int32{low, high, high}, f.of}, seen)
		}
	}
	return coarse
}

// addOnce adds f unless it repeats a fragment, or a side or a corner of one.
func (r *region) addOnce(f fragment, seen map[[3]int32]bool) {
	key := f.corners
	slices.Sort(key[:])
	if seen[key] {
		return
	}
	seen[key] = true
	for i, low := range key {
		for _, high := range key[i:] {
			seen[[3]int32{low, high, high}] = true
		}
	}
	r.fragments = append(r.fragments, f)
}
