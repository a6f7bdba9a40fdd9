// Package hull builds convex hulls and holds their topology, which geom3 hides and collide reads.
package hull

import "math"

// Polytope is a convex solid with flat faces. Nothing changes it once it is built.
type Polytope struct {
	Vertices []Vec // in the order in which they were given
	Faces    []Face
	Edges    []Edge  // each edge twice, once for either face; grouped by face, anticlockwise from outside
	Center   Vec     // the mean of the vertices
	Radius   float64 // from Center to the farthest vertex
	Width    float64 // the least distance between two parallel planes that enclose the solid

	spokes     []int32 // indices of Edges, grouped by the vertex that they leave
	firstSpoke []int32
	sealed     Sealed
}

// Face is a convex polygon in the plane where Normal dot point = Offset.
type Face struct {
	Normal     Vec
	Offset     float64
	First, End int32 // its range of Edges
}

// Edge is one side of a face.
type Edge struct {
	Outward  Vec     // unit; in the plane of the face, pointing away from it
	Offset   float64 // Outward dot either end
	Along    Vec     // unit; from From to To
	From, To int32
	Face     int32
	Twin     int32 // the same edge on the neighbouring face
}

// Sealed is the underlying type of geom3.Hull. Only code that can name it can reach the polytope inside.
type Sealed struct{ polytope *Polytope }

// Seal returns the wrapper of p, which is always the same pointer.
func (p *Polytope) Seal() *Sealed { return &p.sealed }

// Open returns the polytope in s, or nil if s is nil or zero.
func Open(s *Sealed) *Polytope {
	if s == nil {
		return nil
	}
	return s.polytope
}

// Spokes returns the indices of the edges that leave a vertex.
func (p *Polytope) Spokes(vertex int32) []int32 {
	return p.spokes[p.firstSpoke[vertex]:p.firstSpoke[vertex+1]]
}

// ScanLimit is the number of vertices up to which looking at all of them beats walking along edges.
const ScanLimit = 32

// Support returns the index of the vertex farthest along dir.
func (p *Polytope) Support(dir Vec) int32 {
	if len(p.Vertices) > ScanLimit {
		return p.climb(0, dir)
	}
	// The winner is unpredictable, so compare as integers, which needs no branch. The index is kept in the lowest bits.
	best := int64(math.MinInt64)
	for i, v := range p.Vertices {
		key := int64(math.Float64bits(v.dot(dir)))
		key ^= int64(uint64(key>>63) >> 1)
		best = max(best, key&^(ScanLimit-1)|int64(i))
	}
	return int32(best & (ScanLimit - 1))
}

// Extent returns the greatest dot product of dir with a vertex.
func (p *Polytope) Extent(dir Vec) float64 {
	if len(p.Vertices) > ScanLimit {
		return p.Vertices[p.climb(0, dir)].dot(dir)
	}
	// As integers, floats are in order if any is positive, and otherwise in reverse.
	most, least := int64(math.MinInt64), int64(math.MaxInt64)
	for _, v := range p.Vertices {
		key := int64(math.Float64bits(v.dot(dir)))
		most, least = max(most, key), min(least, key)
	}
	if most < 0 {
		most = least
	}
	return math.Float64frombits(uint64(most))
}

// Span returns the least and the greatest dot product of dir with a vertex.
func (p *Polytope) Span(dir Vec) (low, high float64) {
	if len(p.Vertices) > ScanLimit {
		return -p.Extent(dir.reversed()), p.Extent(dir)
	}
	// From the centre some are negative and some positive. As integers with a sign the highest is then the greatest,
	// and as integers without one the lowest is.
	middle, highest, lowest := p.Center.dot(dir), int64(0), uint64(0)
	for _, v := range p.Vertices {
		key := math.Float64bits(v.dot(dir) - middle)
		highest, lowest = max(highest, int64(key)), max(lowest, key)
	}
	return middle + math.Float64frombits(lowest), middle + math.Float64frombits(uint64(highest))
}

// climb walks uphill from a vertex to the farthest one along dir.
func (p *Polytope) climb(vertex int32, dir Vec) int32 {
	height := p.Vertices[vertex].dot(dir)
	for last := int32(-1); last != vertex; {
		last = vertex
		for _, spoke := range p.Spokes(last) {
			next := p.Edges[spoke].To
			if h := p.Vertices[next].dot(dir); h > height {
				vertex, height = next, h
			}
		}
	}
	return vertex
}

// Handover follows a direction as it sweeps in a straight line between from and to. Given the vertex that is now
// farthest along it, Handover returns the edge to the vertex that takes over, and at what fraction of the sweep.
// The edge is -1 if the vertex stays farthest to the end. Repeated calls always reach that.
func (p *Polytope) Handover(vertex int32, from, to Vec) (edge int32, fraction float64) {
	here := p.Vertices[vertex]
	start, end := here.dot(from), here.dot(to)
	edge, fraction = -1, 2
	for _, spoke := range p.Spokes(vertex) {
		next := p.Vertices[p.Edges[spoke].To]
		lead := next.dot(to) - end
		if !(lead > 0) {
			continue
		}
		t := 0.0
		if lag := start - next.dot(from); lag > 0 {
			t = lag / (lag + lead)
		}
		if t < fraction {
			edge, fraction = spoke, t
		}
	}
	return edge, fraction
}

// leastWidth tries every face against its opposite vertex, and every edge against the edges opposite it.
// It goes from each face to its neighbours, whose opposite vertices are then a short climb away.
func (p *Polytope) leastWidth() float64 {
	type visit struct{ face, start int32 }
	width, queue, seen := math.Inf(1), make([]visit, 1, len(p.Faces)), make([]bool, len(p.Faces))
	seen[0] = true
	for ; len(queue) > 0; queue = queue[1:] {
		face := p.Faces[queue[0].face]
		from := face.Normal.reversed()
		opposite := p.climb(queue[0].start, from)
		width = min(width, face.Offset+p.Vertices[opposite].dot(from))
		for _, e := range p.Edges[face.First:face.End] {
			next := p.Edges[e.Twin].Face
			if !seen[next] {
				seen[next], queue = true, append(queue, visit{next, opposite})
			}
			to := p.Faces[next].Normal.reversed()
			for edge, t := p.Handover(opposite, from, to); edge >= 0; {
				vertex := p.Edges[edge].To
				width = min(width, p.Vertices[e.From].to(p.Vertices[vertex]).dot(from.plus(from.to(to), t).unit()))
				edge, t = p.Handover(vertex, from, to)
			}
		}
	}
	return width
}
