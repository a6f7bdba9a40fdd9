//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// An Approach says how shape b comes at shape a in one step.
type Approach struct {
	Sweep  geom3.Vec // m that b moves, seen from a
	Margin float64   // m by which it may come nearer besides
	Slop   float64
	Up     geom3.Vec // the way out for a shape that is buried; any length
}

// Reaches reports whether a manifold may come to touch.
func (p *Approach) Reaches(m *Manifold) bool {
	return m.Count > 0 && m.Gap <= p.Margin+max(-p.Sweep.Dot(m.Normal), 0)
}

// Neighbours reports whether any neighbour of a part covers a spot on it: see [Shape.Covers].
type Neighbours func(Spot) (normal geom3.Vec, covered bool)

// Mend rids a manifold between a and b of the features of a that its neighbours cover. It leaves a real contact as
// it is, and reports whether it changed any other: to one with an open face of a, or else to no points.
//
// Dropping alone would not do. A corner that has sunk into a seam meets only covered features on both sides.
func Mend(a, b *Part, approach *Approach, m *Manifold, neighbours Neighbours) (changed bool) {
	if a.Shape.IsPlane() {
		return false
	}
	spot := newSpot(a, m.Normal, b.center(), approach.Slop)
	if spot.flat {
		if m.Gap > -approach.buried() && spot.facesVisitor() || !spot.isHidden(m, neighbours) {
			return false
		}
	} else {
		normal, covered := spot.isBehind(m, neighbours)
		if !covered {
			return false
		}
		if normal.Sub(m.Normal).LenSq() <= slightTurn*slightTurn {
			m.turnTo(normal, b)
			return true
		}
	}
	if !approach.onOpenFace(&spot, b, m, neighbours) {
		m.Count = 0
	}
	return true
}

// MendB is Mend for the features of b.
func MendB(a, b *Part, approach *Approach, m *Manifold, neighbours Neighbours) (changed bool) {
	seen, reverse := *m, Approach{Sweep: approach.Sweep.Neg(), Margin: approach.Margin, Slop: approach.Slop}
	seen.exchange(a.Pose.Position.Sub(b.Pose.Position))
	if changed = Mend(b, a, &reverse, &seen, neighbours); changed {
		*m = seen
		m.exchange(b.Pose.Position.Sub(a.Pose.Position))
	}
	return changed
}

// slightTurn, in rad, is more than the tilt of a ball's contacts over the widest crack. Within it the neighbour's
// normal serves as it is, so that both sides of a crack in a ridge bear.
const slightTurn = 8 * tuning.FlushPerSlop * tuning.SlopPerSize

func (p *Approach) buried() float64 { return float64(p.Slop * tuning.BuriedPerSlop) }

// exchange swaps the roles of the shapes. The old a lies at offset from the new one.
func (m *Manifold) exchange(offset vec) {
	for i := range m.Points[:m.Count] {
		m.Points[i].OnA = m.Points[i].OnA.AddScaled(m.Normal, m.Points[i].Gap).Add(offset)
	}
	m.Normal = m.Normal.Neg()
}

// turnTo gives a manifold a normal that differs a little.
func (m *Manifold) turnTo(normal vec, b *Part) {
	turn := b.Pose.Rotation
	rolled := turn.Apply(b.Shape.rolled(turn.Unapply(m.Normal.Neg()), turn.Unapply(normal.Neg())))
	m.Gap = math.Inf(1)
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		toB := rolled.AddScaled(m.Normal, p.Gap)
		p.Gap = toB.Dot(normal)
		p.OnA, m.Gap = p.OnA.Add(toB).AddScaled(normal, -p.Gap), min(m.Gap, p.Gap)
	}
	m.Normal = normal
}

// facesVisitor reports whether the visitor's centre is straight out from a flat face. Such a face is real, or else
// so far behind its cover that it does no harm; this spares nearly all resting contacts the search for neighbours.
func (s *Spot) facesVisitor() bool {
	turn := s.part.Pose.Rotation
	normal, distance := s.part.Shape.surface(turn.Unapply(s.visitor))
	return distance > 0 && isSameDirection(turn.Apply(normal), s.normal)
}

// isHidden reports whether all points of a manifold on a flat face are covered.
func (s *Spot) isHidden(m *Manifold, neighbours Neighbours) bool {
	for i := range m.Points[:m.Count] {
		s.at = m.Points[i].OnA
		if _, covered := neighbours(*s); !covered {
			return false
		}
	}
	return true
}

// isBehind reports whether a manifold that is not on a flat face is covered, and returns the normal of its cover.
func (s *Spot) isBehind(m *Manifold, neighbours Neighbours) (normal vec, covered bool) {
	deepest := 0
	for i := range m.Points[:m.Count] {
		if m.Points[i].Gap < m.Points[deepest].Gap {
			deepest = i
		}
	}
	s.at = m.Points[deepest].OnA
	if normal, covered = neighbours(*s); !covered || normal.Sub(m.Normal).LenSq() <= slightTurn*slightTurn {
		return normal, covered
	}
	// A ridge that runs into a wall is covered at that end only.
	turn := s.part.Pose.Rotation
	for i := range m.Points[:m.Count] {
		if s.at = m.Points[i].OnA; i == deepest || m.Points[i].Gap > m.Gap+s.slop {
			continue
		}
		if _, offRidge := s.rises(&s.part.Shape, turn.Unapply(s.at), turn.Unapply(s.normal)); !offRidge {
			if _, covered := neighbours(*s); !covered {
				return vec{}, false
			}
		}
	}
	return normal, true
}
