//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/island"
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

// rowOf returns the row of a dynamic body of a constraint.
func rowOf(a, b *[simd.Lanes]uint32, l int) int32 {
	if b[l]&simd.Writable == 0 {
		return int32(a[l] &^ simd.Writable)
	}
	return int32(b[l] &^ simd.Writable)
}

// AddStrains adds the strain of each constraint of the tier that was solved last to that of its island, in a fixed order.
// It appends the islands that had none before.
func (s *Solver) AddStrains(islandOf []int32, sums []island.Strain, islands []int32) []int32 {
	add := func(count int, a, b *[simd.Lanes]uint32, strains *strainLanes, slips *[simd.Lanes]float32) {
		// Neighbouring lanes are mostly of one island, so each run of them is summed in registers.
		count = min(count, simd.Lanes)
		for l := 0; l < count; {
			first, row := l, rowOf(a, b, l)
			of := islandOf[row]
			var squares, energy, slip float32
			for ; l < count && islandOf[rowOf(a, b, l)] == of; l++ {
				squares, energy, slip = squares+strains.Error[l], energy+strains.Energy[l], slip+slips[l]
			}
			e := &sums[of]
			if e.Count == 0 {
				e.Body, islands = row, append(islands, of)
			}
			e.Count, e.Squares, e.Energy, e.Slip = e.Count+int32(l-first), e.Squares+squares, e.Energy+energy, e.Slip+slip
		}
	}
	for _, i := range s.active {
		g := &s.groups[i]
		for n := range simd.Batches(len(g.ids)) {
			add(len(g.ids)-n*simd.Lanes, &g.contacts[n].A, &g.contacts[n].B, &g.prepared[n].Strain, &g.contacts[n].Slipped)
		}
	}
	for _, i := range s.joints.active {
		g := &s.joints.groups[i]
		for n := range simd.Batches(len(g.ids)) {
			add(len(g.ids)-n*simd.Lanes, &g.joints[n].A, &g.joints[n].B, &g.linkages[n].Strain, &[simd.Lanes]float32{})
		}
	}
	return islands
}

// relaxAndMeasure ends the last substep. It takes a few batches at a time, which are then still in the cache.
func (s *Solver) relaxAndMeasure(from, to int) {
	for ; from < to; from += contactGrain {
		end := min(from+contactGrain, to)
		s.relax(from, end)
		contacts, prepared := s.group.from(from)
		measureContacts(s.kernels, contacts, prepared, &s.substep, end-from)
	}
}

func (s *Solver) prepareDents(from, to int) {
	s.prepare(from, to)
	contacts, prepared := s.group.from(from)
	prepareDents(s.kernels, contacts, prepared, s.group.dents[from/simd.Lanes:], &s.substep, to-from)
}

func (s *Solver) pushDents(from, to int) {
	contacts, prepared := s.group.from(from)
	pushDents(s.groupSet, contacts, prepared, s.group.dents[from/simd.Lanes:], s.velocities, &s.substep, to-from)
}

func (s *Solver) warm(from, to int) {
	contacts, prepared := s.group.from(from)
	warmContacts(s.groupSet, contacts, prepared, s.velocities, to-from)
}
