package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/hull"
)

// front returns the unit normal about which a triangle's corners are anticlockwise.
func (s *Shape) front() vec { return triangleNormal(vec{}, s.half, s.side).Unit() }

func (s *Shape) triangleSupport(dir vec) vec {
	switch b, c := s.half.Dot(dir), s.side.Dot(dir); {
	case b > 0 && b >= c:
		return s.half
	case c > 0:
		return s.side
	}
	return vec{}
}

func (s *Shape) nearestOnTriangle(point vec) witness {
	b, c := s.half, s.side
	normal := triangleNormal(vec{}, b, c)
	square, lever := normal.LenSq(), point.Cross(normal)
	ofB, ofC := -lever.Dot(c), lever.Dot(b)
	normal = normal.Scale(math.Copysign(1/math.Sqrt(square), normal.Dot(point)))
	if ofB >= 0 && ofC >= 0 && ofB+ofC <= square {
		return witnessOver(point, normal, normal.Dot(point))
	}
	corners := [...]vec{point.Neg(), b.Sub(point), c.Sub(point), point.Neg()}
	offset, least := vec{}, math.Inf(1)
	for i, isBeyond := range [...]bool{ofC < 0, ofB+ofC > square, ofB < 0} {
		if isBeyond {
			if to, _ := nearestOnSegment(corners[i], corners[i+1]); to.LenSq() < least {
				offset, least = to, to.LenSq()
			}
		}
	}
	if least <= touching*touching*b.LenSq() { // so near the border that the offset is mostly rounding
		return witnessOver(point, normal, normal.Dot(point))
	}
	return witnessFrom(point.Add(offset), point, normal)
}

// pierceTriangle is CastRay for a triangle. A ray that starts on it misses, as it has no inside to head for.
func (s *Shape) pierceTriangle(pose *geom3.Pose, from, delta vec, maxFraction float64) (Hit, bool) {
	const overlap = 1e-9 // of the triangle, so that no ray slips between it and its neighbour
	start, travel := pose.Unapply(from), pose.Rotation.Unapply(delta)
	normal := triangleNormal(vec{}, s.half, s.side)
	height := normal.Dot(start)
	fraction := -height / normal.Dot(travel)
	if !(fraction > 0 && fraction <= maxFraction && fraction <= math.MaxFloat64) {
		return Hit{}, false
	}
	lever := start.AddScaled(travel, fraction).Cross(normal)
	ofB, ofC := -lever.Dot(s.side)/normal.LenSq(), lever.Dot(s.half)/normal.LenSq()
	if !(ofB >= -overlap && ofC >= -overlap && ofB+ofC <= 1+overlap) {
		return Hit{}, false
	}
	normal = normal.Unit().Scale(math.Copysign(1, height))
	return Hit{Point: from.AddScaled(delta, fraction), Normal: pose.Rotation.Apply(normal), Fraction: fraction}, true
}

// isFlat reports whether a is a triangle, and b's core adds too little volume to it for deepest to work.
func (p *pair) isFlat() bool {
	const least = 1e-6 // of the size of the pair
	if p.a.Kind != Triangle {
		return false
	}
	across := p.unrotate(p.a.front())
	return p.b.coreExtent(across)+p.b.coreExtent(across.Neg()) <= least*(p.a.size()+p.b.size())
}

// facing returns the normal of the side of triangle a that b's centre is on.
func (p *pair) facing() (normal vec, face int32) {
	normal = p.a.front()
	if normal.Dot(p.apply(p.b.center())) < 0 {
		return normal.Neg(), 1
	}
	return normal, 0
}

// acrossTriangle returns the penetration of two overlapping cores along the triangle's normal.
func (p *pair) acrossTriangle() witness {
	normal, _ := p.facing()
	lowest := p.lowestOfB(normal)
	return witness{normal: normal, onA: p.a.nearestOnTriangle(lowest).onA, gap: min(lowest.Dot(normal), 0)}
}

// onTriangle treats a triangle as a hull of two faces. It tries the face first, as that is where most things rest.
func (c *contact) onTriangle() {
	normal, face := c.facing()
	if gap := c.lowestOfB(normal).Dot(normal); gap > c.coreMargin() {
		c.reportApart(normal, gap)
		return
	}
	var room hull.Triangle
	poly := room.Polytope(hull.Vec(c.a.half), hull.Vec(c.a.side), hull.Vec(normal.Scale(float64(1-2*face))))
	asHull := *c
	asHull.a = &Shape{Kind: Hull, half: geom3.V(1, 1, 1), poly: &poly}
	if asHull.onFace(face, -2*c.favor(), false) {
		return
	}
	var s simplex
	w, apart := c.closest(&s, normal, c.coreMargin())
	if !apart && c.isFlat() {
		w = c.acrossTriangle()
	} else if !apart {
		w = c.deepest(&s)
	}
	if !c.reportIfApart(&w) {
		asHull.spread(&w)
	}
}
