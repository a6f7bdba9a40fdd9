//carom:derive

package contact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A view is a pair of shapes as the narrow phase finds them at the start of a step.
type view struct {
	a, b         *store.Shape
	part         int64 // of a level: that of the manifold in hand
	bodyA, bodyB *store.Body
	poseA, poseB geom3.Pose
	size         float64 // m: see PairSize
	approach     collide.Approach
	travel       geom3.Vec // m that the centre of b's body moves, seen from a
	fall         float64   // m of the approach's margin that allow for falling
}

func (cs *Set) look(v *view, p *Pair) {
	st, dt := cs.st, cs.st.DT
	v.a, v.b = &st.Shapes[p.A], &st.Shapes[p.B]
	v.bodyA, v.bodyB = &st.Bodies[v.a.Body], &st.Bodies[v.b.Body]
	v.poseA.Position, v.poseA.Rotation = st.PlaceOf(v.a)
	v.poseB.Position, v.poseB.Rotation = st.PlaceOf(v.b)
	v.size = cs.PairSize(v.a, v.b)

	if v.poseA.Position == v.poseB.Position && p.mutual {
		v.poseB.Position = v.poseB.Position.AddScaled(nudge(p.B).Sub(nudge(p.A)), v.size*tuning.SlopPerSize/50)
	}

	// The speculative margin. Seen from a, b sweeps along and turns. Either may fall while the other is held.
	a, b, approach := v.bodyA, v.bodyB, &v.approach
	v.fall = float64(math.Sqrt(fmath.Max(a.Acceleration.LenSq(), b.Acceleration.LenSq())) * dt * dt)
	v.travel = b.Velocity.Sub(a.VelocityAt(b.Center)).Scale(dt)
	sweep, swing := st.Sweep(p.B, v.travel, space.Scale(space.Sub(b.Spin, a.Spin), dt))
	approach.Sweep, approach.Up = sweep, b.Acceleration.Neg()
	approach.Slop = float64(v.size * tuning.SlopPerSize)
	approach.Margin = float64(approach.Slop*tuning.MarginPerSlop) + swing + v.fall
}

// nudge returns a random offset for a shape. Shapes in one place would otherwise all part along one line.
func nudge(shape int32) geom3.Vec {
	random := scatter.Random(shape)
	return random.InBall()
}

// update decides whether the solver is to hold a convex pair in this step, and if so fills patch. Otherwise it
// notes in the pair how far apart the shapes are, or that the impact pass must watch them.
func (cs *Set) update(p *Pair, contact int32, patch *solver.Patch) (held bool) {
	var v view
	cs.look(&v, p)
	p.gap, p.margin, p.watched = unknown, float32(v.approach.Slop*tuning.MarginPerSlop), false
	if m := &patch.Manifold; !cs.collide(p, &v, &v.poseB, &v.approach, &p.cache, m) {
		if v.bodyA.Type != store.Kinematic || !v.a.Form.IsPlane() { // no motion bound limits how fast a plane turns
			a, b := cs.bounds(p)
			p.gap = boundOfGap(m.Normal, m.Gap, a, b)
		}
		return false
	}
	cs.describe(&v, patch)
	to := cs.route(p, contact, &v, patch)
	if to == toSolver && v.closes(patch, cs.horizon()) && !cs.advance(p, &v, patch) {
		return false
	}
	p.watched = to == toImpactPass
	return to == toSolver
}

// collide finds the manifold of a convex pair with b at some pose, and reports whether the approach reaches it.
// If not, the manifold has the gap along a separating axis.
func (cs *Set) collide(p *Pair, v *view, poseB *geom3.Pose, approach *collide.Approach, known *collide.Cache, m *collide.Manifold) bool {
	collide.Collide(&v.a.Form, &v.poseA, &v.b.Form, poseB, approach.Margin+approach.Sweep.Len(), approach.Slop, known, m)
	if !approach.Reaches(m) {
		return false
	}
	if v.a.Form.IsPlane() || !cs.HasSeams(v.a) && !cs.HasSeams(v.b) {
		return true
	}
	axis, gap := m.Normal, m.Gap
	sideA, sideB := v.sides(p)
	sideB.Pose, sideB.MidStep = poseB, poseB != &v.poseB
	if cs.CorrectInternalEdges(sideA, sideB, &collide.Part{Shape: v.a.Form, Pose: v.poseA}, approach, m) && !approach.Reaches(m) {
		m.Normal, m.Gap = axis, gap
		return false
	}
	return true
}

