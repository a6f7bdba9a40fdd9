//carom:derive

package sim

import (
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
)

const (
	// shelvingTurns is the number of steps in which each island is looked at once. That spreads the moving out, and bounds what
	// an island costs that is recalled again and again.
	shelvingTurns = 16
	// Islands go on shelves in a world with contacts enough for manyShelves, and come home in one with half as many.
	// A smaller world stays in the last-level cache as it is. BenchmarkTenTimes shows the gain.
	manyShelves = 8
	// An island with over a largestShare of a large world's contacts stays at home, where all workers share it.
	largestShare = 8
)

// shelveIslands packs some of the islands that need only contacts and tier 0 on the solver's shelves.
func (s *Sim) shelveIslands() {
	total, full := s.Solver.Len(), s.Solver.ShelfContacts
	if !s.Solver.WeighShelves() && total < manyShelves*full {
		return
	}
	turn := s.Steps % shelvingTurns
	for _, i := range s.Awake[len(s.Awake)*turn/shelvingTurns : len(s.Awake)*(turn+1)/shelvingTurns] {
		if !s.IsDynamic(i) || s.islands.First(i) != i {
			continue
		}
		switch on := s.Solver.ShelfOf(i); {
		case 2*total < manyShelves*full:
			s.shelve(i, solver.Home)
		case on == solver.Home || s.Solver.IsThin(on):
			if count := s.shelvable(i, max(full, total/largestShare)); count > 0 {
				s.shelve(i, s.Solver.ShelfFor(count))
			}
		}
	}
}

// shelvable counts the contacts of a body's island, if it may go on a shelf and has no more than so many. Otherwise it returns zero.
func (s *Sim) shelvable(body int32, most int) (count int) {
	if s.islands.Size(body) > most || s.islands.Effort(body).Finest > 0 {
		return 0
	}
	for i := range s.islands.Members(body) {
		for c := range s.Contacts.OfBody(i) {
			other := s.Contacts.Partner(c, i)
			if s.Bodies[other].Type == store.Kinematic {
				return 0
			}
			if s.Row(other) < i {
				count++
			}
		}
		if s.Joints.Of.Len(i) > 0 || s.Vehicles.Of(i) != nil || count > most {
			return 0
		}
	}
	return count
}

// shelve moves those bodies of an island that are elsewhere to a shelf, with their contacts.
func (s *Sim) shelve(body int32, on solver.Shelf) {
	for i := range s.islands.Members(body) {
		if s.Solver.ShelfOf(i) != on {
			s.Solver.Shelve(i, on)
			for c := range s.Contacts.OfBody(i) {
				s.Solver.SetTier(c, int(on), false)
			}
		}
	}
}
