package decompose

import (
	"cmp"
	"math"
	"slices"
)

// A flat is some area in a plane.
type flat struct {
	plane

	area float64
}

// key is the same for planes that differ by rounding.
func (p plane) key() [4]int32 {
	round := func(x float64) int32 { return int32(math.Round(x * 500)) }
	return [4]int32{round(p.normal.X), round(p.normal.Y), round(p.normal.Z), round(p.offset)}
}

// markBroad marks the facets whose plane holds a good share of the surface.
func markBroad(facets []facet) {
	areas, total := map[[4]int32]float64{}, 0.0
	for i := range facets {
		f := &facets[i]
		areas[f.plane().key()] += f.area().length()
		total += f.area().length()
	}
	for i := range facets {
		f := &facets[i]
		f.broad = f.role != buried && areas[f.plane().key()] >= broadShare*total
	}
}

// joinFlats adds up those that lie in one plane, and returns the largest first.
func joinFlats(flats []flat) (joined []flat) {
	indices := map[[4]int32]int{}
	var largest []float64 // the largest triangle has the truest plane
	for _, f := range flats {
		key := f.key()
		i, ok := indices[key]
		if !ok {
			i = len(joined)
			indices[key], joined, largest = i, append(joined, flat{}), append(largest, -1)
		}
		if f.area > largest[i] {
			joined[i].plane, largest[i] = f.plane, f.area
		}
		joined[i].area += f.area
	}
	slices.SortStableFunc(joined, func(a, b flat) int { return cmp.Compare(b.area, a.area) })
	return joined
}

// broadFaces returns the faces of s that each have at least a share of its area, the largest first.
func (s *shell) broadFaces(share float64) []flat {
	total := 0.0
	for _, f := range s.flats {
		total += f.area
	}
	return slices.DeleteFunc(joinFlats(s.flats), func(f flat) bool { return f.area < share*total })
}

// spanning returns up to four of the points that lie in a plane, which span most of what they all do.
func spanning(points []Vec, in plane) []Vec {
	var on []Vec
	for _, p := range points {
		if math.Abs(in.height(p)) < weldCell {
			on = append(on, p)
		}
	}
	if len(on) <= 4 {
		return on
	}
	a := on[farthest(on, on[0].distSq)]
	b := on[farthest(on, a.distSq)]
	across := b.sub(a).cross(in.normal)
	return []Vec{a, b, on[farthest(on, across.dot)], on[farthest(on, across.scale(-1).dot)]}
}
