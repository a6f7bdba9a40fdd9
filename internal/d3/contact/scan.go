//carom:derive

package contact

import (
	"slices"
	"unsafe"

	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// Where everything moves there are many pairs to a body, in no order, and few of them need anything done.
// So a scan first picks those out without a branch, and then prefetches their shapes a batch at a time.

// scanPairs runs a loop over all pairs, and then takes out those that it dropped.
func (cs *Set) scanPairs(scan func(cs *Set, from, to int)) {
	cs.scratch.dropped.Reset(len(cs.pairs), pairGrain)
	cs.loop.For(len(cs.pairs), pairGrain, scan)
	cs.st.Broad.ClearMarks()
	dropped := cs.scratch.dropped.AppendTo(cs.scratch.indices[:0])
	for at, n := range slices.Backward(dropped) {
		if at%cache.Batch == 0 {
			cache.PrefetchAll(cs.pairs, dropped[max(at-cache.Batch, 0):at])
		}
		cs.countNeighbours(&cs.pairs[n], -1)
		cs.pairs = slot.SwapRemove(cs.pairs, n)
	}
	cs.scratch.indices = dropped
}

// A sieve sorts a block of pairs into those that are gone, those that need a look, and the rest.
type sieve struct {
	from    int
	gone    [pairGrain]bool
	shapes  [pairGrain][2]int32
	indices [pairGrain]int32
}

// sift begins a block. It notes the pairs whose boxes have parted, or that have been found afresh.
func (s *sieve) sift(cs *Set, from, to int) {
	s.from, s.gone = from, [pairGrain]bool{}
	if len(cs.st.Broad.Marked()) == 0 || from >= cs.scratch.oldPairs {
		return
	}
	old := cs.pairs[from:min(to, cs.scratch.oldPairs)]
	shapes := s.shapes[:len(old)]
	for n := range old {
		shapes[n][0], shapes[n][1] = old[n].A, old[n].B
	}
	cs.st.Broad.Sift(shapes, s.gone[:])
}

// drop appends the pairs that are gone, in rising order.
func (s *sieve) drop(into *[]int32) {
	for gone := s.gone[:]; ; {
		next := slices.Index(gone, true)
		if next < 0 {
			return
		}
		*into = append(*into, int32(s.from+pairGrain-len(gone)+next))
		gone = gone[next+1:]
	}
}

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (cs *Set) dropRange(from, to int) {
	var s sieve
	for block := from; block < to; block += pairGrain {
		s.sift(cs, block, min(block+pairGrain, to))
		s.drop(cs.scratch.dropped.List(from))
	}
}

// A shapeBatch lists the shapes of some pairs.
type shapeBatch struct {
	indices [2 * cache.Batch]int32
	count   int
}

func (s *shapeBatch) add(a, b int32) {
	s.indices[s.count], s.indices[s.count+1] = a, b
	s.count += 2
}

func (cs *Set) prefetchPairs(batch []int32) {
	var shapes shapeBatch
	for _, n := range batch {
		shapes.add(cs.pairs[n].A, cs.pairs[n].B)
	}
	cs.prefetch(&shapes)
}

func (cs *Set) prefetchContacts(batch []int32) {
	var shapes shapeBatch
	for _, i := range batch {
		shapes.add(cs.All[i].A, cs.All[i].B)
	}
	cs.prefetch(&shapes)
}

// prefetch asks for what a look at these shapes will read, and uses the batch up.
func (cs *Set) prefetch(batch *shapeBatch) {
	const fewShapes = 512 // stay in the cache anyway
	shapes := cs.st.Shapes
	if len(shapes) < fewShapes {
		return
	}
	indices := batch.indices[:batch.count]
	cache.Prefetch(shapes, indices, unsafe.Offsetof(store.Shape{}.Tag))
	for i, s := range indices {
		indices[i] = shapes[s].Body
	}
	cache.Prefetch(cs.st.Bodies, indices, unsafe.Offsetof(store.Body{}.Force))
}
