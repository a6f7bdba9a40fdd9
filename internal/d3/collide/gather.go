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

// A Facing is a manifold between a level and a convex shape, on one plane and of one material, however many parts share it.
// Its points are relative to the level's position.
type Facing struct {
	Manifold
	Part level.Part // the deepest, or one under the convex shape's centre
}

// A Gatherer finds the contacts of levels. It holds only scratch memory, so each goroutine needs its own.
type Gatherer struct {
	found   []foundPart
	parts   []nearPart
	left    []int32 // the parts that no manifold has dealt with yet
	facings []Facing
	terrain terrain

	// Passed counts the parts that the last Collide found near b but gave no manifold. A small tilt can bring those to touch.
	Passed int
}

type foundPart struct {
	index  level.Part
	gap    float64 // roughly
	smooth bool    // it has neighbours on all sides, at no steep angle
}

// A nearPart is a part of a level that a shape may touch.
type nearPart struct {
	Part
	corners [3]vec // of a triangle or a segment, in the level's frame
}

// Collide returns the manifolds by which a convex shape may touch a level, deepest first and with internal edges
// corrected. They are valid until the next call. The neighbours of b are nil if it has none.
//
// It also returns a lower bound on the gap to the level, if that is from the approach's margin up to farthest.
func (g *Gatherer) Collide(s *Shape, pose *geom3.Pose, b *Part, approach *Approach, farthest float64, ofA, ofB Neighbours) ([]Facing, float64) {
	gap := g.findParts(s, pose, b, approach, farthest)
	several := g.foundSeveralMaterials(s)
	g.terrain.take(g, s, pose, b, approach, ofA, ofB)
	g.setParts(s, pose)
	for range tuning.MostPlanes {
		if !g.takePlane(s, pose, b, approach) {
			break
		}
	}
	g.takeParts(pose, b, approach, ofA, ofB)
	deeperFirst := func(a, b Facing) int { return cmp.Compare(a.Gap, b.Gap) }
	slices.SortStableFunc(g.facings, deeperFirst)
	g.facings = g.facings[:min(len(g.facings), tuning.MostFacings)]
	if several {
		g.splitByMaterial(s, pose, approach)
		slices.SortStableFunc(g.facings, deeperFirst)
	}
	return g.facings, gap
}

func (g *Gatherer) findParts(s *Shape, pose *geom3.Pose, b *Part, approach *Approach, farthest float64) (gap float64) {
	g.found, g.left, g.facings = g.found[:0], g.left[:0], g.facings[:0]
	gap = s.VisitSwept(pose, &b.Shape, &b.Pose, approach.Sweep, approach.Margin, farthest, func(index level.Part, gap float64) bool {
		g.found = append(g.found, foundPart{index: index, gap: gap})
		return true
	})
	// The nearest came first, and those change places from step to step.
	slices.SortFunc(g.found, func(a, b foundPart) int { return cmp.Compare(a.index, b.index) })
	return gap
}

// setParts makes shapes of the parts that were found.
func (g *Gatherer) setParts(s *Shape, pose *geom3.Pose) {
	g.parts = slices.Grow(g.parts[:0], len(g.found))[:len(g.found)]
	for i := range g.found {
		p, index := &g.parts[i], g.found[i].index
		s.SetPart(&p.Part, pose, index)
		if p.Shape.isThin() {
			first, second, third := s.level.Corners(index)
			p.corners = [3]vec{vecOf(first), vecOf(second), vecOf(third)}
		}
		g.left = append(g.left, int32(i))
	}
}

// takeParts collides b with the parts that are left, the nearest first, as those shield others.
func (g *Gatherer) takeParts(pose *geom3.Pose, b *Part, approach *Approach, ofA, ofB Neighbours) {
	g.Passed = len(g.left)
	slices.SortFunc(g.left, func(m, n int32) int { return cmp.Or(cmp.Compare(g.found[n].gap, g.found[m].gap), cmp.Compare(n, m)) })
	var m Manifold
	for len(g.left) > 0 {
		a := &g.parts[g.left[len(g.left)-1]].Part
		g.left = g.left[:len(g.left)-1]
		Collide(&a.Shape, &a.Pose, &b.Shape, &b.Pose, approach.Margin+approach.Sweep.Len(), approach.Slop, &Cache{}, &m)
		corrected := approach.Reaches(&m) && CorrectInternalEdges(a, b, approach, &m, ofA, ofB)
		if approach.Reaches(&m) {
			g.Passed--
			for k := range m.Points[:m.Count] {
				m.Points[k].ID += uint32(a.Index) * 0x9e3779b1 // so that the points of different parts differ
			}
			m.shift(a.Pose.Position.Sub(pose.Position))
			g.add(&m, a.Index, approach.Slop)
			if a.Shape.isThin() && !corrected { // or else its plane may cut through b
				g.dropShielded(pose, &m, b, approach)
			}
		}
	}
}

