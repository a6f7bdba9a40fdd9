//carom:derive

package sim

import (
	"cmp"

	"github.com/carom-physics/carom/internal/d3/store"
)

// SetSettings changes the world's settings between steps.
func (s *Sim) SetSettings(to *store.Settings) {
	s.SetGravity(to.Gravity)
	old := s.Settings
	s.Settings = *to
	if to.NoSleep != old.NoSleep {
		s.rests = nil
		s.reserveRests()
		for i := range s.BodySlots.All {
			s.wakeDynamic(i)
		}
	}
	if to.Substeps != old.Substeps || to.SubstepLimit != old.SubstepLimit {
		s.lowerTiers(old.Substeps)
	}
}

// lowerTiers follows a change of substeps. No island keeps a tier that is past the limit, or finer than it needed before.
func (s *Sim) lowerTiers(substepsBefore int) {
	limit := cmp.Or(s.SubstepLimit, defaultSubstepLimit)
	for i := range s.BodySlots.All {
		if !s.HasIsland(i) || s.islands.First(i) != i {
			continue
		}
		e := s.islands.Effort(i)
		needed := substepsBefore << e.Tier
		for e.Tier > 0 && (s.Substeps<<e.Tier > limit || s.Substeps<<(e.Tier-1) >= needed) {
			e.Tier--
		}
	}
}

// SetWorkers changes the most goroutines that a step uses.
func (s *Sim) SetWorkers(workers int) { s.loop.Pool.Resize(workers) }
