//carom:derive

package contact

import (
	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Precision says how closely the impact pass looks at a pair.
type Precision uint8

// The precisions.
const (
	Exact   Precision = iota
	Settled           // exact, but they have just collided, and must move before they collide again
	Lenient           // only so that they do not pass through each other
)

// A Watcher finds times of impact.
type Watcher interface {
	// Reset is called first, with the count and grain of the loop over pairs.
	Reset(count, grain int)
	// Watch is called from many workers at once, each for the range of pairs that starts at from.
	Watch(a, b int32, precision Precision, from int)
}

// Watch follows the solver and FindPairs. It hands a watcher the pairs that may have collided on the way that their bodies took.
func (cs *Set) Watch(watcher Watcher) {
	cs.scratch.watcher = watcher
	watcher.Reset(len(cs.pairs), pairGrain)
	cs.scanPairs((*Set).watchRange)
}

func (cs *Set) watchRange(from, to int) {
	var s sieve
	for block := from; block < to; block += pairGrain {
		end := min(block+pairGrain, to)
		s.sift(cs, block, end)
		for doubtful := cs.doubtfulPairs(&s, block, end); len(doubtful) > 0; {
			batch := cache.Take(&doubtful)
			cs.prefetchPairs(batch)
			for _, n := range batch {
				cs.watchPair(&cs.pairs[n], from)
			}
		}
		s.drop(cs.scratch.dropped.List(from))
	}
}

// doubtfulPairs lists those of some pairs in a sieve whose gap may have closed in the step that has just been taken.
func (cs *Set) doubtfulPairs(s *sieve, from, to int) []int32 {
	pairs, count := cs.pairs[:to], uint(0)
	for n := from; n < len(pairs); n++ {
		p := &pairs[n]
		if s.gone[uint(n)%pairGrain] {
			continue
		}
		a, b := cs.bound(p.boundA), cs.bound(p.boundB)
		s.indices[count%pairGrain] = int32(n)
		if !p.level {
			count += uint(1 - oneIf(p.gap.now(a, b)+p.gap.closes(b, a) > 0))
		} else if drift := p.gap.drifted(a, b); !(drift < float64(p.margin) || cs.keptOffLevel(p, drift)) {
			count++
		}
	}
	return s.indices[:count]
}

// keptOffLevel reports whether a pair with a level that has drifted past its margin surely did not collide on the way.
func (cs *Set) keptOffLevel(p *Pair, drift float64) bool {
	// The parts within its margin had their manifolds found. It may sink into the others a little, unless it would bounce.
	size := cs.st.Shapes[p.B].Size
	if MixRestitution(&cs.st.Shapes[p.A], &cs.st.Shapes[p.B], store.AnyPart) > 0 {
		return drift < fmath.Max(size*(tuning.SlopPerSize*tuning.MarginPerSlop), float64(p.margin))
	}
	return drift < float64(size*tuning.LenientPerSize)+float64(p.margin)
}

func (cs *Set) watchPair(p *Pair, from int) {
	precision := Exact
	if !p.watched {
		precision = cs.PrecisionFor(p.A, p.B)
		if p.level && cs.Restitution(p.A, p.B, store.AnyPart) == 0 {
			precision = Lenient // the solver holds it off all that it was expected to meet
		}
		const marginPerSize = tuning.SlopPerSize * tuning.MarginPerSlop
		if a, b := cs.bounds(p); precision == Lenient && !p.level && p.gap.now(a, b)+p.gap.closes(b, a) > float64(p.margin)*(-tuning.LenientPerSize/marginPerSize) {
			return
		}
	}
	cs.scratch.watcher.Watch(p.A, p.B, precision, from)
}

// PrecisionFor returns the precision that suits two shapes which have not just collided.
func (cs *Set) PrecisionFor(a, b int32) Precision {
	if cs.LeftToSolver(a, b, store.AnyPart) || cs.Restitution(a, b, store.AnyPart) == 0 && !cs.alone(a, b) {
		return Lenient
	}
	return Exact
}

// Suspects visits the shapes of the contacts that the solver may not have kept apart in this step.
func (cs *Set) Suspects(yield func(a, b int32) bool) {
	for _, i := range cs.scratch.suspects {
		c := &cs.All[i]
		if !cs.st.Shapes[c.A].Form.IsLevel() && !yield(c.A, c.B) {
			return
		}
	}
}
