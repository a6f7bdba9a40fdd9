//carom:derive

package sim

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A soft contact sags by the same length at any size, so small bodies would not stack. Halving the substep
// makes a stack as firm as one of four times its size.

// halvingsFor returns how many times a body's substep must be halved for it to stack well.
func halvingsFor(b *store.Body, acceleration, substep float64) (halvings int) {
	fall := float64(float64(acceleration*substep)*substep) * tuning.SizePerFall
	for size := b.Size; size < fall && halvings < tuning.MaxHalvings; size *= 4 {
		halvings++
	}
	return halvings
}

// solve finds the velocities and travels of the bodies that contacts and joints hold.
func (s *Sim) solve() {
	for _, i := range s.scratch.smalls {
		if size := s.islands.Size(i); size > 1 && size <= tuning.MaxRefined || size == 1 && s.tiltsBySag(i) {
			s.refineIsland(i)
		}
	}
	for _, r := range s.refinements {
		if r != nil {
			r.Solve(s.DT, s.Substeps)
		}
	}
	s.Solver.Solve(len(s.Awake), s.DT, s.Substeps)
	for _, r := range s.refinements {
		if r != nil {
			r.Finish()
		}
	}
}

// tiltsBySag reports whether a lone body sags so far for its size that contacts which share its weight unevenly would tilt it.
// A ball has no tilt.
func (s *Sim) tiltsBySag(body int32) bool {
	b := &s.Bodies[body]
	return b.CoreReach > 0 && halvingsFor(b, b.Acceleration.Len(), s.DT/float64(s.Substeps)) >= tuning.LoneHalvings && s.Contacts.Holds(body)
}

// refineIsland hands a body's island to the refinement that its smallest member needs, unless it has joints.
func (s *Sim) refineIsland(body int32) {
	if slices.ContainsFunc(s.refinements[:], func(r *solver.Refinement) bool { return r != nil && r.Has(body) }) {
		return
	}
	halvings, substep := 1, s.DT/float64(s.Substeps)
	for i := range s.islands.Members(body) {
		b := &s.Bodies[i]
		if b.Faulty || s.Joints.Of.Len(i) > 0 {
			return
		}
		halvings = max(halvings, halvingsFor(b, b.Acceleration.Len(), substep))
	}
	if s.refinements[halvings-1] == nil {
		s.refinements[halvings-1] = s.Solver.Refinement(1 << halvings)
	}
	r := s.refinements[halvings-1]
	prepare := func(i int32) {
		if b := &s.Bodies[i]; b.Awake() && !r.Has(i) {
			var start solver.Body
			describe(b, &start, s.Gravity, substep/float64(int(1)<<halvings))
			r.PrepareBody(int(b.AwakeAt), i, &start)
		}
	}
	for i := range s.islands.Members(body) {
		prepare(i)
		for c := range s.Contacts.OfBody(i) {
			if s.Shapes[s.Contacts.All[c].B].Body == i {
				prepare(s.Contacts.Partner(c, i))
				r.Add(c)
			}
		}
	}
}
