//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/slot"
)

// A pair is two shapes whose boxes overlap, and which are not in contact. At least one is awake.
// Shape b is on a dynamic body, and is the smaller if both are; or else a is a sensor. If a is a level, see level.go.
type pair struct {
	a, b           int32
	trackA, trackB int32
	clearance      clearance
	cache          collide.Cache
	margin         float32 // m of clearance below which it is judged again; with a level, of drift above which
	watched        bool    // it may well meet in this step, and if so in the impact pass
	sensor, level  bool
	mutual         bool // both bodies are dynamic
}

func (w *World) newPair(a, b int32) pair {
	var p pair
	w.setPair(&p, a, b)
	return p
}

func (w *World) setPair(p *pair, a, b int32) {
	bodyA := w.shapes[a].body
	p.a, p.b, p.trackA, p.trackB = a, b, w.trackOf(bodyA), w.trackOf(w.shapes[b].body)
	p.clearance, p.level, p.mutual = unknown, w.shapes[a].form.IsLevel(), w.bodies[bodyA].kind == Dynamic
}

func (w *World) addPair(p *pair) {
	w.pairs = append(w.pairs, *p)
	w.countNeighbours(p, 1)
}

func (w *World) countNeighbours(p *pair, change int32) {
	if p.mutual {
		w.neighbours[p.a] += change
		w.neighbours[p.b] += change
	}
}

// A promotion is a pair that is about to become a contact.
type promotion struct {
	pair  pair
	patch solver.Patch
	part  int64
}

// findContacts brings the pairs up to date, and makes contacts of those that may touch in this step.
// The first call of a step looks at all pairs, later ones only at the new.
func (w *World) findContacts(first bool) {
	w.findPairs()
	w.watch.lap(&w.watch.Broad)
	w.scratch.judgeFrom = w.scratch.oldPairs
	if first {
		w.scratch.judgeFrom = 0
	}
	w.scratch.promotions.Reset(len(w.pairs), pairGrain)
	w.scratch.parted.Reset(len(w.pairs), pairGrain)
	w.scratch.struck.Reset(len(w.pairs), pairGrain)
	w.scratch.rooms = slot.Grow(w.scratch.rooms, int32(len(w.pairs)/pairGrain))
	w.scanPairs((*World).judgeRange)
	w.takeRenewals()
	for p := range w.scratch.promotions.All() {
		w.beginContact(&p.pair, &p.patch, p.part)
	}
	w.watch.lap(&w.watch.Narrow)
}

// findPairs adds the pairs whose boxes have come to overlap.
func (w *World) findPairs() {
	s := &w.scratch
	s.fresh = s.search.NewPairs(&w.broad, w.loop.Pool)
	s.found.Reset(len(s.fresh), pairGrain)
	w.loop.For(len(s.fresh), pairGrain, (*World).pairRange)
	s.fresh = nil

	w.scratch.oldPairs = len(w.pairs)
	for p := range w.scratch.found.All() {
		if p.sensor {
			w.beginSensing(p.a, p.b)
		} else {
			w.addPair(p)
		}
	}
}

func (w *World) pairRange(from, to int) {
	for fresh := w.scratch.fresh[from:to]; len(fresh) > 0; {
		var shapes shapeBatch
		batch := cache.Take(&fresh)
		for _, both := range batch {
			shapes.add(both.Shapes())
		}
		w.prefetch(&shapes)
		for _, both := range batch {
			if p, ok := w.pairOf(both.Shapes()); ok && (p.level || w.contactBetween(p.a, p.b) == noContact) {
				w.scratch.found.Add(from, p)
			}
		}
	}
}

// pairOf makes a pair of two shapes, if they concern each other.
func (w *World) pairOf(a, b int32) (pair, bool) {
	shapeA, shapeB := &w.shapes[a], &w.shapes[b]
	if shapeA.def.Sensor != shapeB.def.Sensor {
		if shapeB.def.Sensor {
			a, b = b, a
		}
		return pair{a: a, b: b, sensor: true}, shapeA.body != shapeB.body && shapeA.def.Filter.meets(&shapeB.def.Filter)
	}
	a, b, ok := w.solidPair(a, b)
	if !ok {
		return pair{}, false
	}
	p := w.newPair(a, b)
	return p, p.trackA != ground || p.trackB != ground
}

// solidPair puts two shapes in the order of a pair, and reports whether they collide.
func (w *World) solidPair(a, b int32) (first, second int32, collide bool) {
	shapeA, shapeB := &w.shapes[a], &w.shapes[b]
	if shapeA.body == shapeB.body || shapeA.def.Sensor || shapeB.def.Sensor || !shapeA.def.Filter.meets(&shapeB.def.Filter) {
		return a, b, false
	}
	dynamicA, dynamicB := w.bodies[shapeA.body].kind == Dynamic, w.bodies[shapeB.body].kind == Dynamic
	if !dynamicB || dynamicA && (shapeA.extent < shapeB.extent || shapeA.extent == shapeB.extent && b < a) {
		a, b = b, a
	}
	return a, b, (dynamicA || dynamicB) && !w.keptApart(shapeA.body, shapeB.body)
}

// contactBetween returns the contact of two shapes, or noContact.
func (w *World) contactBetween(a, b int32) int32 {
	if w.contactsOf.Len(b) < w.contactsOf.Len(a) {
		a, b = b, a
	}
	for end := w.contactsOf.First(a); end != chain.End; end = w.contactsOf.Next(end) {
		if c := &w.contacts[end/2]; c.a == b || c.b == b {
			return end / 2
		}
	}
	return noContact
}
