//carom:derive

package phys3

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/d3/solver"
)

// audit panics unless caches that were read from a snapshot agree with the world's state, and with each other.
// It checks all that could make a step panic or hang. A wrong impulse only gives a wrong result, so it passes.
func (w *World) audit() {
	require(w.dt == 0 || w.dt >= minStep && w.dt <= maxStep, "the length of the last step is out of range")
	rows := w.auditBodies()
	shapes := int32(len(w.shapes))
	require(w.broad.Reindex(shapes, func(i int32) bool { return w.shapes[i].inPlay }), "the broad phase is unsound")
	require(allBelow(w.arrivals, len(w.shapes)), "an arrival is no shape")
	require(len(w.neighbours) == len(w.shapes), "a list by shape has another length")
	w.auditPairs()
	require(w.solver.Verify(rows, w.auditContacts(), w.auditJoints()), "the solver is unsound")
	w.auditEvents()
}

func allBelow(indices []int32, limit int) bool {
	return !slices.ContainsFunc(indices, func(i int32) bool { return uint(i) >= uint(limit) })
}

// auditBodies returns how many rows the solver needs.
func (w *World) auditBodies() (rows int) {
	require(len(w.rests) == len(w.bodies), "a list by body has another length")
	require(allBelow(w.stirred, len(w.bodies)), "a stirred body is none")
	inIsland := func(i int32) bool { return w.bodies[i].inPlay && w.bodies[i].kind == Dynamic }
	awake, dynamic, sleepers := 0, 0, 0
	for i := range int32(len(w.bodies)) {
		b := &w.bodies[i]
		if b.inPlay {
			rows = max(rows, int(w.row(i))+1)
			require(checkVec("center", b.center, 2*farthest) == nil, "a centre is out of range")
		}
		if b.awake() {
			require(b.inPlay && b.kind != Static && w.awake[b.awakeAt] == i, "a body is wrongly awake")
			awake++
		}
		if inIsland(i) {
			dynamic++
			if !b.awake() {
				sleepers++
			}
		}
	}
	require(awake == len(w.awake) && sleepers == w.sleepers, "the awake bodies are miscounted")
	require(w.islands.Sound(dynamic, inIsland), "the islands are unsound")
	for i := range int32(len(w.bodies)) {
		if inIsland(i) {
			for first := range w.islands.Members(i) {
				require(w.bodies[first].awake() == w.bodies[i].awake(), "an island is half asleep")
				break
			}
		}
	}
	return max(rows, 1)
}

// auditSolids checks two shapes that are a pair or a contact.
func (w *World) auditSolids(first, second int32) {
	a, b := &w.shapes[first], &w.shapes[second]
	require(a.inPlay && b.inPlay && a.body != b.body && !a.def.Sensor && !b.def.Sensor && w.bodies[b.body].kind == Dynamic, "two shapes cannot meet")
}

func (w *World) auditPairs() {
	for i := range w.pairs {
		// One whose shape has changed is dropped before anything looks at it.
		if p := &w.pairs[i]; max(w.broad.MarkOf(p.a), w.broad.MarkOf(p.b)) != broad.Renewed {
			w.auditSolids(p.a, p.b)
			fresh := w.newPair(p.a, p.b)
			require(p.trackA == fresh.trackA && p.trackB == fresh.trackB && p.level == fresh.level && !p.sensor, "a pair is unsound")
		}
	}
}

// claim says what the solver must hold for a constraint between two bodies.
func (w *World) claim(id, a, b int32) solver.Claim {
	c := solver.Claim{ID: id, A: w.jointEnd(a), B: w.jointEnd(b)}
	require(!c.A.Dynamic || !c.B.Dynamic || w.islands.Together(a, b), "a constraint joins two islands")
	c.Parked = !(c.A.Dynamic && w.bodies[a].awake() || c.B.Dynamic && w.bodies[b].awake())
	return c
}

func (w *World) auditContacts() (claims []solver.Claim) {
	require(w.contactSlots.Sound(len(w.contacts)), "the slots of contacts do not add up")
	ends, sound := w.contactsOf.Count(func(shape, end int32) bool {
		c := &w.contacts[end/2]
		return w.contactSlots.Used(end/2) && shape == [2]int32{c.a, c.b}[end%2]
	})
	require(sound && ends == 2*w.contactSlots.Len(), "the lists of contacts are unsound")
	for i := range int32(len(w.contacts)) {
		if !w.contactSlots.Used(i) {
			continue
		}
		c := &w.contacts[i]
		if a, b := &w.shapes[c.a], &w.shapes[c.b]; c.sensor {
			require(a.inPlay && b.inPlay && a.def.Sensor && !b.def.Sensor && w.sensed[c.sensedAt] == i, "a sensor's contact is unsound")
		} else {
			w.auditSolids(c.a, c.b)
			claims = append(claims, w.claim(i, a.body, b.body))
		}
	}
	require(len(claims)+len(w.sensed) == w.contactSlots.Len(), "the sensors' contacts are miscounted")
	return claims
}

func (w *World) auditJoints() (claims []solver.Claim) {
	for j := range w.Joints() {
		claim := solver.Claim{ID: j.index, Parked: true}
		if ends := w.joints.seats[j.index].bodies; w.joints.all[j.index].engaged {
			claim = w.claim(j.index, ends[0], ends[1])
		}
		claims = append(claims, claim)
	}
	return claims
}

func (l *log[T]) sound() bool { return l.shown >= 0 && l.shown <= len(l.items) }

func (w *World) auditEvents() {
	e := &w.events
	require(e.touches.sound() && e.visits.sound() && w.ambient.blasts.sound(), "events are miscounted")
	for _, touch := range e.touches.items {
		w.requireNameable(touch.A, touch.B)
	}
	for _, visit := range e.visits.items {
		w.requireNameable(visit.Sensor, visit.Visitor)
	}
	for _, impact := range e.impacts {
		w.requireNameable(impact.A, impact.B)
	}
	for _, broken := range w.joints.breaks {
		broken.Joint.recall("break")
	}
}
