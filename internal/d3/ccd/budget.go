//carom:derive

package ccd

import (
	"cmp"

	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// charge counts an impact against the lighter of the bodies that it could move, so that a hail of pellets does
// not stop a door, and cuts that body's sweep short if it has had its share. The segments are those that the impact began.
func (p *Pass) charge(e *impact.Event, segments []segment, bounced bool) {
	st, bodyA := p.st, p.st.Shapes[e.A].Body
	newer := &p.segments[max(e.SegmentA, e.SegmentB)]
	carrier := cmp.Or(newer.carrier, p.segments[min(e.SegmentA, e.SegmentB)].carrier)
	if a := &st.Bodies[bodyA]; a.Type == store.Kinematic && a.Awake() {
		carrier = bodyA
	}
	for n := range segments {
		if segments[n].before == 0 && !bounced {
			segments[n].hops = newer.hops + 1
		}
		segments[n].carrier, segments[n].carried = carrier, segments[n].carried && segments[n].carrier == carrier
	}
	s, partner := &segments[len(segments)-1], p.collision.A
	if other := &segments[0]; s.Stopped || !other.Stopped && other.InverseMass > s.InverseMass {
		s, partner = other, p.collision.B
	}
	p.Impacts++
	s.impacts++
	if !bounced || s.moved < p.collision.Size*tuning.SlopPerSize {
		s.stalls++
	}
	if m := &st.Motions[s.body]; s.stalls == tuning.BouncyStalls && m.JammedIn != st.Steps {
		m.JammedIn = st.Steps
		p.Jammed++
	} else if s.impacts == tuning.MaxImpacts && m.JammedIn != st.Steps {
		p.Jammed++
	}
	if s.stalls >= tuning.RidingStalls || s.impacts >= tuning.MaxImpacts {
		p.cutShort(s, partner, bodyA == carrier)
	}
}

// cutShort has a body go along with its container, or else with what it has just hit. If that too leads to
// impact after impact, it is caught between things that it cannot both follow, and stops.
func (p *Pass) cutShort(s *segment, partner *impact.Sweep, hitCarrier bool) {
	switch {
	case s.carrier != store.Ground && s.stalls <= tuning.MaxStalls && (hitCarrier || partner.InverseMass > 0):
		var carrier impact.Sweep
		p.firstSweep(s.carrier, &carrier)
		carrier.Advance(s.Start)
		s.Cling(&carrier, p.st.DT)
		s.carried = true
	case s.stalls >= tuning.MaxStalls || s.impacts >= tuning.MaxImpacts:
		s.Stop(p.st.DT)
	default:
		s.Ride(partner, p.st.DT)
	}
}

// excused reports whether an event is of a carried body with its carrier, or with a body that could move it.
// Its path is a short cut, and only the end is a true place.
func (p *Pass) excused(e *impact.Event) bool {
	a, b, bodyA := &p.segments[e.SegmentA], &p.segments[e.SegmentB], p.st.Shapes[e.A].Body
	return a.carried || b.carried && (b.carrier == bodyA || p.st.IsDynamic(bodyA))
}

// spreads reports whether an event would pass an impact on into a crowd, where it could go on for ever, one pair at a time.
func (p *Pass) spreads(e *impact.Event) bool {
	newer, older := max(e.SegmentA, e.SegmentB), min(e.SegmentA, e.SegmentB)
	return newer > 0 && p.st.BodyOf(e.A).Type == store.Dynamic &&
		(p.contacts.InCrowd(e.A, e.B) || older == 0 && p.segments[newer].hops >= tuning.MaxHops)
}

// joinCrowd has the body that was hit last go along with the one in its way, unless it would brush that aside.
// It keeps its velocity, which the solver shares out in the next step.
func (p *Pass) joinCrowd(e *impact.Event) {
	c, first := p.collision, int32(len(p.segments))
	shape, rider, carrier := e.B, c.B, c.A
	if muchHeavier(c.B, c.A) || e.SegmentA > e.SegmentB && !muchHeavier(c.A, c.B) {
		shape, rider, carrier = e.A, c.A, c.B
	}
	rider.Ride(carrier, p.st.DT)
	p.beginSegment(p.st.Shapes[shape].Body, rider)
	p.Jammed++
	p.settleJoints(first, e.Time)
	p.predictChanged(e, first)
}
func muchHeavier(heavy, light *impact.Sweep) bool {
	return heavy.InverseMass*tuning.DwarfingMass < light.InverseMass
}

// keepsItsSweep gives the larger body of a collision its new velocity but leaves it on its way, if the impact would barely
// change that. A drum need then not look again at all that it holds for each thing that drops in it.
func (p *Pass) keepsItsSweep(e *impact.Event, before *impact.Sweep) bool {
	st, c, i := p.st, p.collision, p.st.Shapes[e.A].Body
	b, m, after := &st.Bodies[i], &st.Motions[i], c.A
	if !muchHeavier(after, c.B) || m.Step != st.Steps || !b.Measured || before.IsFree() {
		return false
	}
	left := st.DT - e.Time
	swerve := after.CenterAt(st.DT).Dist(before.CenterAt(st.DT)) +
		float64(float64(space.Len(space.Sub(after.Path.Angular, before.Path.Angular))*left)*b.CoreReach)
	if !(swerve < c.Size*tuning.ShrugPerSize) {
		return false
	}
	gain := after.Velocity.Linear.Sub(before.Velocity.Linear).AddScaled(after.Acceleration.Sub(before.Acceleration), left)
	spin := space.Sub(after.Velocity.Angular, before.Velocity.Angular)
	if e.SegmentA == 0 {
		b.Velocity, b.Spin, m.Spin = b.Velocity.Add(gain), space.Add(b.Spin, spin), space.Add(m.Spin, spin)
	} else {
		v := &p.segments[e.SegmentA].Velocity
		v.Linear, v.Angular = v.Linear.Add(gain), space.Add(v.Angular, spin)
	}
	return true
}
