package decompose

import "math"

// A region is what some cuts leave of one piece of the solid. Its hull is that of the surface in it, and of those corners
// between cuts that are inside the piece. So a cut needs no cap, and the surface need not be closed.
type region struct {
	piece     *tree
	cuts      []plane // it is behind each
	points    []Vec
	fragments []fragment
	corners   []Vec
}

// A fragment is all or part of a facet.
type fragment struct {
	corners [3]int32
	of      *facet
}

func (r *region) triangle(f fragment) triangle {
	return triangle{r.points[f.corners[0]], r.points[f.corners[1]], r.points[f.corners[2]]}
}

func (r *region) isEmpty() bool { return len(r.points)+len(r.corners) == 0 }

// A knife cuts regions, and keeps its memory from one to the next.
type knife struct {
	heights []float64
	numbers []int32 // that each point has in the result, from 1
}

// keepBehind makes into the part of r that is behind a plane. A sheet in that plane goes with it if withSheets is set.
func (k *knife) keepBehind(r *region, cut plane, withSheets bool, into *region) {
	*into = region{r.piece, append(append(into.cuts[:0], r.cuts...), cut), into.points[:0], into.fragments[:0], into.corners[:0]}
	k.heights, k.numbers = k.heights[:0], k.numbers[:0]
	for _, p := range r.points {
		height := cut.height(p)
		if math.Abs(height) < onPlane {
			height = 0
		}
		k.heights, k.numbers = append(k.heights, height), append(k.numbers, 0)
	}
	for _, f := range r.fragments {
		a, b, c := k.heights[f.corners[0]], k.heights[f.corners[1]], k.heights[f.corners[2]]
		behind := a < 0 || b < 0 || c < 0
		if a == 0 && b == 0 && c == 0 {
			behind = f.of.role == boundary && f.of.area().dot(cut.normal) > 0 || f.of.role == sheet && withSheets
		}
		if behind {
			k.clip(r, f, into)
		}
	}
	for _, p := range r.corners {
		if cut.height(p) < -onPlane {
			into.corners = append(into.corners, p)
		}
	}
	into.addCorners()
}

func (k *knife) clip(r *region, f fragment, into *region) {
	var polygon [4]int32
	count := 0
	for i, from := range f.corners {
		to := f.corners[(i+1)%3]
		if k.heights[from] <= 0 {
			if k.numbers[from] == 0 {
				into.points = append(into.points, r.points[from])
				k.numbers[from] = int32(len(into.points))
			}
			polygon[count] = k.numbers[from] - 1
			count++
		}
		if k.heights[from]*k.heights[to] < 0 {
			p, q := min(from, to), max(from, to) // so that the facet beyond gets the same point
			share := k.heights[p] / (k.heights[p] - k.heights[q])
			polygon[count] = int32(len(into.points))
			into.points = append(into.points, r.points[p].add(r.points[q].sub(r.points[p]).scale(share)))
			count++
		}
	}
	for i := 2; i < count; i++ {
		into.fragments = append(into.fragments, fragment{[3]int32{polygon[0], polygon[i-1], polygon[i]}, f.of})
	}
}

// cloud appends the points whose hull is that of r, with sheets of the given thickness.
func (r *region) cloud(points []Vec, thickness float64) []Vec {
	points = append(append(points, r.points...), r.corners...)
	if thickness == 0 {
		return points
	}
	const smooth = 0.99 // the cosine between normals for which a point is offset only once
	offsetBy := make([]Vec, len(r.points))
	for _, f := range r.fragments {
		if f.of.role != sheet {
			continue
		}
		normal := f.of.area().unit()
		half := normal.scale(thickness / 2)
		for _, corner := range f.corners {
			if math.Abs(offsetBy[corner].dot(normal)) < smooth {
				points, offsetBy[corner] = append(points, r.points[corner].add(half), r.points[corner].sub(half)), normal
			}
		}
	}
	return points
}
