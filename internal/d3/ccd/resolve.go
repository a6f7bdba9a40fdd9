//carom:derive

package ccd

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/contact"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// resolve handles one time of impact.
func (p *replay) resolve(e *impact.Event) {
	a, b := &p.st.Shapes[e.A], &p.st.Shapes[e.B]
	c := p.beginCollision(e)
	before := *c.A
	var result impact.Result
	var manifold collide.Manifold
	poseA, poseB, corrected := p.manifoldAt(e.A, e.B, e.Part, c.A, c.B, &manifold)
	if p.isGhost(e, &manifold, corrected, poseA.Position) {
		if !e.Lenient { // it may yet dig into an open face of the same part
			p.predictNext(e.A, e.B, search{from: e.Time, precision: contact.Lenient, part: e.Part, only: true})
		}
		return
	}
	if manifold.Count > 0 && contact.PassesThrough(a, b, &poseA, &poseB, &manifold, c.Size, false) {
		return
	}
	if p.needsZone(e) {
		first := int32(len(p.segments))
		if manifold.Count > 0 {
			p.brake(e, manifold.Normal)
		}
		p.join(e, first)
		return
	}
	if manifold.Count > 0 {
		c.Normal, c.Conveyor = manifold.Normal, contact.SurfaceVelocity(a, b, e.Part, &poseA, &poseB)
		c.Keel = geom3.Vec{}
		if p.st.Directed {
			c.Friction, c.Keel, _ = contact.MixDirectedFriction(a, b, e.Part, &poseA, &poseB, c.Normal)
		}
		c.Veers = !a.Round && p.st.Bodies[a.Body].Type == store.Kinematic
		if !a.Form.IsLevel() || !p.addLevelPoints(e.A, e.B, c.A) {
			addPoints(c, &manifold, &poseA)
		}
		if c.Restitution > 0 || p.contacts.HasSeams(a) && !a.Form.IsPlane() {
			p.addFlushPoints(e)
		}
		result = p.applyImpulse(e)
		p.report(e, &result)
		if result.GaveWay {
			p.gaveWay.Add(e.A, e.B)
		}
	}
	first := int32(len(p.segments))
	if c.A.InverseMass > 0 && !p.keepsItsSweep(e, &before) {
		p.beginSegment(a.Body, c.A)
	}
	p.beginSegment(b.Body, c.B)
	last := len(p.segments)
	p.settleJoints(first, e.Time)
	searches := p.predictChanged(e, first)
	// The limbs that it reached have budgets of their own.
	p.charge(p.segments[first:last], result.Bounced || result.GaveWay, searches*int32(last-int(first))/(int32(len(p.segments))-first))
}

// beginCollision readies the pass's collision: both sweeps at the time of impact, the material, and no points yet.
func (p *replay) beginCollision(e *impact.Event) *impact.Collision {
	if p.collision == nil {
		p.collision = new(impact.Collision)
	}
	c, a, b := p.collision, &p.st.Shapes[e.A], &p.st.Shapes[e.B]
	c.A, c.B = &p.sweeps[0], &p.sweeps[1]
	*c.A, *c.B = *p.sweep(a.Body, e.SegmentA, c.A), *p.sweep(b.Body, e.SegmentB, c.B)
	c.A.Advance(e.Time)
	c.B.Advance(e.Time)
	c.Reset()
	c.Size, c.Friction, c.Restitution = p.contacts.PairSize(a, b), contact.MixFriction(a, b, e.Part), p.contacts.Restitution(e.A, e.B, e.Part)
	c.Kick, c.MaxImpulse = contact.MixKick(a, b, e.Part), p.contacts.MaxImpulse(a, b)
	return c
}

