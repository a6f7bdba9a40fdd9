//carom:derive

package contact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// hang readies a patch by which a body hangs, as a mug does on a peg: it is pushed at a point beyond its centre of mass.
// Such a body is a pendulum. With the lever arm of the step's start its torque would come late, and it would swing ever
// higher. So the arm is that of about the middle of the step, and the manifold is kept only while the pair is all but
// still. A convex body of even density never hangs.
func (cs *Set) hang(v *view, p *solver.Patch) {
	a, b, on := v.bodyA, v.bodyB, p.Points[0].OnA
	hangsA := a.Type == store.Dynamic && p.FromA.Add(on).Dot(p.Normal) < 0
	// The point is on a, so it may be past the centre of a thin b that has only sunk in.
	hangsB := p.FromB.Add(on).Dot(p.Normal)+fmath.Min(p.Points[0].Gap, 0) > 0
	if !hangsA && !hangsB {
		return
	}
	p.Spare = fmath.Min(p.Spare, p.Slop*tuning.RoundSparePerSlop)
	point, dt := v.poseA.Position.Add(on), float64(cs.st.DT*tuning.HangLead)
	// The solver turns both arms by its share of a's spin.
	veered := func(arm geom3.Vec) geom3.Vec { return a.VelocityAt(a.Center.Add(arm)).Sub(a.Velocity).Scale(p.Veer) }
	if hangsA {
		p.FromA = p.FromA.AddScaled(armRate(a, point, pegVelocity(b, v.b, &v.poseB, point), veered(point.Sub(a.Center))), dt)
	}
	if hangsB {
		p.FromB = p.FromB.AddScaled(armRate(b, point, pegVelocity(a, v.a, &v.poseA, point), veered(point.Sub(b.Center))), dt)
	}
}

// pegVelocity returns that of a point of contact which stays with a shape. A round one turns under it.
func pegVelocity(body *store.Body, shape *store.Shape, pose *geom3.Pose, point geom3.Vec) geom3.Vec {
	if shape.Round {
		point = pose.Position
	}
	return body.VelocityAt(point)
}

// armRate returns how fast a body's arm to a point of contact changes, beyond what is counted. That is as far as the point both
// turns with the body and stays with the peg: a ring that spins on an axle, or slides along a rail, keeps its arm.
func armRate(body *store.Body, point, peg, counted geom3.Vec) geom3.Vec {
	carried := body.Velocity.Add(counted)
	turning, staying := body.VelocityAt(point).Sub(carried), peg.Sub(carried)
	if agreed := turning.Dot(staying); agreed > 0 {
		return turning.Scale(fmath.Min(agreed/turning.LenSq(), 1))
	}
	return geom3.Vec{}
}
