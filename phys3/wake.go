//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/slot"
	"slices"
)

// Asleep reports whether the body is resting, so that steps pass it by.
// A kinematic body sleeps while it is still; a static or disabled one never does.
func (h Body) Asleep() bool {
	b := h.get("Asleep")
	return b.inPlay && b.kind != Static && !b.awake()
}

// Wake wakes the body and all that it touches. Every change that could make it move does so anyway.
func (h Body) Wake() {
	h.get("Wake")
	h.world.wake(h.index)
}

// wake wakes a body, with its island or with all that leans on it, and starts its sleep window afresh.
func (w *World) wake(i int32) {
	b := &w.bodies[i]
	switch {
	case !b.inPlay || b.kind == Static:
	case b.awake():
		w.rests[i] = rest{}
	case b.kind == Kinematic:
		w.enlist(i)
		for c := range w.solverContacts(i) {
			w.wake(w.partner(c, i))
		}
		w.eachJoint(i, (*World).wakeJoint)
	default:
		for member := range w.islands.Members(i) {
			w.enlist(member)
			for c := range w.solverContacts(member) {
				w.solver.Unpark(c)
			}
			w.eachJoint(member, (*World).unparkJoint)
		}
	}
}

// stir wakes a body whose motion has been changed, so that its manifolds may no longer do.
func (w *World) stir(i int32) {
	b := &w.bodies[i]
	if b.kind == Kinematic && b.still() && !b.steered {
		return
	}
	w.wake(i)
	if b.awake() && !b.stirred {
		b.stirred, w.stirred = true, append(w.stirred, i)
	}
}

// wakeAround wakes the sleepers near a solid shape that were added before a certain step. Contacts
// do not tell of them all: a body that starts asleep has none yet.
func (w *World) wakeAround(shape int32, bornBefore int) {
	s := &w.shapes[shape]
	if w.sleepers == 0 || s.def.Sensor {
		return
	}
	w.scratch.indices = w.broad.Partners(shape, w.scratch.indices)
	for _, other := range w.scratch.indices {
		o := &w.shapes[other]
		if b := &w.bodies[o.body]; b.kind == Dynamic && !b.awake() && b.born < bornBefore && !o.def.Sensor && s.def.Filter.meets(&o.def.Filter) {
			w.wake(o.body)
		}
	}
}

// wakeArrivals wakes the sleepers that a still shape was put next to. An awake one finds them by itself.
func (w *World) wakeArrivals() {
	for _, shape := range w.arrivals {
		if w.shapes[shape].inPlay {
			w.wakeAround(shape, w.steps)
		}
	}
	w.arrivals = w.arrivals[:0]
}

// enlist adds a body to those that steps move.
func (w *World) enlist(i int32) {
	b := &w.bodies[i]
	b.awakeAt, w.awake, w.rests[i] = int32(len(w.awake)), append(w.awake, i), rest{}
	if b.kind == Dynamic {
		w.sleepers--
	}
	w.shuffled++
	w.renewPairs(i)
}

// unlist undoes enlist.
func (w *World) unlist(i int32) {
	b := &w.bodies[i]
	w.bodies[w.awake[len(w.awake)-1]].awakeAt = b.awakeAt
	w.awake, b.awakeAt = slot.SwapRemove(w.awake, b.awakeAt), notAwake
	if b.kind == Dynamic {
		w.sleepers++
	}
	w.shuffled++
	w.solver.Clear(i)
	w.renewPairs(i)
}

// orderAwake now and then puts the awake bodies back in the order of their memory, which is quicker to go through.
func (w *World) orderAwake() {
	if w.shuffled <= len(w.awake)/8 {
		return
	}
	slices.Sort(w.awake)
	for n, i := range w.awake {
		w.bodies[i].awakeAt = int32(n)
	}
	w.shuffled = 0
}

// renewPairs has a body's pairs found afresh. There are none between sleepers, which so cost nothing.
func (w *World) renewPairs(body int32) {
	for s := range w.shapesOf.All(body) {
		if w.shapes[s].inPlay {
			w.broad.Renew(s)
		}
	}
}
