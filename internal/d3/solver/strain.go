//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/simd"
)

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

// rowOf returns the row of a dynamic body of a constraint.
func rowOf(a, b *[simd.Lanes]uint32, l int) int32 {
	if b[l]&simd.Writable == 0 {
		return int32(a[l] &^ simd.Writable)
	}
	return int32(b[l] &^ simd.Writable)
}
