package collide

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// onFace finds the vertices of b that touch a facet.
func (t *terrain) onFace(f *groundFacet) {
	normal := t.up(f)
	for i := range t.lower.vertices {
		v := &t.lower.vertices[i]
		gap := v.at.Sub(f.corners[0]).Dot(normal)
		if !t.reaches(gap, normal) {
			continue
		}
		beside := f.beside(v.at, t.reach)
		if move, lands := t.landing(gap, normal); lands && beside > 0 && beside <= t.reach && f.beside(v.at.Add(move), 0) == 0 {
			beside = 0
		}
		missed := func(move vec) float64 { return f.beside(v.at.Add(move), t.margin) }
		if beside == 0 || beside <= t.reach && !t.passes(gap, beside, normal, missed) {
			t.hold(v.at, normal, gap, beside, f.index, pointID(idVertex, v.index, 0))
		}
	}
}

// beside returns about how far a point is outside the prism over a facet. Past enough it is rough.
func (f *groundFacet) beside(point vec, enough float64) (farthest float64) {
	from := f.corners[2]
	for k := range f.corners {
		side := f.corners[k].Sub(from)
		if out := point.Sub(from).Dot(side.Cross(f.front)); out > 0 {
			farthest = fmath.Max(farthest, out/side.Len())
			if farthest > enough {
				break
			}
		}
		from = f.corners[k]
	}
	return farthest
}

// onRidges finds the edges of b that touch the sides of a facet. Of two facets, the first has the side that they share.
func (t *terrain) onRidges(f *groundFacet) {
	for i := range t.lower.edges {
		e := &t.lower.edges[i]
		across := e.along.Cross(f.front)
		aside := [...]float64{f.corners[0].Sub(e.from).Dot(across), f.corners[1].Sub(e.from).Dot(across), f.corners[2].Sub(e.from).Dot(across)}
		for k, next := range [...]int{1, 2, 0} {
			if aside[k] > t.reach && aside[next] > t.reach || aside[k] < -t.reach && aside[next] < -t.reach {
				continue
			}
			if twin, far := t.ground.Across(level.SideOf(f.index, k)); twin.Part() > f.index {
				t.onRidge(f, k, f.corners[next].Sub(f.corners[k]), t.apply(vecOf(far)), e)
			}
		}
	}
}

// onRidge tries an edge of b on the side of a facet that runs along from a corner. The next facet goes on to far.
func (t *terrain) onRidge(f *groundFacet, corner int, along, far vec, e *lowEdge) {
	start := f.corners[corner]
	here, there := f.front, far.Sub(start).Cross(along)
	there = there.Scale(1 / there.Len())
	// The edge of b must lie level in some plane that rolls over the ridge, or nearly.
	riseHere, riseThere := e.along.Dot(here), e.along.Dot(there)
	normal := here
	switch {
	case riseHere*riseThere < 0:
		normal = here.Scale(math.Abs(riseThere)).AddScaled(there, math.Abs(riseHere))
		normal = normal.Scale(1 / normal.Len())
	case math.Abs(riseHere) > t.tilt && math.Abs(riseThere) > t.tilt:
		return
	case math.Abs(riseThere) < math.Abs(riseHere):
		normal = there
	}
	// From its other side a ridge is a valley.
	normal = normal.Scale(math.Copysign(1, -far.Sub(start).Dot(here)))
	if isSameDirection(here, there) || normal.Dot(t.center.Sub(start)) <= 0 {
		return
	}
	onB, gap, beside, past := e.over(vec{}, start, along, normal)
	if !t.reaches(gap, normal) {
		return
	}
	if move, lands := t.landing(gap, normal); lands && beside > 0 {
		if then, gapThen, missed, _ := e.over(move, start, along, normal); missed == 0 {
			onB, gap, beside, past = then, gapThen, 0, false
		}
	}
	missed := func(move vec) float64 {
		_, _, by, _ := e.over(move, start, along, normal)
		return by
	}
	if beside == 0 || (beside <= t.wedge(gap) || beside <= t.reach && !past) && !t.passes(gap, beside, normal, missed) {
		t.hold(onB, normal, gap, beside, f.index, pointID(idCrossing, e.index, 0)+idOf(f.index, corner))
	}
}

