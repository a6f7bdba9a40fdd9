//carom:derive

package phys3

import (
	"errors"
	"iter"
)

var errIgnoresItself = errors.New("other: must be a different body")

// SetIgnored has this body and another pass through each other, or meet again, whatever their filters. Their sensors
// then do not notice each other either. A change wakes both, unless one is new since the last step.
// Removing either body ends the pair.
// It panics if other is the same body, or not in the same world.
func (h Body) SetIgnored(other Body, ignored bool) {
	h.checkPartner("SetIgnored", other)
	if other == h {
		must("SetIgnored", errIgnoresItself)
	}
	h.world.sim.SetIgnored(h.slot.Index, other.slot.Index, ignored)
}

// Ignores reports whether [Body.SetIgnored] keeps this body and another from meeting.
func (h Body) Ignores(other Body) bool {
	h.checkPartner("Ignores", other)
	return h.world.sim.Ignored.Has(h.slot.Index, other.slot.Index)
}

// Ignored visits the bodies that this one ignores. The loop may change those, and remove bodies.
func (h Body) Ignored() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		h.get("Ignored")
		for other := range h.world.sim.Ignored.Partners(h.slot.Index) {
			if !yield(h.world.body(other)) || !h.Valid() {
				return
			}
		}
	}
}

func (h Body) checkPartner(call string, other Body) {
	h.get(call)
	other.get(call)
	if other.world != h.world {
		must(call, errForeignBody)
	}
}
