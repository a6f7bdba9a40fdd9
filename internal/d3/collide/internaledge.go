//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// An Approach says how shape b moves toward shape a in one step.
type Approach struct {
	Sweep  geom3.Vec // m that b moves, seen from a
	Margin float64   // m: the speculative distance, by which it may come nearer besides
	Slop   float64
	Up     geom3.Vec // the way out for a shape that is buried; any length
}

// Reaches reports whether the shapes of a manifold may touch within the step.
func (p *Approach) Reaches(m *Manifold) bool {
	return m.Count > 0 && (m.Gap <= p.Margin || m.Gap <= p.Margin-p.Sweep.Dot(m.Normal))
}

// Neighbours reports whether any neighbour of a part covers a spot on it: see [Shape.Covers].
type Neighbours func(Spot) (normal geom3.Vec, covered bool)

// CorrectInternalEdges removes from a manifold between a and b the features that their neighbours cover. The
// neighbours are nil for a shape that has none. A real contact stays as it is. Any other is moved to an open
// (uncovered) face, or else loses its points. The result says whether the manifold changed.
//
// Only dropping such contacts would not do: a corner that has penetrated a seam touches only covered features on both sides.
func CorrectInternalEdges(a, b *Part, approach *Approach, m *Manifold, ofA, ofB Neighbours) (changed bool) {
	if a.Shape.IsPlane() {
		return false
	}
	if ofB != nil {
		// The face of a, if that is what b lies on, has a better normal than any that b's neighbours can give.
		_, _, onFace := a.Shape.flatToward(a.Pose.Rotation.Unapply(m.Normal))
		seen, reverse := *m, Approach{Sweep: approach.Sweep.Neg(), Margin: approach.Margin, Slop: approach.Slop}
		seen.exchange(a.Pose.Position.Sub(b.Pose.Position))
		changed = reverse.correctEdges(b, a, &seen, ofB, onFace)
		if changed {
			*m = seen
			m.exchange(b.Pose.Position.Sub(a.Pose.Position))
		}
	}
	return ofA != nil && m.Count > 0 && approach.correctEdges(a, b, m, ofA, false) || changed
}

// correctEdges is CorrectInternalEdges for the features of a alone. If firm is set, the normal is that of a face of b,
// and a slight turn of it is not worth making.
func (p *Approach) correctEdges(a, b *Part, m *Manifold, neighbours Neighbours, firm bool) (changed bool) {
	const turns = 3 // the neighbour that supplies a normal may itself be covered
	given, visitor, spot := *m, b.center(), probe{part: a}
	for turn := 0; ; turn++ {
		spot.set(m.Normal, visitor, p.Slop)
		if spot.flat && p.facesSquarely(a, visitor, m) {
			break
		}
		spot.floor = p.isFloor(m.Normal)
		normal, by := spot.coverOf(m, neighbours)
		if by == nothing {
			break
		}
		if !spot.flat && turn < turns && isSlightTurn(normal, m.Normal) {
			m.turnTo(normal, b)
			changed = true
			continue
		}
		open := *m
		found := p.onOpenFace(&spot, b, &open, neighbours)
		if by == itself && (!found || open.Gap > m.Gap+p.Slop) {
			break
		}
		*m = open
		if !found {
			m.Count = 0
		}
		return true
	}
	if firm && changed {
		*m = given
	}
	return changed && !firm
}

// slightTurn, in rad, is more than the tilt of a ball's contacts over the widest crack. Within it the neighbour's
// normal is used as it is, so that both sides of a crack in a ridge carry load.
const slightTurn = 8 * tuning.FlushPerSlop * tuning.SlopPerSize

func isSlightTurn(a, b vec) bool { return a.Sub(b).LenSq() <= slightTurn*slightTurn }

// Extent returns how far any shape but a plane or a level reaches along a local unit vector.
func (s *Shape) Extent(dir geom3.Vec) float64 { return s.coreExtent(dir) + s.radius }

func (p *Approach) isFloor(normal vec) bool { return p.Up.Dot(normal) > tuning.SteepCosine*p.Up.Len() }

func (p *Approach) buried() float64 { return float64(p.Slop * tuning.BuriedPerSlop) }

// exchange swaps the roles of the shapes. The old a lies at offset from the new one.
func (m *Manifold) exchange(offset vec) {
	for i := range m.Points[:m.Count] {
		m.Points[i].OnA = m.Points[i].OnA.AddScaled(m.Normal, m.Points[i].Gap).Add(offset)
	}
	m.Normal = m.Normal.Neg()
}

// shift moves the points of a manifold.
func (m *Manifold) shift(by vec) {
	for i := range m.Points[:m.Count] {
		m.Points[i].OnA = m.Points[i].OnA.Add(by)
	}
}

// Deepest returns the first point that has the least gap.
func (m *Manifold) Deepest() *Point {
	deepest := &m.Points[0]
	for i := range m.Points[:m.Count] {
		if m.Points[i].Gap < deepest.Gap {
			deepest = &m.Points[i]
		}
	}
	return deepest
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

// facesSquarely reports whether b's centre is straight out from the flat face of a manifold. Such a face is either
// open, or so far behind what covers it that it does no harm. This spares nearly all resting contacts the search for
// neighbours.
func (p *Approach) facesSquarely(a *Part, center vec, m *Manifold) bool {
	normal, distance := a.Shape.surface(a.Pose.Unapply(center))
	return m.Gap > -p.buried() && distance > 0 && isSameDirection(a.Pose.Rotation.Apply(normal), m.Normal)
}

// isHidden reports whether all points of a manifold on a flat face are covered.
func (s *probe) isHidden(m *Manifold, neighbours Neighbours) bool {
	for i := range m.Points[:m.Count] {
		if _, covered := s.isCovered(m.Points[i].OnA, neighbours); !covered {
			return false
		}
	}
	return true
}

// A cover says what, if anything, makes a manifold's normal wrong.
type cover uint8

const (
	nothing cover = iota
	neighbour
	itself // b is over a face of a, but the normal is b's own, which was kept for being within a slop of the best
)

// coverOf returns what covers a manifold, and its normal unless the manifold is on a flat face.
func (s *probe) coverOf(m *Manifold, neighbours Neighbours) (normal vec, by cover) {
	if s.flat {
		if s.isHidden(m, neighbours) {
			by = neighbour
		}
		return normal, by
	}
	deepest := m.Deepest()
	normal, covered := s.isCovered(deepest.OnA, neighbours)
	if !covered {
		own, _ := s.outermost(deepest.OnA)
		if s.curved || isSameDirection(own, s.normal) {
			return own, nothing
		}
		normal, covered = s.isCovered(s.crest(deepest.OnA, own), neighbours)
		if covered {
			return normal, neighbour
		}
		return own, itself
	}
	// A ridge that runs into a wall is covered at that end only.
	for i, point := range m.Points[:m.Count] {
		if &m.Points[i] == deepest || point.Gap > m.Gap+s.slop || isSlightTurn(normal, s.normal) {
			continue
		}
		// The point may lie a little behind the ridge, out of its neighbour's reach.
		if own, on := s.outermost(point.OnA); isSameDirection(own, s.normal) {
			if _, covered := s.isCovered(on, neighbours); !covered {
				return vec{}, nothing
			}
		}
	}
	return normal, neighbour
}
