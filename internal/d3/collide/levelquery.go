//carom:derive

package collide

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// A nearestHit keeps the best hit of a search. Of equal ones it keeps the lowest part.
type nearestHit struct {
	Hit
	search level.Search
	found  bool
}

func (n *nearestHit) offer(hit Hit, part level.Part, measure float64) {
	if measure < n.search.Limit || measure == n.search.Limit && (!n.found || part < n.Part) {
		n.Hit, n.Part, n.search.Limit, n.found = hit, part, measure, true
	}
}

// CastRayAtLevel is CastRay for a level.
func (s *Shape) CastRayAtLevel(pose *geom3.Pose, from, delta geom3.Vec, maxFraction float64) (Hit, bool) {
	start, travel := pose.Unapply(from), pose.Rotation.Unapply(delta)
	best := nearestHit{search: level.Along(boxAround(geom3.Bounds{Min: start, Max: start}), pointOf(travel), maxFraction)}
	cells := s.level.Cells()
	s.level.Walk(&best.search, func(index level.Part) bool {
		if cells == nil {
			if fraction, normal, ok := s.pierceFacet(index, start, travel); ok {
				best.offer(Hit{Normal: normal, Fraction: fraction}, index, fraction)
			}
		} else if fraction, normal, ok := cells.Pierce(index, pointOf(start), pointOf(travel)); ok {
			best.offer(Hit{Normal: vecOf(normal), Fraction: fraction}, index, fraction)
		}
		return true
	})
	if !best.found {
		return Hit{}, false
	}
	best.Point, best.Normal = from.AddScaled(delta, best.Fraction), pose.Rotation.Apply(best.Normal)
	return best.Hit, true
}

// castSlop is the slop of a cast, as a share of the size of the shape that moves. A query is meant to be exact.
const castSlop = 1e-6

// CastShapeAtLevel is CastShape for a level. A shape that slides along it hits no internal edge.
func (s *Shape) CastShapeAtLevel(pose *geom3.Pose, moving *Shape, from *geom3.Pose, delta geom3.Vec, maxFraction float64) (Hit, bool) {
	return s.castAtParts(pose, moving, from, delta, maxFraction, false)
}

// castAtParts casts as CastLeaving does if leaving is set, and else as CastShape.
func (s *Shape) castAtParts(pose *geom3.Pose, moving *Shape, from *geom3.Pose, delta vec, maxFraction float64, leaving bool) (Hit, bool) {
	slop := float64(castSlop * moving.castSize())
	box := boxAround(moving.Bounds(seenFrom(pose, from)).Grow(slop))
	best := nearestHit{search: level.Along(box, pointOf(pose.Rotation.Unapply(delta)), maxFraction)}
	s.walk(pose, &best.search, func(p Part) bool {
		hit, ok := p.Shape.CastShape(&p.Pose, moving, from, delta, best.search.Limit)
		if ok && leaving && hit.Normal == (vec{}) {
			hit, ok = p.Shape.deeper(&p.Pose, moving, from, delta)
		}
		if ok && (hit.Normal == vec{} || !s.isSeam(pose, &p, &hit, from.Apply(moving.center()), delta, slop)) {
			best.offer(hit, p.Index, hit.Fraction)
		}
		return true
	})
	return best.Hit, best.found
}

// isSeam reports whether a shape that was cast from center has hit only a feature that other parts cover.
func (s *Shape) isSeam(pose *geom3.Pose, p *Part, hit *Hit, center, delta vec, slop float64) bool {
	spot := probe{part: p}
	spot.set(hit.Normal, center.AddScaled(delta, hit.Fraction), slop)
	if !spot.flat && -hit.Normal.Dot(delta) <= 2*tuning.SeamSlope*delta.Len() {
		return true // too slight a graze to tell from sliding on the neighbour
	}
	_, covered := spot.isCovered(hit.Point.Sub(p.Pose.Position), func(spot Spot) (vec, bool) { return s.Covers(pose, &spot, true) })
	return covered
}

// ClosestOnLevel returns the nearest point of a level within limit, and its distance.
// A point in a solid cell gives itself, with a zero normal.
func (s *Shape) ClosestOnLevel(pose *geom3.Pose, point geom3.Vec, limit float64) (hit Hit, distance float64, ok bool) {
	best := nearestHit{search: level.Around(pointOf(pose.Unapply(point)), limit)}
	s.walk(pose, &best.search, func(p Part) bool {
		on, normal, distance := p.Shape.Closest(&p.Pose, point)
		best.offer(Hit{Point: on, Normal: normal}, p.Index, distance)
		return true
	})
	return best.Hit, best.search.Limit, best.found
}

// LevelContains reports whether a point is in a solid cell or on its surface. Other levels have no inside.
func (s *Shape) LevelContains(pose *geom3.Pose, point geom3.Vec) (inside bool) {
	if s.level.Cells() != nil {
		local := pointOf(pose.Unapply(point))
		search := level.Within(level.Box{Min: local, Max: local})
		s.level.Walk(&search, func(level.Part) bool {
			inside = true
			return false
		})
	}
	return inside
}

// Within reports whether the gap between any shape and a convex one is at most some length. A negative gap is a penetration.
func (s *Shape) Within(pose *geom3.Pose, other *Shape, at *geom3.Pose, gap float64) (within bool) {
	if !s.IsLevel() {
		return Distance(s, pose, other, at).Distance <= gap
	}
	search := level.Within(*s.level.Bounds())
	if !other.IsPlane() {
		search = level.Within(boxAround(other.Bounds(seenFrom(pose, at)).Grow(max(gap, 0))))
	}
	s.walk(pose, &search, func(p Part) bool {
		within = Distance(&p.Shape, &p.Pose, other, at).Distance <= gap
		return !within
	})
	return within
}
