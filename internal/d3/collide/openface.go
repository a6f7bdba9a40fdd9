//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// onOpenFace replaces a covered manifold by that of the face of least penetration, among the faces that no neighbour
// covers and that b has a point over. It reports whether there is one.
func (p *Approach) onOpenFace(spot *probe, b *Part, m *Manifold, neighbours Neighbours) bool {
	const mostTries = 6
	a := spot.part
	floor, leastGap := min(m.Gap, 0)-p.buried(), -p.buried()
	if m.Gap < -p.buried() {
		floor, leastGap = math.Inf(-1), math.Inf(-1)
	} else if m.Gap > 0 {
		leastGap = -spot.flush() // the shapes are apart, so a point behind a face is round the back of it
	}
	var open Manifold
	last := faceGap{face: -1, gap: math.Inf(1)}
	for range mostTries {
		last = a.faceAfter(last, b)
		if !(last.gap > floor) {
			break
		}
		p.onPlaneOf(a, last.face, b, &open)
		if !p.keepOver(a, leastGap, &open) && !p.keepSunk(a, last.face, m, &open) {
			continue
		}
		spot.normal, spot.flat, spot.curved, spot.floor = open.Normal, true, false, p.isFloor(open.Normal)
		if p.facesSquarely(a, b.center(), &open) || !spot.isHidden(&open, neighbours) {
			*m = open
			return true
		}
	}
	return p.unbury(a, b, m)
}

// A faceGap is how far another shape is beyond the plane of a face.
type faceGap struct {
	face int32
	gap  float64
}

// faceAfter returns the face with the next greatest gap to b. After the last one the gap is -Inf.
func (p *Part) faceAfter(last faceGap, b *Part) faceGap {
	next, toB := faceGap{gap: math.Inf(-1)}, p.Pose.Unapply(b.Pose.Position)
	turn := b.Pose.Rotation.Inverse().Mul(p.Pose.Rotation)
	for face := range p.Shape.flatCount() {
		normal, offset := p.Shape.flat(face)
		gap := toB.Dot(normal) - offset - b.Shape.coreExtent(turn.Apply(normal.Neg())) - b.Shape.radius
		if gap > next.gap && (gap < last.gap || gap == last.gap && face > last.face) {
			next = faceGap{face, gap}
		}
	}
	return next
}

// onPlaneOf fills m as though a face of a were an infinite plane.
func (p *Approach) onPlaneOf(a *Part, face int32, b *Part, m *Manifold) {
	normal, offset := a.Shape.flat(face)
	normal = a.Pose.Rotation.Apply(normal)
	p.onPlane(a.Pose.Position, normal, offset, b, m)
}

// onPlane fills m for the plane that is offset from an origin, to which the points are relative.
func (p *Approach) onPlane(origin, normal vec, offset float64, b *Part, m *Manifold) {
	plane, shift := planeOf(normal), normal.Scale(offset)
	at := geom3.Pose{Position: b.Pose.Position.Sub(origin).Sub(shift), Rotation: b.Pose.Rotation}
	Collide(&plane, &geom3.Pose{}, &b.Shape, &at, p.Margin+p.Sweep.Len(), p.Slop, &Cache{}, m)
	m.shift(shift)
}

// keepOver keeps the points on the plane of a face that are on the face itself, now or when they land on the plane.
func (p *Approach) keepOver(a *Part, leastGap float64, m *Manifold) (anyKept bool) {
	closing, kept := -p.Sweep.Dot(m.Normal), 0
	m.Gap = math.Inf(1)
	for _, point := range m.Points[:m.Count] {
		isOver := point.Gap >= leastGap && p.isOn(a, point.OnA)
		if !isOver && point.Gap > 0 && point.Gap < closing {
			isOver = p.isOn(a, point.OnA.AddScaled(m.Normal, point.Gap).AddScaled(p.Sweep, point.Gap/closing))
		}
		if isOver {
			m.Points[kept], m.Gap = point, min(m.Gap, point.Gap)
			kept++
		}
	}
	m.Count = kept
	return kept > 0
}

// keepSunk fills open with the points at which b has sunk into the border of a face, and reports whether there are any.
// A corner that is a little way into a floor passes under a wall's facet, and the rest of b would follow through the facet.
func (p *Approach) keepSunk(a *Part, face int32, m, open *Manifold) bool {
	normal, offset := a.Shape.flat(face)
	*open = Manifold{Normal: a.Pose.Rotation.Apply(normal)}
	cosine := open.Normal.Dot(m.Normal)
	for _, point := range m.Points[:m.Count] {
		if cosine > tuning.SteepCosine && point.Gap < -p.Slop && point.OnA.Dot(open.Normal)-offset > -p.Slop {
			point.Gap /= cosine
			open.Points[open.Count], open.Gap = point, min(open.Gap, point.Gap)
			open.Count++
		}
	}
	return open.Count > 0
}

// isOn reports whether a point, relative to a part's position, is flush with it.
func (p *Approach) isOn(a *Part, point vec) bool {
	_, distance := a.Shape.surface(a.Pose.Rotation.Unapply(point))
	return distance <= p.Slop*tuning.FlushPerSlop
}

// unbury lifts a shape whose centre is in a part without an open face, which would otherwise fall through solid ground.
func (p *Approach) unbury(a, b *Part, m *Manifold) bool {
	if _, distance := a.Shape.surface(a.Pose.Unapply(b.center())); distance > 0 || a.Shape.isThin() {
		return false
	}
	up, highest, most := a.Pose.Rotation.Unapply(p.Up), int32(-1), 0.0
	for face := range a.Shape.flatCount() {
		if normal, _ := a.Shape.flat(face); normal.Dot(up) > most {
			highest, most = face, normal.Dot(up)
		}
	}
	if highest >= 0 {
		p.onPlaneOf(a, highest, b, m)
	}
	return m.Count > 0
}
