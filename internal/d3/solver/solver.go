//carom:derive

// Package solver advances velocities under contacts and joints, in substeps of soft constraints.
//
// Each island belongs to a tier: tier n takes 2ⁿ times the substeps of tier 0. Constraints live in vector batches,
// by tier and colour, from one step to the next. Bodies are rows that the batches reach by index; row 0 never moves,
// and stands for every static body. A limb is an awake body that has joints. A constraint is parked while its bodies sleep.
//
// solveTier has the order of a substep. The arithmetic is in the generated kernels, whose source and field comments are in
// internal/gen/d3/kernel.
package solver

import (
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
	"github.com/carom-physics/carom/internal/work"
)

// Items that a worker takes at a time: about a microsecond of work.
const (
	bodyGrain    = 32 * simd.Lanes
	contactGrain = 8 * simd.Lanes
)

// Each tier has a group of contacts for each colour, and one for the overflow. The next of tier 0 holds the
// contacts of sleeping bodies, and is never solved.
const (
	parked        = colour.Overflow + 1
	groupsPerTier = parked + 1
)

// A Solver holds the contacts, joints and body rows of one world.
type Solver struct {
	// Controller, unless it is nil, takes part in the substeps.
	Controller Controller `save:"scratch"`

	// ShelfContacts is how many contacts fill a shelf. Only tests change it.
	ShelfContacts int `save:"scratch"`

	kernels simd.Set           `save:"scratch"`
	loop    work.Loop[*Solver] `save:"scratch"`
	substep substepValue       `save:"scratch"`

	velocities []velocityRow
	travels    []travelRow
	outsets    []outsetRow
	bodies     []bodyLanes `save:"scratch"` // the awake ones
	shelves    shelves
	finer      finer `save:"scratch"`

	groups  []group
	palette colour.Palette `save:"rebuilt"`
	entries []entry        // by contact
	blocks  []block        `save:"scratch"`

	joints joints
	keels  keels

	base         substepValue // of tier 0, in the running or last step
	springLength float32      // of the substep that contact springs are tuned to: the longest of late

	// What the running loop works on.
	substeps int                 `save:"scratch"` // of tier 0
	bouncy   uint32              `save:"scratch"` // 1 if a contact has been written with restitution
	tier     int                 `save:"scratch"`
	running  []bodyLanes         `save:"scratch"`
	active   []int               `save:"scratch"`
	group    *group              `save:"scratch"`
	groupSet simd.Set            `save:"scratch"`
	flipped  work.Results[int32] `save:"scratch"`
}

// New returns an empty solver.
func New(kernels simd.Set, pool *work.Pool) *Solver {
	s := &Solver{ShelfContacts: shelfContacts, kernels: kernels, groups: make([]group, groupsPerTier)}
	s.joints.groups = make([]jointGroup, groupsPerTier)
	s.loop = work.Loop[*Solver]{Pool: pool, Target: s}
	s.Clear(0)
	return s
}

// Solve begins a step of dt seconds, and solves tier 0 in so many substeps. That holds all bodies that were prepared.
// Those of finer tiers move freely in it, until their own tiers are solved.
func (s *Solver) Solve(dt float64, substeps int) {
	length, last := float32(dt/float64(substeps)), s.base.Duration
	s.base = substepValue{Duration: length, Rate: 1 / length, Step: float32(dt), StepRate: float32(1 / dt), Growth: 1, Stiffest: tuning.JointTurn / length}
	if last != 0 {
		s.base.Growth = min(length/last, tuning.MaxGrowth)
	}
	s.springLength = max(length, s.springLength/float32(1+dt/tuning.SpringMemory))
	s.substeps = substeps
	h := &s.shelves
	s.loop.For(len(h.all), 1, (*Solver).solveShelves)
	s.solveTier(0, s.bodies[h.home/simd.Lanes:], h.next-h.home)
	s.listShelves()
}

