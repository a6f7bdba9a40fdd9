//carom:derive

package contact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A view is a pair of shapes as the narrow phase finds them at the start of a step.
type view struct {
	a, b         *store.Shape
	bodyA, bodyB *store.Body
	poseA, poseB geom3.Pose
	size         float64 // m: see PairSize
	approach     collide.Approach
	fall         float64 // m of the approach's margin that allow for falling
}

func (cs *Set) look(v *view, p *Pair) {
	st, dt := cs.st, cs.st.DT
	v.a, v.b = &st.Shapes[p.A], &st.Shapes[p.B]
	v.bodyA, v.bodyB = &st.Bodies[v.a.Body], &st.Bodies[v.b.Body]
	v.poseA, v.poseB, v.size = st.PoseOf(v.a), st.PoseOf(v.b), cs.PairSize(v.a, v.b)

	// The speculative margin. Seen from a, b sweeps along and turns. Either may fall while the other is held.
	a, b, approach := v.bodyA, v.bodyB, &v.approach
	swing := float64(fmath.Min(space.Len(space.Sub(b.Spin, a.Spin))*dt, 2) * v.b.CoreReach)
	v.fall = float64(math.Sqrt(fmath.Max(a.Acceleration.LenSq(), b.Acceleration.LenSq())) * dt * dt)
	approach.Sweep, approach.Up = b.Velocity.Sub(a.VelocityAt(b.Center)).Scale(dt), b.Acceleration.Neg()
	approach.Slop = float64(v.size * tuning.SlopPerSize)
	approach.Margin = float64(approach.Slop*tuning.MarginPerSlop) + swing + v.fall
}

// update decides whether the solver is to hold a convex pair in this step, and if so fills patch. Otherwise it
// notes in the pair how far apart the shapes are, or that the impact pass must watch them.
func (cs *Set) update(p *Pair, contact int32, patch *solver.Patch) (held bool) {
	var v view
	cs.look(&v, p)
	m, approach := &patch.Manifold, &v.approach
	collide.Collide(&v.a.Form, &v.poseA, &v.b.Form, &v.poseB, approach.Margin+approach.Sweep.Len(), approach.Slop, &p.cache, m)
	p.gap, p.margin, p.watched = unknown, float32(approach.Slop*tuning.MarginPerSlop), false
	axis, gap, reaches := m.Normal, m.Gap, approach.Reaches(m)
	if reaches && !v.a.Form.IsPlane() && (cs.HasSeams(v.a) || cs.HasSeams(v.b)) {
		sideA, sideB := v.sides(p)
		reaches = !cs.CorrectInternalEdges(sideA, sideB, &collide.Part{Shape: v.a.Form, Pose: v.poseA}, approach, m) || approach.Reaches(m)
	}
	if !reaches {
		if v.bodyA.Type != store.Kinematic || !v.a.Form.IsPlane() { // no motion bound limits how fast a plane turns
			a, b := cs.bounds(p)
			p.gap = boundOfGap(axis, gap, a, b)
		}
		return false
	}
	v.describe(patch)
	to := cs.route(p, contact, &v, patch)
	p.watched = to == toImpactPass
	return to == toSolver
}

func (v *view) sides(p *Pair) (a, b Side) {
	return Side{Shape: p.A, Visitor: p.B, Pose: &v.poseA}, Side{Shape: p.B, Visitor: p.A, Pose: &v.poseB}
}

// describe completes a patch whose manifold is known.
func (v *view) describe(p *solver.Patch) {
	a, b, material := v.a, v.b, Mix(v.a, v.b)
	p.FromA, p.FromB = v.poseA.Position.Sub(v.bodyA.Center), v.poseA.Position.Sub(v.bodyB.Center)
	p.Friction, p.Slop, p.Reach = material.Friction, v.size*tuning.SlopPerSize, fmath.Min(a.Extent, b.Extent)
	p.MinInverseMass = tuning.MinInverseMassShare / fmath.Max(v.bodyA.Mass, v.bodyB.Mass)
	p.Spare, p.Rolling, p.Conveyor = p.Slop*tuning.SparePerSlop, 0, SurfaceVelocity(a, b, &v.poseA, &v.poseB)
	p.Veers = !a.Round && (v.bodyA.Type != store.Dynamic || a.Extent > 2*b.Extent) // a floor or a wall, not just another stone
	if a.Round || b.Round {
		p.Spare, p.Reach = 0, fmath.Min(p.Reach, b.CoreReach)
		if material.RollingResistance > 0 {
			if radius := fmath.Min(a.Form.CurveRadius(&v.poseA, p.Normal), b.Form.CurveRadius(&v.poseB, p.Normal)); radius < check.Unlimited {
				p.Rolling = material.RollingResistance * radius
			}
		}
	}
}
