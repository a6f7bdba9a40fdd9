//carom:derive

package contact

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A shape may lean on a level in several planes at once, with a contact for each, while it flies at yet another.
// So a pair with a level stays a pair for as long as the boxes overlap, and renews its contacts all together.

// A levelManifold is a manifold with a level that the solver is to hold.
type levelManifold struct {
	patch   solver.Patch
	part    int64
	contact int32 // the one that it carries on, or None
}

// A levelScratch is the memory that one worker needs for levels.
type levelScratch struct {
	gatherer  collide.Gatherer
	manifolds []levelManifold
	unmatched []int32 // the pair's contacts that no manifold carries on
}

// updateLevel is update for a pair with a level. It fills the scratch's manifolds and unmatched.
func (cs *Set) updateLevel(p *Pair, s *levelScratch) {
	var v view
	cs.look(&v, p)
	s.manifolds, s.unmatched = s.manifolds[:0], s.unmatched[:0]
	spare := float64(v.approach.Slop * tuning.SparePerSlop)
	if p.margin <= float32(spare) { // or else no part was near
		s.unmatched = slices.AppendSeq(s.unmatched, cs.allBetween(p.A, p.B))
	}
	// A level's box is often the whole scene's, so most of its pairs are far apart. Those are left alone for some steps.
	farthest := v.approach.Margin
	if len(s.unmatched) == 0 {
		farthest += v.b.Size + float64((v.approach.Sweep.Len()+v.approach.Margin)*(tuning.LookAheadSteps+1))
		farthest = fmath.Max(farthest, 2*float64(p.margin)) // so a shape that is far off soon knows how far
	}
	sideA, sideB := v.sides(p)
	facings, gap := cs.LevelManifolds(&s.gatherer, sideA, sideB, &v.approach, farthest)
	spare, watched := spare+(gap-v.approach.Margin), false
	if s.gatherer.Passed > 0 {
		spare = fmath.Min(spare, v.fall+float64(v.approach.Slop*tuning.TouchPerSlop)) // its bound allows for the fall in any case
	}
	for i := range facings {
		m := levelManifold{patch: solver.Patch{Manifold: facings[i].Manifold}, part: facings[i].Part, contact: None}
		v.part = m.part
		cs.describe(&v, &m.patch)
		match := cs.bestMatch(s.unmatched, &m.patch, conveys(v.a, v.b, m.part))
		if match >= 0 {
			m.contact = s.unmatched[match]
		}
		to := cs.route(p, m.contact, &v, &m.patch)
		if to == toSolver && v.closes(&m.patch, cs.horizon()) && !v.meetsHeadOn(m.part, &m.patch, cs.st.DT) {
			to = toImpactPass
		}
		if to != toSolver {
			watched = watched || to == toImpactPass
			continue
		}
		if match >= 0 {
			s.unmatched = slices.Delete(s.unmatched, match, match+1)
		}
		s.manifolds, spare = append(s.manifolds, m), fmath.Min(spare, m.patch.Spare)
	}
	p.gap, p.margin, p.watched = boundOfPlace(cs.bounds(p)), float32(spare), watched
	if watched {
		p.gap = unknown
	}
}

// bestMatch returns the place of the contact whose impulses suit a patch best, or -1 if none does. A contact cannot
// pass onto a conveyor or off it, as its bodies count those.
func (cs *Set) bestMatch(contacts []int32, patch *solver.Patch, conveyed bool) int {
	best, nearest := -1, check.Unlimited
	for n, i := range contacts {
		if old := cs.deps.Solver.Read(i); old.Normal.Dot(patch.Normal) > tuning.SameContactCosine && cs.All[i].conveyed == conveyed {
			apart := old.Normal.Dist(patch.Normal)
			if len(contacts) > 1 {
				apart += old.Arm.Dist(patch.FromB.Add(patch.Points[0].OnA)) / (cs.st.Shapes[cs.All[i].B].Extent * 10)
			}
			if apart < nearest {
				best, nearest = n, apart
			}
		}
	}
	return best
}

// renewLevel updates a pair with a level and its contacts, in the range of pairs that starts at from.
func (cs *Set) renewLevel(p *Pair, from int) {
	s := &cs.scratch.levels[from/pairGrain]
	cs.updateLevel(p, s)
	for i := range s.manifolds {
		switch m := &s.manifolds[i]; {
		case m.contact == None:
			cs.scratch.promotions.Add(from, promotion{*p, m.patch, m.part})
		case cs.scratch.updateFrom > 0:
			cs.All[m.contact].Part = m.part
			cs.deps.Solver.Write(m.contact, &m.patch) // it has just woken, or its approach is noted already
		default:
			cs.All[m.contact].Part = m.part
			cs.write(m.contact, &m.patch, cs.scratch.closing.List(from))
		}
	}
	for _, i := range s.unmatched {
		cs.scratch.parted.Add(from, parting{i, *p})
	}
}

// HoldsPlane reports whether a contact between a level and a shape has about this normal, and the material of a part.
func (cs *Set) HoldsPlane(level, shape int32, part int64, normal geom3.Vec) bool {
	ground := &cs.st.Shapes[level]
	for i := range cs.allBetween(level, shape) {
		if cs.deps.Solver.Read(i).Normal.Dot(normal) > tuning.HeldCosine && ground.MaterialAt(cs.All[i].Part) == ground.MaterialAt(part) {
			return true
		}
	}
	return false
}

// touchesLevel reports whether any contact between a level and a shape touches.
func (cs *Set) touchesLevel(level, shape int32) bool {
	for i := range cs.allBetween(level, shape) {
		if cs.All[i].Touching {
			return true
		}
	}
	return false
}

// levelContactAfterImpact returns the contact by which a shape still touches a level that it hit, or None.
func (cs *Set) levelContactAfterImpact(level, shape int32) int32 {
	p, s := cs.newPair(level, shape), &cs.scratch.level
	cs.updateLevel(&p, s)
	if len(s.manifolds) == 0 || s.manifolds[0].patch.Gap >= s.manifolds[0].patch.Slop {
		return None
	}
	m := &s.manifolds[0]
	if m.contact == None {
		m.contact = cs.begin(&p, &m.patch, m.part)
		cs.st.Broad.Renew(shape) // so that its pair is updated afresh
	}
	return m.contact
}