func (v *view) sides(p *Pair) (a, b Side) {
	return Side{Shape: p.A, Visitor: p.B, Pose: &v.poseA}, Side{Shape: p.B, Visitor: p.A, Pose: &v.poseB}
}

// describe completes a patch whose manifold is known.
func (cs *Set) describe(v *view, p *solver.Patch) {
	a, b := v.a, v.b
	p.FromA, p.FromB = v.poseA.Position.Sub(v.bodyA.Center), v.poseA.Position.Sub(v.bodyB.Center)
	p.Friction, p.Slop, p.Reach = MixFriction(a, b, v.part), v.size*tuning.SlopPerSize, fmath.Min(a.Extent, b.Extent)
	p.MinInverseMass = tuning.MinInverseMassShare / fmath.Max(v.bodyA.Mass, v.bodyB.Mass)
	p.Spare, p.Rolling, p.Conveyor = p.Slop*tuning.SparePerSlop, 0, SurfaceVelocity(a, b, v.part, &v.poseA, &v.poseB)
	p.Early, p.Restitution, p.Weight = false, 0, 1
	if cs.st.Directed {
		p.Friction, p.Keel, p.KeelOfB = MixDirectedFriction(a, b, v.part, &v.poseA, &v.poseB, p.Normal)
	}
	p.Veer = cs.veer(v, p.Normal)
	if (a.Round || b.Round) && !liesFlat(p) {
		// Rolling moves the point of contact, so only a pair that is all but still keeps its manifold.
		p.Spare = p.Slop * tuning.RoundSparePerSlop
		if turn := float64(space.Len(space.Sub(v.bodyB.Spin, v.bodyA.Spin)) * cs.st.DT); turn*p.Reach >= p.Spare {
			p.Spare, p.Reach = 0, fmath.Min(p.Reach, b.CoreReach)
		}
		if b.Round && v.bodyA.Type != store.Dynamic && cs.st.ShapesOf.Len(b.Body) == 1 && cs.straddles(b.Body) {
			p.Weight = tuning.RollerWeight
		}
		if resistance := MixRolling(a, b, v.part); resistance > 0 {
			if radius := fmath.Min(a.Form.CurveRadius(&v.poseA, p.Normal), b.Form.RollingRadius()); radius < check.Unlimited {
				p.Rolling = resistance * radius
			}
		}
	}
	cs.hang(v, p)
	if v.bodyA.Character|v.bodyB.Character != 0 {
		cs.grip(v, p)
	}
}

// straddles reports whether a body has several contacts, and none with a dynamic one.
func (cs *Set) straddles(body int32) bool {
	count := 0
	for c := range cs.OfBody(body) {
		if cs.st.IsDynamic(cs.Partner(c, body)) {
			return false
		}
		count++
	}
	return count > 1
}

// liesFlat reports whether a patch touches over an area, so that nothing rolls.
func liesFlat(p *solver.Patch) bool {
	touching := 0
	for i := range p.Count {
		touching += oneIf(p.Points[i].Gap < p.Gap+p.Slop)
	}
	return touching == p.Count && touching > 2
}

// veer returns the share of a's spin that a normal turns with. The solver takes that spin as given for the whole step.
// So of a dynamic body it counts only as much as lasted through the last step, which a rattle under a load does not.
func (cs *Set) veer(v *view, normal geom3.Vec) float64 {
	a, b := v.bodyA, v.bodyB
	switch {
	case v.a.Round && v.a.Form.CurveRadius(&v.poseA, normal) < check.Unlimited:
		return 0
	case a.Type != store.Dynamic:
		return 1
	case a.Reach <= b.Reach || !a.Awake():
		return 0 // between equals the normal may as well be b's
	}
	turn := space.Scale(a.Spin, cs.st.DT)
	last := turn
	if a.MovedIn == cs.st.Steps-1 && a.MovedIn > 0 {
		last = cs.st.Motions[v.a.Body].Turn
	}
	lasted := space.Dot(last, turn) / (space.Dot(turn, turn) + tuning.LeastVeer*tuning.LeastVeer)
	return fmath.Min(fmath.Max(lasted, 0), 1) * fmath.Min(a.Reach/b.Reach-1, 1)
}
