//carom:derive

// Package solver advances velocities under contacts and joints, in substeps of soft constraints.
//
// Both live in vector batches, by colour, from one step to the next. Bodies are rows that the
// batches reach by index; row 0 never moves, and stands for every static body. The arithmetic is in
// the generated kernels, whose source and field comments are in internal/gen/d3/kernel.
package solver

import (
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
	"github.com/carom-physics/carom/internal/work"
)

// Items that a worker takes at a time: about a microsecond of work.
const (
	bodyGrain    = 32 * simd.Lanes
	contactGrain = 8 * simd.Lanes
)

// parked is the group that holds the contacts of sleeping bodies. It is never solved.
const parked = colour.Overflow + 1

// A Solver holds the contacts, joints and body rows of one world.
type Solver struct {
	kernels simd.Set           `save:"scratch"`
	loop    work.Loop[*Solver] `save:"scratch"`
	substep substepValue

	velocities []velocityRow
	travels    []travelRow
	masses     []massRow
	bodies     []bodyLanes `save:"scratch"` // the awake ones

	groups  [parked + 1]group
	palette colour.Palette `save:"rebuilt"`
	entries []entry        // by contact
	blocks  []block        `save:"scratch"`

	joints joints

	// What the running loop works on.
	group        *group              `save:"scratch"`
	groupSet     simd.Set            `save:"scratch"`
	flipped      work.Results[int32] `save:"scratch"`
	lastLength   float32             // of a substep in the last step
	springLength float32             // of the substep that contact springs are tuned to: the longest of late
}

// New returns an empty solver.
func New(kernels simd.Set, pool *work.Pool) *Solver {
	s := &Solver{kernels: kernels}
	s.loop = work.Loop[*Solver]{Pool: pool, Target: s}
	s.Clear(0)
	return s
}

// Solve runs one step of dt seconds for the first bodies that were launched.
func (s *Solver) Solve(bodies int, dt float64, substeps int) {
	length := float32(dt / float64(substeps))
	s.substep = substepValue{Duration: length, Rate: 1 / length, Step: float32(dt), Growth: 1}
	if s.lastLength != 0 {
		s.substep.Growth = min(length/s.lastLength, tuning.MaxGrowth)
	}
	s.lastLength, s.springLength = length, max(length, s.springLength/float32(1+dt/tuning.SpringMemory))
	turn := float32(length / s.springLength * tuning.SpringTurn)
	s.substep.Contact, s.substep.FirmContact = contactSpring(turn, s.substep.Rate), contactSpring(turn+turn, s.substep.Rate)
	s.padBodies(bodies)

	for i := range substeps {
		s.substep.Elapsed = float32(i) * length
		s.loop.For(bodies, bodyGrain, (*Solver).accelerate)
		if i == 0 {
			s.passJoints(&jointsBegin)
			s.eachColour((*Solver).prepare)
		}
		s.passJoints(&jointsPush)
		s.eachColour((*Solver).push)
		s.loop.For(bodies, bodyGrain, (*Solver).move)
		s.loop.For(s.joints.limbCount, bodyGrain, (*Solver).strideLimbs)
		s.passJoints(&jointsRelax)
		s.eachColour((*Solver).relax)
	}
	s.loop.For(s.joints.limbCount, bodyGrain, (*Solver).closeLimbs)
	s.passJoints(&jointsClose)
}

// contactSpring finds the terms of an implicit step of a damped spring (Erin Catto's soft step), from its rad a substep.
func contactSpring(turn, rate float32) softnessValue {
	damping := 2*tuning.ContactDamping + turn
	return softnessValue{BiasRate: turn * rate / damping, ImpulseScale: 1 / (1 + float32(turn*damping))}
}

// eachColour runs a pass over all contacts. The overflow shares bodies between lanes, so it takes the
// plain kernels, which finish one lane before the next, on one worker.
func (s *Solver) eachColour(pass func(s *Solver, from, to int)) {
	s.group, s.groupSet = &s.groups[colour.Overflow], simd.Go
	if count := len(s.group.ids); count > 0 {
		pass(s, 0, count)
	}
	s.groupSet = s.kernels
	for i := range colour.Count {
		s.group = &s.groups[i]
		if len(s.group.ids) > 0 {
			s.loop.For(len(s.group.ids), contactGrain, pass)
		}
	}
}

func (s *Solver) accelerate(from, to int) {
	accelerate(s.kernels, s.bodies[from/simd.Lanes:], s.velocities, to-from)
}

func (s *Solver) move(from, to int) {
	move(s.kernels, s.bodies[from/simd.Lanes:], s.velocities, s.travels, &s.substep, to-from)
}

func (s *Solver) prepare(from, to int) {
	contacts, prepared := s.group.from(from)
	prepareContacts(s.groupSet, contacts, prepared, s.masses, s.velocities, &s.substep, to-from)
}

func (s *Solver) push(from, to int) {
	contacts, prepared := s.group.from(from)
	pushContacts(s.groupSet, contacts, prepared, s.velocities, &s.substep, to-from)
}

func (s *Solver) relax(from, to int) {
	contacts, prepared := s.group.from(from)
	relaxContacts(s.groupSet, contacts, prepared, s.velocities, s.travels, &s.substep, to-from)
}

// Carry ends a step: it moves the manifolds along with their bodies, and returns the contacts that
// began or ceased to touch, or may have sunk deep: see News.
func (s *Solver) Carry() *work.Results[int32] {
	blocks := s.Blocks()
	s.flipped.Reset(blocks, 1)
	s.loop.For(blocks, 1, (*Solver).carry)
	return &s.flipped
}

func (s *Solver) carry(from, to int) {
	for _, b := range s.blocks[from:to] {
		contacts, prepared := b.group.from(b.from)
		carryContacts(s.kernels, contacts, prepared, s.velocities, s.travels, &s.substep, b.to-b.from)
		for i, id := range b.group.ids[b.from:b.to] {
			if prepared[uint(i)/simd.Lanes].Flipped[uint(i)%simd.Lanes] != 0 {
				s.flipped.Add(from, id)
			}
		}
	}
}
