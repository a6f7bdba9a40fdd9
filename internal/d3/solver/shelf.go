//carom:derive

package solver

import (
	"math"
	"unsafe"

	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// The substeps go through every contact about ten times. In a large world each pass would fetch them from memory anew.
// So islands of tier 0 are packed on shelves that fit in the processor's cache. One worker takes a shelf through all its
// substeps, without barriers. A shelf holds only contacts among its own bodies and with static ones.

// A Shelf names a set of groups, as a tier does. Shelves are numbered on from the last tier.
type Shelf = uint16

const (
	// Home is tier 0 itself, which holds all that is on no shelf.
	Home       Shelf = 0
	firstShelf       = Fallback + 1
	lastShelf        = math.MaxUint16/groupsPerTier - 1

	// shelfContacts is how many fill a shelf: two megabytes. A smaller one is no faster, as its short lists are fetched less well.
	shelfContacts = int(2 << 20 * simd.Lanes / (unsafe.Sizeof(contactLanes{}) + unsafe.Sizeof(preparedLanes{})))
)

type shelves struct {
	of       []Shelf // by row, up to the highest that has been on one
	recalled []int32 // rows whose islands must go home before the next Solve

	// Of the running step.
	all        []shelf `save:"scratch"`
	lanes      []int32 `save:"scratch"` // in Solver.bodies, by a body's place among the awake ones; empty without shelves
	home, next int     `save:"scratch"` // the lanes of the bodies at home, which come last
	loads      []int   `save:"scratch"` // the contacts on each
}

// A shelf is the lanes of its bodies, and a solver that borrows those, the rows and its groups.
type shelf struct {
	first, count int
	solver       *Solver
}

// ShelfOf returns the shelf of a body.
func (s *Solver) ShelfOf(row int32) Shelf {
	if int(row) < len(s.shelves.of) {
		return s.shelves.of[row]
	}
	return Home
}

// WeighShelves counts the contacts on each, for ShelfFor. It reports whether there are any shelves.
func (s *Solver) WeighShelves() bool {
	loads := s.shelves.loads[:0]
	for i := firstShelf * groupsPerTier; i < len(s.groups); i++ {
		if i%groupsPerTier == 0 {
			loads = append(loads, 0)
		}
		loads[len(loads)-1] += len(s.groups[i].ids)
	}
	s.shelves.loads = loads
	for i := 0; i < parked && len(loads) > 0; i++ { // so that trimming gives back the room that the shelved contacts had
		g := &s.groups[i]
		used := simd.Batches(len(g.ids))
		g.contacts, g.prepared = g.contacts[:used], g.prepared[:used]
	}
	return len(loads) > 0
}

// IsThin reports whether so little is on a shelf that its lanes are mostly empty.
func (s *Solver) IsThin(on Shelf) bool {
	n := int(on) - firstShelf
	return n >= len(s.shelves.loads) || s.shelves.loads[n] < s.ShelfContacts/4
}

// ShelfFor takes room for an island of so many contacts on the first shelf that has it. An empty one has room for any.
func (s *Solver) ShelfFor(contacts int) Shelf {
	for n := 0; firstShelf+n <= lastShelf; n++ {
		s.shelves.loads = slot.Grow(s.shelves.loads, int32(n))
		if load := &s.shelves.loads[n]; *load == 0 || *load+contacts <= s.ShelfContacts {
			*load += contacts
			return Shelf(firstShelf + n)
		}
	}
	return Home
}

// Shelve puts a body on a shelf, before the first Seat of a step. SetTier must move its contacts there.
func (s *Solver) Shelve(row int32, on Shelf) {
	s.shelves.of = slot.Grow(s.shelves.of, row)
	s.shelves.of[row] = on
}

// Unshelve brings the nth body of the step home, once it has been prepared. SetTier must move its contacts.
func (s *Solver) Unshelve(n int, row int32) {
	h := &s.shelves
	if s.ShelfOf(row) == Home {
		return
	}
	old := h.lanes[n]
	h.of[row], h.lanes[n] = Home, h.take(Home)
	s.bodies = slot.Grow(s.bodies, h.lanes[n]/simd.Lanes)
	copyLane(s.bodies, h.lanes[n], s.bodies, old)
	s.bodies[old/simd.Lanes].Row[old%simd.Lanes] = 0
}

// Recall notes that something other than the contacts of its own shelf is to act on a body.
func (s *Solver) Recall(row int32) {
	if s.ShelfOf(row) != Home {
		s.shelves.recalled = append(s.shelves.recalled, row)
	}
}

// Recalled visits, once, the bodies whose islands must be unshelved before Solve.
func (s *Solver) Recalled(yield func(row int32) bool) {
	rows := s.shelves.recalled
	s.shelves.recalled = rows[:0]
	for _, row := range rows {
		if s.ShelfOf(row) != Home && !yield(row) {
			return
		}
	}
}

// Seat gives lanes to the awake bodies from the nth on, so that they can be prepared. A step begins with the first.
func (s *Solver) Seat(rows []int32, from int) {
	h := &s.shelves
	if from == 0 {
		s.measureShelves(rows)
	}
	if len(h.all) == 0 {
		h.lanes, h.next = h.lanes[:0], len(rows)
	} else {
		h.lanes = h.lanes[:from]
		for _, row := range rows[from:] {
			h.lanes = append(h.lanes, h.take(s.ShelfOf(row)))
		}
	}
	s.bodies = slot.Grow(s.bodies, int32(simd.Batches(h.next))-1)
}

// take returns the next lane for a body on a shelf.
func (h *shelves) take(on Shelf) int32 {
	if on == Home {
		h.next++
		return int32(h.next - 1)
	}
	shelf := &h.all[on-firstShelf]
	shelf.count++
	return int32(shelf.first + shelf.count - 1)
}

// laneOf returns the lane of the nth body of the step.
func (h *shelves) laneOf(n int) int {
	if n < len(h.lanes) {
		return int(h.lanes[n])
	}
	return n
}

// measureShelves gives each a range of whole batches for its bodies, and drops the last ones if they have none.
func (s *Solver) measureShelves(rows []int32) {
	h, used := &s.shelves, 0
	for i := range h.all {
		h.all[i].count = 0
	}
	for n := 0; n < len(rows) && len(h.of) > 0; n++ {
		if on := s.ShelfOf(rows[n]); on != Home {
			h.all, used = slot.Grow(h.all, int32(on-firstShelf)), max(used, int(on-firstShelf)+1)
			h.all[on-firstShelf].count++
		}
	}
	h.all, h.home = h.all[:used], 0
	for i := range h.all {
		shelf := &h.all[i]
		shelf.first, shelf.count, h.home = h.home, 0, h.home+simd.Batches(shelf.count)*simd.Lanes
	}
	h.next, s.groups = h.home, s.groups[:min(len(s.groups), (firstShelf+used)*groupsPerTier)]
	if used == 0 {
		h.of = h.of[:0]
	}
}

// solveShelves takes each of some shelves through the step.
func (s *Solver) solveShelves(from, to int) {
	for n := from; n < to; n++ {
		shelf, first := &s.shelves.all[n], min((firstShelf+n)*groupsPerTier, len(s.groups))
		if shelf.solver == nil {
			shelf.solver = &Solver{kernels: s.kernels}
			shelf.solver.loop = work.Loop[*Solver]{Pool: new(work.Pool), Target: shelf.solver}
		}
		own := shelf.solver
		own.base, own.springLength, own.substeps, own.bouncy = s.base, s.springLength, s.substeps, s.bouncy
		own.velocities, own.travels, own.outsets, own.groups = s.velocities, s.travels, s.outsets, s.groups[first:min(first+groupsPerTier, len(s.groups))]
		own.keels.borrow(&s.keels)
		own.solveTier(0, s.bodies[shelf.first/simd.Lanes:], shelf.count)
		own.velocities, own.travels, own.outsets, own.groups, own.group = nil, nil, nil, nil, nil // trimming may move them
		own.keels.borrow(new(keels))
	}
}

// listShelves adds the groups that the shelves have solved to those of tier 0.
func (s *Solver) listShelves() {
	for n := range s.shelves.all {
		for _, i := range s.shelves.all[n].solver.active {
			s.active = append(s.active, (firstShelf+n)*groupsPerTier+i)
		}
	}
}
