//carom:derive

package solver

import (
	"slices"

	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/work"
)

// eachColour runs a pass over all contacts. The overflow shares bodies between lanes, so it takes the
// plain kernels, which finish one lane before the next, on one worker.
func (s *Solver) eachColour(pass func(s *Solver, from, to int)) {
	for _, i := range s.active {
		s.group = &s.groups[i]
		s.eachLane(len(s.group.ids), contactGrain, i%groupsPerTier == colour.Overflow, pass)
	}
}

func (s *Solver) prepare(from, to int) {
	contacts, prepared := s.group.from(from)
	prepareContacts(s.groupSet, contacts, prepared, s.outsets, s.velocities, &s.substep, to-from)
}

func (s *Solver) push(from, to int) {
	contacts, prepared := s.group.from(from)
	pushContacts(s.groupSet, contacts, prepared, s.velocities, &s.substep, to-from)
}

func (s *Solver) relax(from, to int) {
	contacts, prepared := s.group.from(from)
	relaxContacts(s.groupSet, contacts, prepared, s.velocities, s.travels, &s.substep, to-from)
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

func (s *Solver) bounce(from, to int) {
	for ; from < to; from += simd.Lanes {
		contacts, prepared := s.group.from(from)
		if lanes := min(to-from, simd.Lanes); slices.ContainsFunc(contacts[0].Restitution[:lanes], func(e float32) bool { return e > 0 }) {
			bounceContacts(s.groupSet, contacts, prepared, s.outsets, s.velocities, lanes)
		}
	}
}

// Carry ends a step: it moves the manifolds along with their bodies, and returns the contacts that
// began or ceased to touch, or may have sunk deep: see News.
func (s *Solver) Carry() *work.Results[int32] {
	blocks := s.Blocks()
	s.bouncy = 0
	s.flipped.Reset(blocks, 1)
	s.loop.For(blocks, 1, (*Solver).carry)
	return &s.flipped
}

func (s *Solver) carry(from, to int) {
	for _, b := range s.blocks[from:to] {
		contacts, prepared := b.group.from(b.from)
		var news [BlockSize / simd.Lanes]uint16
		carryContacts(s.kernels, contacts, prepared, s.velocities, s.travels, &s.base, news[:], b.to-b.from)
		for lane := range simd.Marked(news[:], b.to-b.from) {
			s.flipped.Add(from, b.group.ids[b.from+lane])
		}
	}
}
