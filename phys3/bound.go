//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/tuning"
)

// charge counts a blow against the lighter of the bodies that it could move, so that a hail of pellets does
// not stop a door, and ends that body's own flight if it has had its share. The legs are those that the blow began.
func (w *World) charge(m *impact.Event, legs []leg, bounced bool) {
	p, bodyA := &w.pass, w.shapes[m.A].body
	newer := &p.legs[max(m.SegmentA, m.SegmentB)]
	carrier := cmp.Or(newer.carrier, p.legs[min(m.SegmentA, m.SegmentB)].carrier)
	if a := &w.bodies[bodyA]; a.kind == Kinematic && a.awake() {
		carrier = bodyA
	}
	for n := range legs {
		if legs[n].before == 0 && !bounced {
			legs[n].hops = newer.hops + 1
		}
		legs[n].carrier, legs[n].carried = carrier, legs[n].carried && legs[n].carrier == carrier
	}

	l, partner := &legs[len(legs)-1], p.clash.A
	if other := &legs[0]; l.Stopped || !other.Stopped && other.InverseMass > l.InverseMass {
		l, partner = other, p.clash.B
	}
	p.blows++
	l.blows++
	if !bounced || l.moved < p.clash.Size*tuning.SlopPerSize {
		l.stalls++
	}
	if c := &w.courses[l.body]; l.stalls == tuning.BouncyStalls && c.jammedIn != w.steps {
		c.jammedIn = w.steps
		p.jammed++
	} else if l.blows == tuning.MaxImpacts && c.jammedIn != w.steps {
		p.jammed++
	}
	if l.stalls >= tuning.RidingStalls || l.blows >= tuning.MaxImpacts {
		w.cutShort(l, partner, bodyA == carrier)
	}
}

// cutShort has a body go along with its container, or else with what it has just met. If that too leads to
// blow after blow, it is caught between things that it cannot both follow, and stays as it is.
func (w *World) cutShort(l *leg, partner *impact.Sweep, metCarrier bool) {
	switch {
	case l.carrier != ground && l.stalls <= tuning.MaxStalls && (metCarrier || partner.InverseMass > 0):
		var carrier impact.Sweep
		w.firstFlight(l.carrier, &carrier)
		carrier.Advance(l.Start)
		l.Cling(&carrier, w.dt)
		l.carried = true
	case l.stalls >= tuning.MaxStalls || l.blows >= tuning.MaxImpacts:
		l.Stop(w.dt)
	default:
		l.Ride(partner, w.dt)
	}
}

// excused reports whether a meeting is of a carried body with its carrier, or with a body that could move it.
// Its path is a short cut, and only the end is a true place.
func (w *World) excused(m *impact.Event) bool {
	a, b, bodyA := &w.pass.legs[m.SegmentA], &w.pass.legs[m.SegmentB], w.shapes[m.A].body
	return a.carried || b.carried && (b.carrier == bodyA || w.bodies[bodyA].kind == Dynamic)
}
