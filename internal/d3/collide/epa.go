package collide

import (
	"math"
	"slices"
)

const (
	maxCorners = 80
	maxFacets  = 2*maxCorners - 4
	sliver     = 1e-12 // of the size of the pair
)

// expandingPolytope is a convex mesh inside the Minkowski difference b - a, which grows toward the nearest part of its
// surface.
type expandingPolytope struct {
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

// deepest finds the penetration of two cores that overlap, by the expanding polytope algorithm (EPA) of van den
// Bergen. It starts from the simplex that closest ended with. One of the cores must have volume.
func (p *pair) deepest(s *simplex) witness {
	var b expandingPolytope
	size := p.a.size() + p.b.size()
	b.start(p, s, size)
	tolerance := float64(precision*size) + float64(1e-10*min(p.a.size(), p.b.size())) + p.tolerance
	best := witness{normal: vec{Y: 1}, gap: math.Inf(-1)}
	for {
		nearest := b.shallowest()
		normal := b.facets[nearest].normal.Neg()
		diff, onA := p.extreme(normal)
		gap := diff.Dot(normal)
		if gap+b.facets[nearest].depth >= -tolerance {
			return witness{normal: normal, onA: b.pointOfA(normal.Scale(gap)), gap: gap}
		}
		if gap > best.gap {
			best.normal, best.gap = normal, gap
		}
		// Replacing the facets that are coplanar with the new corner avoids slivers, but can pinch the horizon.
		if !b.grow(nearest, diff, onA, -sliver*size) && !b.grow(nearest, diff, onA, precision*size) {
			return p.settle(best, size)
		}
	}
}

// settle refines a rough penetration: it moves b out along the normal and a little further, and finds the closest
// points. This is needed deep in a round shape, where too many directions are nearly as good for a mesh to tell apart.
func (p *pair) settle(rough witness, size float64) witness {
	const rounds = 4
	for _, normal := range [...]vec{{Y: 1}, {Y: -1}, p.y, p.y.Neg()} { // the caps, which the mesh may have missed
		if diff, _ := p.extreme(normal); diff.Dot(normal) > rough.gap {
			rough.normal, rough.gap = normal, diff.Dot(normal)
		}
	}
	moved := *p
	for round := range rounds {
		moved.origin = p.origin.AddScaled(rough.normal, float64(1e-7*size)-rough.gap)
		var s simplex
		w, apart := moved.closest(&s, rough.normal, math.Inf(1))
		rough.onA = w.onA
		if apart && round < rounds-1 {
			diff, _ := p.extreme(w.normal)
			rough.normal, rough.gap = w.normal, diff.Dot(w.normal)
		}
	}
	return rough
}

// start makes a tetrahedron out of a simplex, which may have fewer points or be nearly flat.
func (b *expandingPolytope) start(p *pair, s *simplex, size float64) {
	d := &b.diff
	d[0], b.onA[0] = s.diff[0], s.onA[0]
	for b.corners = 1; b.corners < 4; b.corners++ {
		i, dir := b.corners, vec{Y: 1}
		offset := s.diff[i].Sub(d[0])
		switch i {
		case 2:
			along := d[1].Sub(d[0]).Unit()
			dir, offset = perpendicular(along), offset.Cross(along)
		case 3:
			dir = triangleNormal(d[0], d[1], d[2]).Unit()
			offset = dir.Scale(offset.Dot(dir))
		}
		if i < s.count && offset.Len() > 1e-6*size {
			d[i], b.onA[i] = s.diff[i], s.onA[i]
			continue
		}
		d[i], b.onA[i] = p.extreme(dir)
		if high, onA := p.extreme(dir.Neg()); high.Sub(d[0]).Dot(dir) > d[0].Sub(d[i]).Dot(dir) {
			d[i], b.onA[i] = high, onA
		}
	}
	if triangleNormal(d[0], d[1], d[2]).Dot(d[3].Sub(d[0])) > 0 {
		d[0], d[1], b.onA[0], b.onA[1] = d[1], d[0], b.onA[1], b.onA[0]
	}
	b.add(0, 1, 2)
	b.add(1, 0, 3)
	b.add(2, 1, 3)
	b.add(0, 2, 3)
}

func (b *expandingPolytope) add(i, j, k uint8) {
	f := facet{normal: triangleNormal(b.diff[i], b.diff[j], b.diff[k]).Unit(), corner: [3]uint8{i, j, k}}
	f.depth = f.normal.Dot(b.diff[i])
	if f.normal == (vec{}) {
		f.normal, f.depth = vec{Y: 1}, math.Inf(1)
	}
	b.facets[b.count] = f
	b.count++
}

func (b *expandingPolytope) shallowest() (best int) {
	least := math.Inf(1)
	for i := range b.facets[:b.count] {
		if depth := b.facets[i].depth; depth < least {
			best, least = i, depth
		}
	}
	return best
}

// grow replaces a facet, and all those joined to it that a new corner is more than height above. If there is no room,
// or they have no simple border, it changes nothing and reports false.
func (b *expandingPolytope) grow(first int, diff, onA vec, height float64) bool {
	var seen [maxFacets]uint8
	seen[0] = uint8(first)
	count := 1
	for i := range b.facets[:b.count] {
		if f := &b.facets[i]; f.normal.Dot(diff)-f.depth > height && i != first {
			seen[count] = uint8(i)
			count++
		}
	}
	var border horizon
	joined := 0
	for i := 0; i < count; i++ {
		if f := &b.facets[seen[i]]; joined == 0 || border.touches(f) {
			border.absorb(f)
			seen[i], seen[joined] = seen[joined], seen[i]
			i = joined // those passed over may touch the border now
			joined++
		}
	}
	if b.corners == maxCorners || !border.isSimple() || border.count > joined+2 {
		return false
	}
	slices.Sort(seen[:joined])
	for i := joined - 1; i >= 0; i-- {
		b.count--
		b.facets[seen[i]] = b.facets[b.count]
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
	edges [maxFacets + 2][2]uint8
	count int
}

// opposite returns the index of the edge that runs against a side of f, or -1.
func (h *horizon) opposite(f *facet, side int) int {
	return slices.Index(h.edges[:h.count], [2]uint8{f.corner[(side+1)%3], f.corner[side]})
}

func (h *horizon) touches(f *facet) bool {
	return h.opposite(f, 0) >= 0 || h.opposite(f, 1) >= 0 || h.opposite(f, 2) >= 0
}

func (h *horizon) absorb(f *facet) {
	for side := range 3 {
		if i := h.opposite(f, side); i >= 0 {
			h.count--
			h.edges[i] = h.edges[h.count]
		} else if h.count < len(h.edges) {
			h.edges[h.count] = [2]uint8{f.corner[side], f.corner[(side+1)%3]}
			h.count++
		}
	}
}

func (h *horizon) isSimple() bool {
	var visited [maxCorners]bool
	for _, edge := range h.edges[:h.count] {
		if visited[edge[0]] {
			return false
		}
		visited[edge[0]] = true
	}
	return h.count >= 3
}

// pointOfA returns the point of a behind the part of the mesh nearest to target. Facets can be coplanar, so that need
// not be on the shallowest.
func (b *expandingPolytope) pointOfA(target vec) (onA vec) {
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