// tilt returns how far a shape can tilt in a step, in rad.
func (p *Approach) tilt(b *Part) float64 {
	if _, reach := b.Shape.Ball(); reach > 0 {
		return max(p.Margin-float64(p.Slop*tuning.SparePerSlop), p.Slop) / reach
	}
	return 0
}

// dropShielded drops the facets that a manifold keeps b from. Those lie behind its plane, by more than b can tilt
// about its deepest point in a step.
func (g *Gatherer) dropShielded(pose *geom3.Pose, m *Manifold, b *Part, approach *Approach) {
	if m.Gap < -approach.buried() {
		return
	}
	tilt := approach.tilt(b)
	pivot, up := pose.Rotation.Unapply(m.Deepest().OnA), pose.Rotation.Unapply(m.Normal)
	rounding := float64(approach.Slop * tuning.SeamSlope)
	g.left = slices.DeleteFunc(g.left, func(i int32) bool {
		for _, corner := range &g.parts[i].corners {
			offset := corner.Sub(pivot)
			if depth := rounding - offset.Dot(up); depth < 0 || depth*depth < tilt*tilt*offset.LenSq() {
				return false
			}
		}
		return true
	})
}

// takePlane looks at the face nearest to b's centre. If the level is under that centre and all of b's points on the plane of
// that face, the one manifold keeps b from every part behind the plane, and those need no closer look.
// So a flat floor costs little more than a plane, and acts like one to the last bit.
func (g *Gatherer) takePlane(s *Shape, pose *geom3.Pose, b *Part, approach *Approach) (taken bool) {
	center, least := b.center(), math.Inf(1)
	var a *Part
	for _, i := range g.left {
		p := &g.parts[i].Part
		if _, distance := p.Shape.surface(p.Pose.Unapply(center)); distance < least {
			a, least = p, distance
		}
	}
	if a == nil || least <= 0 {
		return false
	}
	var m Manifold
	local, offset := a.Shape.flatUnder(a.Pose.Unapply(center))
	normal := a.Pose.Rotation.Apply(local)
	approach.onPlane(a.Pose.Position, normal, offset, b, &m)
	if approach.Reaches(&m) {
		foot := Point{OnA: center.Sub(a.Pose.Position), Gap: math.Inf(1)}
		foot.OnA = foot.OnA.AddScaled(normal, offset-foot.OnA.Dot(normal))
		beside := func(p Point) bool { return !g.underlies(s, pose, &p, a, approach) }
		if m.Gap < -approach.buried() || slices.ContainsFunc(m.Points[:m.Count], beside) || beside(foot) {
			return false
		}
		m.shift(a.Pose.Position.Sub(pose.Position))
		g.add(&m, a.Index, approach.Slop)
	}
	top := offset + float64(approach.Slop*tuning.FlushPerSlop)
	g.left = slices.DeleteFunc(g.left, func(i int32) bool {
		p := &g.parts[i]
		return !(p.Pose.Position.Sub(a.Pose.Position).Dot(normal)+p.Shape.coreExtent(local) > top)
	})
	return true
}

// flatUnder returns the plane of the flat face that a local point is highest above.
func (s *Shape) flatUnder(point vec) (normal vec, offset float64) {
	highest := math.Inf(-1)
	for face := range s.flatCount() {
		if n, o := s.flat(face); n.Dot(point)-o > highest {
			normal, offset, highest = n, o, n.Dot(point)-o
		}
	}
	return normal, offset
}

// underlies reports whether a point on the plane of a is on some part.
func (g *Gatherer) underlies(s *Shape, pose *geom3.Pose, point *Point, a *Part, approach *Approach) bool {
	on := approach.isOn(a, point.OnA)
	for i := 0; i < len(g.parts) && !on; i++ {
		on = approach.isOn(&g.parts[i].Part, point.OnA.Add(a.Pose.Position.Sub(g.parts[i].Pose.Position)))
	}
	if !on && point.Gap > approach.Margin { // its part may not have been gathered
		_, _, on = s.ClosestOnLevel(pose, point.OnA.Add(a.Pose.Position), approach.Slop*tuning.FlushPerSlop)
	}
	return on
}

// add merges the manifold of a part into the facing on the same plane, or else starts a new facing.
func (g *Gatherer) add(m *Manifold, part level.Part, slop float64) {
	const parallel = 5 * tuning.SeamSlope
	for i := range g.facings {
		f := &g.facings[i]
		if f.Normal.Sub(m.Normal).LenSq() > parallel*parallel || math.Abs(m.Points[0].OnA.Sub(f.Points[0].OnA).Dot(f.Normal)) > slop {
			continue
		}
		if m.Gap < f.Gap {
			f.Part = part
		}
		var room [2 * MaxPoints]Point
		f.gather(append(append(room[:0], f.Points[:f.Count]...), m.Points[:m.Count]...), slop)
		return
	}
	g.facings = append(g.facings, Facing{*m, part})
}
