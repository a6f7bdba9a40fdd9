//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// The impact pass takes blows one at a time. These are the cases in which that would cost much and show nothing.

// packed reports whether a shape is on a dynamic body that has many contacts.
func (w *World) packed(shape int32) bool {
	return w.contactsOf.Len(shape) >= tuning.Crowd && w.bodies[w.shapes[shape].body].kind == Dynamic
}

// inPile reports whether every dynamic shape of a pair is packed.
func (w *World) inPile(a, b int32) bool {
	return w.packed(b) && (w.packed(a) || w.bodies[w.shapes[a].body].kind != Dynamic)
}

// company counts a shape's contacts, and the dynamic shapes that are near it.
func (w *World) company(shape int32) int { return int(w.neighbours[shape]) + w.contactsOf.Len(shape) }

// crowded reports whether a shape is packed or linked, or else is slow and has many others close by.
func (w *World) crowded(shape int32) bool {
	if w.joints.count() > 0 && w.isLinked(w.shapes[shape].body) || w.packed(shape) {
		return true
	}
	if w.company(shape) < tuning.Throng {
		return false
	}
	s := &w.shapes[shape]
	b, slow := &w.bodies[s.body], float64(s.size*tuning.ThrongPerSize)
	return b.kind == Dynamic && float64(b.velocity.LenSq()*w.dt)*w.dt < slow*slow &&
		float64(space.Len(b.spin)*w.dt)*s.coreReach < slow
}

// inCrowd reports whether every dynamic shape of a pair is crowded.
func (w *World) inCrowd(a, b int32) bool {
	return w.crowded(b) && (w.crowded(a) || w.bodies[w.shapes[a].body].kind != Dynamic)
}

// spreads reports whether a meeting would pass a blow on into a crowd, where it could go on for ever, one pair at a time.
func (w *World) spreads(m *impact.Event) bool {
	newer, older := max(m.SegmentA, m.SegmentB), min(m.SegmentA, m.SegmentB)
	return newer > 0 && w.bodies[w.shapes[m.A].body].kind == Dynamic &&
		(w.inCrowd(m.A, m.B) || older == 0 && w.pass.legs[newer].hops >= tuning.MaxHops)
}

// joinCrowd has the body that was struck last go along with the one in its way, unless it would brush that aside.
// It keeps its velocity, which the solver shares out in the next step.
func (w *World) joinCrowd(m *impact.Event) {
	c, first := w.pass.clash, int32(len(w.pass.legs))
	shape, rider, carrier := m.B, c.B, c.A
	if dwarfs(c.B, c.A) || m.SegmentA > m.SegmentB && !dwarfs(c.A, c.B) {
		shape, rider, carrier = m.A, c.A, c.B
	}
	rider.Ride(carrier, w.dt)
	w.beginLeg(w.shapes[shape].body, rider)
	w.pass.jammed++
	w.settleJoints(first, m.Time)
	w.foreseeChanged(m, first)
}

func dwarfs(heavy, light *impact.Sweep) bool {
	return heavy.InverseMass*tuning.DwarfingMass < light.InverseMass
}

// shrugsOff gives the larger body of a clash its new velocity but leaves it on its way, if the blow would barely change
// that. A drum need then not look again at all that it holds for each thing that drops in it.
func (w *World) shrugsOff(m *impact.Event, before *impact.Sweep) bool {
	c, i := w.pass.clash, w.shapes[m.A].body
	b, after := &w.bodies[i], c.A
	if !dwarfs(after, c.B) || w.courses[i].step != w.steps || !b.measured || before.IsFree() {
		return false
	}
	left := w.dt - m.Time
	swerve := after.CenterAt(w.dt).Dist(before.CenterAt(w.dt)) +
		float64(float64(space.Len(space.Sub(after.Path.Angular, before.Path.Angular))*left)*b.coreReach)
	if !(swerve < c.Size*tuning.ShrugPerSize) {
		return false
	}

	gain := after.Velocity.Linear.Sub(before.Velocity.Linear).AddScaled(after.Acceleration.Sub(before.Acceleration), left)
	spin := space.Sub(after.Velocity.Angular, before.Velocity.Angular)
	if m.SegmentA == 0 {
		b.velocity, b.spin, w.courses[i].spin = b.velocity.Add(gain), space.Add(b.spin, spin), space.Add(w.courses[i].spin, spin)
	} else {
		v := &w.pass.legs[m.SegmentA].Velocity
		v.Linear, v.Angular = v.Linear.Add(gain), space.Add(v.Angular, spin)
	}
	return true
}
