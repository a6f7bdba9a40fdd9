package decompose

import "math"

// A gap says how far the surface of a hull stands out from the solid.
type gap struct {
	bound float64 // no point is farther
	found float64 // the distance of the farthest point that was looked at
	at    Vec     // that point
	facet *facet  // the nearest to it
}

// A gauge measures gaps.
type gauge struct {
	solid      *tree
	thickness  float64 // of sheets
	flatWeight float64 // of heights above broad faces
	queue      []probe
}

type probe struct {
	triangle

	guess *facet
}

// measure bounds the gap of some triangles, by halving those that may hold a farther point than any so far. It does not
// try to bound it below enough, and gives up with an infinite bound once it has found more than tooMuch.
func (g *gauge) measure(triangles []triangle, enough, tooMuch float64) gap {
	const margin = 1.15 // of the bound over what was found; a closer one takes many more halvings
	worst := gap{facet: &g.solid.facets[0]}
	g.queue = g.queue[:0]
	for _, t := range triangles {
		g.queue = append(g.queue, probe{t, worst.facet})
	}
	for i := 0; i < len(g.queue); i++ {
		t := g.queue[i].triangle
		center := t.center()
		f := g.solid.nearest(center, g.queue[i].guess)
		// The distance to one facet is convex, so it is greatest at a corner.
		distance, bound := g.distance(center, f), max(g.distance(t.a, f), g.distance(t.b, f), g.distance(t.c, f))
		if distance > worst.found {
			if g.solid.contains(center, lidWinding) {
				radius := math.Sqrt(max(center.distSq(t.a), center.distSq(t.b), center.distSq(t.c)))
				bound = min(bound, radius-f.nearest(center).sub(center).length())
			} else {
				worst.found, worst.at, worst.facet = distance, center, f
			}
		}
		switch {
		case worst.found > tooMuch:
			worst.bound = math.Inf(1)
			return worst
		case bound <= max(enough, margin*worst.found):
			worst.bound = max(worst.bound, bound)
		default:
			for t.a.distSq(t.b) < max(t.b.distSq(t.c), t.c.distSq(t.a)) {
				t = triangle{t.b, t.c, t.a}
			}
			middle := t.a.midway(t.b)
			g.queue = append(g.queue, probe{triangle{t.a, middle, t.c}, f}, probe{triangle{middle, t.b, t.c}, f})
		}
	}
	return worst
}

func (g *gauge) distance(p Vec, f *facet) float64 {
	distance, height := f.nearest(p).sub(p).length(), 0.0
	if f.broad {
		height = f.plane().height(p)
	}
	if f.role == sheet {
		half := float64(g.thickness / 2)
		distance, height = distance-half, math.Abs(height)-half
	}
	return max(distance, float64(g.flatWeight*height))
}

// triangles returns the faces of s, but for those whose corners' sources make skip true.
func (s *shell) triangles(skip func(a, b, c int32) bool) (triangles []triangle) {
	for _, f := range s.faces {
		if skip == nil || !skip(s.sources[f[0]], s.sources[f[1]], s.sources[f[2]]) {
			triangles = append(triangles, triangle{s.points[f[0]], s.points[f[1]], s.points[f[2]]})
		}
	}
	return triangles
}
