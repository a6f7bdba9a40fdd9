//carom:derive

package phys3

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/slot"
)

// A pair is two shapes whose boxes overlap, and which are not in contact. At least one is awake.
// Shape b is on a dynamic body, and is the smaller if both are; or else a is a sensor.
type pair struct {
	a, b         int32
	bodyA, bodyB int32
	clearUntil   float64 // the sum of the bodies' odometers up to which the shapes stay apart
	cache        collide.Cache
}

// A promotion is a pair that is about to become a contact.
type promotion struct {
	pair  pair
	patch solver.Patch
}

// findContacts brings the pairs up to date, and makes contacts of those that may touch in this step.
// The first call of a step looks at all pairs, later ones only at the new.
func (w *World) findContacts(first bool) {
	w.findPairs()
	if w.scratch.judgeFrom = w.scratch.oldPairs; first {
		w.scratch.judgeFrom = 0
	}
	w.scanPairs()
	for p := range w.scratch.promotions.All() {
		w.beginContact(&p.pair, &p.patch)
	}
}

// findPairs adds the pairs whose boxes have come to overlap.
func (w *World) findPairs() {
	count := len(w.broad.Marked())
	w.broad.Refit()
	w.scratch.partners.Reset(count, shapeGrain)
	w.scratch.found.Reset(count, shapeGrain)
	w.loop.For(count, shapeGrain, (*World).findRange)

	w.scratch.oldPairs = len(w.pairs)
	for p := range w.scratch.found.All() {
		if p.clearUntil == sensorPair {
			w.beginSensing(p.a, p.b)
		} else {
			w.pairs = append(w.pairs, *p)
		}
	}
}

// Values of clearUntil for a pair that was just found.
const unjudged, sensorPair = -math.MaxFloat64, math.MaxFloat64

func (w *World) findRange(from, to int) {
	buffer := w.scratch.partners.List(from)
	for _, shape := range w.broad.Marked()[from:to] {
		*buffer = w.broad.NewPartners(shape, *buffer)
		for _, other := range *buffer {
			if p, ok := w.pairOf(shape, other); ok && !w.inContact(shape, other) {
				w.scratch.found.Add(from, p)
			}
		}
	}
}

// pairOf puts two shapes in order, if they concern each other.
func (w *World) pairOf(a, b int32) (pair, bool) {
	shapeA, shapeB := &w.shapes[a], &w.shapes[b]
	if shapeA.body == shapeB.body || !shapeA.def.Filter.meets(&shapeB.def.Filter) {
		return pair{}, false
	}
	bodyA, bodyB := &w.bodies[shapeA.body], &w.bodies[shapeB.body]
	p := pair{a: a, b: b, bodyA: shapeA.body, bodyB: shapeB.body, clearUntil: unjudged}
	swap, ok := shapeB.def.Sensor, shapeA.def.Sensor != shapeB.def.Sensor
	if shapeA.def.Sensor || shapeB.def.Sensor {
		p.clearUntil = sensorPair
	} else {
		ok = (bodyA.kind == Dynamic || bodyB.kind == Dynamic) && (bodyA.awake() || bodyB.awake()) && !w.keptApart(p.bodyA, p.bodyB)
		swap = bodyB.kind != Dynamic || bodyA.kind == Dynamic && (shapeA.extent < shapeB.extent || shapeA.extent == shapeB.extent && b < a)
	}
	if swap {
		p.a, p.b, p.bodyA, p.bodyB = p.b, p.a, p.bodyB, p.bodyA
	}
	return p, ok
}

func (w *World) inContact(a, b int32) bool {
	if w.contactsOf.Len(b) < w.contactsOf.Len(a) {
		a, b = b, a
	}
	for end := w.contactsOf.First(a); end != chain.End; end = w.contactsOf.Next(end) {
		if c := &w.contacts[end/2]; c.a == b || c.b == b {
			return true
		}
	}
	return false
}

// scanPairs drops the pairs whose boxes have parted, and takes out those that are to be promoted.
func (w *World) scanPairs() {
	w.scratch.dropped.Reset(len(w.pairs), pairGrain)
	w.scratch.promotions.Reset(len(w.pairs), pairGrain)
	w.loop.For(len(w.pairs), pairGrain, (*World).scanRange)
	w.broad.ClearMarks()

	dropped := w.scratch.indices[:0]
	for n := range w.scratch.dropped.All() {
		dropped = append(dropped, *n)
	}
	for _, n := range slices.Backward(dropped) {
		w.pairs = slot.SwapRemove(w.pairs, n)
	}
	w.scratch.indices = dropped
}

func (w *World) scanRange(from, to int) {
	var patch solver.Patch
	for n := from; n < to; n++ {
		p := &w.pairs[n]
		if n < w.scratch.oldPairs && !w.broad.Keeps(p.a, p.b) {
			w.scratch.dropped.Add(from, int32(n))
			continue
		}
		a, b := &w.odometers[p.bodyA], &w.odometers[p.bodyB]
		if n < w.scratch.judgeFrom || a.ahead+b.ahead < p.clearUntil {
			continue
		}
		if clear, meets := w.judge(p.a, p.b, &p.cache, false, &patch); meets {
			w.scratch.dropped.Add(from, int32(n))
			w.scratch.promotions.Add(from, promotion{*p, patch})
		} else {
			p.clearUntil = a.done + b.done + clear
		}
	}
}
