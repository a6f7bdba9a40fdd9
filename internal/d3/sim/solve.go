//carom:derive

package sim

import (
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/slot"
)

// Contacts and joints are springs whose stiffness follows the masses of their two bodies and the length of a substep.
// So heavy sinks into light, small stacks sag, and fast joints open. Halving the substep quarters all of that.
// Each island is solved in the tier that its error has called for. If the error is still too large, the island
// takes the same step again in a finer tier, so nothing needs to be predicted.

// effort is the scratch of solve.
type effort struct {
	tiers    [solver.Fallback + 1][]int32 // a body of each island that is yet to be solved there
	strains  []island.Strain              // by island; zero between uses
	islands  []int32
	listedIn []uint64 // by body, up to the highest yet: the last round that listed it
	round    uint64
	driven   float64 // m/s of the fastest kinematic point in the running tier
}

// listed reports whether the running round has listed a body.
func (e *effort) listed(body int32) bool {
	return int(body) < len(e.listedIn) && e.listedIn[body] == e.round
}

// firstVisit reports whether the running round has yet to list a body, and lists it.
func (e *effort) firstVisit(body int32) bool {
	first := !e.listed(body)
	e.listedIn = slot.Grow(e.listedIn, body)
	e.listedIn[body] = e.round
	return first
}

// solve finds the velocities and travels of the bodies that contacts and joints hold.
func (s *Sim) solve() {
	e := &s.scratch.effort
	s.islands.Compact()
	for i := range s.Solver.Recalled {
		s.moveIsland(i, 0, false)
	}
	s.sortIslands()
	e.driven = 0 // or that of an earlier step, perhaps one that was rolled back, would judge this one
	s.Solver.Solve(s.DT, s.Substeps)
	s.reviewIslands()
	for tier := 1; tier <= solver.Fallback; tier++ {
		if len(e.tiers[tier]) == 0 {
			continue
		}
		e.round, e.driven = e.round+1, 0
		for _, body := range e.tiers[tier] {
			s.prepareIsland(body, tier)
		}
		e.tiers[tier] = e.tiers[tier][:0]
		s.Solver.SolveFiner(tier)
		if tier < solver.Fallback {
			s.reviewIslands()
		}
	}
}

// sortIslands moves the constraints of islands that are or were above tier 0 to their tiers, and lists those islands.
func (s *Sim) sortIslands() {
	e, pause := &s.scratch.effort, s.splitPause()
	e.round++
	for _, i := range s.Awake {
		if !s.islands.MayBeFine(i) || !s.IsDynamic(i) || e.listed(i) {
			continue
		}
		s.islands.Split(i, (*bodyGraph)(s), s.Steps, pause) // or a part that has left would share the cost
		effort, held, least := s.islands.Effort(i), false, uint8(0)
		for member := range s.islands.Members(i) {
			e.firstVisit(member)
			held = held || s.Joints.Of.Len(member) > 0 || s.Contacts.Holds(member)
			least = max(least, s.Vehicles.Tier(member))
		}
		if !held {
			*effort = island.Effort{}
		}
		effort.Tier = max(effort.Tier, least)
		s.moveIsland(i, int(effort.Tier), false)
	}
}

// forgetIsland drops the warm start of a body's island.
func (s *Sim) forgetIsland(body int32) {
	for i := range s.islands.Members(body) {
		for c := range s.Contacts.OfBody(i) {
			s.Solver.DropImpulses(c)
		}
		s.Joints.Each(i, (*joint.Set).Forget)
	}
}

// moveIsland moves the constraints of a body's island to a tier that is yet to be solved.
func (s *Sim) moveIsland(body int32, tier int, solved bool) {
	effort := s.islands.Effort(body)
	effort.Finest = max(uint8(tier), effort.Tier)
	for i := range s.islands.Members(body) {
		s.Solver.Unshelve(int(s.Bodies[i].AwakeAt), i)
		for c := range s.Contacts.OfBody(i) {
			s.Solver.SetTier(c, tier, solved)
		}
		for end := range s.Joints.Of.All(i) {
			if s.Joints.All[end/2].Engaged {
				s.Solver.SetJointTier(end/2, tier, solved)
			}
		}
	}
	if e := &s.scratch.effort; tier > 0 {
		e.tiers[tier] = append(e.tiers[tier], body)
	}
}

// prepareIsland hands the solver the bodies of an island for a finer tier, with the kinematic ones that move them.
func (s *Sim) prepareIsland(body int32, tier int) {
	e, substep := &s.scratch.effort, solver.Substep(s.DT, s.Substeps, tier)
	prepare := func(i int32) {
		b := &s.Bodies[i]
		if !b.Awake() || !e.firstVisit(i) {
			return
		}
		var start solver.Body
		if !b.Faulty {
			describe(b, &start, s.Gravity, substep, 0)
			if s.Water.Active() {
				s.Water.Weigh(b, &start, substep)
			}
		}
		if b.Type == store.Kinematic {
			e.driven = fmath.Max(e.driven, b.Velocity.Len()+float64(space.Len(b.Spin)*b.Reach))
		}
		s.Solver.AddFiner(int(b.AwakeAt), i, &start)
		switch {
		case s.Joints.Of.Len(i) == 0:
		case s.Water.Weighs(b):
			s.Solver.AddLimb(i) // its gyroscopic terms would bring back its own inertia
		default:
			s.Joints.AddLimb(i)
		}
	}
	for i := range s.islands.Members(body) {
		prepare(i)
		for c := range s.Contacts.OfBody(i) {
			prepare(s.Contacts.Partner(c, i))
		}
		for end := range s.Joints.Of.All(i) {
			if s.Joints.All[end/2].Engaged {
				prepare(s.Joints.Other(end))
			}
		}
	}
}
