//carom:derive

package phys3

import (
	"errors"
	"iter"

	"github.com/carom-physics/carom/internal/chain"
)

var errNotSensor = errors.New("the shape is not a sensor")

// Visitors visits the shapes that are in a sensor, awake or asleep: those that the last step left there, less any that
// have since been removed, disabled or filtered out. The loop may change the world, short of a step.
// It panics if the shape is not a sensor.
func (h Shape) Visitors() iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		if !h.get("Visitors").Def.Senses() {
			must("Visitors", errNotSensor)
		}
		w, cs := h.world, &h.world.sim.Contacts
		// A contact that the loop ends keeps its link, and its slot stays free, until the next step.
		steps := w.sim.Steps
		for end := cs.Of.First(h.slot.Index); end != chain.End; end = cs.Of.Next(end) {
			if c := &cs.All[end/2]; cs.Slots.Used(end/2) && c.Touching && c.A == h.slot.Index {
				if !yield(w.shape(c.B)) || w.sim.Steps != steps {
					return
				}
			}
		}
	}
}
