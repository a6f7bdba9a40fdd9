//carom:derive

package phys3

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/slot"
)

// A BodyTouch is a [Touch] as one of its bodies sees it.
type BodyTouch struct {
	// Shape is the body's own, and Other the one that it began or ceased to touch.
	Shape, Other Shape
	// Began is true for the beginning, and false for the end.
	Began bool
}

// A BodyImpact is an [Impact] as one of its bodies sees it.
type BodyImpact struct {
	// Shape is the body's own, and Other the one that it collided with.
	Shape, Other Shape
	// Point is where they collided, and Normal the direction in which Other pushed Shape: up, for a body that lands.
	Point, Normal geom3.Vec
	// Speed, in m/s, Impulse, in N·s, and Time, in s, are those of the [Impact].
	Speed, Impulse, Time float64
	// Part and Cell say where on level geometry, as in a [Hit].
	Part int
	Cell geom3.Cell
	// GaveWay is that of the [Impact].
	GaveWay bool
	// MaterialTag is that of Other there, as in a [Hit].
	MaterialTag uint64
}

// Touches visits those of [World.Touches] that concern the body, in the same order. It reads through all of them.
func (h Body) Touches() iter.Seq[BodyTouch] {
	return func(yield func(BodyTouch) bool) {
		h.get("Touches")
		h.world.sim.Events.Touches.All(func(e *event.Touch) bool {
			own, other, ok := h.sidesOf(e.A, e.B)
			return !ok || yield(BodyTouch{own, other, e.Began})
		})
	}
}

// Impacts visits those of [World.Impacts] that concern the body, in order of time. It reads through all of them.
func (h Body) Impacts() iter.Seq[BodyImpact] {
	return func(yield func(BodyImpact) bool) {
		h.get("Impacts")
		event.Each(&h.world.sim.Events.Impacts, func(e *event.Impact) bool {
			own, other, ok := h.sidesOf(e.A, e.B)
			if !ok {
				return true
			}
			normal, tag := e.Normal, e.MaterialTag
			if own.slot == e.A {
				normal, tag = normal.Neg(), h.world.sim.Shapes[e.B.Index].Tag
			}
			return yield(BodyImpact{own, other, e.Point, normal, e.Speed, e.Impulse, e.Time, e.Part, e.Cell, e.GaveWay, tag})
		})
	}
}

// sidesOf tells the body's own shape of a pair from the other. It reports false if the body has neither.
func (h Body) sidesOf(a, b slot.Handle) (own, other Shape, ok bool) {
	s := &h.world.sim
	owns := func(shape slot.Handle) bool {
		return s.ShapeSlots.Remembers(shape) && s.Shapes[shape.Index].BodyHandle() == h.slot
	}
	if owns(b) {
		return Shape{h.world, b}, Shape{h.world, a}, true
	}
	return Shape{h.world, a}, Shape{h.world, b}, owns(a)
}
