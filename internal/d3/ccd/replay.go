//carom:derive

package ccd

import (
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/contact"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
)

// shared is what all replays have in common. The entries of a body are written only by the replay that has claimed it,
// and point into the lists of that.
type shared struct {
	st       *store.Store
	solver   *solver.Solver
	contacts *contact.Set
	joints   *joint.Set

	segmentOf []int32  // by body: its latest segment
	members   []member // by body
	grownAt   []int32  // by shape: its place in fence.grown, plus one
}

// A replay resolves events in order of time, on one worker: those of the whole world, or of one region.
type replay struct {
	*shared
	fence
	saved undoLog

	queue      impact.Queue
	generation int32 // of the event that is being resolved
	segments   []segment
	hit        []int32 // the bodies that have one
	zones      []zone
	enrolled   []int32 // the bodies that are in a zone
	collided   []shapePair
	reports    []report
	gaveWay    store.ShapePairs // the store gets them from the reports, as a region may yet be undone

	collision    *impact.Collision // made when first needed, as it is large
	sweeps       [2]impact.Sweep   // of the collision
	articulation articulation
	gatherer     collide.Gatherer
	next         []impact.Event
	boxes        []sweptBox
	near         []int32

	// Impacts counts those of the last step.
	Impacts int
}

type shapePair struct{ a, b int32 }

// A report is an impact that users are to be told of.
type report struct {
	cause  impact.Event
	impact event.Impact
}

// forgetBodies clears the shared entries of the bodies that the replay has changed.
func (p *replay) forgetBodies() {
	for _, i := range p.hit {
		p.segmentOf[i] = 0
	}
	for _, i := range p.enrolled {
		p.members[i] = member{}
	}
}

// reset empties the replay.
func (p *replay) reset() {
	p.queue.Clear()
	p.segments, p.zones = append(p.segments[:0], segment{}), append(p.zones[:0], zone{})
	p.hit, p.enrolled, p.collided, p.reports, p.Impacts = p.hit[:0], p.enrolled[:0], p.collided[:0], p.reports[:0], 0
	p.gaveWay = p.gaveWay[:0]
	p.resetFence()
	p.saved.clear()
}

// resolveQueue resolves the queued events and all that follow from them, unless it breaches its fence first.
func (p *replay) resolveQueue() {
	for e, ok := p.queue.Pop(); ok && !p.breached; e, ok = p.queue.Pop() {
		p.generation = e.Generation
		if e.A == projection {
			p.project(&e)
		} else if p.stillDue(&e) && p.claim(p.st.Shapes[e.A].Body) && p.claim(p.st.Shapes[e.B].Body) {
			p.resolve(&e)
		}
	}
}

// push queues an event that the one being resolved has caused.
func (p *replay) push(e impact.Event) {
	e.Generation = p.generation + 1
	p.queue.Push(e)
}

// stillDue reports whether neither body of an event has changed its sweep since, and no zone holds both.
func (p *replay) stillDue(e *impact.Event) bool {
	a, b := p.st.Shapes[e.A].Body, p.st.Shapes[e.B].Body
	return e.SegmentA == p.segmentOf[a] && e.SegmentB == p.segmentOf[b] && !p.ridesWith(a, b)
}

// absorb takes in the results of a region's replay, and empties that.
func (p *replay) absorb(from *replay) {
	offset := int32(len(p.segments) - 1)
	p.segments = append(p.segments, from.segments[1:]...)
	for n := range from.segments[1:] {
		if s := &p.segments[int(offset)+1+n]; s.before != 0 {
			s.before += offset
		}
	}
	for _, i := range from.hit {
		p.segmentOf[i] += offset
	}
	for _, g := range from.grown {
		*p.st.Broad.Box(g.shape) = g.box
		p.st.Broad.Moved(g.shape)
	}
	p.hit, p.enrolled = append(p.hit, from.hit...), append(p.enrolled, from.enrolled...)
	p.collided, p.reports = append(p.collided, from.collided...), append(p.reports, from.reports...)
	p.Impacts += from.Impacts
	from.reset()
}
