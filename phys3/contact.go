//carom:derive

package phys3

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/contact"
)

// A Contact is a touch between two solid shapes, as the last step left it.
// A shape has one with level geometry for each plane and material that it leans on, however many parts share those.
type Contact struct {
	// Shape is the body's own, and Other the one that it touches.
	Shape, Other Shape
	// Point is the middle of where they touch.
	Point geom3.Vec
	// Normal is the direction in which Other pushes Shape: up, for a body that stands on the ground.
	Normal geom3.Vec
	// Force is how hard, in N.
	Force float64
	// Part and Cell say where on level geometry, as in a [Hit].
	Part int
	Cell geom3.Cell
	// MaterialTag is that of Other there, as in a [Hit].
	MaterialTag uint64
}

// Contacts visits what the body touches, awake or asleep. The loop may change the world, short of a step.
func (h Body) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		h.get("Contacts")
		w := h.world
		for own := range h.Shapes() {
			if !own.eachTouch(func(end int32, c *contact.Contact) bool { return c.Sensor || yield(w.contact(end)) }) {
				return
			}
		}
	}
}

// eachTouch visits the shape's contacts that touch, and its end of each. It reports false if yield stopped it or took a step.
// A contact that yield ends keeps its link, and its slot stays free, until the next step.
func (h Shape) eachTouch(yield func(end int32, c *contact.Contact) bool) bool {
	s := &h.world.sim
	cs, steps := &s.Contacts, s.Steps
	for end := cs.Of.First(h.slot.Index); end != chain.End; end = cs.Of.Next(end) {
		if c := &cs.All[end/2]; cs.Slots.Used(end/2) && c.Touching && (!yield(end, c) || s.Steps != steps) {
			return false
		}
	}
	return true
}

// contact returns a contact as it is seen from one of its ends.
func (w *World) contact(end int32) Contact {
	s := &w.sim
	c, r := &s.Contacts.All[end/2], s.Solver.Read(end/2)
	seen := Contact{Shape: w.shape(c.B), Other: w.shape(c.A), Point: s.BodyOf(c.B).Center.Add(r.Arm), Normal: r.Normal.Unit(), Force: r.Force}
	seen.Part, seen.Cell = s.Shapes[c.A].Form.Name(c.Part)
	if end%2 == 0 {
		seen.Shape, seen.Other, seen.Normal = seen.Other, seen.Shape, seen.Normal.Neg()
	}
	seen.MaterialTag = s.Shapes[seen.Other.slot.Index].TagAt(c.Part)
	return seen
}
