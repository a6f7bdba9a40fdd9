//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// visitPassed visits the parts of a level that shape b may come within margin of, between two times on their flights.
// A convex shape is its own part.
func (w *World) visitPassed(a, b *impact.SweptShape, coreReach, margin, from, end float64, visit func(part int64) bool) {
	if !a.Form.IsLevel() {
		visit(0)
		return
	}
	// Seen from the level, b's centre leaves its chord by at most an eighth of its acceleration times the time squared.
	seconds, flightA, flightB := end-from, a.Sweep, b.Sweep
	centerB := impact.SweptShape{Sweep: flightB, Ball: true}
	poseA, poseB, start := a.Pose(from), b.Pose(from), centerB.Pose(from).Position
	sweep := poseA.Apply(a.Pose(end).Unapply(centerB.Pose(end).Position)).Sub(start)
	spinA, bend := space.Len(flightA.Path.Angular), flightB.Acceleration.Len()
	if spinA > 0 {
		speed := flightB.Path.Linear.Dist(flightA.Path.Linear) + float64(bend*w.dt)
		farthest := start.Dist(flightA.Center) + float64((speed+flightA.Path.Linear.Len())*w.dt)
		bend += float64(spinA * (float64(spinA*farthest) + 2*speed))
	}
	turn := float64((float64(space.Len(flightB.Path.Angular)*flightB.Inertia.Wobble()) + spinA) * seconds)
	margin += float64(bend*seconds*seconds/8) + float64(least(turn, 2)*coreReach)
	a.Form.VisitSwept(&poseA, b.Form, &poseB, sweep, margin, func(p collide.Part) bool { return visit(p.Index) })
}

// A partRoom is where the mover of one part of a level lives.
type partRoom struct {
	part   collide.Part
	flight impact.Sweep
}

// partMover returns the mover of one part of a shape.
func partMover(whole *impact.SweptShape, index int64, room *partRoom) impact.SweptShape {
	if !whole.Form.IsLevel() {
		return *whole
	}
	p := &room.part
	whole.Form.SetPart(p, &whole.Local, index)
	m := impact.SweptShape{Sweep: whole.Sweep, Form: &p.Shape, Local: p.Pose}
	if whole.Sweep.Path.Angular == space.Still() {
		// Any point serves as the centre of what does not turn, and a near one gives tighter bounds.
		room.flight = *whole.Sweep
		room.flight.Center = room.flight.Center.Add(room.flight.Rotation.Apply(p.Pose.Position))
		m.Sweep, m.Local.Position = &room.flight, geom3.Vec{}
	}
	m.Reach = p.Shape.Reach(m.Local.Unapply(geom3.Vec{}))
	return m
}

// isGhost reports whether a meeting, at the manifold of the clash, is one that a whole surface would not give.
func (w *World) isGhost(m *impact.Event, manifold *collide.Manifold, mended bool, origin geom3.Vec) bool {
	switch {
	case manifold.Count == 0:
		return mended
	case m.Lenient:
		return false
	case m.SegmentB == 0 && w.shapes[m.A].form.IsLevel() && w.holdsLike(m.A, m.B, manifold.Normal):
		return true // the solver has held it off this plane
	case !mended:
		return false
	}
	c := w.pass.clash
	for _, point := range manifold.Points[:manifold.Count] {
		at := origin.Add(point.OnA)
		closing := pathAt(c.A, at).Sub(pathAt(c.B, at)).Dot(manifold.Normal)
		if closing*(w.dt-m.Time) > c.Size*tuning.CreepPerSize || closing > 0 && c.Restitution > 0 && closing*c.Restitution > impact.LeastRebound(impact.Pressing(c.A, c.B, manifold.Normal), c.Size, w.dt) {
			return false
		}
	}
	return true
}

func pathAt(f *impact.Sweep, point geom3.Vec) geom3.Vec {
	return f.Path.Linear.Add(space.Swing(f.Path.Angular, point.Sub(f.Center)))
}

// addLevelPoints adds to the clash the points at which a shape touches a level along the clash's normal.
func (w *World) addLevelPoints(indexA, indexB int32, flightA *impact.Sweep) (added bool) {
	c, a, b := w.pass.clash, &w.shapes[indexA], &w.shapes[indexB]
	moverA, moverB := w.mover(a, flightA), w.mover(b, c.B)
	poseA, poseB := moverA.Pose(c.B.Start), moverB.Pose(c.B.Start)
	approach := clashApproach(b.size)
	facings := w.facings(&w.pass.room.gatherer, w.sideAt(indexA, indexB, &poseA), w.sideAt(indexB, indexA, &poseB), &approach)
	for i := range facings {
		if m := &facings[i].Manifold; m.Normal.Dot(c.Normal) > tuning.FlushCosine && !passes(a, b, &poseA, &poseB, m, c.Size, false) {
			addPoints(c, m, &poseA)
			added = true
		}
	}
	return added
}

// clashApproach returns the terms on which shapes that have met touch.
func clashApproach(size float64) collide.Approach {
	return collide.Approach{Margin: float64(size * tuning.CreepPerSize), Slop: float64(size * tuning.SlopPerSize)}
}

// sideAt returns a side at a pose within the step.
func (w *World) sideAt(shape, visitor int32, pose *geom3.Pose) side {
	return side{shape, visitor, pose, w.bodies[w.shapes[shape].body].awake() || w.pass.legOf[w.shapes[shape].body] != 0}
}
