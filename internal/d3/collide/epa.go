package collide

import "math"

const (
	maxCorners = 80
	maxFacets  = 2*maxCorners - 4
)

// balloon is a convex mesh inside the difference b - a, which grows toward the nearest part of its surface.
type balloon struct {
	diff, onA [maxCorners]vec
	facets    [maxFacets]facet
	corners   int
	count     int
}

type facet struct {
	normal vec
	depth  float64 // of the origin behind it
	corner [3]uint8
}

// deepest finds the shortest way to part two cores that overlap, by the expanding polytope method of van den Bergen.
// It starts from the simplex that closest ended with. One of the cores must have volume.
func (p *pair) deepest(s *simplex) witness {
	var b balloon
	b.start(p, s)
	size := p.a.size() + p.b.size()
	tolerance := float64(precision*size) + float64(1e-10*min(p.a.size(), p.b.size()))
	best := witness{normal: vec{Y: 1}, gap: math.Inf(-1)}
	nearest := b.shallowest()
	for {
		normal := nearest.normal.Neg()
		diff, onA := p.extreme(normal)
		if gap := diff.Dot(normal); gap > best.gap {
			best.normal, best.gap = normal, gap
		}
		if best.gap+nearest.depth >= -tolerance || !b.grow(diff, onA, precision*size) {
			break
		}
		nearest = b.shallowest()
	}
	best.onA = b.pointOfA(best.normal.Scale(best.gap))
	return best
}

// start makes a tetrahedron out of a simplex, which may have fewer points.
func (b *balloon) start(p *pair, s *simplex) {
	copy(b.diff[:], s.diff[:s.count])
	copy(b.onA[:], s.onA[:s.count])
	d := &b.diff
	for b.corners = s.count; b.corners < 4; b.corners++ {
		dir := vec{Y: 1}
		switch b.corners {
		case 2:
			dir = perpendicular(d[1].Sub(d[0]))
		case 3:
			dir = triangleNormal(d[0], d[1], d[2])
		}
		low, lowOnA := p.extreme(dir)
		high, highOnA := p.extreme(dir.Neg())
		if high.Sub(d[0]).Dot(dir) > d[0].Sub(low).Dot(dir) {
			low, lowOnA = high, highOnA
		}
		d[b.corners], b.onA[b.corners] = low, lowOnA
	}
	if triangleNormal(d[0], d[1], d[2]).Dot(d[3].Sub(d[0])) > 0 {
		d[0], d[1], b.onA[0], b.onA[1] = d[1], d[0], b.onA[1], b.onA[0]
	}
	b.add(0, 1, 2)
	b.add(1, 0, 3)
	b.add(2, 1, 3)
	b.add(0, 2, 3)
}

func (b *balloon) add(i, j, k uint8) {
	f := facet{normal: triangleNormal(b.diff[i], b.diff[j], b.diff[k]).Unit(), corner: [3]uint8{i, j, k}}
	f.depth = f.normal.Dot(b.diff[i])
	if f.normal == (vec{}) {
		f.normal, f.depth = vec{Y: 1}, math.Inf(1)
	}
	b.facets[b.count] = f
	b.count++
}

func (b *balloon) shallowest() *facet {
	best := &b.facets[0]
	for i := range b.facets[:b.count] {
		if b.facets[i].depth < best.depth {
			best = &b.facets[i]
		}
	}
	return best
}

// grow replaces the facets that a new corner sees by more than tolerance. If there is no room, or rounding has left them
// without a simple border, it changes nothing and reports false.
func (b *balloon) grow(diff, onA vec, tolerance float64) bool {
	var seen [maxFacets]bool
	var border horizon
	removed := 0
	for i := range b.facets[:b.count] {
		if f := &b.facets[i]; f.normal.Dot(diff)-f.depth > tolerance {
			seen[i] = true
			removed++
			border.toggle(f.corner[0], f.corner[1])
			border.toggle(f.corner[1], f.corner[2])
			border.toggle(f.corner[2], f.corner[0])
		}
	}
	if b.corners == maxCorners || border.count < 3 || border.count > removed+2 {
		return false
	}
	for i := b.count - 1; i >= 0; i-- {
		if seen[i] {
			b.count--
			b.facets[i] = b.facets[b.count]
		}
	}
	b.diff[b.corners], b.onA[b.corners] = diff, onA
	for _, edge := range border.edges[:border.count] {
		b.add(edge[0], edge[1], uint8(b.corners))
	}
	b.corners++
	return true
}

// horizon collects the edges that belong to just one of a set of facets.
type horizon struct {
	edges [3 * maxFacets][2]uint8
	count int
}

func (h *horizon) toggle(from, to uint8) {
	for i, edge := range h.edges[:h.count] {
		if edge == [2]uint8{to, from} {
			h.count--
			h.edges[i] = h.edges[h.count]
			return
		}
	}
	h.edges[h.count] = [2]uint8{from, to}
	h.count++
}

// pointOfA returns the point of a behind the part of the mesh nearest to target. Facets can be coplanar, so that need
// not be on the shallowest.
func (b *balloon) pointOfA(target vec) (onA vec) {
	least := math.Inf(1)
	for i := range b.facets[:b.count] {
		f := &b.facets[i]
		if height := f.normal.Dot(target) - f.depth; height*height >= least {
			continue
		}
		for first := range 2 { // the second turn covers the edge that nearestOnTriangle leaves out
			i, j, k := f.corner[first], f.corner[first+1], f.corner[(first+2)%3]
			v, ofJ, ofK := nearestOnTriangle(b.diff[i].Sub(target), b.diff[j].Sub(target), b.diff[k].Sub(target))
			if v.LenSq() < least {
				least, onA = v.LenSq(), b.onA[i].Lerp(b.onA[j], ofJ).AddScaled(b.onA[k].Sub(b.onA[i]), ofK)
			}
		}
	}
	return onA
}
