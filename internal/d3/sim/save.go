//carom:derive

package sim

import (
	"cmp"
	"slices"
	"sync"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/layout"
	"github.com/carom-physics/carom/internal/slot"
)

// Layout copies a Sim for checkpoints, and encodes its caches for snapshots. The tags on the fields steer it: see package layout.
// What a snapshot's state gives in full is tagged as rebuilt. All else is a cache, and if it is an index, Audit must check it.
var Layout = sync.OnceValue(layout.NewPlan[Sim])

var lists = sync.OnceValue(layout.NewLists[Sim])

// SaveTo copies the world's state into a Sim that need not have been initialized. It only reads the world.
func (s *Sim) SaveTo(to *Sim) {
	s.Broad.Refit() // or a query could do so during the copy
	for i := range s.Shapes {
		s.Shapes[i].Form.Share()
	}
	to.copyFrom(s)
}

// Become gives the world the state of another, and scratch to suit.
func (s *Sim) Become(other *Sim) {
	s.copyFrom(other)
	s.Solver.Resume()
	s.Pass.Impacts, s.Pass.Jammed = 0, 0
}

func (s *Sim) copyFrom(other *Sim) {
	Layout().Copy(s, other)
	s.Particles.CopyParticles(&other.Particles)
}

// LoadSlots is [store.Store.LoadSlots] for a world that has only its ground.
func (s *Sim) LoadSlots(bodies, shapes slot.Saved) bool {
	sound := s.Store.LoadSlots(bodies, shapes)
	s.reserveRests()
	s.Contacts.Reserve()
	return sound
}

// Audit panics unless caches that were read from a snapshot agree with the world's state, and with each other.
// It checks all that could make a step panic or hang. A wrong impulse only gives a wrong result, so it passes.
func (s *Sim) Audit() {
	rows := s.Store.Audit()
	check.Require(s.NoSleep || len(s.rests) == len(s.Bodies), "a list by body has another length")
	check.Require(check.AllBelow(s.pushed, len(s.Bodies)), "a pushed body is none")
	check.Require(check.AllBelow(s.arrivals, len(s.Shapes)), "an arrival is no shape")

	s.auditIslands()
	s.Vehicles.Audit()
	s.Contacts.Audit()
	s.Water.Audit()
	check.Require(s.Solver.Verify(rows, s.contactClaims(), s.jointClaims()), "the solver is unsound")
	check.Require(s.Solver.VerifyShelves(func(i int32) bool { return s.IsDynamic(i) && s.Bodies[i].Awake() }), "a shelf is unsound")
	s.auditEvents()
}

func (s *Sim) auditIslands() {
	count := 0
	for i := range s.BodySlots.All {
		if s.HasIsland(i) {
			count++
		}
	}
	check.Require(s.islands.Sound(count, s.HasIsland), "the islands are unsound")
	for i := range s.BodySlots.All {
		if !s.HasIsland(i) {
			continue
		}
		s.auditEffort(s.islands.Effort(i))
		check.Require(s.Bodies[s.islands.First(i)].Awake() == s.Bodies[i].Awake(), "an island is half asleep")
	}
}

// auditEffort checks the tiers, which index lists and set the length of a step. Its floats only choose among those.
func (s *Sim) auditEffort(e *island.Effort) {
	check.Require(e.Tier <= solver.MaxTier && e.Tier <= e.Finest && e.Finest <= solver.Fallback, "an island has no tier")
	check.Require(e.Tier == 0 || s.Substeps<<e.Tier <= cmp.Or(s.SubstepLimit, defaultSubstepLimit), "an island takes too many substeps")
}

// claim says what the solver must hold for a constraint between two bodies.
func (s *Sim) claim(id, a, b int32) solver.Claim {
	c := solver.Claim{ID: id, A: solver.End{Row: s.Row(a), Dynamic: s.IsDynamic(a)}, B: solver.End{Row: s.Row(b), Dynamic: s.IsDynamic(b)}}
	check.Require(!c.A.Dynamic || !c.B.Dynamic || s.islands.Together(a, b), "a constraint joins two islands")
	c.Parked = !(c.A.Dynamic && s.Bodies[a].Awake() || c.B.Dynamic && s.Bodies[b].Awake())
	if !c.Parked {
		if c.A.Dynamic {
			b = a
		}
		c.Finest = int(s.islands.Effort(b).Finest)
	}
	return c
}

func (s *Sim) contactClaims() (claims []solver.Claim) {
	for i := range s.Contacts.Slots.All {
		if c := &s.Contacts.All[i]; !c.Sensor {
			claims = append(claims, s.claim(i, s.Shapes[c.A].Body, s.Shapes[c.B].Body))
		}
	}
	return claims
}

func (s *Sim) jointClaims() (claims []solver.Claim) {
	for i := range s.Joints.Slots.All {
		claim := solver.Claim{ID: i, Parked: true}
		if bodies := s.Joints.Mounts[i].Bodies; s.Joints.All[i].Engaged {
			claim = s.claim(i, bodies[0], bodies[1])
		}
		claims = append(claims, claim)
	}
	return claims
}

func (s *Sim) auditEvents() {
	e := &s.Events
	check.Require(e.Touches.Sound() && e.Visits.Sound() && s.Blasts.Log.Sound(), "events are miscounted")
	for _, touch := range slices.Concat(e.Touches.Items, e.Visits.Items) {
		s.RequireNameable(touch.A, touch.B)
	}
	for _, hit := range e.Impacts {
		s.RequireNameable(hit.A, hit.B)
	}
	for _, broken := range e.Breaks {
		check.Require(s.Joints.Slots.Remembers(broken.Joint), "an event names no joint")
	}
}
