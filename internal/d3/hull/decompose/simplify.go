package decompose

import (
	"math"
	"slices"
)

// Simplify returns at most count of a hull's vertices, which is at least 4, in their order. Their hull is near the whole.
func Simplify(vertices []Vec, count int) []Vec {
	points, _ := normalize(vertices, boxOf(vertices...))
	var w wrapper
	whole := w.shellOf(points)
	if whole == nil {
		return nil
	}
	simple, _ := w.simplify(whole, nil, count, 0)
	var kept []Vec
	for i, p := range points {
		if slices.Contains(simple.points, p) && len(kept) < count {
			kept = append(kept, vertices[i])
		}
	}
	return kept
}

// simplify returns the hull of some vertices of s, and how far the others are from it. It begins with those that hold its
// broad faces and the given ones in place, up to half of count. It then adds the farthest vertex, until it has count of them
// or none is farther than slack.
func (w *wrapper) simplify(s *shell, keep []flat, count int, slack float64) (simple *shell, loss float64) {
	var points []Vec
	base := 0
	for _, f := range slices.Concat(s.broadFaces(broadShare), keep) {
		if corners := spanning(s.points, f.plane); len(points)+len(corners) <= count/2 {
			for _, p := range corners {
				if !slices.Contains(points, p) {
					points = append(points, p)
				}
			}
		}
		if base == 0 {
			base = len(points)
		}
	}
	pinned := len(points)
	points = append(points, s.points...)
	if (base < 3 || !w.begin(points, base)) && !w.begin(points, len(points)) {
		return s, 0
	}
	used := 4
	for i := range int32(pinned) {
		if _, face := w.distance(i); face >= 0 && used < count {
			w.raise(face, i)
			used++
		}
	}
	// The hull only grows, so an old distance is a bound, and most need not be measured again.
	bounds := slices.Repeat([]float64{math.Inf(1)}, len(points))
	for ; ; used++ {
		apex, start := int32(-1), int32(-1)
		loss = 0
		for i := range int32(len(points)) {
			if bounds[i] > loss {
				distance, face := w.distance(i)
				bounds[i] = distance
				if distance > loss {
					apex, start, loss = i, face, distance
				}
			}
		}
		if loss <= slack || used >= count {
			return w.shell(), loss
		}
		w.raise(start, apex)
	}
}

// distance returns how far a point is outside the hull, and a face that it is above, or -1.
func (w *wrapper) distance(point int32) (distance float64, face int32) {
	p, at := w.points[point], w.lattice[point]
	least, face := 0.0, int32(-1)
	for i := range w.faces {
		if f := &w.faces[i]; !f.gone && f.height(at) > 0 {
			t := triangle{w.points[f.corners[0]], w.points[f.corners[1]], w.points[f.corners[2]]}
			if d := t.nearest(p).distSq(p); face < 0 || d < least {
				least, face = d, int32(i)
			}
		}
	}
	return math.Sqrt(least), face
}
