//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// Tiers are solved in rising order.
const (
	// MaxTier is the finest.
	MaxTier = 12
	// Fallback has the substeps of tier 0, for an island that a finer one has blown apart.
	Fallback = MaxTier + 1
)

// fineness returns the substeps of a tier over those of tier 0.
func fineness(tier int) int {
	if tier > MaxTier {
		return 1 // the fallback, or a shelf
	}
	return 1 << tier
}

// finer holds the bodies of the tier above 0 that is solved next.
type finer struct {
	batches []bodyLanes
	places  []int32 // the lane of each in tier 0
}

// tierRatio returns the length of a substep in one tier over that in another.
func tierRatio(from, to int) float32 { return float32(fineness(from)) / float32(fineness(to)) }

// Substep returns the length of a substep in a tier, in s, for a step of dt.
func Substep(dt float64, substeps, tier int) float64 { return dt / float64(substeps*fineness(tier)) }

// AddFiner enters the nth body of the step in the tier that SolveFiner solves next, as it was when the step began.
func (s *Solver) AddFiner(n int, row int32, b *Body) {
	f := &s.finer
	f.batches = slot.Grow(f.batches, int32(len(f.places)/simd.Lanes))
	s.prepareBody(f.batches, len(f.places), row, b)
	f.places = append(f.places, int32(s.shelves.laneOf(n)))
}

// SolveFiner follows Solve, and solves a tier above 0. Its results replace those of coarser tiers for its bodies.
func (s *Solver) SolveFiner(tier int) {
	f := &s.finer
	s.solveTier(tier, f.batches, len(f.places))
	for k, n := range f.places {
		copyLane(s.bodies, n, f.batches, int32(k))
	}
	f.places = f.places[:0]
}

// SetTier moves a contact that is not parked to a tier or a shelf. Solved says that it has been through this step already,
// and is to take it again.
func (s *Solver) SetTier(id int32, tier int, solved bool) {
	group := int(s.entries[id].group)
	if group/groupsPerTier == tier {
		return
	}
	old := s.copyTo(id, tier*groupsPerTier+group%groupsPerTier)
	if solved {
		c, l := s.lane(id)
		c.scaleImpulses(l, 1/s.base.Growth)
		g := &s.groups[group]
		copyLane(g.prepared, old.lane, g.prepared, int32(len(g.ids)-1))
	}
	s.vacate(old)
}

// SetJointTier is SetTier for a joint that has been placed.
func (s *Solver) SetJointTier(id int32, tier int, solved bool) {
	j := &s.joints
	group := int(j.entries[id].group)
	if group/jointGroupsPerTier == tier {
		return
	}
	old := j.moveTo(id, tier*jointGroupsPerTier+group%jointGroupsPerTier)
	from, e := &j.groups[group], &j.entries[id]
	copyLane(j.groups[e.group].linkages, e.lane, from.linkages, old.lane)
	copyLane(from.linkages, old.lane, from.linkages, int32(len(from.ids)-1))
	if g := j.general(id); g != nil {
		if solved {
			g.rewind(uint(e.lane%simd.Lanes), &from.steps[old.lane/simd.Lanes], uint(old.lane%simd.Lanes))
		}
		copyLane(from.steps, old.lane, from.steps, int32(len(from.ids)-1))
	}
	j.vacate(old)
	if solved {
		batch, l := j.lane(id)
		linkage, _ := j.linkage(id)
		batch.Angle[l], batch.Turns[l] = linkage.Angle[l], linkage.Turns[l]
		j.scaleHeld(id, 1/s.base.Growth)
	}
}
