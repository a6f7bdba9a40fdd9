//carom:derive

package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// An entry is what is kept of a contact outside the batches.
type entry struct {
	lane     int32
	rate     float32 // 1/s, of the substeps when it was parked
	group    uint16
	count    uint8
	features [collide.MaxPoints]uint32
}

func (s *Solver) lane(id int32) (*contactLanes, uint) {
	e := &s.entries[id]
	return s.groups[e.group].at(e.lane)
}

// written returns the rows that a contact writes, as a palette takes them.
func (s *Solver) written(e entry) (a, b int32) {
	c, l := s.groups[e.group].at(e.lane)
	a = colour.Fixed
	if c.A[l]&simd.Writable != 0 {
		a = int32(c.A[l] &^ simd.Writable)
	}
	return a, int32(c.B[l] &^ simd.Writable)
}

// Add enters a contact between rows a and b, of which b is dynamic. Write must follow before the next Solve.
func (s *Solver) Add(id, a, b int32, aIsDynamic bool) {
	endA, endB := End{a, aIsDynamic}, End{b, true}
	s.entries = slot.Grow(s.entries, id)
	s.entries[id] = entry{}
	s.keels.reserve(id)
	on := s.ShelfOf(b)
	if a != 0 && s.ShelfOf(a) != on { // a kinematic body is always at home
		s.Recall(a)
		s.Recall(b)
	}
	s.enter(id, int(on)*groupsPerTier+s.palette.Take(writtenRows(endA, endB)))
	c, l := s.lane(id)
	c.A[l], c.B[l] = endA.index(), endB.index()
	c.Follows[l], c.Sharers[l] = flag(!aIsDynamic), 1
}

// Share says how many contacts join the same two bodies as this one. Each gets that share of the stiffness.
func (s *Solver) Share(id int32, sharers int) {
	c, l := s.lane(id)
	c.Sharers[l] = float32(sharers)
}

// Remove drops a contact.
func (s *Solver) Remove(id int32) { s.leave(s.entries[id]) }

// Park sets a contact aside while its bodies sleep, if it is not parked already.
func (s *Solver) Park(id int32) {
	if s.entries[id].group != parked {
		s.leave(s.copyTo(id, parked))
		s.entries[id].rate = s.base.Rate
	}
}

// Unpark undoes Park, if the contact is parked.
func (s *Solver) Unpark(id int32) {
	if e := s.entries[id]; e.group == parked {
		s.leave(s.copyTo(id, s.palette.Take(s.written(e))))
	}
}

// Expire asks for a new manifold in the next step.
func (s *Solver) Expire(id int32) {
	c, l := s.lane(id)
	c.Spare[l] = -1
}

// Forget is Expire that also drops the impulses, which no longer suit the bodies.
func (s *Solver) Forget(id int32) {
	s.entries[id].count = 0
	s.Expire(id)
}

// DropImpulses drops a contact's warm start at once.
func (s *Solver) DropImpulses(id int32) {
	c, l := s.lane(id)
	c.scaleImpulses(l, 0)
}

// Yield leaves a contact almost no stiffness for as long as its shapes overlap deeply.
func (s *Solver) Yield(id int32) {
	c, l := s.lane(id)
	c.Yields[l] = 1
}

// Touch records that a contact's shapes have come to touch, so that Carry reports when they cease to.
func (s *Solver) Touch(id int32) {
	c, l := s.lane(id)
	c.Touch[l] = 1
}

// News says why Carry returned a contact: it began or ceased to touch, or its shapes may have sunk deep into each other.
func (s *Solver) News(id int32) (flipped, suspect bool) {
	e := &s.entries[id]
	news := s.groups[e.group].prepared[e.lane/simd.Lanes].Flipped[e.lane%simd.Lanes]
	return news == 1 || news == 3, news >= 2 // it is the sum of 1 for the first and 2 for the second
}

// A Reading is the state of a contact after a step.
type Reading struct {
	Normal geom3.Vec // from a to b
	Arm    geom3.Vec // from b's centre of mass to the middle of the contact
	Force  float64   // N, along the normal
}

// Read returns the state of a contact.
func (s *Solver) Read(id int32) Reading {
	c, l := s.lane(id)
	var impulse float64
	for i := range c.Points {
		impulse += float64(c.Points[i].Impulse[l])
	}
	e := &s.entries[id]
	rate := s.base.Rate * float32(fineness(int(e.group)/groupsPerTier))
	if e.group == parked {
		rate = e.rate
	}
	return Reading{c.Anchor.Frame.Normal.at(l), c.Anchor.ArmB.at(l), float64(impulse * float64(rate))}
}

// Impulse returns a contact's normal impulse over the step. It holds until a contact is added, parked or removed.
func (s *Solver) Impulse(id int32) float64 {
	e := &s.entries[id]
	return float64(s.groups[e.group].prepared[e.lane/simd.Lanes].Total[e.lane%simd.Lanes])
}

// Hash adds all that is kept of a contact to a hash.
func (s *Solver) Hash(h *digest.Hash, id int32) {
	c, l := s.lane(id)
	h.Word(uint64(s.entries[id].group))
	hashLane(h, c, l)
}
