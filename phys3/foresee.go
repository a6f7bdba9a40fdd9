//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/tuning"
)

// foreseeAll queues the first meeting of every pair that the landing may have brought together.
func (w *World) foreseeAll() {
	p := &w.pass
	w.findPairs() // bodies may have gone where they were not expected
	w.watch.lap(&w.watch.Broad)
	p.foreseen.Reset(len(w.pairs), pairGrain)
	w.scanPairs((*World).foreseeRange)
	for m := range p.foreseen.All() {
		p.queue.Push(*m)
	}
	for _, i := range p.suspects {
		c := &w.contacts[i]
		if a := &w.shapes[c.a]; !a.form.IsLevel() && (w.bodies[a.body].kind != Dynamic || !w.inCrowd(c.a, c.b)) {
			w.foreseeNext(c.a, c.b, sight{care: lenient})
		}
	}
}

func (w *World) foreseeRange(from, to int) {
	var s sieve
	for block := from; block < to; block += pairGrain {
		for _, n := range w.doubtfulPairs(s.keep(w, block, min(block+pairGrain, to))) {
			w.foreseePair(&w.pairs[n], w.pass.foreseen.List(from))
		}
		s.drop(w.scratch.dropped.List(from))
	}
}

// doubtfulPairs narrows a list of pairs to those that may have met in the step that has just been taken.
func (w *World) doubtfulPairs(list []int32) []int32 {
	count := 0
	for _, n := range list {
		p := &w.pairs[n]
		list[count] = n
		if p.level {
			count += 1 - oneIf(w.keptOffLevel(p))
		} else {
			count += 1 - oneIf(p.clearance.past(&w.tracks[p.trackA], &w.tracks[p.trackB]) > 0)
		}
	}
	return list[:count]
}

func (w *World) foreseePair(p *pair, meetings *[]impact.Event) {
	care := exact
	if !p.watched && !w.bouncy(p.a, p.b) {
		if p.mutual && p.trackA != ground && w.inCrowd(p.a, p.b) {
			return
		}
		care = w.careFor(p.a, p.b)
		if p.level {
			care = lenient // the solver holds it off all that it was expected to meet
		}
	}
	w.foresee(p.a, p.b, sight{care: care}, meetings)
}

// keptOffLevel reports whether a pair with a level surely did not meet in the step that has just been taken.
func (w *World) keptOffLevel(p *pair) bool {
	// Everything that near was judged. The move is counted twice, which errs on the safe side.
	nearness := tuning.LenientPerSize
	if w.bouncy(p.a, p.b) {
		nearness = tuning.SlopPerSize * tuning.MarginPerSlop
	}
	return p.clearance.drifted(&w.tracks[p.trackA], &w.tracks[p.trackB]) < w.shapes[p.b].size*nearness
}

// A care says how closely the impact pass looks at a pair.
type care uint8

const (
	exact   care = iota
	settled      // exact, but they have just met, and must move before they meet again
	lenient      // only so that they do not pass through each other
)

func (w *World) bouncy(a, b int32) bool {
	return w.restitution(a, b) > 0
}

func (w *World) careFor(a, b int32) care {
	if (w.crowded(a) || w.crowded(b)) && !w.bouncy(a, b) {
		return lenient
	}
	return exact
}

// A sight says which meetings to look for.
type sight struct {
	from float64
	care care
	part int64 // of a level: the one that is settled, while the others are exact
	only bool  // look at no other part
}