// over returns the point of an edge that passes nearest to a segment once it has moved, as seen along a normal of the segment,
// with its present gap. It also says by how much they miss each other, and whether that is past the end of the edge.
func (e *lowEdge) over(move, start, along, normal vec) (onB vec, gap, beside float64, past bool) {
	offset, across := e.from.Add(move).Sub(start), along.Cross(normal)
	at := 0.0
	if pace := e.along.Dot(across); pace != 0 {
		at = -offset.Dot(across) / pace
	}
	share := offset.AddScaled(e.along, at).Dot(along) / along.LenSq()
	if crosses := at > 0 && at < e.length && share >= 0 && share <= 1; !crosses {
		share = clamp(offset.AddScaled(e.along, clamp(at, 0, e.length)).Dot(along)/along.LenSq(), 0, 1)
		at = clamp(along.Scale(share).Sub(offset).Dot(e.along), 0, e.length)
		miss := offset.AddScaled(e.along, at).AddScaled(along, -share)
		beside, past = miss.AddScaled(normal, -miss.Dot(normal)).Len(), at == 0 || at == e.length
	}
	onB = e.from.AddScaled(e.along, at)
	return onB, onB.Sub(start).Dot(normal), beside, past
}

// idOf tells the points on one corner or side of a facet from those of others, and leaves the lowest bits of an ID alone.
func idOf(part level.Part, corner int) uint32 {
	return uint32(level.SideOf(part, corner)) * 0x9e3779b1 << 3
}

// onPeaks finds the faces of b that touch the corners of a facet. Of the facets round a corner, the first has it.
func (t *terrain) onPeaks(f *groundFacet) {
	for _, face := range t.lower.faces {
		down, offset := t.b.facePlane(face)
		heights := [...]float64{f.corners[0].Dot(down), f.corners[1].Dot(down), f.corners[2].Dot(down)}
		for k, next := range [...]int{1, 2, 0} {
			peak, gap := f.corners[k], heights[k]-offset
			if !t.reaches(gap, down.Neg()) || t.rises(f.corners[next].Sub(peak), down) || t.rises(f.corners[3-k-next].Sub(peak), down) {
				continue
			}
			onB := peak.AddScaled(down, -gap)
			if !t.b.covers(face, onB, t.wedge(gap)) {
				move, lands := t.landing(gap, down.Neg())
				onB = peak.Sub(move)
				if !lands || !t.b.covers(face, onB, 0) {
					continue
				}
			}
			if normal, ok := t.normalAtPeak(f, k, f.corners[next].Sub(peak), down); ok && t.center.Dot(down) < peak.Dot(down) {
				t.hold(onB, normal, onB.Sub(peak).Dot(normal), 0, f.index, idCorner+idOf(f.index, k))
			}
		}
	}
}

// rises reports whether a spoke of the ground climbs toward a face of b by more than that can tilt.
func (t *terrain) rises(spoke, down vec) bool {
	rise := -spoke.Dot(down)
	return rise > 0 && rise*rise > t.tilt*t.tilt*spoke.LenSq()
}

// normalAtPeak returns the ground's normal at a corner that is most like that of a face of b, if it is near enough.
func (t *terrain) normalAtPeak(f *groundFacet, corner int, first, down vec) (normal vec, ok bool) {
	t.spokes = append(t.spokes[:0], first)
	for side := level.SideOf(f.index, corner); ; {
		twin, far := t.ground.Across(side)
		if twin.Part() == f.index {
			break
		}
		spoke := t.apply(vecOf(far)).Sub(f.corners[corner])
		if twin.Part() < f.index || t.rises(spoke, down) {
			return vec{}, false
		}
		side, t.spokes = twin.Next(), append(t.spokes, spoke)
	}
	if !slices.ContainsFunc(t.spokes, func(spoke vec) bool { return math.Abs(spoke.Dot(f.front)) > tuning.SeamSlope*spoke.Len() }) {
		return vec{}, false // flat ground has no peaks, but may have thousands of vertices under one face
	}
	// Tilt the normal until it is clear of the steepest spoke, and then roll it about that until it is clear of the next.
	normal = down.Neg()
	var pivot vec
	for range t.spokes {
		steepest, slope := vec{}, tuning.SeamSlope
		for _, spoke := range t.spokes {
			if rise := spoke.Dot(normal); rise > 0 && rise*rise > slope*slope*spoke.LenSq() {
				steepest = spoke.Scale(1 / spoke.Len())
				slope = steepest.Dot(normal)
			}
		}
		if steepest == (vec{}) {
			return normal, true
		}
		normal = down.Neg().AddScaled(steepest, down.Dot(steepest))
		if pivot.Dot(normal) > 0 {
			normal = pivot.Cross(steepest)
		}
		normal, pivot = normal.Unit(), steepest
		normal = normal.Scale(math.Copysign(1, -normal.Dot(down)))
		if !(-normal.Dot(down) >= 1-float64(t.tilt*t.tilt)) {
			break
		}
	}
	return vec{}, false // a saddle touches nothing first
}
