//carom:derive

package ccd

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
)

// A segment is the sweep of a body from one impact to the next. Segment 0 stands for the first sweep of every body.
type segment struct {
	impact.Sweep
	body, before int32
	spent        int32   // of the body's budget, so far in this step
	moved        float64 // m that its points can have moved on the segment before
}

// firstSweep fills in how a body would move through this step if nothing hit it.
func (p *replay) firstSweep(i int32, s *impact.Sweep) {
	b, m := &p.st.Bodies[i], &p.st.Motions[i]
	*s = impact.Sweep{}
	s.Center, s.Rotation, s.InverseMass, s.Inertia, s.Locks = b.Center, b.Pose.Rotation, b.InverseMass, &b.Inertia, b.Locks
	if m.Step != p.st.Steps || b.Faulty {
		if b.Type == store.Dynamic {
			s.Weight = p.st.Gravity.Scale(b.GravityScale)
		}
		return
	}
	rate := 1 / p.st.DT
	s.Center, s.Rotation, s.Weight, s.Drive = b.From.Position, b.From.Rotation, b.Acceleration, m.Gained.Scale(rate)
	s.Path.Linear, s.Path.Angular = m.Travel.Scale(rate), space.Scale(m.Turn, rate)
	s.Velocity.Linear, s.Velocity.Angular = b.Velocity, m.Spin
	if m.Steady {
		s.Acceleration, s.Path.Linear, s.Velocity.Linear = s.Drive, s.Path.Linear.AddScaled(m.Gained, -0.5), b.Velocity.Sub(m.Gained)
	}
}

// sweep returns a body's sweep on one of its segments. The first is made in scratch.
func (p *replay) sweep(body, segment int32, scratch *impact.Sweep) *impact.Sweep {
	if segment != 0 {
		return &p.segments[segment].Sweep
	}
	p.firstSweep(body, scratch)
	return scratch
}

// swept returns a shape on a sweep of its body.
func (p *replay) swept(s *store.Shape, sweep *impact.Sweep) impact.SweptShape {
	swept := impact.SweptShape{Sweep: sweep, Form: &s.Form}
	p.place(&swept, s)
	return swept
}

// place sets where a swept shape is on its body, and how far it reaches.
func (p *replay) place(swept *impact.SweptShape, s *store.Shape) {
	b := &p.st.Bodies[s.Body]
	if s.Offset || b.LocalCenter != (geom3.Vec{}) {
		swept.Local.Position, swept.Local.Rotation = s.Def.Pose.Position.Sub(b.LocalCenter), s.Def.Pose.Rotation
	}
	switch {
	case s.Form.IsPlane():
		swept.Reach = math.Inf(1)
	case !b.Measured:
		swept.Reach = s.Form.Reach(s.Def.Pose.Unapply(b.LocalCenter))
	case s.CoreReach == 0:
		swept.Reach, swept.Ball = s.Extent, true
	default:
		swept.Reach = fmath.Min(s.CoreReach+float64(s.Size/2), b.Reach)
	}
}

// beginSegment gives a dynamic body a sweep that has been changed from its start on.
func (p *replay) beginSegment(i int32, s *impact.Sweep) {
	p.measure(i)
	var scratch impact.Sweep
	old, next := p.sweep(i, p.segmentOf[i], &scratch), segment{Sweep: *s, body: i, before: p.segmentOf[i]}
	next.moved = s.Center.Dist(old.Center) + float64(float64(space.Len(old.Path.Angular)*(s.Start-old.Start))*p.st.Bodies[i].CoreReach)
	if next.before == 0 {
		p.hit = append(p.hit, i)
	} else {
		next.spent = p.segments[next.before].spent
	}
	p.segmentOf[i], p.segments = int32(len(p.segments)), append(p.segments, next)
}

// A sweptBox holds all that a shape passes through on the rest of a sweep.
type sweptBox struct {
	shape int32
	box   geom3.Bounds
}

func (p *replay) sweptBounds(shape *store.Shape, s *impact.Sweep) geom3.Bounds {
	swept, left := p.swept(shape, s), p.st.DT-s.Start
	box := space.Stretched(shape.Form.Bounds(swept.Pose(s.Start)), s.Path.Linear.Scale(left))
	box = space.Stretched(box, s.Acceleration.Scale(float64(left*left/2)))
	turn := float64(float64(space.Len(s.Path.Angular)*left) * s.Inertia.Wobble())
	return box.Grow(fmath.Min(turn, 2) * shape.CoreReach)
}

// Crossed reports whether two shapes overlapped at any time in the step, on any of their segments.
func (p *replay) Crossed(a, b *store.Shape) bool {
	if b.Form.IsLevel() {
		a, b = b, a
	}
	if b.Form.IsLevel() || a.Form.IsLevel() && b.Form.IsPlane() {
		return false // these are looked at only where they end
	}
	var sweeps [2]impact.Sweep
	var scratch partScratch
	segmentA, segmentB, size := p.segmentOf[a.Body], p.segmentOf[b.Body], fmath.Min(a.Size, b.Size)
	for end := p.st.DT; ; {
		sweptA, sweptB := p.swept(a, p.sweep(a.Body, segmentA, &sweeps[0])), p.swept(b, p.sweep(b.Body, segmentB, &sweeps[1]))
		from := fmath.Max(sweptA.Sweep.Start, sweptB.Sweep.Start)
		crossed := false
		p.visitPassed(&sweptA, &sweptB, 0, from, end, func(part int64) bool {
			swept := sweptPart(&sweptA, part, &scratch)
			crossed = impact.Overlaps(&swept, &sweptB, size, from, end)
			return !crossed
		})
		end = from
		switch {
		case crossed:
			return true
		case segmentA > 0 && sweptA.Sweep.Start >= sweptB.Sweep.Start:
			segmentA = p.segments[segmentA].before
		case segmentB > 0:
			segmentB = p.segments[segmentB].before
		default:
			return false
		}
	}
}
