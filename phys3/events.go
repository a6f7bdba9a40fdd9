//carom:derive

package phys3

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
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
// A sensor notices the solid shapes of other bodies, unless both bodies are static.
type Visit struct {
	Sensor, Visitor Shape
	// Entered is true as the visitor enters, and false as it leaves.
	Entered bool
}

// An Impact is a blow between two shapes, for sounds and damage.
type Impact struct {
	A, B Shape
	// Point is where they met, and Normal points from A to B.
	Point, Normal geom3.Vec
	// Speed is how fast they were closing along the normal, in m/s.
	Speed float64
	// Impulse is the momentum that passed along the normal, in N·s.
	Impulse float64
	// Time is when they met, in seconds from the start of the step.
	Time float64
	// Part and Cell say where on level geometry, which is always A, as in a [Hit].
	Part int
	Cell geom3.Cell
}

// events is what the last step reported.
type events struct {
	touches log[Touch]
	visits  log[Visit]
	impacts []Impact

	moved, slept, faults []handle
}

// A log holds events that changes between steps can cause too. Those wait for the next step.
type log[T any] struct {
	items []T
	shown int // how many belong to the last step
}

func (l *log[T]) clear() { l.items, l.shown = l.items[:copy(l.items, l.items[l.shown:])], 0 }

func (l *log[T]) all() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < l.shown && yield(l.items[i]); i++ {
		}
	}
}

func (e *events) clear() {
	e.touches.clear()
	e.visits.clear()
	e.impacts, e.moved, e.slept, e.faults = e.impacts[:0], e.moved[:0], e.slept[:0], e.faults[:0]
}

// publish ends a step.
func (e *events) publish() {
	e.touches.shown, e.visits.shown = len(e.touches.items), len(e.visits.items)
}

// Touches visits the touches that began or ended in the last step, in the order they did.
// As with all events, the loop may change the world.
func (w *World) Touches() iter.Seq[Touch] { return w.events.touches.all() }

// Visits visits the shapes that entered or left a sensor in the last step, in the order they did.
func (w *World) Visits() iter.Seq[Visit] { return w.events.visits.all() }

// Impacts visits the blows of the last step in order of time. See [WorldDef.MinImpactSpeed].
func (w *World) Impacts() iter.Seq[Impact] {
	return func(yield func(Impact) bool) {
		for i := 0; i < len(w.events.impacts) && yield(w.events.impacts[i]); i++ {
		}
	}
}

// Moved visits the bodies that the last step moved, and that are still in the world: those whose sprites need updating.
func (w *World) Moved() iter.Seq[Body] { return w.liveBodies(&w.events.moved) }

// FellAsleep visits the bodies that fell asleep in the last step, and that are still in the world.
func (w *World) FellAsleep() iter.Seq[Body] { return w.liveBodies(&w.events.slept) }

// Faults visits the bodies whose speed or position left the range of numbers in the last step, say
// from an absurd force. Each was stopped at its last good pose and disabled; the rest of the world goes on.
func (w *World) Faults() iter.Seq[Body] { return w.liveBodies(&w.events.faults) }

func (w *World) liveBodies(handles *[]handle) iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for i := 0; i < len(*handles); i++ { //nolint:intrange // A step from within the loop may shorten the list.
			if b := (Body{w, (*handles)[i]}); b.Valid() && !yield(b) {
				return
			}
		}
	}
}

// reportFlip reports that a contact began or ceased to touch.
func (w *World) reportFlip(c *contact) {
	// Of the contacts with one level, only the first to begin and the last to end count.
	began := !c.touching
	c.touching = false
	others := !c.sensor && w.shapes[c.a].form.IsLevel() && w.touchesLevel(c.a, c.b)
	c.touching = began
	if others {
		return
	}
	a, b := w.shapeHandle(c.a), w.shapeHandle(c.b)
	if c.sensor {
		w.events.visits.items = append(w.events.visits.items, Visit{a, b, c.touching})
	} else {
		w.events.touches.items = append(w.events.touches.items, Touch{a, b, c.touching})
	}
}

func (w *World) reportTouches() {
	w.pass.suspects = w.pass.suspects[:0]
	for i := range w.solver.Carry().All() {
		flipped, suspect := w.solver.News(*i)
		if flipped {
			w.reportFlip(&w.contacts[*i])
		}
		if suspect {
			w.pass.suspects = append(w.pass.suspects, *i)
		}
	}
}
