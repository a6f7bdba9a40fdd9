//carom:derive

package phys3

import (
	"slices"
	"unsafe"

	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/slot"
)

// Where everything moves there are many pairs to a body, in no order, and few of them need anything done.
// So a scan first picks those out without a branch, and then asks for their shapes a batch at a time.

// scanPairs runs a loop over all pairs, and then takes out those that it dropped.
func (w *World) scanPairs(scan func(w *World, from, to int)) {
	w.scratch.dropped.Reset(len(w.pairs), pairGrain)
	w.loop.For(len(w.pairs), pairGrain, scan)
	w.broad.ClearMarks()

	dropped := w.scratch.dropped.AppendTo(w.scratch.indices[:0])
	for at, n := range slices.Backward(dropped) {
		if at%cache.Batch == 0 {
			cache.PrefetchAll(w.pairs, dropped[max(at-cache.Batch, 0):at])
		}
		w.countNeighbours(&w.pairs[n], -1)
		w.pairs = slot.SwapRemove(w.pairs, n)
	}
	w.scratch.indices = dropped
}

// A sieve sorts a block of pairs.
type sieve struct {
	from    int
	gone    [pairGrain]bool
	indices [pairGrain]int32
}

// keep lists the pairs of a block, but for those whose boxes have parted or that have been found afresh.
func (s *sieve) keep(w *World, from, to int) []int32 {
	s.from, s.gone = from, [pairGrain]bool{}
	old, count := max(min(to, w.scratch.oldPairs), from), 0
	if len(w.broad.Marked()) == 0 {
		old = from
	}
	for n := from; n < old; n++ {
		kept := w.broad.Keeps(w.pairs[n].a, w.pairs[n].b)
		s.indices[count], s.gone[n-from] = int32(n), !kept
		count += oneIf(kept)
	}
	for n := old; n < to; n++ {
		s.indices[count] = int32(n)
		count++
	}
	return s.indices[:count]
}

// drop appends the pairs that are gone, in rising order.
func (s *sieve) drop(into *[]int32) {
	count := 0
	for i, gone := range &s.gone {
		s.indices[count] = int32(s.from + i)
		count += oneIf(gone)
	}
	*into = append(*into, s.indices[:count]...)
}

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (w *World) dropRange(from, to int) {
	var s sieve
	for block := from; block < to; block += pairGrain {
		s.keep(w, block, min(block+pairGrain, to))
		s.drop(w.scratch.dropped.List(from))
	}
}

func (w *World) judgeRange(from, to int) {
	var s sieve
	var patch solver.Patch
	for block := from; block < to; block += pairGrain {
		due := w.duePairs(s.keep(w, block, min(block+pairGrain, to)))
		for len(due) > 0 {
			batch := cache.Take(&due)
			var shapes shapeBatch
			for _, n := range batch {
				shapes.add(w.pairs[n].a, w.pairs[n].b)
			}
			w.prefetch(&shapes)
			for _, n := range batch {
				if p := &w.pairs[n]; p.level {
					w.renewLevel(p, from)
				} else if w.judge(p, noContact, &patch) {
					s.gone[int(n)-block] = true
					w.scratch.promotions.Add(from, promotion{pair: *p, patch: patch})
				}
			}
		}
		s.drop(w.scratch.dropped.List(from))
	}
}

// duePairs narrows a list of pairs to those that may touch in the step to come.
func (w *World) duePairs(list []int32) []int32 {
	count := 0
	for _, n := range list {
		if int(n) < w.scratch.judgeFrom {
			continue
		}
		p := &w.pairs[n]
		a, b := &w.tracks[p.trackA], &w.tracks[p.trackB]
		list[count] = n
		if p.level {
			count += oneIf(p.clearance.drifted(a, b) >= float64(p.margin))
		} else {
			count += 1 - oneIf(p.clearance.coming(a, b) > float64(p.margin))
		}
	}
	return list[:count]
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

// prefetch asks for what a look at these shapes will read, and uses the batch up.
func (w *World) prefetch(batch *shapeBatch) {
	const fewShapes = 512 // stay in the cache anyway
	if len(w.shapes) < fewShapes {
		return
	}
	indices := batch.indices[:batch.count]
	cache.Prefetch(w.shapes, indices, unsafe.Offsetof(shape{}.tag))
	for i, s := range indices {
		indices[i] = w.shapes[s].body
	}
	cache.Prefetch(w.bodies, indices, unsafe.Offsetof(body{}.force))
}
