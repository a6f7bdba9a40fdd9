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
	p.foreseen.Reset(len(w.pairs), pairGrain)
	w.scanPairs((*World).foreseeRange)
	for m := range p.foreseen.All() {
		p.queue.Push(*m)
	}
	for _, i := range p.suspects {
		if c := &w.contacts[i]; w.bodies[w.shapes[c.a].body].kind != Dynamic || !w.inCrowd(c.a, c.b) {
			w.foreseeNext(c.a, c.b, 0, lenient)
		}
	}
}

func (w *World) foreseeRange(from, to int) {
	for n := from; n < to; n++ {
		p := &w.pairs[n]
		if w.dropsPair(from, n) || p.clearance.past(&w.tracks[p.trackA], &w.tracks[p.trackB]) > 0 {
			continue
		}
		care := exact
		if !p.watched && !w.bouncy(p.a, p.b) {
			if p.trackA != ground && w.bodies[p.trackA].kind == Dynamic && w.inCrowd(p.a, p.b) {
				continue
			}
			care = w.careFor(p.a, p.b)
		}
		if m, meets := w.foresee(p.a, p.b, 0, care); meets {
			w.pass.foreseen.Add(from, m)
		}
	}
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

// foresee finds the first meeting of two shapes after some time, on their present flights. Many workers may call it at once.
func (w *World) foresee(indexA, indexB int32, from float64, care care) (impact.Meeting, bool) {
	a, b := &w.shapes[indexA], &w.shapes[indexB]
	m := impact.Meeting{A: indexA, B: indexB, LegA: w.pass.legOf[a.body], LegB: w.pass.legOf[b.body]}
	rooms := [2]impact.Flight{}
	moverA, moverB := w.mover(a, w.flight(a.body, m.LegA, &rooms[0])), w.mover(b, w.flight(b.body, m.LegB, &rooms[1]))
	if !steerable(moverA.Flight) && !steerable(moverB.Flight) || w.bodies[a.body].faulty || w.bodies[b.body].faulty {
		return m, false
	}

	size := w.pairSize(a, b)
	terms := impact.Terms{Size: size, Brisk: float64(size*tuning.CreepPerSize) / (w.dt - from)}
	switch restitution := w.restitution(indexA, indexB); {
	case restitution == 0 && w.spreads(&m):
		if moverA.Flight.Rides || moverB.Flight.Rides || moverA.Flight.Stopped || moverB.Flight.Stopped {
			return m, false
		}
		terms.Depth = float64(size * tuning.CrowdedPerSize)
	case care == settled:
		terms.Brisk = unlimited
	case care == lenient:
		terms.Depth = float64(size * tuning.LenientPerSize)
	case restitution > 0:
		terms.Brisk = least(terms.Brisk, impact.LeastRebound(0, size, w.dt)/restitution)
	}
	var meets bool
	m.Time, meets = impact.Predict(&moverA, &moverB, terms, from, w.dt)
	return m, meets
}

// spreads reports whether a meeting would pass a blow on into a crowd, where it could go on for ever, one pair at a time.
func (w *World) spreads(m *impact.Meeting) bool {
	newer, older := max(m.LegA, m.LegB), min(m.LegA, m.LegB)
	return newer > 0 && w.bodies[w.shapes[m.A].body].kind == Dynamic &&
		(w.inCrowd(m.A, m.B) || older == 0 && w.pass.legs[newer].hops >= tuning.MaxHops)
}

func steerable(f *impact.Flight) bool { return f.InverseMass > 0 && !f.Stopped }

func (w *World) foreseeNext(a, b int32, from float64, care care) {
	if m, meets := w.foresee(a, b, from, care); meets {
		w.pass.queue.Push(m)
	}
}

// foreseeChanged queues the next meetings of the bodies that a blow gave new legs, touching and sleeping partners included.
func (w *World) foreseeChanged(blow *impact.Meeting, first int32) {
	p := &w.pass
	p.sweeps = p.sweeps[:0]
	for n := first; n < int32(len(p.legs)); n++ {
		if l := &p.legs[n]; p.legOf[l.body] == n {
			for index := range w.shapesOf.All(l.body) {
				if s := &w.shapes[index]; s.inPlay {
					box := w.sweptBox(s, &l.Flight)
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
				w.foreseeNext(a, b, blow.Time, settled)
			} else {
				w.foreseeNext(a, b, blow.Time, w.careFor(a, b))
			}
		}
	}
}
