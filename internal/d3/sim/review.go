//carom:derive

package sim

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

const defaultSubstepLimit = 1024

// reviewIslands follows the solving of a tier, and sends the islands whose error is too large on to a finer one.
func (s *Sim) reviewIslands() {
	e, limit := &s.scratch.effort, float64(cmp.Or(s.SubstepLimit, defaultSubstepLimit))/float64(s.Substeps)
	e.strains = slot.Grow(e.strains, int32(s.islands.Len()))[:s.islands.Len()]
	e.islands = s.Solver.AddStrains(s.islands.Of(), e.strains, e.islands[:0])
	for _, i := range e.islands {
		strain := e.strains[i]
		e.strains[i] = island.Strain{}
		effort := s.islands.Effort(strain.Body)
		excess, room := effort.Excess(&strain, s.DT), 0.0
		if s.Bodies[strain.Body].Born == s.Steps-1 && s.isGrounded(strain.Body) {
			borne := fmath.Max(s.borneShare(strain.Body), tuning.LeastBorne*math.Sqrt(float64(strain.Count)))
			excess /= borne * math.Sqrt(borne) // the loads will grow by that share, and so will the number that are loaded
		}
		if excess > 1 {
			room = s.energyOf(strain.Body) / float64(strain.Energy)
			if room < 4 {
				s.yieldToWalls(strain.Body)
			}
		}
		blown := (effort.Tier > 0 || excess > 1 && (room < 4 || effort.Jammed > 0)) && s.gainedEnergy(strain.Body)
		fine := effort.Tier > 0
		verdict := effort.Review(&strain, excess, room, limit, blown, float32(s.DT))
		diverged := blown && !(excess <= 1)
		if fine && verdict != island.Finer && (s.zonedLately(strain.Body) || diverged && !s.isPowered(strain.Body)) {
			s.scratch.suspects = append(s.scratch.suspects, suspect{strain.Body, e.driven})
		}
		switch verdict {
		case island.Finer:
			s.moveIsland(strain.Body, int(effort.Tier), true)
		case island.Coarse:
			s.moveIsland(strain.Body, solver.Fallback, true)
			s.forgetIsland(strain.Body)
		}
	}
}

// yieldToWalls follows a step in which a body's island was strained more than its own motion explains. If it lies
// between two bodies that cannot give way, the kinematic ones are crushing it, and let go.
func (s *Sim) yieldToWalls(body int32) {
	pressing, first, squeezed := s.scratch.indices[:0], int32(-1), false
	for i := range s.islands.Members(body) {
		for c := range s.Contacts.OfBody(i) {
			if other := s.Contacts.Partner(c, i); !s.IsDynamic(other) {
				squeezed, first = squeezed || first >= 0 && other != first, other
				if s.Bodies[other].Type == store.Kinematic {
					pressing = append(pressing, c)
				}
			}
		}
	}
	s.scratch.indices = pressing
	if squeezed {
		for _, c := range pressing {
			s.Solver.Yield(c)
		}
	}
}

// gainedEnergy reports whether the solver gave a body's island far more energy than weight and kinematic bodies could.
func (s *Sim) gainedEnergy(body int32) bool {
	e, effort := s.energyBalance(body), s.islands.Effort(body)
	// Energy that went into the springs a moment ago may come out again.
	effort.Energy = fmath.Max(e.before, float64(effort.Energy/tuning.MostGain))
	speed := tuning.PushSpeed + float64(2*s.scratch.effort.driven)
	return !(e.after-e.work <= float64(effort.Energy*tuning.MostGain)+float64(e.bulk*speed*speed))
}

// isGrounded reports whether a body's island has a contact or a joint with a body that is not dynamic.
func (s *Sim) isGrounded(body int32) bool {
	for i := range s.islands.Members(body) {
		for c := range s.Contacts.OfBody(i) {
			if !s.IsDynamic(s.Contacts.Partner(c, i)) {
				return true
			}
		}
		for end := range s.Joints.Of.All(i) {
			if !s.IsDynamic(s.Joints.Other(end)) {
				return true
			}
		}
	}
	return false
}

// borneShare returns how much of its weight the constraints of a body's island bore in this step. A load takes about
// a substep to pass through a body, so in its first step most of a tall structure is still falling.
func (s *Sim) borneShare(body int32) float64 {
	var fell, free float64
	for i := range s.islands.Members(body) {
		b := &s.Bodies[i]
		if !b.Still() {
			return 1 // it is no structure
		}
		velocity, _ := s.Solver.Velocity(i)
		fell += float64(b.Mass * velocity.Sub(b.Velocity).Dot(b.Acceleration))
		free += float64(float64(b.Mass*b.Acceleration.LenSq()) * s.DT)
	}
	if !(fell > 0) {
		return 1
	}
	return 1 - fell/free
}

// energyOf bounds the energy, in J, that the island of a body could put in its constraints' springs.
func (s *Sim) energyOf(body int32) (energy float64) {
	for i := range s.islands.Members(body) {
		b := &s.Bodies[i]
		speed := b.Velocity.Len() + float64(space.Len(b.Spin)*b.Reach)
		energy += float64(b.Mass * (float64(2*speed*speed) + tuning.PushSpeed*tuning.PushSpeed/2 + float64(b.Acceleration.Len()*b.Size)))
	}
	return energy
}
