//carom:derive

package ccd

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/contact"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// visitPassed visits the parts of a level that shape b may come within margin of, between two times on their sweeps.
// A convex shape is its own part.
func (p *replay) visitPassed(a, b *impact.SweptShape, margin, from, end float64, visit func(part int64) bool) {
	if !a.Form.IsLevel() {
		visit(0)
		return
	}
	// Seen from the level, b's middle leaves its chord by at most an eighth of its acceleration times the time squared.
	seconds, sweepA, sweepB := end-from, a.Sweep, b.Sweep
	middle, coreReach := b.Form.Ball()
	poseA, poseB := a.Pose(from), b.Pose(from)
	start, arm := poseB.Apply(middle), b.Local.Apply(middle).Len()
	chord := poseA.Apply(a.Pose(end).Unapply(b.Pose(end).Apply(middle))).Sub(start)
	spinA, spinB := space.Len(sweepA.Path.Angular), float64(space.Len(sweepB.Path.Angular)*sweepB.Inertia.Wobble())
	bend := sweepB.Acceleration.Len()
	if spinA > 0 {
		speed := sweepB.Path.Linear.Dist(sweepA.Path.Linear) + float64(bend*p.st.DT) + float64(spinB*arm)
		farthest := start.Dist(sweepA.Center) + float64((speed+sweepA.Path.Linear.Len())*p.st.DT)
		bend += float64(spinA * (float64(spinA*farthest) + 2*speed))
	}
	turn := float64(spinB * seconds)
	arc, swing := float64(fmath.Min(turn*turn/8, 2)*arm), float64(fmath.Min(turn+float64(spinA*seconds), 2)*coreReach)
	if arc > 0 && turn < 1 && spinA == 0 {
		// A part of a long body that rolls is far from its centre, but near its axis. So look where it is halfway.
		halfway := b.Pose(from + float64(seconds/2)).Apply(middle)
		arc = fmath.Min(arc, float64(2*halfway.Dist(start.AddScaled(chord, 0.5)))+float64(arc*turn*turn/8))
	}
	margin += float64(bend*seconds*seconds/8) + arc + swing
	a.Form.VisitSwept(&poseA, b.Form, &poseB, chord, margin, margin, func(part int64, _ float64) bool { return visit(part) })
}

// A partScratch holds what one swept part of a level points to.
type partScratch struct {
	part  collide.Part
	sweep impact.Sweep
}

// sweptPart returns one part of a swept shape.
func sweptPart(whole *impact.SweptShape, index int64, scratch *partScratch) impact.SweptShape {
	if !whole.Form.IsLevel() {
		return *whole
	}
	part := &scratch.part
	whole.Form.SetPart(part, &whole.Local, index)
	swept := impact.SweptShape{Sweep: whole.Sweep, Form: &part.Shape, Local: part.Pose}
	if whole.Sweep.Path.Angular == space.Still() {
		// Any point serves as the centre of what does not turn, and a near one gives tighter bounds.
		scratch.sweep = *whole.Sweep
		scratch.sweep.Center = scratch.sweep.Center.Add(scratch.sweep.Rotation.Apply(part.Pose.Position))
		swept.Sweep, swept.Local.Position = &scratch.sweep, geom3.Vec{}
	}
	swept.Reach = part.Shape.Reach(swept.Local.Unapply(geom3.Vec{}))
	return swept
}

// isGhost reports whether an event is a ghost collision: one that a surface without seams would not give.
func (p *replay) isGhost(e *impact.Event, manifold *collide.Manifold, corrected bool, origin geom3.Vec) bool {
	switch {
	case manifold.Count == 0:
		return corrected
	case e.Lenient:
		return false
	case e.SegmentB == 0 && p.st.Shapes[e.A].Form.IsLevel() && p.contacts.HoldsPlane(e.A, e.B, e.Part, manifold.Normal):
		return true // the solver has held it off this plane
	case !corrected:
		return false
	}
	c, dt := p.collision, p.st.DT
	for _, point := range manifold.Points[:manifold.Count] {
		at := origin.Add(point.OnA)
		closing := pathAt(c.A, at).Sub(pathAt(c.B, at)).Dot(manifold.Normal)
		sinks := closing*(dt-e.Time) > c.Size*tuning.CreepPerSize
		if sinks || closing > 0 && c.Restitution > 0 && float64(closing*c.Restitution)+c.Kick > impact.LeastRebound(impact.Pressing(c.A, c.B, manifold.Normal), c.Size, dt) {
			return false
		}
	}
	return true
}

func pathAt(s *impact.Sweep, point geom3.Vec) geom3.Vec {
	return s.Path.Linear.Add(space.Swing(s.Path.Angular, point.Sub(s.Center)))
}

// addLevelPoints adds to the collision the points at which a shape touches a level along the collision's normal.
func (p *replay) addLevelPoints(indexA, indexB int32, sweepA *impact.Sweep) (added bool) {
	c, a, b := p.collision, &p.st.Shapes[indexA], &p.st.Shapes[indexB]
	sweptA, sweptB := p.swept(a, sweepA), p.swept(b, c.B)
	poseA, poseB := sweptA.Pose(c.B.Start), sweptB.Pose(c.B.Start)
	approach := touching(b.Size)
	facings, _ := p.contacts.LevelManifolds(&p.gatherer, p.sideAt(indexA, indexB, &poseA), p.sideAt(indexB, indexA, &poseB), &approach, approach.Margin)
	for i := range facings {
		if m := &facings[i].Manifold; m.Normal.Dot(c.Normal) > tuning.FlushCosine && !contact.PassesThrough(a, b, &poseA, &poseB, m, c.Size, false) {
			addPoints(c, m, &poseA)
			added = true
		}
	}
	return added
}
