package level

import (
	"math"
	"math/bits"

	"github.com/carom-physics/carom/internal/simd"
)

// kernels is the widest set that this machine has. All give the same bits.
var kernels = simd.Best()

// A node of a shell's tree has its children's boxes by column, so that one vector operation tests them all.
type node struct {
	extentLanes
	child [simd.Lanes]int32 // facets in a leaf, otherwise nodes; -1 past the last
}

// A probe is a search in the precision of the tree.
type probe struct {
	*Search
	reach  reachValue
	cast   castValue
	fences [MostWalls / len(fenceValue{}.Walls)]fenceValue
	fenced int // how many of those are set
}

// fewSlots are quicker to visit than to test against walls.
const fewSlots = 3

func (s *Shell) walk(search *Search, visit func(Part) bool) {
	var p probe
	p.Search, p.reach.Limit = search, simd.Above(search.Limit)
	for axis := range search.box.Min {
		p.reach.Box.Min[axis], p.reach.Box.Max[axis] = simd.Below(search.box.Min[axis]), simd.Above(search.box.Max[axis])
	}
	if search.mode == sweeping {
		p.aim()
	}
	s.enter(0, s.height, &p, visit)
}

func (s *Shell) enter(node int32, height int, p *probe, visit func(Part) bool) bool {
	if s.unscaled != nil {
		return s.descendScaled(&s.nodes[node], height, p, visit)
	}
	return s.descend(&s.nodes[node], height, p, visit)
}

// meetsFacet reports whether a search reaches the bounds of a triangle or a segment.
func (s *Shell) meetsFacet(search *Search, f *[3]int32) bool {
	if s.unscaled != nil {
		return search.meetsFacet(new(s.Vertex(f[0])), new(s.Vertex(f[1])), new(s.Vertex(f[2])))
	}
	return search.meetsFacet(&s.Vertices[f[0]], &s.Vertices[f[1]], &s.Vertices[f[2]])
}

func (p *probe) aim() {
	p.cast.Start = p.reach.Box
	for axis, pace := range p.pace {
		p.cast.Inverse[axis] = float32(min(max(pace, -simd.Huge), simd.Huge))
		if math.Abs(pace) < 1/simd.Huge { // too long for float32: this axis rules nothing out
			p.cast.Inverse[axis], p.cast.Start.Min[axis], p.cast.Start.Max[axis] = 1, float32(math.Inf(-1)), float32(math.Inf(1))
		}
	}
}

// fence sets the walls, moved out by more than their rounding errors.
func (p *probe) fence() {
	const rounding, width = 1e-6, len(fenceValue{}.Walls)
	origin := Point{float64(float32(p.box.Min[0])), float64(float32(p.box.Min[1]))}
	if !math.IsInf(p.box.Min[2], 0) {
		origin[2] = float64(float32(p.box.Min[2]))
	}
	p.fenced = (len(p.walls) + width - 1) / width
	for i := range p.fenced * width {
		from, fence := &p.walls[min(i, len(p.walls)-1)], &p.fences[i/width]
		to := &fence.Walls[i%width]
		fence.Origin[0], fence.Origin[1], fence.Origin[2] = float32(origin[0]), float32(origin[1]), float32(origin[2])
		to.Normal[0], to.Normal[1], to.Normal[2] = float32(from.Normal[0]), float32(from.Normal[1]), float32(from.Normal[2])
		to.Offset = simd.Above(from.Offset - from.height(&origin) + float64(rounding*(p.widest+math.Abs(p.Limit))))
	}
}

// meets returns a bit for each slot of a node that the search may reach, and stores their entries.
func (p *probe) meets(n *node, entries *entryLanes) uint32 {
	if p.mode == sweeping {
		p.cast.Limit = p.reach.Limit
		return castSlots(kernels, &n.extentLanes, entries, &p.cast)
	}
	mask := gapSlots(kernels, &n.extentLanes, entries, &p.reach)
	if len(p.walls) > 0 && bits.OnesCount32(mask) > fewSlots {
		if p.fenced == 0 {
			p.fence()
		}
		for i := range p.fenced {
			mask = wallSlots(kernels, &n.extentLanes, entries, &p.fences[i], &p.reach)
		}
	}
	return mask
}

// descend takes the nearest slot of a node first, as that may lower the limit for the rest. It reports false if visit does.
func (s *Shell) descend(n *node, height int, p *probe, visit func(Part) bool) bool {
	var found entryLanes
	mask, entries := p.meets(n, &found), &found.Fraction
	for slot := nearest(mask, entries); mask != 0; slot = bits.TrailingZeros32(mask) % simd.Lanes {
		mask &^= 1 << slot
		switch child := n.child[slot]; {
		case child < 0 || entries[slot] > p.reach.Limit:
		case height > 0:
			if !s.enter(child, height-1, p, visit) {
				return false
			}
		default:
			p.Gap = float64(entries[slot])
			if (p.mode == beside || s.meetsFacet(p.Search, &s.Facets[child])) && !visit(Part(child)) {
				return false
			}
			p.reach.Limit = simd.Above(p.Limit)
		}
	}
	return true
}

// nearest returns the first slot in a mask that has the least entry.
func nearest(mask uint32, entries *[simd.Lanes]float32) int {
	// The winner is unpredictable, so compare as integers, which needs no branch.
	least := int64(math.MaxInt64)
	for ; mask != 0; mask &= mask - 1 {
		slot := bits.TrailingZeros32(mask) % simd.Lanes
		key := int32(math.Float32bits(entries[slot]))
		least = min(least, int64(key^int32(uint32(key>>31)>>1))*simd.Lanes+int64(slot))
	}
	return int(least & (simd.Lanes - 1))
}
