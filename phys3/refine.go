//carom:derive

package phys3

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/tuning"
)

// A contact sags by the same length at any size, so a stack of small bodies would be mush. Halving the substep
// makes a stack as firm as one of four times its size.

// fineness returns how many times a body's substep must be halved for it to stack well.
func (b *body) fineness(pull, substep float64) (halvings int) {
	fall := float64(float64(pull*substep)*substep) * tuning.SizePerFall
	for size := b.size; size < fall && halvings < tuning.MaxHalvings; size *= 4 {
		halvings++
	}
	return halvings
}

// solve finds the velocities and travels of the bodies that contacts and joints hold.
func (w *World) solve() {
	for _, i := range w.scratch.smalls {
		if size := w.islands.Size(i); size > 1 && size <= tuning.MaxRefined || size == 1 && w.wallows(i) {
			w.refineIsland(i)
		}
	}
	for _, r := range w.refinements {
		if r != nil {
			r.Solve(w.dt, w.def.Substeps)
		}
	}
	w.solver.Solve(len(w.awake), w.dt, w.def.Substeps)
	for _, r := range w.refinements {
		if r != nil {
			r.Finish()
		}
	}
}

// wallows reports whether a lone body sags so far for its size that contacts which share its weight unevenly would tilt it.
// A ball has no tilt.
func (w *World) wallows(body int32) bool {
	if b := &w.bodies[body]; b.coreReach > 0 && b.fineness(b.pull.Len(), w.dt/float64(w.def.Substeps)) >= tuning.LoneHalvings {
		for range w.solverContacts(body) {
			return true
		}
	}
	return false
}

// refineIsland hands a body's island to the refinement that its smallest member needs, unless it has joints.
func (w *World) refineIsland(body int32) {
	if slices.ContainsFunc(w.refinements[:], func(r *solver.Refinement) bool { return r != nil && r.Has(body) }) {
		return
	}
	halvings, substep := 1, w.dt/float64(w.def.Substeps)
	for i := range w.islands.Members(body) {
		b := &w.bodies[i]
		if b.faulty || w.joints.of.Len(i) > 0 {
			return
		}
		halvings = max(halvings, b.fineness(b.pull.Len(), substep))
	}
	if w.refinements[halvings-1] == nil {
		w.refinements[halvings-1] = w.solver.Refinement(1 << halvings)
	}

	r := w.refinements[halvings-1]
	launch := func(i int32) {
		if b := &w.bodies[i]; b.awake() && !r.Has(i) {
			var start solver.Body
			b.start(&start, w.def.Gravity, substep/float64(int(1)<<halvings))
			r.PrepareBody(int(b.awakeAt), i, &start)
		}
	}
	for i := range w.islands.Members(body) {
		launch(i)
		for c := range w.solverContacts(i) {
			if w.shapes[w.contacts[c].b].body == i {
				launch(w.partner(c, i))
				r.Add(c)
			}
		}
	}
}