// manifoldAt finds the points at which a part of shape a touches shape b at the start of b's sweep. It returns their
// poses, and whether the first feature that they met was an internal edge.
func (p *replay) manifoldAt(indexA, indexB int32, part int64, sweepA, sweepB *impact.Sweep, m *collide.Manifold) (poseA, poseB geom3.Pose, corrected bool) {
	a, b := &p.st.Shapes[indexA], &p.st.Shapes[indexB]
	sweptA, sweptB := p.swept(a, sweepA), p.swept(b, sweepB)
	whole, poseB := sweptA.Pose(sweepB.Start), sweptB.Pose(sweepB.Start)
	partA := collide.Part{Shape: a.Form, Pose: whole}
	if a.Form.IsLevel() {
		a.Form.SetPart(&partA, &whole, part)
	}
	approach := touching(p.contacts.PairSize(a, b))
	collide.Collide(&partA.Shape, &partA.Pose, &b.Form, &poseB, approach.Margin, float64(approach.Margin/2), &collide.Cache{}, m)
	if m.Count > 0 && (p.contacts.HasSeams(a) || p.contacts.HasSeams(b)) {
		corrected = p.contacts.CorrectInternalEdges(p.sideAt(indexA, indexB, &whole), p.sideAt(indexB, indexA, &poseB), &partA, &approach, m)
	}
	return partA.Pose, poseB, corrected
}

// touching returns the terms on which shapes touch at their time of impact.
func touching(size float64) collide.Approach {
	return collide.Approach{Margin: float64(size * tuning.CreepPerSize), Slop: float64(size * tuning.SlopPerSize)}
}

// sideAt returns a side at a pose within the step.
func (p *replay) sideAt(shape, visitor int32, pose *geom3.Pose) contact.Side {
	body := p.st.Shapes[shape].Body
	return contact.Side{Shape: shape, Visitor: visitor, Pose: pose, MidStep: p.st.Bodies[body].Awake() || p.segmentOf[body] != 0, GaveWay: &p.gaveWay}
}

func addPoints(c *impact.Collision, m *collide.Manifold, poseA *geom3.Pose) {
	for i := range m.Count {
		c.AddPoint(poseA.Position.Sub(c.B.Center).Add(m.Points[i].OnA), m.Points[i].Gap)
	}
}

// addFlushPoints adds to the collision the other shapes of both bodies that touch along the same normal, taking all
// static bodies as one. So a table bounces flat on its legs, and a crate on two tiles.
func (p *replay) addFlushPoints(e *impact.Event) {
	st, c := p.st, p.collision
	bodyA, bodyB := st.Shapes[e.A].Body, st.Shapes[e.B].Body
	if st.Bodies[bodyB].CoreReach == 0 && st.Bodies[bodyB].Measured {
		return // a ball touches a plane at one point
	}
	var scratch impact.Sweep
	var manifold collide.Manifold
	for own := range st.ShapesOf.All(bodyB) {
		s := &st.Shapes[own]
		if !s.InPlay {
			continue
		}
		swept := p.swept(s, c.B)
		near := p.within(s.Form.Bounds(swept.Pose(e.Time)).Grow(c.Size * tuning.CreepPerSize))
		slices.Sort(near)
		for _, other := range near {
			o, sweep := &st.Shapes[other], c.A
			if _, _, ok := p.contacts.SolidPair(own, other); !ok || p.isPierced(own, other) || st.Row(o.Body) != st.Row(bodyA) || own == e.B && other == e.A {
				continue
			}
			if o.Body != bodyA {
				sweep = p.sweep(o.Body, 0, &scratch)
			}
			if o.Form.IsLevel() {
				p.addLevelPoints(other, own, sweep)
				continue
			}
			poseA, poseB, _ := p.manifoldAt(other, own, 0, sweep, c.B, &manifold)
			if manifold.Normal.Dot(c.Normal) > tuning.FlushCosine && !contact.PassesThrough(o, s, &poseA, &poseB, &manifold, c.Size, false) {
				addPoints(c, &manifold, &poseA)
			}
		}
	}
}

// isPierced reports whether one of two shapes has given way to the other, in this pass or before it.
func (p *replay) isPierced(a, b int32) bool { return p.contacts.IsPierced(a, b, &p.gaveWay) }

func (p *replay) report(e *impact.Event, r *impact.Result) {
	if !(r.Impulse > 0) && !r.GaveWay {
		return
	}
	p.collided = append(p.collided, shapePair{e.A, e.B})
	if p.st.Reports(r.Speed) || r.GaveWay {
		told := event.Impact{Point: r.Point, Normal: p.collision.Normal, Speed: r.Speed, Impulse: r.Impulse, Time: e.Time, GaveWay: r.GaveWay}
		p.reports = append(p.reports, report{*e, told})
	}
}
