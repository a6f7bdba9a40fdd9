//carom:derive

package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Facing is a manifold between a level and a convex shape, on one plane, however many parts share it.
// Its points are relative to the level's position.
type Facing struct {
	Manifold
	Part level.Part // the deepest, or one under the convex shape's centre
}

// A Gatherer finds the contacts of levels. It holds only scratch memory, so each goroutine needs its own.
type Gatherer struct {
	parts   []Part
	facings []Facing
}

// Collide returns the manifolds by which a convex shape may touch a level, deepest first and with internal edges
// corrected. They are valid until the next call. The neighbours of b are nil if it has none.
func (g *Gatherer) Collide(s *Shape, pose *geom3.Pose, b *Part, approach *Approach, ofA, ofB Neighbours) []Facing {
	g.parts, g.facings = g.parts[:0], g.facings[:0]
	s.VisitSwept(pose, &b.Shape, &b.Pose, approach.Sweep, approach.Margin, func(p Part) bool {
		g.parts = append(g.parts, p)
		return true
	})
	for range tuning.MostPlanes {
		if !g.takePlane(pose.Position, b, approach) {
			break
		}
	}
	var m Manifold
	for i := range g.parts {
		a := &g.parts[i]
		Collide(&a.Shape, &a.Pose, &b.Shape, &b.Pose, approach.Margin+approach.Sweep.Len(), approach.Slop, &Cache{}, &m)
		if approach.Reaches(&m) && (!CorrectInternalEdges(a, b, approach, &m, ofA, ofB) || approach.Reaches(&m)) {
			for k := range m.Points[:m.Count] {
				m.Points[k].ID += uint32(a.Index) * 0x9e3779b1 // so that the points of different parts differ
			}
			g.add(&m, a, pose.Position, approach.Slop)
		}
	}
	slices.SortStableFunc(g.facings, func(a, b Facing) int { return cmp.Compare(a.Gap, b.Gap) })
	return g.facings[:min(len(g.facings), tuning.MostFacings)]
}

// takePlane looks at the face nearest to b's centre. If the level is under all of b's points on the plane of
// that face, the one manifold keeps b from every part behind the plane, and those need no closer look.
// So a flat floor costs little more than a plane, and acts like one to the last bit.
func (g *Gatherer) takePlane(origin vec, b *Part, approach *Approach) (taken bool) {
	center, least := b.center(), math.Inf(1)
	var nearest *Part
	var normal vec
	for i := range g.parts {
		p := &g.parts[i]
		if out, distance := p.Shape.surface(p.Pose.Unapply(center)); distance < least {
			nearest, normal, least = p, out, distance
		}
	}
	if nearest == nil || least <= 0 {
		return false
	}
	local, offset, ok := nearest.Shape.flatToward(normal)
	if !ok {
		return false
	}
	var m Manifold
	a, normal := *nearest, nearest.Pose.Rotation.Apply(local)
	approach.onPlane(a.Pose.Position, normal, offset, b, &m)
	if approach.Reaches(&m) {
		if m.Gap < -approach.buried() || !g.underlies(&m, &a, approach) {
			return false
		}
		g.add(&m, &a, origin, approach.Slop)
	}
	top, kept := offset+float64(approach.Slop*tuning.FlushPerSlop), 0
	for i := range g.parts {
		if p := &g.parts[i]; p.Pose.Position.Sub(a.Pose.Position).Dot(normal)+p.Shape.coreExtent(local) > top {
			g.parts[kept] = *p
			kept++
		}
	}
	g.parts = g.parts[:kept]
	return true
}

// underlies reports whether every point of a manifold on the plane of a is on some part.
func (g *Gatherer) underlies(m *Manifold, a *Part, approach *Approach) bool {
	for _, point := range m.Points[:m.Count] {
		on := approach.isOn(a, point.OnA)
		for i := 0; i < len(g.parts) && !on; i++ {
			on = approach.isOn(&g.parts[i], point.OnA.Add(a.Pose.Position.Sub(g.parts[i].Pose.Position)))
		}
		if !on {
			return false
		}
	}
	return true
}

// add merges the manifold of a part into the facing on the same plane, or else starts a new facing.
func (g *Gatherer) add(m *Manifold, a *Part, origin vec, slop float64) {
	const parallel = 5 * tuning.SeamSlope
	shift := a.Pose.Position.Sub(origin)
	for i := range m.Points[:m.Count] {
		m.Points[i].OnA = m.Points[i].OnA.Add(shift)
	}
	for i := range g.facings {
		f := &g.facings[i]
		if f.Normal.Sub(m.Normal).LenSq() > parallel*parallel || math.Abs(m.Points[0].OnA.Sub(f.Points[0].OnA).Dot(f.Normal)) > slop {
			continue
		}
		if m.Gap < f.Gap {
			f.Part = a.Index
		}
		var room [2 * MaxPoints]Point
		f.gather(append(append(room[:0], f.Points[:f.Count]...), m.Points[:m.Count]...), slop)
		return
	}
	g.facings = append(g.facings, Facing{*m, a.Index})
}