// foresee appends the first meeting of two shapes on their present flights, or with each part if a is a level.
// Many workers may call it at once.
func (w *World) foresee(indexA, indexB int32, look sight, meetings *[]impact.Event) {
	a, b := &w.shapes[indexA], &w.shapes[indexB]
	m := impact.Event{A: indexA, B: indexB, SegmentA: w.pass.legOf[a.body], SegmentB: w.pass.legOf[b.body], Lenient: look.care == lenient}
	rooms := [2]impact.Sweep{}
	moverA, moverB := w.mover(a, w.flight(a.body, m.SegmentA, &rooms[0])), w.mover(b, w.flight(b.body, m.SegmentB, &rooms[1]))
	if !steerable(moverA.Sweep) && !steerable(moverB.Sweep) || w.bodies[a.body].faulty || w.bodies[b.body].faulty || w.excused(&m) {
		return
	}
	terms, ok := w.termsFor(&m, look.from, look.care, moverA.Sweep, moverB.Sweep)
	if !ok {
		return
	}
	if !a.form.IsLevel() {
		m.Time, ok = impact.TimeOfImpact(&moverA, &moverB, terms, look.from, w.dt)
		if ok {
			*meetings = append(*meetings, m)
		}
		return
	}

	var room partRoom
	others := terms
	if look.care == settled {
		others, _ = w.termsFor(&m, look.from, exact, moverA.Sweep, moverB.Sweep)
	}
	predict := func(part int64) bool {
		mover, own := partMover(&moverA, part, &room), others
		m.Part = part
		if part == look.part {
			own = terms
		}
		m.Time, ok = impact.TimeOfImpact(&mover, &moverB, own, look.from, w.dt)
		if ok {
			*meetings = append(*meetings, m)
		}
		return true
	}
	if look.only {
		predict(look.part)
	} else {
		w.visitPassed(&moverA, &moverB, b.coreReach, float64(b.size*tuning.CreepPerSize), look.from, w.dt, predict)
	}
}

// termsFor says what counts as a meeting of a pair, if anything does.
func (w *World) termsFor(m *impact.Event, from float64, care care, a, b *impact.Sweep) (terms impact.Terms, ok bool) {
	size := w.pairSize(&w.shapes[m.A], &w.shapes[m.B])
	terms = impact.Terms{Size: size, MinClosingSpeed: float64(size*tuning.CreepPerSize) / (w.dt - from)}
	switch restitution := w.restitution(m.A, m.B); {
	case restitution == 0 && w.spreads(m):
		terms.Depth = float64(size * tuning.CrowdedPerSize)
		return terms, !a.Rides && !b.Rides && !a.Stopped && !b.Stopped
	case care == settled:
		terms.MinClosingSpeed = unlimited
	case care == lenient:
		terms.Depth = float64(size * tuning.LenientPerSize)
	case restitution > 0:
		terms.MinClosingSpeed = least(terms.MinClosingSpeed, impact.LeastRebound(0, size, w.dt)/restitution)
	}
	return terms, true
}

func steerable(f *impact.Sweep) bool { return f.InverseMass > 0 && !f.Stopped }

func (w *World) foreseeNext(a, b int32, look sight) {
	p := &w.pass
	p.next = p.next[:0]
	w.foresee(a, b, look, &p.next)
	for _, m := range p.next {
		p.queue.Push(m)
	}
}

// foreseeChanged queues the next meetings of the bodies that a blow gave new legs, touching and sleeping partners included.
func (w *World) foreseeChanged(blow *impact.Event, first int32) {
	p := &w.pass
	p.sweeps = p.sweeps[:0]
	for n := first; n < int32(len(p.legs)); n++ {
		if l := &p.legs[n]; p.legOf[l.body] == n {
			for index := range w.shapesOf.All(l.body) {
				if s := &w.shapes[index]; s.inPlay {
					box := w.sweptBox(s, &l.Sweep)
					w.broad.Cover(index, box)
					p.sweeps = append(p.sweeps, sweep{index, box})
				}
			}
		}
	}

	for i := range p.sweeps {
		own := &p.sweeps[i]
		if w.shapes[own.shape].def.Sensor {
			continue
		}
		p.near = w.broad.Within(own.box, p.near)
		for _, other := range p.near {
			a, b, ok := w.solidPair(own.shape, other)
			if !ok || p.legOf[w.shapes[other].body] > p.legOf[w.shapes[own.shape].body] {
				continue // of two that have both changed, the later looks
			}
			if a == blow.A && b == blow.B {
				w.foreseeNext(a, b, sight{from: blow.Time, care: settled, part: blow.Part})
			} else {
				w.foreseeNext(a, b, sight{from: blow.Time, care: w.careFor(a, b)})
			}
		}
	}
}
