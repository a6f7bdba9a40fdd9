//carom:derive

package contact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A speculative contact stops a pair along one normal for the whole step. That of the start of the step would turn
// a near miss into a hit, and a glancing hit into a square one. So it takes the manifold of the time of impact.

// horizon returns how far ahead the solver looks, in s: in its last substep, to the end of one more.
func (cs *Set) horizon() float64 { return cs.st.DT + cs.st.DT/float64(cs.st.Substeps) }

// closingTime returns when the first point of a patch would close its gap, in s, if the shapes went straight on.
func (v *view) closingTime(patch *solver.Patch, limit float64) float64 {
	for i := range patch.Count {
		if speed := v.closingSpeed(patch, i); patch.Points[i].Gap < speed*limit && speed > 0 {
			limit = fmath.Max(patch.Points[i].Gap, 0) / speed
		}
	}
	return limit
}

// closes reports whether a pair that is apart would close its gap within some time, along a normal that may change before then.
func (v *view) closes(patch *solver.Patch, time float64) bool {
	return patch.Gap > patch.Slop && !v.a.Form.IsPlane() && v.closingTime(patch, time) < time
}

// later returns shape b's pose at a time in the step, as a sees it, and how far its body's centre has moved.
func (v *view) later(time, dt float64) (geom3.Pose, geom3.Vec) {
	a, b := v.bodyA, v.bodyB
	turn, travel := geom3.Turn(space.Scale(space.Sub(b.Spin, a.Spin), time)), v.travel.Scale(time/dt)
	return geom3.Pose{Position: b.Center.Add(turn.Apply(v.poseB.Position.Sub(b.Center))).Add(travel), Rotation: turn.Mul(v.poseB.Rotation)}, travel
}

// advance gives the patch of a convex pair the manifold of its time of impact, with the gaps of the start of the step.
// It reports false if the shapes pass each other.
func (cs *Set) advance(p *Pair, v *view, patch *solver.Patch) (meets bool) {
	const rounds = 6 // of Newton's method, which only a graze uses up
	dt, known, time, fromB, start := cs.st.DT, p.cache, 0.0, patch.FromB, patch.Gap
	horizon := cs.horizon()
	for round := 0; round < rounds && patch.Gap > float64(patch.Slop*tuning.TouchPerSlop); round++ {
		next := time + v.closingTime(patch, horizon)
		if next >= horizon {
			break
		}
		time = next
		poseB, travel := v.later(time, dt)
		left := v.approach
		left.Sweep = left.Sweep.Scale((horizon - time) / dt)
		patch.FromB = fromB.Sub(travel)
		if !cs.collide(p, v, &poseB, &left, &known, &patch.Manifold) || !v.startsBefore(patch) {
			return false
		}
	}
	patch.Gap = start
	for i := range patch.Count {
		point := &patch.Points[i]
		point.Gap = fmath.Max(point.Gap+float64(v.closingSpeed(patch, i)*time), start)
	}
	patch.Early, patch.Spare = true, 0
	return true
}

// startsBefore reports whether shape b begins the step in front of a later manifold's plane. If not, that manifold is of
// a pair that has passed, and would not keep it apart if another contact turned it aside.
func (v *view) startsBefore(patch *solver.Patch) bool {
	nearest := v.poseB.Apply(v.b.Form.Support(v.poseB.Rotation.Unapply(patch.Normal.Neg())))
	return nearest.Sub(v.poseA.Position).Sub(patch.Points[0].OnA).Dot(patch.Normal) > -v.size*tuning.LenientPerSize
}

// meetsHeadOn reports whether a shape will truly hit a part of a level, and along the normal that it has now.
func (v *view) meetsHeadOn(part int64, patch *solver.Patch, dt float64) bool {
	var partA collide.Part
	var then collide.Manifold
	v.a.Form.SetPart(&partA, &v.poseA, part)
	poseB, _ := v.later(v.closingTime(patch, 2*dt), dt)
	collide.Collide(&partA.Shape, &partA.Pose, &v.b.Form, &poseB, v.approach.Margin, patch.Slop, &collide.Cache{}, &then)
	return then.Count > 0 && then.Normal.Dot(patch.Normal) > tuning.HeadOnCosine
}
