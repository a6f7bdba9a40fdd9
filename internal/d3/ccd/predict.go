//carom:derive

package ccd

import (
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/contact"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A search says which times of impact to look for.
type search struct {
	from      float64
	precision contact.Precision
	part      int64 // of a level: the one that the precision is for. If that is Settled, the others are searched exactly
	only      bool  // look at no other part
}

// A watcher takes the pairs that the narrow phase hands to a pass.
type watcher Pass

func (w *watcher) Reset(count, grain int) { w.found.Reset(count, grain) }

func (w *watcher) Watch(a, b int32, precision contact.Precision, from int) {
	w.predict(a, b, search{precision: precision}, w.found.List(from))
}

// predictAll finds the first time of impact of every pair that may have collided.
func (p *Pass) predictAll() {
	p.contacts.Watch((*watcher)(p))
	p.first = p.found.AppendTo(p.first[:0])
	for a, b := range p.contacts.Suspects {
		p.predict(a, b, search{precision: contact.Lenient}, &p.first)
	}
}

// predict appends the first time of impact of two shapes on their present sweeps, or one for each part if a is a level.
// Many workers may call it at once.
func (p *replay) predict(indexA, indexB int32, s search, events *[]impact.Event) {
	st := p.st
	a, b := &st.Shapes[indexA], &st.Shapes[indexB]
	e := impact.Event{A: indexA, B: indexB, SegmentA: p.segmentOf[a.Body], SegmentB: p.segmentOf[b.Body], Lenient: s.precision == contact.Lenient}
	if p.contacts.InHeap(indexA, indexB) || p.isPierced(indexA, indexB) || st.Bodies[a.Body].Faulty || st.Bodies[b.Body].Faulty || p.ridesWith(a.Body, b.Body) {
		return
	}
	var sweeps [2]impact.Sweep
	sweptA := impact.SweptShape{Sweep: p.sweep(a.Body, e.SegmentA, &sweeps[0]), Form: &a.Form}
	sweptB := impact.SweptShape{Sweep: p.sweep(b.Body, e.SegmentB, &sweeps[1]), Form: &b.Form}
	p.place(&sweptA, a)
	p.place(&sweptB, b)
	terms, ok := p.termsFor(&e, s.from, s.precision), false
	if !a.Form.IsLevel() {
		e.Time, ok = impact.TimeOfImpact(&sweptA, &sweptB, terms, s.from, st.DT)
		if ok {
			*events = append(*events, e)
		}
		return
	}
	var scratch partScratch
	others := terms
	if s.precision == contact.Settled {
		others = p.termsFor(&e, s.from, contact.Exact)
	}
	predictPart := func(part int64) bool {
		swept, own := sweptPart(&sweptA, part, &scratch), others
		if part == s.part {
			own = terms
		}
		e.Part = part
		e.Time, ok = impact.TimeOfImpact(&swept, &sweptB, own, s.from, st.DT)
		if ok {
			*events = append(*events, e)
		}
		return true
	}
	if s.only {
		predictPart(s.part)
	} else {
		p.visitPassed(&sweptA, &sweptB, float64(b.Size*tuning.CreepPerSize)-fmath.Min(terms.Depth, others.Depth), s.from, st.DT, predictPart)
	}
}

// termsFor says what counts as an impact of a pair.
func (p *replay) termsFor(e *impact.Event, from float64, precision contact.Precision) impact.Terms {
	size, dt := p.contacts.PairSize(&p.st.Shapes[e.A], &p.st.Shapes[e.B]), p.st.DT
	terms := impact.Terms{Size: size, MinClosingSpeed: float64(size*tuning.CreepPerSize) / (dt - from)}
	switch {
	case p.inCrowd(e):
		// Shapes of one size may sink deeper, as each must go through half of the other to pass it.
		alike := size / fmath.Max(p.st.Shapes[e.A].Size, p.st.Shapes[e.B].Size)
		terms.Depth = float64(size * tuning.LenientPerSize * (2 + float64(3*alike)))
		// Only sinking deeper counts. A deep pair may close along one axis while the solver parts it along another.
		terms.MinClosingSpeed = check.Unlimited
	case precision == contact.Settled:
		terms.MinClosingSpeed = check.Unlimited
	case precision == contact.Lenient:
		terms.Depth = float64(size * tuning.LenientPerSize)
	default:
		terms.MinClosingSpeed = fmath.Min(terms.MinClosingSpeed, impact.LeastRebound(0, size, dt)/p.contacts.Restitution(e.A, e.B, store.AnyPart))
	}
	return terms
}

// inCrowd reports whether an event is between dynamic bodies of a zone or a crowd, where an impact could spread for ever.
func (p *replay) inCrowd(e *impact.Event) bool {
	a := p.st.Shapes[e.A].Body
	fragile := p.st.Shapes[e.A].Fragile || p.st.Shapes[e.B].Fragile // a zone would not let it give way
	return p.st.IsDynamic(a) && (p.zoned(a, p.st.Shapes[e.B].Body) || !fragile && p.contacts.LeftToSolver(e.A, e.B, e.Part))
}

// needsZone reports whether an event is to be resolved by an impact zone. Two jointed bodies of a crowd collide while their
// budgets last, as a zone would pull them out of their joints.
func (p *replay) needsZone(e *impact.Event) bool {
	a, b := p.st.Shapes[e.A].Body, p.st.Shapes[e.B].Body
	return p.zoned(a, b) || p.overspent(a) || p.overspent(b) || p.inCrowd(e) && !(p.joints.IsLimb(a) && p.joints.IsLimb(b))
}

func (p *replay) predictNext(a, b int32, s search) {
	p.next = p.next[:0]
	p.predict(a, b, s, &p.next)
	for _, e := range p.next {
		p.push(e)
	}
}

// predictChanged queues the next times of impact of the bodies that an event gave the segments from first on,
// touching and sleeping partners included. It returns its work: the shapes that changed, and their dynamic partners.
func (p *replay) predictChanged(cause *impact.Event, first int32) (searches int32) {
	st := p.st
	p.followLeaders(first, cause.Time)
	p.boxes = p.boxes[:0]
	for n := first; n < int32(len(p.segments)); n++ {
		if seg := &p.segments[n]; p.segmentOf[seg.body] == n {
			for index := range st.ShapesOf.All(seg.body) {
				if s := &st.Shapes[index]; s.InPlay {
					box := p.sweptBounds(s, &seg.Sweep)
					if !p.cover(index, box) {
						return 0
					}
					p.boxes = append(p.boxes, sweptBox{index, box})
				}
			}
		}
	}
	for i := range p.boxes {
		own := &p.boxes[i]
		if st.Shapes[own.shape].Def.Sensor {
			continue
		}
		searches++
		for _, other := range p.within(own.box) {
			a, b, ok := p.contacts.SolidPair(own.shape, other)
			if !ok || p.segmentOf[st.Shapes[other].Body] > p.segmentOf[st.Shapes[own.shape].Body] {
				continue // of two that have both changed, the later looks
			}
			if st.IsDynamic(st.Shapes[other].Body) {
				searches++
			}
			if a == cause.A && b == cause.B {
				p.predictNext(a, b, search{from: cause.Time, precision: contact.Settled, part: cause.Part})
			} else {
				p.predictNext(a, b, search{from: cause.Time, precision: p.contacts.PrecisionFor(a, b)})
			}
		}
	}
	return searches
}
