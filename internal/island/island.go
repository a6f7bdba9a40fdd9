// Package island groups the bodies that constraints connect, which sleep and wake together.
//
// Islands join at once, and come apart only on request: finding the pieces takes a search,
// and matters only when one of them could sleep.
package island

import (
	"iter"

	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/slot"
)

// A Graph tells which bodies are connected.
type Graph interface {
	// Neighbours appends the bodies in islands that share a constraint with this one.
	Neighbours(body int32, into []int32) []int32
}

type state struct {
	frayed   bool // it has lost a body or a constraint, so may be in pieces
	restless int  // the last step in which a body of it could not sleep
	effort   Effort
	split    int // the step in which it was last known to be whole
}

// A Set holds islands. Its zero value is empty.
type Set struct {
	of      []int32 // each body's island
	members chain.Lists
	slots   slot.Table
	states  []state
	stack   []int32 `save:"scratch"`
}

func (s *Set) create(step int) int32 {
	island := s.slots.Add()
	s.states = slot.Grow(s.states, island)
	s.states[island] = state{split: step}
	return island
}

// Add gives a body an island of its own.
func (s *Set) Add(body int32) {
	s.of = slot.Grow(s.of, body)
	s.of[body] = s.create(0)
	s.members.Append(s.of[body], body)
}

// Remove takes a body out of its island.
func (s *Set) Remove(body int32) {
	s.Fray(body)
	s.leave(body)
}

func (s *Set) leave(body int32) {
	island := s.of[body]
	s.members.Remove(island, body)
	if s.members.Len(island) == 0 {
		s.slots.Free(island)
	}
}

func (s *Set) move(body, to int32) {
	s.leave(body)
	s.of[body] = to
	s.members.Append(to, body)
}

// Join merges the islands of two bodies.
func (s *Set) Join(a, b int32) {
	large, small := s.of[a], s.of[b]
	if large == small {
		return
	}
	if s.members.Len(large) < s.members.Len(small) {
		large, small = small, large
	}
	s.states[large].frayed = s.states[large].frayed || s.states[small].frayed
	s.states[large].effort.Finest = max(s.states[large].effort.Finest, s.states[small].effort.Finest)
	for body := range s.members.All(small) {
		s.move(body, large)
	}
}

// Compact numbers the islands afresh if most numbers are unused, as when the bodies of a pile have joined.
// The lists by island then shrink. No result depends on the numbers.
func (s *Set) Compact() {
	const few, sparse = 64, 8
	if len(s.states) < few+sparse*s.slots.Len() {
		return
	}
	count := int32(0)
	for island := range s.slots.All {
		s.states[count] = s.states[island]
		s.members.Rename(island, count)
		for body := range s.members.All(count) {
			s.of[body] = count
		}
		count++
	}
	s.states = s.states[:count]
	s.members.Truncate(count)
	s.slots.Clear()
	for range count {
		s.slots.Add()
	}
}

// Fray notes that a body has lost a constraint.
func (s *Set) Fray(body int32) { s.states[s.of[body]].frayed = true }

// Together reports whether two bodies are in one island.
func (s *Set) Together(a, b int32) bool { return s.of[a] == s.of[b] }

// Size counts the bodies of a body's island.
func (s *Set) Size(body int32) int { return s.members.Len(s.of[body]) }

// Of returns the island of each body that has one. It holds until the set changes.
func (s *Set) Of() []int32 { return s.of }

// Len returns a number above that of every island.
func (s *Set) Len() int { return len(s.states) }

// Effort returns that of a body's island. Islands that join take that of the larger, and pieces keep that of the whole.
func (s *Set) Effort(body int32) *Effort { return &s.states[s.of[body]].effort }

// MayBeFine reports whether a body's island has been above tier 0. It may say so of a body that has no island.
func (s *Set) MayBeFine(body int32) bool {
	return int(body) < len(s.of) && uint(s.of[body]) < uint(len(s.states)) && s.Effort(body).Finest > 0
}

// First returns the first body of a body's island.
func (s *Set) First(body int32) int32 { return s.members.First(s.of[body]) }

// Members visits the bodies of a body's island.
func (s *Set) Members(body int32) iter.Seq[int32] { return s.members.All(s.of[body]) }

// Disturb keeps a body's island from sleeping in this step.
func (s *Set) Disturb(body int32, step int) { s.states[s.of[body]].restless = step }

// Calm reports whether nothing disturbed a body's island in this step.
func (s *Set) Calm(body int32, step int) bool { return s.states[s.of[body]].restless != step }

// Split parts a body's island into its connected pieces, unless it is known to be whole or was split
// fewer than pause steps ago. The pieces are as calm as the whole was.
func (s *Set) Split(body int32, graph Graph, step, pause int) {
	whole := s.of[body]
	old := s.states[whole]
	if !old.frayed || step-old.split < pause {
		return
	}
	for s.members.Len(whole) > 0 {
		piece := s.create(step)
		s.states[piece].restless, s.states[piece].effort = old.restless, old.effort
		s.stack = append(s.stack[:0], s.members.First(whole))
		for len(s.stack) > 0 {
			next := s.stack[len(s.stack)-1]
			s.stack = s.stack[:len(s.stack)-1]
			if s.of[next] == whole {
				s.move(next, piece)
				s.stack = graph.Neighbours(next, s.stack)
			}
		}
	}
}
