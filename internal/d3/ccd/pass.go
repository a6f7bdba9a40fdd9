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
	replay // of the whole world. It takes in the results of the regions
	tables shared
	found  work.Results[impact.Event]
	first  []impact.Event

	loop     work.Loop[*Pass]
	openings []opening
	regions  []region
	merged   int // the size of the blocks of regions that the running round replays as one

	// Jammed counts the bodies that joined a zone in the last step, and Regions those that were resolved side by side.
	Jammed, Regions int
}

// Init connects a pass to the rest of its world.
func (p *Pass) Init(deps Deps, pool *work.Pool) {
	p.tables = shared{st: deps.Store, solver: deps.Solver, contacts: deps.Contacts, joints: deps.Joints}
	p.shared, p.loop = &p.tables, work.Loop[*Pass]{Pool: pool, Target: p}
}

// Run resolves the impacts of a step whose bodies are finalized, and whose pairs have just been found. It moves no body: see Hit.
func (p *Pass) Run() {
	p.forgetBodies()
	p.reset()
	p.members, p.segmentOf = slot.Grow(p.members, int32(len(p.st.Bodies))), slot.Grow(p.segmentOf, int32(len(p.st.Bodies)))
	p.predictAll()
	if len(p.first) > 0 {
		p.joints.FindAnchors()
	}
	if !p.resolveApart() {
		for _, e := range p.first {
			p.queue.Push(e)
		}
		p.resolveQueue()
	}
	p.finish()
}

// finish hands on the results, in an order that does not depend on the regions.
func (p *Pass) finish() {
	slices.Sort(p.hit)
	slices.Sort(p.st.Broad.Marked()) // snapshots hold this list
	for i := range p.reports {
		r := &p.reports[i]
		p.contacts.ReportImpact(r.cause.A, r.cause.B, r.cause.Part, r.impact)
		if r.impact.GaveWay {
			p.contacts.Pierce(r.cause.A, r.cause.B)
		}
	}
	p.Jammed = len(p.enrolled)
	for _, i := range p.enrolled {
		p.st.Motions[i].ZonedIn = p.st.Steps
	}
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

// Collided visits the pairs of shapes that collided in the last pass. A pair may come more than once.
func (p *Pass) Collided(yield func(a, b int32) bool) {
	for _, pair := range p.collided {
		if !yield(pair.a, pair.b) {
			return
		}
	}
}
