//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// The range of a step, in s.
const minStep, maxStep = 1e-9, 1e3

const settledAfter = 16 // steps

// Items that a worker takes at a time: a few microseconds of work.
const (
	bodyGrain = 128
	pairGrain = 128
)

// scratch is what the stages of one step hand to each other.
type scratch struct {
	launched int                 // awake bodies that the solver has been given
	outgrown work.Results[int32] // shapes that have a new box
	small    work.Results[int32] // awake bodies that want finer substeps
	smalls   []int32             // those of all launches
	states   []restState         // by place in World.awake

	search     broad.Search
	fresh      []broad.Pair
	found      work.Results[pair]
	oldPairs   int // those that were there before the present search
	judgeFrom  int // the first pair that the present scan looks at closely
	dropped    work.Results[int32]
	promotions work.Results[promotion]

	rooms []levelRoom // by range of pairs

	parted  work.Results[parting]
	struck  work.Results[blow]
	blows   []blow
	timings []timing

	indices []int32
}

// Step advances the world by dt seconds. Use the same dt each time, such as 1.0/60, for the steadiest
// results; [Clock] helps with that. A dt of zero does nothing but empty the lists of events.
//
// No code of yours runs during a step. Read what happened afterwards, from [World.Touches],
// [World.Impacts], [World.Visits], [World.Moved], [World.FellAsleep], [World.Breaks] and [World.Faults].
func (w *World) Step(dt float64) {
	if dt != 0 {
		must("Step", checkRange("dt", dt, minStep, maxStep))
	}
	w.events.clear()
	w.joints.clearEvents()
	if dt == 0 {
		return
	}
	t := &w.watch
	t.start()
	w.beginAmbient(dt)
	w.wakeArrivals()
	w.begin(dt)

	// A new contact may wake bodies, which need contacts of their own before anything moves.
	for first := true; first || w.scratch.launched < len(w.awake); first = false {
		w.launchBodies()
		t.lap(&t.Bodies)
		w.findContacts(first)
	}
	w.renewContacts()
	t.lap(&t.Narrow)

	w.prepareJoints()
	w.solve()
	t.lap(&t.Solver)
	w.landBodies()
	t.lap(&t.Bodies)
	w.finishJoints()
	w.reportBlows()
	w.reportTouches()
	t.lap(&t.Solver)

	w.resolveImpacts()
	t.lap(&t.Impacts)
	w.stepAmbient()
	t.lap(&t.Particles)

	w.reportVisits()
	w.reportMoves()
	t.lap(&t.Events)
	w.fallAsleep()
	w.disableFaulty()
	w.joinTouches()
	w.events.publish()
	t.lap(&t.Bodies)
}

func (w *World) begin(dt float64) {
	w.steps++
	w.dt, w.scratch.launched, w.scratch.blows = dt, 0, w.scratch.blows[:0]
	w.scratch.smalls = w.scratch.smalls[:0]
	if w.steps == settledAfter {
		w.tidy()
	}
	w.orderAwake()
	w.bodySlots.Age()
	w.shapeSlots.Age()
	w.joints.slots.Age()
	w.meetKicks()
	for _, i := range w.stirred {
		w.bodies[i].stirred = false
		for c := range w.solverContacts(i) {
			w.solver.Expire(c)
		}
	}
	w.stirred = w.stirred[:0]
}

// tidy gives back the memory that only the first steps needed, in which every pair and every touch was new,
// and the room that was left for more bodies while the world was being built.
func (w *World) tidy() {
	w.bodies, w.shapes = slot.Trim(w.bodies), slot.Trim(w.shapes)
	w.rests, w.tracks, w.courses = slot.Trim(w.rests), slot.Trim(w.tracks), slot.Trim(w.courses)
	w.contacts = slot.Trim(w.contacts)
	w.broad.Tidy()
	w.scratch.search.Tidy()
	w.scratch.found.Release()
	w.scratch.dropped.Release()
	w.scratch.promotions.Release()
	w.solver.Tidy()
	w.pairs, w.scratch.indices = slot.Shrink(w.pairs), slot.Shrink(w.scratch.indices[:0])
	w.events.touches.items = slot.Shrink(w.events.touches.items)
}
