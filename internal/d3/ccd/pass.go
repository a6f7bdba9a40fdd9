//carom:derive

// Package ccd is continuous collision detection: the impact pass. After the solver it replays the step in order of time.
// Wherever two shapes would collide it stops them there, resolves the impact, and sends them on with the time that is left.
package ccd

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/internal/d3/contact"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// Deps are the parts of the engine that a Pass works with.
type Deps struct {
	Store    *store.Store
	Solver   *solver.Solver
	Contacts *contact.Set
	Joints   *joint.Set
}

// A Pass is the working state of the impact pass. Nothing in it outlasts a step, but its counts.
type Pass struct {
	st       *store.Store
	solver   *solver.Solver
	contacts *contact.Set
	joints   *joint.Set

	queue        impact.Queue
	collision    *impact.Collision // made when first needed, as it is large
	sweeps       [2]impact.Sweep   // of the collision
	articulation articulation
	segments     []segment
	segmentOf    []int32 // by body: its latest segment
	hit          []int32 // the bodies that have one
	zones        []zone
	members      []member // by body
	enrolled     []int32  // the bodies that are in a zone
	collided     []shapePair

	first work.Results[impact.Event]
	next  []impact.Event
	boxes []sweptBox
	near  []int32

	// Impacts counts those of the last step, and Jammed the bodies that joined a zone.
	Impacts, Jammed int
}

type shapePair struct{ a, b int32 }

// Init connects a pass to the rest of its world.
func (p *Pass) Init(deps Deps) {
	p.st, p.solver, p.contacts, p.joints = deps.Store, deps.Solver, deps.Contacts, deps.Joints
}

// Run resolves the impacts of a step whose bodies are finalized, and whose pairs have just been found. It moves no body: see Hit.
func (p *Pass) Run() {
	for _, i := range p.hit {
		p.segmentOf[i] = 0
	}
	for _, i := range p.enrolled {
		p.members[i] = member{}
	}
	p.members, p.zones = slot.Grow(p.members, int32(len(p.st.Bodies))), append(p.zones[:0], zone{})
	p.segmentOf, p.segments = slot.Grow(p.segmentOf, int32(len(p.st.Bodies))), append(p.segments[:0], segment{})
	p.hit, p.collided, p.enrolled, p.Impacts = p.hit[:0], p.collided[:0], p.enrolled[:0], 0
	p.predictAll()
	for e, ok := p.queue.Pop(); ok; e, ok = p.queue.Pop() {
		if e.A == projection {
			p.project(&e)
		} else if p.stillDue(&e) {
			p.resolve(&e)
		}
	}
	p.Jammed = len(p.enrolled)
	for _, i := range p.enrolled {
		p.st.Motions[i].ZonedIn = p.st.Steps
	}
}

// stillDue reports whether neither body of an event has changed its sweep since, and no zone holds both.
func (p *Pass) stillDue(e *impact.Event) bool {
	a, b := p.st.Shapes[e.A].Body, p.st.Shapes[e.B].Body
	return e.SegmentA == p.segmentOf[a] && e.SegmentB == p.segmentOf[b] && (!p.zoned(a, b) || p.canJoin(a, b))
}

// Hit visits the bodies whose motion the pass changed, each with its sweep advanced to the end of the step.
func (p *Pass) Hit(yield func(body int32, end impact.Sweep) bool) {
	for _, i := range p.hit {
		end := p.segments[p.segmentOf[i]].Sweep
		end.Advance(p.st.DT)
		if !yield(i, end) {
			return
		}
	}
}

// ReportTouches reports a touch for each pair that collided. The bodies must be where Hit says.
func (p *Pass) ReportTouches() {
	slices.SortFunc(p.collided, func(m, n shapePair) int { return cmp.Or(cmp.Compare(m.a, n.a), cmp.Compare(m.b, n.b)) })
	for _, pair := range slices.Compact(p.collided) {
		p.contacts.ReportCollided(pair.a, pair.b)
	}
}