// solveTier runs all the substeps of one tier, and measures the errors of its constraints.
func (s *Solver) solveTier(tier int, batches []bodyLanes, bodies int) {
	finer, turn := float32(fineness(tier)), float32(s.base.Duration/s.springLength*tuning.SpringTurn)
	s.substep = s.base
	s.substep.Duration, s.substep.Rate = s.base.Duration/finer, s.base.Rate*finer
	s.substep.Contact = s.spring(turn, tuning.ContactDamping)
	s.substep.FirmContact = s.spring(turn+turn, tuning.ContactDamping)
	s.substep.FirmContact.Recovery = s.substep.Contact.Recovery / finer
	s.substep.Lock = s.spring(tuning.JointTurn, tuning.JointDamping)
	if finer > 1 {
		s.substep.Lock = s.spring(tuning.FinerJointTurn, tuning.FinerJointDamping)
		s.substep.Contact.Recovery, s.substep.Lock.Recovery = tuning.Recovery, 2*tuning.Recovery
	}
	s.substep.Repeats = flag(tier == 0)
	s.tier, s.running = tier, batches
	padBodies(batches, bodies)
	s.listGroups()
	s.beginTransmissions()
	prepare, push, relax := (*Solver).prepare, (*Solver).push, (*Solver).relax
	if tier > 0 {
		prepare, push = (*Solver).prepareDents, (*Solver).pushDents
		for _, i := range s.active {
			g := &s.groups[i]
			g.dents = slot.Grow(g.dents, int32(len(g.contacts))-1)
		}
	}
	substeps := s.substeps * fineness(tier)
	if s.Controller != nil {
		s.Controller.BeginTier(tier, float64(s.substep.Duration))
	}
	for i := range substeps {
		s.substep.Elapsed = float32(i) * s.substep.Duration
		s.loop.For(s.joints.gyroCount, bodyGrain, (*Solver).noteSpin)
		s.loop.For(bodies, bodyGrain, (*Solver).accelerate)
		if i == 0 {
			s.passJoints(&jointsBegin)
			s.eachColour(prepare)
			s.prepareKeels()
			s.warmTransmissions()
		} else if tier > 0 {
			s.passJoints(&jointsWarm)
			s.eachColour((*Solver).warm)
			s.warmTransmissions()
		}
		s.loop.For(s.joints.gyroCount, bodyGrain, (*Solver).precess)
		if s.Controller != nil {
			s.Controller.Substep(i == 0, i == 0 || tier > 0)
		}
		s.passJoints(&jointsPush)
		s.solveTransmissions(true) // after the joints have mended their warm start
		s.solveContacts(push, 0.5)
		s.loop.For(bodies, bodyGrain, (*Solver).move)
		s.loop.For(s.joints.limbCount, bodyGrain, (*Solver).strideLimbs)
		s.followGyros()
		s.moveTransmissions()
		s.solveTransmissions(false)
		s.passJoints(&jointsRelax)
		if i == substeps-1 {
			relax = (*Solver).relaxAndMeasure
		}
		s.solveContacts(relax, 1)
	}
	if s.bouncy != 0 {
		s.eachColour((*Solver).bounce)
	}
	s.loop.For(s.joints.limbCount, bodyGrain, (*Solver).closeLimbs)
	s.passJoints(&jointsClose)
	s.closeTransmissions()
	s.running, s.joints.limbCount, s.joints.gyroCount = nil, 0, 0
}

// listGroups finds those of the running tier that hold anything, in the order of solving: the overflow comes first.
func (s *Solver) listGroups() {
	j := &s.joints
	s.active, j.active = s.active[:0], j.active[:0]
	for n := range colour.Count + 1 {
		c := (n + colour.Overflow) % (colour.Count + 1)
		if i := s.tier*groupsPerTier + c; i < len(s.groups) && len(s.groups[i].ids) > 0 {
			s.active = append(s.active, i)
		}
		for i := s.tier*jointGroupsPerTier + c; i < min((s.tier+1)*jointGroupsPerTier, len(j.groups)); i += groupsPerTier {
			if len(j.groups[i].ids) > 0 {
				j.active = append(j.active, i)
			}
		}
	}
}

// spring finds the terms of an implicit step of a damped spring (Erin Catto's soft step), from its rad a substep and damping ratio.
func (s *Solver) spring(turn, ratio float32) firmnessValue {
	scale := 1 / (1 + float32(turn*(ratio+ratio+turn)))
	rate := turn * turn * scale * s.substep.Rate
	return firmnessValue{Softness: softnessValue{BiasRate: rate, ImpulseScale: scale}, Recovery: rate}
}

// eachLane runs a pass over the lanes of the running group.
func (s *Solver) eachLane(count, grain int, overflow bool, pass func(s *Solver, from, to int)) {
	if overflow {
		s.groupSet = simd.Go
		pass(s, 0, count)
		return
	}
	s.groupSet = s.kernels.For(count)
	s.loop.For(count, grain, pass)
}

func (s *Solver) accelerate(from, to int) {
	accelerate(s.kernels, s.running[from/simd.Lanes:], s.velocities, &s.substep, to-from)
}

func (s *Solver) move(from, to int) {
	move(s.kernels, s.running[from/simd.Lanes:], s.velocities, s.travels, &s.substep, to-from)
}
