package collide

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/hull"
)

// axis is a candidate of the separating-axis test. Its kind and indices are as in a Cache.
type axis struct {
	gap           float64
	kind          uint64 // 0 if none was found
	first, second int32
}

// overlappingPolytopes reports the contact of two boxes or hulls that share a point. It can fail where features tie.
func (c *contact) overlappingPolytopes(shared vec) bool {
	best := c.bestAxis(shared, shared, math.Inf(-1))
	switch best.kind {
	case cachedFaceA:
		return c.onFace(best.first, math.Inf(-1), false)
	case cachedFaceB:
		return c.onFaceOfB(best.first, math.Inf(-1), false)
	case cachedEdges:
		if w, ok := c.crossing(best.first, best.second); ok {
			if !c.reportIfApart(&w) {
				c.spreadOverEdges(&w, best.first, best.second)
			}
			return true
		}
	}
	return false
}

// bestAxis returns the axis of least penetration between two polytopes, if its gap is above floor.
//
// It takes any point of each. The gap along a face's normal is at most the height of the other shape's point above
// that face, and while both heights are negative, the gap along an edge's axes is at most that of its higher face.
// With points near the contact, this rules out all but a few faces and edges at one dot product a face.
func (c *contact) bestAxis(inA, inB vec, floor float64) axis {
	best := axis{gap: floor}
	_, nearest := c.a.highestFace(inB)
	best = c.bestAtFace(nearest, -1, inB, best) // the likeliest winner first, so that it rules out the most
	faces := c.a.poly.Faces
	for i := range faces {
		f := &faces[i]
		if height := vec(f.Normal).Dot(inB) - c.a.stretched(f.Normal, f.Offset); height > best.gap && int32(i) != nearest {
			best = c.bestAtFace(int32(i), nearest, inB, best)
		}
	}
	return c.bestOfB(c.unapply(inA), best)
}

// bestAtFace tries a face of a and its edges, except the edges that it shares with a face that was already tried.
func (p *pair) bestAtFace(face, first int32, inB vec, best axis) axis {
	gap, vertex := p.faceGap(face)
	if gap > best.gap {
		best = axis{gap: gap, kind: cachedFaceA, first: face}
	}
	poly := p.a.poly
	for edge := poly.Faces[face].First; edge < poly.Faces[face].End; edge++ {
		next := poly.Edges[poly.Edges[edge].Twin].Face
		normal, offset := p.a.facePlane(next)
		if first < 0 || next != first && (next > face || normal.Dot(inB)-offset <= best.gap) {
			best = p.bestAtEdge(edge, vertex, normal, best)
		}
	}
	return best
}

// faceGap returns the gap along the normal of a face of a, and the vertex of b that makes it.
func (p *pair) faceGap(face int32) (gap float64, vertex int32) {
	normal, offset := p.a.facePlane(face)
	down := p.unrotate(normal.Neg())
	vertex = p.b.supportVertex(down)
	return p.origin.Dot(normal) - p.b.vertex(vertex).Dot(down) - offset, vertex
}

// bestOfB tries the faces of b. The point of a is in b's frame.
func (p *pair) bestOfB(inA vec, best axis) axis {
	faces := p.b.poly.Faces
	for i := range faces {
		f := &faces[i]
		offset := p.b.stretched(f.Normal, f.Offset)
		if vec(f.Normal).Dot(inA)-offset <= best.gap {
			continue
		}
		normal := p.rotate(vec(f.Normal))
		if gap := p.a.coreSupport(normal.Neg()).Sub(p.origin).Dot(normal) - offset; gap > best.gap {
			best = axis{gap: gap, kind: cachedFaceB, first: int32(i)}
		}
	}
	return best
}

// bestAtEdge rolls a plane over an edge of a, from its face to the next, and follows the lowest vertex of b, starting
// from the given one. Wherever that moves along an edge, the two edges give an axis.
func (p *pair) bestAtEdge(edge, vertex int32, next vec, best axis) axis {
	polyB, e := p.b.poly, &p.a.poly.Edges[edge]
	here, onA := vec(p.a.poly.Faces[e.Face].Normal), p.a.vertex(e.From)
	from, to := p.unrotate(here.Neg()), p.unrotate(next.Neg())
	onA = p.unrotate(onA.Sub(p.origin))
	fromScaled, toScaled := hull.Vec(from.Mul(p.b.half)), hull.Vec(to.Mul(p.b.half))
	for {
		crossed, t := polyB.Handover(vertex, fromScaled, toScaled)
		if crossed < 0 {
			return best
		}
		down := from.Lerp(to, t)
		if gap := onA.Sub(p.b.vertex(vertex)).Dot(down) / down.Len(); gap > best.gap && t > 0 {
			best = axis{gap, cachedEdges, edge, crossed}
		}
		vertex = polyB.Edges[crossed].To
	}
}
