//carom:derive

package sim

import (
	"time"

	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/work"
)

// scratch is what the stages of one step hand to each other.
type scratch struct {
	prepared int                 // awake bodies that the solver has been given
	outgrown work.Results[int32] // shapes that have a new box
	states   []restState         // by place in Store.Awake
	effort   effort
	suspects []suspect
	outcomes []character.Outcome // by character
	indices  []int32
}

// Step advances the world by dt seconds. A dt of zero only empties the lists of events.
func (s *Sim) Step(dt float64) {
	s.Events.Clear()
	s.Water.Splashes.Clear()
	if dt == 0 {
		return
	}
	t := &s.Watch
	t.start()
	s.launchProxies()
	s.begin(dt)

	// A new contact may wake bodies, which need contacts of their own before anything moves.
	for first := true; first || s.scratch.prepared < len(s.Awake); first = false {
		s.prepareBodies()
		t.lap(&t.Bodies)
		s.Contacts.FindPairs()
		t.lap(&t.Broad)
		s.Contacts.Update(first)
		s.Vehicles.FindGround()
		t.lap(&t.Narrow)
	}
	s.Contacts.Renew()
	t.lap(&t.Narrow)

	s.Joints.Prepare()
	s.solve()
	s.dropSurplusEnergy()
	s.Vehicles.Finish()
	t.lap(&t.Solver)
	s.finalizeBodies()
	t.lap(&t.Bodies)
	s.Joints.Finish()
	s.Contacts.Finish()
	s.weighProxies()
	t.lap(&t.Solver)

	s.Contacts.FindPairs() // bodies may have gone where they were not expected
	t.lap(&t.Broad)
	s.Pass.Run()
	s.finalizeHitBodies()
	s.Joints.RemoveBroken()
	s.Pass.ReportTouches()
	s.Contacts.ReleasePierced()
	s.recallProxies()
	s.Events.SortImpacts()
	query.PlaceImpacts(&s.Store, s.Events.Impacts)
	t.lap(&t.Impacts)

	s.Water.Follow()
	s.Particles.Step()
	t.lap(&t.Particles)
	s.Contacts.ReportVisits(s.crossed)
	s.reportMoves()
	t.lap(&t.Events)

	s.fallAsleep()
	s.disableFaulty()
	s.Contacts.JoinTouches()
	s.Events.Publish()
	s.Water.Splashes.Publish()
	lists().Tick(&s.trimmer, s)
	t.lap(&t.Bodies)
}

// begin takes in what has changed since the last step.
func (s *Sim) begin(dt float64) {
	s.Fields.BeginStep(dt)
	s.Blasts.BeginStep(dt)
	s.Vehicles.BeginStep()
	s.Contacts.UpdateHeaps()
	s.wakeArrivals()
	s.Water.BeginStep(dt)
	s.BeginStep(dt)
	s.Joints.Slots.Age()
	s.shelveIslands()
	s.scratch.prepared = 0
	s.Pass.BreakPushed(s.pushed)
	for _, i := range s.pushed {
		s.Bodies[i].Pushed = false
		s.Contacts.Expire(i)
	}
	s.pushed = s.pushed[:0]
}

// StageTimes says how long each stage of a step took by the clock. The public type documents its fields.
type StageTimes struct{ Bodies, Broad, Narrow, Solver, Impacts, Particles, Events time.Duration }

// A Stopwatch shares the time of a step out among its stages.
type Stopwatch struct {
	StageTimes
	origin time.Time
	last   time.Duration // since origin, which is cheaper to ask for than the time of day
}

func (s *Stopwatch) start() { s.StageTimes, s.last = StageTimes{}, time.Since(s.origin) }

// lap adds the time since the last lap to a stage.
func (s *Stopwatch) lap(stage *time.Duration) {
	now := time.Since(s.origin)
	*stage, s.last = *stage+now-s.last, now
}
