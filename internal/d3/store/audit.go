//carom:derive

package store

import (
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// Audit refuses a snapshot whose caches could make the store panic or hang. It returns how many rows the solver needs.
func (st *Store) Audit() (rows int) {
	check.Require(st.DT == 0 || st.DT >= tuning.MinStep && st.DT <= tuning.MaxStep, "the length of the last step is out of range")
	awake, sleepers := 0, 0
	for i := range int32(len(st.Bodies)) {
		b := &st.Bodies[i]
		if b.InPlay {
			rows = max(rows, int(st.Row(i))+1)
			check.Require(check.Vec("center", b.Center, 2*Farthest) == nil, "a centre is out of range")
		}
		for shape := range st.ShapesOf.All(i) {
			check.Require(!b.Compound || int(shape) < len(st.Parts), "a part has no motion bound")
		}
		if b.Awake() {
			check.Require(b.InPlay && b.Type != Static && st.Awake[b.AwakeAt] == i, "a body is wrongly awake")
			awake++
		} else if b.InPlay && b.Type == Dynamic {
			sleepers++
		}
	}
	check.Require(awake == len(st.Awake) && sleepers == st.Sleepers, "the awake bodies are miscounted")
	inPlay := func(i int32) bool { return st.Shapes[i].InPlay }
	check.Require(st.Broad.Reindex(int32(len(st.Shapes)), inPlay), "the broad phase is unsound")
	return max(rows, 1)
}

// Farthest bounds, in m, where a world's own steps can take a thing, which is past where a call may put it.
const Farthest = 16 * tuning.MaxLength

// RequireNameable refuses a snapshot unless an event can name some shapes.
func (st *Store) RequireNameable(shapes ...slot.Handle) {
	for _, s := range shapes {
		check.Require(st.ShapeSlots.Remembers(s), "an event names no shape")
		check.Require(st.BodySlots.Remembers(st.Shapes[s.Index].BodyHandle()), "an event names no body")
	}
}

// LoadSlots gives a store that has only its Ground the slots of a snapshot, and reports whether those add up.
// Each slot is empty until it is reopened and filled.
func (st *Store) LoadSlots(bodies, shapes slot.Saved) bool {
	st.Bodies, st.Shapes = make([]Body, len(bodies.Generations)), make([]Shape, len(shapes.Generations))
	for i := range st.Bodies {
		st.Bodies[i].AwakeAt = notAwake
	}
	def := st.defs.share(&ShapeDef{})
	for i := range st.Shapes {
		st.Shapes[i].Def = def
	}
	return st.BodySlots.Load(bodies) && st.ShapeSlots.Load(shapes)
}
