//carom:derive

package phys3

import (
	"errors"
	"iter"

	"github.com/carom-physics/carom/internal/d3/contact"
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
		h.eachTouch(func(_ int32, c *contact.Contact) bool { return c.A != h.slot.Index || yield(h.world.shape(c.B)) })
	}
}
