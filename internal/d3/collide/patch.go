package collide

import "math"

// patch gathers any number of contact points, in a local frame, and keeps the best few.
type patch struct {
	points  [10]Point
	count   int
	deepest Point // of all that were added or offered; its Gap is infinite if there were none within the margin
	margin  float64
	mergeSq float64
}

func (c *contact) startPatch(p *patch) {
	merge := float64(c.slop * mergeShare)
	p.count, p.deepest.Gap, p.margin, p.mergeSq = 0, math.Inf(1), c.coreMargin(), merge*merge
}

// offer proposes a point that is wanted only if it turns out to be clearly the deepest.
func (p *patch) offer(at vec, gap float64) {
	if gap < p.deepest.Gap && gap <= p.margin {
		p.deepest = Point{OnA: at, Gap: gap, ID: idClosest}
	}
}

// add proposes a point on the outline of the contact.
func (p *patch) add(at vec, gap float64, id uint32) {
	if !(gap <= p.margin) {
		return
	}
	if gap < p.deepest.Gap {
		p.deepest.OnA, p.deepest.Gap, p.deepest.ID = at, gap, id
	}
	for i := range p.points[:p.count] {
		if p.points[i].OnA.Sub(at).LenSq() <= p.mergeSq {
			return
		}
	}
	if p.count == len(p.points) {
		a := p.points[0].OnA
		p.reduce(p.points[3].OnA.Sub(a).Cross(p.points[6].OnA.Sub(a)))
	}
	slot := &p.points[p.count]
	slot.OnA, slot.Gap, slot.ID = at, gap, id
	p.count++
}

// finish leaves at most MaxPoints points, of which one is within tolerance of the deepest.
func (p *patch) finish(normal vec, tolerance float64) {
	if p.count > MaxPoints {
		p.reduce(normal)
	}
	for i := range p.points[:p.count] {
		if p.points[i].Gap <= p.deepest.Gap+tolerance {
			return
		}
	}
	nearest, least := 0, math.Inf(1)
	for i := range p.points[:p.count] {
		if d := p.points[i].OnA.Sub(p.deepest.OnA).LenSq(); d < least {
			nearest, least = i, d
		}
	}
	if p.count == 0 || p.count < MaxPoints && least > p.mergeSq {
		p.points[p.count] = p.deepest
		p.count++
		return
	}
	// The deepest point takes over the impulse of the point that it replaces, so it keeps that point's ID.
	p.points[nearest].OnA, p.points[nearest].Gap = p.deepest.OnA, p.deepest.Gap
}

// reduce keeps four points that span a large area. Depth plays no part, since at rest it is only noise, and a later
// point must be clearly better than an earlier one, so that symmetry does not make the choice flicker.
func (p *patch) reduce(normal vec) {
	const clearly = 1.02
	points := p.points[:p.count]
	promote := func(slot int, score func(at vec) float64) {
		best, most := slot, 0.0
		for i := slot; i < len(points); i++ {
			if s := score(points[i].OnA); s > most {
				best, most = i, s*clearly
			}
		}
		points[slot], points[best] = points[best], points[slot]
	}
	a := points[0].OnA
	distanceSq := func(at vec) float64 { return at.Sub(a).LenSq() }
	promote(0, distanceSq)
	a = points[0].OnA
	promote(1, distanceSq)
	b := points[1].OnA
	acrossAB := b.Sub(a).Cross(normal)
	promote(2, func(at vec) float64 { return math.Abs(at.Sub(a).Dot(acrossAB)) })
	c := points[2].OnA
	if c.Sub(a).Dot(acrossAB) > 0 {
		normal, acrossAB = normal.Neg(), acrossAB.Neg()
	}
	acrossBC, acrossCA := c.Sub(b).Cross(normal), a.Sub(c).Cross(normal)
	promote(3, func(at vec) float64 {
		gain, _ := largest(vec{X: at.Sub(a).Dot(acrossAB), Y: at.Sub(b).Dot(acrossBC), Z: at.Sub(c).Dot(acrossCA)})
		return gain
	})
	p.count = MaxPoints
}
