//carom:derive

package phys3

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/slot"
)

// A Touch is the beginning or the end of a touch between two solid shapes.
//
// A bounce begins and ends within one step. Every beginning has exactly one end, with A and B in the same order.
// If the end comes of a removal, a disable or a filter change, the next step reports it; a removed shape
// still answers Body and Tag then.
type Touch struct {
	A, B Shape
	// Began is true for the beginning, and false for the end.
	Began bool
}

// A Visit is a shape entering or leaving a sensor. Visits pair up as a [Touch] does.
// A sensor notices the solid shapes of other bodies, unless both bodies are static. See also [ShapeDef.SeesSensors].
type Visit struct {
	Sensor, Visitor Shape
	// Entered is true as the visitor enters, and false as it leaves.
	Entered bool
}

// An Impact is a collision of two shapes, for sounds and damage. A collision that passes through other bodies may last
// for some steps. It then gives an Impact in each, and their impulses add up to the whole.
type Impact struct {
	A, B Shape
	// Point is where they collided, and Normal points from A to B. On a mesh, a height field, a chain or a segment,
	// Point is on the side that was hit, as in a [Hit].
	Point, Normal geom3.Vec
	// Speed is how fast they were closing along the normal, in m/s. In the later steps of a collision, it is the speed that they lost.
	Speed float64
	// Impulse is the momentum that passed along the normal, in N·s.
	Impulse float64
	// Time is the time of impact, in seconds from the start of the step.
	Time float64
	// Part and Cell say where on level geometry, which is always A, as in a [Hit].
	Part int
	Cell geom3.Cell
	// GaveWay is true if [ShapeDef.MaxImpulse] did not stop the shapes, which now pass through each other until they
	// have parted. Such an impact is reported at any speed.
	GaveWay bool
	// MaterialTag is that of A at the Point, as in a [Hit].
	MaterialTag uint64
}

// A Break is a joint that gave way, and has been removed. It still answers Bodies and Tag.
type Break struct {
	Joint Joint
	// Force, in N, and Torque, in N·m, are what it bore in its last step.
	Force  geom3.Vec
	Torque geom3.Angular
}

// Touches visits the touches that began or ended in the last step, in the order they did.
// As with all events, the loop may change the world.
func (w *World) Touches() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		w.sim.Events.Touches.All(func(e *event.Touch) bool { return yield(Touch{Shape{w, e.A}, Shape{w, e.B}, e.Began}) })
	}
}

// Visits visits the shapes that entered or left a sensor in the last step, in the order they did.
func (w *World) Visits() iter.Seq[Visit] {
	return func(yield func(Visit) bool) {
		w.sim.Events.Visits.All(func(e *event.Touch) bool { return yield(Visit{Shape{w, e.A}, Shape{w, e.B}, e.Began}) })
	}
}

// Impacts visits the impacts of the last step in order of time. See [WorldDef.MinImpactSpeed].
func (w *World) Impacts() iter.Seq[Impact] {
	return func(yield func(Impact) bool) {
		event.Each(&w.sim.Events.Impacts, func(e *event.Impact) bool {
			return yield(Impact{Shape{w, e.A}, Shape{w, e.B}, e.Point, e.Normal, e.Speed, e.Impulse, e.Time, e.Part, e.Cell, e.GaveWay, e.MaterialTag})
		})
	}
}

// Breaks visits the joints that broke in the last step, in a fixed order.
func (w *World) Breaks() iter.Seq[Break] {
	return func(yield func(Break) bool) {
		event.Each(&w.sim.Events.Breaks, func(e *event.Break) bool { return yield(Break{Joint{w, e.Joint}, e.Force, e.Torque}) })
	}
}

// Moved visits the bodies that the last step moved, and that are still in the world: those whose sprites need updating.
func (w *World) Moved() iter.Seq[Body] { return w.liveBodies(&w.sim.Events.Moved) }

// FellAsleep visits the bodies that fell asleep in the last step, and that are still in the world.
func (w *World) FellAsleep() iter.Seq[Body] { return w.liveBodies(&w.sim.Events.Slept) }

// Faults visits the bodies whose speed or position left the range of numbers in the last step, say
// from an absurd force. Each was stopped at its last good pose and disabled; the rest of the world goes on.
func (w *World) Faults() iter.Seq[Body] { return w.liveBodies(&w.sim.Events.Faults) }

func (w *World) liveBodies(handles *[]slot.Handle) iter.Seq[Body] {
	return func(yield func(Body) bool) {
		event.Each(handles, func(h *slot.Handle) bool { return !w.sim.BodySlots.Holds(*h) || yield(Body{w, *h}) })
	}
}
