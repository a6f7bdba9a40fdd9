//carom:derive

package phys3

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/slot"
)

// A contact is a pair that the solver holds, under the same index, or else one with a sensor.
type contact struct {
	a, b      int32 // shapes, in the order of a pair
	cache     collide.Cache
	part      int64 // of a level
	sensedAt  int32 // its place in World.sensed
	sensor    bool
	touching  bool // a begin has been reported, and its end has not
	conveyed  bool // it counts among its bodies' conveyors
	unchecked bool // a sensor's shapes have changed since it was looked at
}

func (w *World) newContact(c contact) int32 {
	i := w.contactSlots.Add()
	w.contacts = slot.Grow(w.contacts, i)
	w.contacts[i] = c
	w.contactsOf.Append(c.a, 2*i)
	w.contactsOf.Append(c.b, 2*i+1)
	return i
}

func (w *World) beginContact(p *pair, patch *solver.Patch, part int64) int32 {
	a, b := w.shapes[p.a].body, w.shapes[p.b].body
	joins := w.bodies[a].kind == Dynamic
	if joins && !w.bodies[a].awake() {
		w.wake(a)
	}
	if !w.bodies[b].awake() {
		w.wake(b)
	}
	if joins {
		w.islands.Join(a, b)
	}
	i := w.newContact(contact{a: p.a, b: p.b, cache: p.cache, part: part})
	w.countConveyor(&w.contacts[i])
	w.solver.Add(i, w.row(a), b, joins)
	w.writeContact(i, patch, &w.scratch.blows)
	return i
}

// endContact removes a contact, and reports the end of its touch.
func (w *World) endContact(i int32) {
	c := &w.contacts[i]
	if c.touching {
		w.reportFlip(c)
	}
	if c.sensor {
		w.contacts[w.sensed[len(w.sensed)-1]].sensedAt = c.sensedAt
		w.sensed = slot.SwapRemove(w.sensed, c.sensedAt)
	} else {
		w.solver.Remove(i)
		w.setConveyed(c, false)
		if body := w.shapes[c.a].body; w.bodies[body].kind == Dynamic {
			w.islands.Fray(body)
		}
	}
	w.contactsOf.Remove(c.a, 2*i)
	w.contactsOf.Remove(c.b, 2*i+1)
	w.contactSlots.Free(i)
}

// endFilteredContacts follows a change to a shape's settings.
func (w *World) endFilteredContacts(shape int32) {
	for end := range w.contactsOf.All(shape) {
		if c := &w.contacts[end/2]; !w.shapes[c.a].def.Filter.meets(&w.shapes[c.b].def.Filter) {
			w.endContact(end / 2)
		} else if !c.sensor {
			w.countConveyor(c)
		}
	}
}

func (w *World) countConveyor(c *contact) {
	w.setConveyed(c, w.shapes[c.a].conveys || w.shapes[c.b].conveys)
}

func (w *World) setConveyed(c *contact, conveyed bool) {
	if conveyed == c.conveyed {
		return
	}
	change := int32(-1)
	c.conveyed = conveyed
	if conveyed {
		change = 1
	}
	w.bodies[w.shapes[c.a].body].conveyors += change
	w.bodies[w.shapes[c.b].body].conveyors += change
}

// renewContacts finds new manifolds for the contacts that have worn theirs out, and ends those that have parted.
func (w *World) renewContacts() {
	blocks := w.solver.Blocks()
	w.scratch.parted.Reset(blocks, 1)
	w.scratch.struck.Reset(blocks, 1)
	w.loop.For(blocks, 1, (*World).renewRange)
	w.takeRenewals()
}

// takeRenewals acts on what the workers found as they renewed contacts.
func (w *World) takeRenewals() {
	for blow := range w.scratch.struck.All() {
		w.scratch.blows = append(w.scratch.blows, *blow)
	}
	for parted := range w.scratch.parted.All() {
		w.endContact(parted.contact)
		if !parted.pair.level && w.broad.Overlap(parted.pair.a, parted.pair.b) {
			w.addPair(&parted.pair)
		}
	}
}

// A parting is a contact that is about to become a pair again.
type parting struct {
	contact int32
	pair    pair
}

func (w *World) renewRange(from, to int) {
	var patch solver.Patch
	var buffer [solver.BlockSize]int32
	for block := from; block < to; block++ {
		expired := w.solver.Expired(block, &buffer)
		cache.PrefetchAll(w.contacts, expired)
		for len(expired) > 0 {
			batch := cache.Take(&expired)
			var shapes shapeBatch
			for _, i := range batch {
				shapes.add(w.contacts[i].a, w.contacts[i].b)
			}
			w.prefetch(&shapes)
			w.solver.Prefetch(batch)
			for _, i := range batch {
				w.renewContact(i, &patch, from)
			}
		}
	}
}

// renewContact renews one contact, for the range that starts at from. It works in patch.
func (w *World) renewContact(i int32, patch *solver.Patch, from int) {
	var p pair
	c := &w.contacts[i]
	w.setPair(&p, c.a, c.b)
	if p.level {
		if !w.broad.Overlap(c.a, c.b) { // otherwise its pair looks after it
			w.scratch.parted.Add(from, parting{i, p})
		}
	} else if p.cache = c.cache; w.judge(&p, i, patch) {
		c.cache = p.cache
		w.writeContact(i, patch, w.scratch.struck.List(from))
	} else {
		w.scratch.parted.Add(from, parting{i, p})
	}
}

// solverContacts visits the contacts of a body that have no sensor.
func (w *World) solverContacts(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for shape := w.shapesOf.First(body); shape != chain.End; shape = w.shapesOf.Next(shape) {
			for end := w.contactsOf.First(shape); end != chain.End; end = w.contactsOf.Next(end) {
				if !w.contacts[end/2].sensor && !yield(end/2) {
					return
				}
			}
		}
	}
}

// partner returns the other body of a contact.
func (w *World) partner(contact, body int32) int32 {
	c := &w.contacts[contact]
	return w.shapes[c.a].body ^ w.shapes[c.b].body ^ body
}

// A Contact is a touch between two solid shapes, as the last step left it.
// A shape has one with level geometry for each plane that it leans on, however many parts share that plane.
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
}

// Contacts visits what the body touches, awake or asleep. The loop may change the world, short of a step.
func (h Body) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		h.get("Contacts")
		w := h.world
		for own := range h.Shapes() {
			// A contact that the loop ends keeps its link, and its slot stays free, until the next step.
			steps := w.steps
			for end := w.contactsOf.First(own.index); end != chain.End; end = w.contactsOf.Next(end) {
				if c := &w.contacts[end/2]; w.contactSlots.Used(end/2) && c.touching && !c.sensor {
					if !yield(w.readContact(end)) || w.steps != steps {
						return
					}
				}
			}
		}
	}
}

func (w *World) readContact(end int32) Contact {
	c, r := &w.contacts[end/2], w.solver.Read(end/2)
	seen := Contact{Shape: w.shapeHandle(c.b), Other: w.shapeHandle(c.a), Normal: r.Normal.Unit(), Force: r.Force}
	seen.Point = w.bodies[w.shapes[c.b].body].center.Add(r.Arm)
	seen.Part, seen.Cell = w.shapes[c.a].form.Name(c.part)
	if end%2 == 0 {
		seen.Shape, seen.Other, seen.Normal = seen.Other, seen.Shape, seen.Normal.Neg()
	}
	return seen
}
