package hull

import (
	"cmp"
	"math"
	"slices"
)

// polygon is a convex loop of indices into the cloud, anticlockwise about its normal.
type polygon struct {
	loop   []int32
	normal Vec
}

// clearRegions also puts the largest triangles first: their planes are the ones to trust.
func (s *surface) clearRegions() {
	slices.SortStableFunc(s.triangles, func(a, b *triangle) int { return cmp.Compare(b.area.dot(b.area), a.area.dot(a.area)) })
	for _, t := range s.triangles {
		t.region = 0
	}
}

// flood labels and returns the unclaimed triangles that connect to seed and lie within tolerance of its plane.
func (s *surface) flood(seed *triangle, label int, tolerance float64) []*triangle {
	limit := tolerance * seed.area.length()
	strays := func(point int32) bool { return math.Abs(s.height(seed, point)) >= limit }
	seed.region = label
	region := []*triangle{seed}
	for i := 0; i < len(region); i++ {
		for side := range 3 {
			if next := s.across(region[i].edge(side)); next.region == 0 && !slices.ContainsFunc(next.corner[:], strays) {
				next.region = label
				region = append(region, next)
			}
		}
	}
	return region
}

// corners returns the vertices where at least three flat regions meet, and whether that is all of them.
// The others are bumps on a face or along an edge.
func (s *surface) corners(tolerance float64) (corners []int32, all bool) {
	s.clearRegions()
	met, lastLabel := make([]int, len(s.cloud)), make([]int, len(s.cloud))
	for i, seed := range s.triangles {
		if seed.region != 0 {
			continue
		}
		for _, t := range s.flood(seed, i+1, tolerance) {
			for _, point := range t.corner {
				if lastLabel[point] != t.region {
					lastLabel[point] = t.region
					met[point]++
				}
			}
		}
	}
	for point, regions := range met {
		if regions >= 3 {
			corners = append(corners, int32(point))
		}
	}
	return corners, len(corners) == len(s.triangles)/2+2 // Euler's formula
}

// polygons merges flat regions into faces. A region that is not convex is tried again with less tolerance, down to
// none, which leaves a single triangle.
func (s *surface) polygons(tolerance float64) (polygons []polygon) {
	s.clearRegions()
	for i, seed := range s.triangles {
		for _, share := range [...]float64{1, 1e-2, 1e-5, 0} {
			if seed.region != 0 {
				break
			}
			region := s.flood(seed, i+1, tolerance*share)
			if poly := s.outline(region); len(region) == 1 || s.isConvex(poly) {
				polygons = append(polygons, poly)
				break
			}
			for _, t := range region {
				t.region = 0
			}
		}
	}
	return polygons
}

// outline returns the border of a region. Its loop is empty unless the border is one simple ring.
func (s *surface) outline(region []*triangle) polygon {
	var area Vec
	next, start, sides := map[int32]int32{}, int32(math.MaxInt32), 0
	for _, t := range region {
		area = area.plus(t.area, 1)
		for side := range 3 {
			if edge := t.edge(side); s.across(edge).region != t.region {
				next[edge[0]] = edge[1]
				start = min(start, edge[0])
				sides++
			}
		}
	}
	loop := []int32{start}
	for point := next[start]; point != start && len(loop) <= sides; point = next[point] {
		loop = append(loop, point)
	}
	if len(loop) != sides {
		return polygon{}
	}
	return polygon{loop, area.unit()}
}

func (s *surface) isConvex(poly polygon) bool {
	n := len(poly.loop)
	for i, point := range poly.loop {
		here, before, after := s.cloud[point], s.cloud[poly.loop[(i+n-1)%n]], s.cloud[poly.loop[(i+1)%n]]
		if before.to(here).cross(here.to(after)).dot(poly.normal) <= 0 {
			return false
		}
	}
	return n >= 3
}
