//carom:derive

package contact

import (
	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/slot"
)

// A promotion is a pair that is about to become a contact.
type promotion struct {
	pair  Pair
	patch solver.Patch
	part  int64
}

// A parting is a contact that is about to become a pair again.
type parting struct {
	contact int32
	pair    Pair
}

// Update follows FindPairs, and makes contacts of the pairs that may touch in this step.
// The first call of a step looks at all pairs, later ones only at the new.
func (cs *Set) Update(first bool) {
	s := &cs.scratch
	s.updateFrom = s.oldPairs
	if first {
		s.updateFrom, s.approaches = 0, s.approaches[:0]
		cs.takeCensus()
	}
	s.promotions.Reset(len(cs.pairs), pairGrain)
	s.parted.Reset(len(cs.pairs), pairGrain)
	s.closing.Reset(len(cs.pairs), pairGrain)
	s.levels = slot.Grow(s.levels, int32(len(cs.pairs)/pairGrain))
	cs.scanPairs((*Set).updateRange)
	cs.takeRenewals()
	for p := range s.promotions.All() {
		cs.begin(&p.pair, &p.patch, p.part)
	}
}

func (cs *Set) updateRange(from, to int) {
	var s sieve
	var patch solver.Patch
	for block := from; block < to; block += pairGrain {
		end := min(block+pairGrain, to)
		s.sift(cs, block, end)
		for due := cs.duePairs(&s, max(block, cs.scratch.updateFrom), end); len(due) > 0; {
			batch := cache.Take(&due)
			cs.prefetchPairs(batch)
			for _, n := range batch {
				if p := &cs.pairs[n]; p.level {
					cs.renewLevel(p, from)
				} else if cs.update(p, None, &patch) {
					s.gone[int(n)-block] = true
					cs.scratch.promotions.Add(from, promotion{pair: *p, patch: patch})
				}
			}
		}
		s.drop(cs.scratch.dropped.List(from))
	}
}

// duePairs lists those of some pairs in a sieve that may touch in the step to come.
func (cs *Set) duePairs(s *sieve, from, to int) []int32 {
	pairs, count := cs.pairs[:to], uint(0)
	for n := from; n < len(pairs); n++ {
		p := &pairs[n]
		if s.gone[uint(n)%pairGrain] {
			continue
		}
		a, b := cs.bound(p.boundA), cs.bound(p.boundB)
		s.indices[count%pairGrain] = int32(n)
		if p.level {
			count += uint(oneIf(p.gap.drifting(a, b) >= float64(p.margin)))
		} else {
			count += uint(1 - oneIf(p.gap.now(a, b)+p.gap.closes(a, b) > float64(p.margin)))
		}
	}
	return s.indices[:count]
}

// Renew finds new manifolds for the contacts whose own have expired, and ends those that have parted.
func (cs *Set) Renew() {
	blocks := cs.deps.Solver.Blocks()
	cs.scratch.parted.Reset(blocks, 1)
	cs.scratch.closing.Reset(blocks, 1)
	cs.loop.For(blocks, 1, (*Set).renewRange)
	cs.takeRenewals()
}

// takeRenewals acts on what the workers found as they renewed contacts.
func (cs *Set) takeRenewals() {
	cs.scratch.approaches = cs.scratch.closing.AppendTo(cs.scratch.approaches)
	for parted := range cs.scratch.parted.All() {
		cs.end(parted.contact)
		if !parted.pair.level && cs.st.Broad.Overlap(parted.pair.A, parted.pair.B) {
			cs.addPair(&parted.pair)
		}
	}
}

func (cs *Set) renewRange(from, to int) {
	var patch solver.Patch
	var buffer [solver.BlockSize]int32
	for block := from; block < to; block++ {
		expired := cs.deps.Solver.Expired(block, &buffer)
		cache.PrefetchAll(cs.All, expired)
		for len(expired) > 0 {
			batch := cache.Take(&expired)
			cs.prefetchContacts(batch)
			cs.deps.Solver.Prefetch(batch)
			for _, i := range batch {
				cs.renew(i, &patch, from)
			}
		}
	}
}

// renew renews one contact, for the range that starts at from. It works in patch.
func (cs *Set) renew(i int32, patch *solver.Patch, from int) {
	c := &cs.All[i]
	p := Pair{cache: c.cache}
	cs.setPair(&p, c.A, c.B)
	switch {
	case p.level && cs.st.Broad.Overlap(c.A, c.B): // its pair looks after it
	case !p.level && cs.update(&p, i, patch):
		c.cache = p.cache
		cs.write(i, patch, cs.scratch.closing.List(from))
	default:
		cs.scratch.parted.Add(from, parting{i, p})
	}
}
