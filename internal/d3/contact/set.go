//carom:derive

// Package contact is the narrow phase. It keeps the pairs of shapes whose boxes overlap, finds their manifolds, mixes
// their materials, and routes each pair to the solver or to the impact pass. It also reports touches and visits.
package contact

import (
	"iter"

	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// A Host is what contacts need of the world around them.
type Host interface {
	// Wake wakes a body, with its island.
	Wake(body int32)
	// KeptApart reports whether two shapes never collide, whatever their filters. Many workers call it at once.
	KeptApart(a, b *store.Shape) bool
	// IsLinked reports whether a dynamic body is jointed to another. Many workers call it at once.
	IsLinked(body int32) bool
	Gripper
}

// Deps are the parts of the engine that a Set works with.
type Deps struct {
	Store   *store.Store
	Solver  *solver.Solver
	Islands *island.Set
	Events  *event.Lists
	Host    Host
}

// None stands for the contact of a pair that has none.
const None = -1

// A Set holds the pairs and contacts of one world.
type Set struct {
	st      *store.Store    `save:"scratch"`
	deps    Deps            `save:"scratch"`
	loop    work.Loop[*Set] `save:"scratch"`
	scratch scratch         `save:"scratch"`

	pairs      []Pair
	neighbours []int32 // by shape: its pairs between dynamic bodies
	All        []Contact
	Slots      slot.Table
	Of         chain.Lists // by shape; an item is an end: a contact's index, doubled, plus its side
	sensed     []int32     // the contacts that have a sensor
	blows      []blow
}

// scratch is what the stages of one step hand to each other.
type scratch struct {
	search     broad.Search
	fresh      []broad.Pair
	found      work.Results[Pair]
	oldPairs   int // those that were there before the present search
	updateFrom int // the first pair that the present scan looks at closely
	dropped    work.Results[int32]
	promotions work.Results[promotion]
	levels     []levelScratch // by range of pairs
	level      levelScratch   // for the impact pass
	parted     work.Results[parting]
	closing    work.Results[approach]
	approaches []approach
	suspects   []int32
	watcher    Watcher
	census     census
	indices    []int32
	sharers    []int32
}

// A Contact is a pair that the solver holds, under the same index, or else a pair with a sensor.
type Contact struct {
	A, B      int32 // shapes, in the order of a pair
	cache     collide.Cache
	Part      int64 // of a level
	sensedAt  int32 // its place in Set.sensed
	Sensor    bool
	Touching  bool // a beginning has been reported, and its end has not
	conveyed  bool // it counts among its bodies' conveyors
	unchecked bool // a sensor's shapes have changed since it was looked at
}

// Init connects an empty set to the rest of its world.
func (cs *Set) Init(deps Deps, pool *work.Pool) {
	cs.st, cs.deps, cs.loop = deps.Store, deps, work.Loop[*Set]{Pool: pool, Target: cs}
}

// Reserve is due whenever the store has more shapes.
func (cs *Set) Reserve() { cs.neighbours = slot.Grow(cs.neighbours, int32(len(cs.st.Shapes))-1) }

func (cs *Set) add(c Contact) int32 {
	i := cs.Slots.Add()
	cs.All = slot.Grow(cs.All, i)
	cs.All[i] = c
	cs.Of.Append(c.A, 2*i)
	cs.Of.Append(c.B, 2*i+1)
	return i
}

// begin hands a pair to the solver, and wakes its bodies.
func (cs *Set) begin(p *Pair, patch *solver.Patch, part int64) int32 {
	st := cs.st
	a, b := st.Shapes[p.A].Body, st.Shapes[p.B].Body
	joins := st.IsDynamic(a)
	if joins && !st.Bodies[a].Awake() {
		cs.deps.Host.Wake(a)
	}
	if !st.Bodies[b].Awake() {
		cs.deps.Host.Wake(b)
	}
	if joins {
		cs.deps.Islands.Join(a, b)
	}
	i := cs.add(Contact{A: p.A, B: p.B, cache: p.cache, Part: part})
	cs.countConveyor(&cs.All[i])
	cs.deps.Solver.Add(i, st.Row(a), b, joins)
	cs.write(i, patch, &cs.scratch.approaches)
	if joins {
		cs.shareStiffness(a, b)
	}
	return i
}

// end removes a contact, and reports the end of its touch.
func (cs *Set) end(i int32) {
	c := &cs.All[i]
	if c.Touching {
		cs.reportFlip(c)
	}
	cs.Of.Remove(c.A, 2*i)
	cs.Of.Remove(c.B, 2*i+1)
	if c.Sensor {
		cs.All[cs.sensed[len(cs.sensed)-1]].sensedAt = c.sensedAt
		cs.sensed = slot.SwapRemove(cs.sensed, c.sensedAt)
	} else {
		cs.deps.Solver.Remove(i)
		cs.setConveyed(c, false)
		if body := cs.st.Shapes[c.A].Body; cs.st.IsDynamic(body) {
			cs.deps.Islands.Fray(body)
			cs.shareStiffness(body, cs.st.Shapes[c.B].Body)
		}
	}
	cs.Slots.Free(i)
}

func (cs *Set) countConveyor(c *Contact) {
	cs.setConveyed(c, conveys(&cs.st.Shapes[c.A], &cs.st.Shapes[c.B], c.Part))
}

func (cs *Set) setConveyed(c *Contact, conveyed bool) {
	if conveyed == c.conveyed {
		return
	}
	change := int32(-1)
	if conveyed {
		change = 1
	}
	c.conveyed = conveyed
	cs.st.BodyOf(c.A).Conveyors += change
	cs.st.BodyOf(c.B).Conveyors += change
}

// OfBody visits the contacts of a body that the solver holds.
func (cs *Set) OfBody(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for shape := cs.st.ShapesOf.First(body); shape != chain.End; shape = cs.st.ShapesOf.Next(shape) {
			for end := cs.Of.First(shape); end != chain.End; end = cs.Of.Next(end) {
				if !cs.All[end/2].Sensor && !yield(end/2) {
					return
				}
			}
		}
	}
}

// Holds reports whether the solver holds any contact of a body.
func (cs *Set) Holds(body int32) bool {
	for range cs.OfBody(body) {
		return true
	}
	return false
}

// Partner returns the other body of a contact.
func (cs *Set) Partner(contact, body int32) int32 {
	c := &cs.All[contact]
	return cs.st.Shapes[c.A].Body ^ cs.st.Shapes[c.B].Body ^ body
}

// allBetween visits the contacts of two shapes, oldest first. A level has one for each plane, and two sensors one each way.
func (cs *Set) allBetween(a, b int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		own, other := a, b
		if cs.Of.Len(b) < cs.Of.Len(a) {
			own, other = b, a
		}
		for end := cs.Of.First(own); end != chain.End; end = cs.Of.Next(end) {
			if c := &cs.All[end/2]; (c.A == other || c.B == other) && !yield(end/2) {
				return
			}
		}
	}
}

// between returns the contact of two shapes, or None.
func (cs *Set) between(a, b int32) int32 {
	for i := range cs.allBetween(a, b) {
		return i
	}
	return None
}

// Hash adds every contact to a hash.
func (cs *Set) Hash(h *digest.Hash) {
	for i := range cs.Slots.All {
		cs.HashOne(h, i)
	}
}

// HashOne adds one contact to a hash.
func (cs *Set) HashOne(h *digest.Hash, i int32) {
	c := &cs.All[i]
	h.Ints(c.A, c.B)
	h.Flags(c.Touching)
	if !c.Sensor {
		cs.deps.Solver.Hash(h, i)
	}
}
