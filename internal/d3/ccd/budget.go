//carom:derive

package ccd

import (
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// charge counts an impact against the lighter of the bodies that it could move, so that a hail of pellets does
// not stop a door. The segments are those that the impact began. One that did not bounce will be followed by many, so each of
// the searches that it caused counts.
func (p *replay) charge(segments []segment, bounced bool, searches int32) {
	s := &segments[len(segments)-1]
	if segments[0].InverseMass > s.InverseMass {
		s = &segments[0]
	}
	moved := s.moved
	s = &p.segments[p.segmentOf[s.body]] // a zone may have begun another
	p.Impacts++
	s.spent++
	if !bounced {
		s.spent += tuning.StallCost * searches
	} else if moved < p.collision.Size*tuning.SlopPerSize {
		s.spent += tuning.StallCost
	}
}

// overspent reports whether a body has used up its budget.
func (p *replay) overspent(body int32) bool {
	return p.segments[p.segmentOf[body]].spent >= tuning.ImpactBudget
}

// keepsItsSweep gives the larger body of a collision its new velocity but leaves it on its way, if the impact would barely
// change that. A drum need then not look again at all that it holds for each thing that drops in it.
func (p *replay) keepsItsSweep(e *impact.Event, before *impact.Sweep) bool {
	st, c, i := p.st, p.collision, p.st.Shapes[e.A].Body
	b, m, after := &st.Bodies[i], &st.Motions[i], c.A
	if !(after.InverseMass < c.B.InverseMass) || m.Step != st.Steps || !b.Measured || before.IsFree() {
		return false
	}
	left := st.DT - e.Time
	swerve := after.CenterAt(st.DT).Dist(before.CenterAt(st.DT)) +
		float64(float64(space.Len(space.Sub(after.Path.Angular, before.Path.Angular))*left)*b.CoreReach)
	if !(swerve < c.Size*tuning.CreepPerSize/2) {
		return false
	}
	gain := after.Velocity.Linear.Sub(before.Velocity.Linear).AddScaled(after.Acceleration.Sub(before.Acceleration), left)
	spin := space.Sub(after.Velocity.Angular, before.Velocity.Angular)
	if e.SegmentA == 0 {
		p.saveBody(i)
		b.Velocity, b.Spin, m.Spin = b.Velocity.Add(gain), space.Add(b.Spin, spin), space.Add(m.Spin, spin)
	} else {
		v := &p.segments[e.SegmentA].Velocity
		v.Linear, v.Angular = v.Linear.Add(gain), space.Add(v.Angular, spin)
	}
	return true
}
