//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// judge decides whether two shapes may touch in this step. If so it fills patch;
// if not it returns how far they can move, in m, before they need another look.
func (w *World) judge(indexA, indexB int32, cache *collide.Cache, inContact bool, patch *solver.Patch) (clear float64, meets bool) {
	a, b := &w.shapes[indexA], &w.shapes[indexB]
	bodyA, bodyB := &w.bodies[a.body], &w.bodies[b.body]
	poseA, poseB := w.shapePose(a), w.shapePose(b)
	size := w.pairSize(a, b)
	slop := float64(size * tuning.SlopPerSize)

	// Seen from a, b sweeps along and turns. Either may fall while the other is held.
	sweep := bodyB.velocity.Sub(bodyA.velocityAt(bodyB.center)).Scale(w.dt)
	swing := float64(least(space.Len(space.Sub(bodyB.spin, bodyA.spin))*w.dt, 2) * b.coreReach)
	fall := float64(math.Sqrt(most(bodyA.pull.LenSq(), bodyB.pull.LenSq())) * w.dt * w.dt)
	near := float64(slop * tuning.MarginPerSlop)
	margin := near + swing + fall

	m := &patch.Manifold
	collide.Collide(&a.form, &poseA, &b.form, &poseB, margin+sweep.Len(), slop, cache, m)
	if m.Count == 0 || m.Gap > margin+most(-sweep.Dot(m.Normal), 0) {
		if bodyA.kind == Kinematic && a.form.IsPlane() {
			return 0, false // no odometer bounds how fast a plane turns
		}
		return m.Gap - near, false
	}
	if a.oneWay || b.oneWay {
		if !inContact && m.Gap < -size*tuning.OneWayDepth || a.letsThrough(poseA, m.Normal) || b.letsThrough(poseB, m.Normal.Neg()) {
			return -unlimited, false
		}
	}
	w.describe(patch, a, b, &poseA, &poseB, size)
	return 0, true
}

// pairSize returns the length that a pair's tolerances follow.
func (w *World) pairSize(a, b *shape) float64 {
	if w.bodies[a.body].kind == Dynamic {
		return least(a.size, b.size)
	}
	return b.size
}

// letsThrough reports whether a one-way shape is open to something that it would push along normal.
func (s *shape) letsThrough(pose geom3.Pose, normal geom3.Vec) bool {
	return s.oneWay && pose.Rotation.Apply(s.def.OneWay.Unit()).Dot(normal) < tuning.OneWayCosine
}

// describe completes a patch whose manifold is known.
func (w *World) describe(p *solver.Patch, a, b *shape, poseA, poseB *geom3.Pose, size float64) {
	bodyA, bodyB := &w.bodies[a.body], &w.bodies[b.body]
	p.FromA, p.FromB = poseA.Position.Sub(bodyA.center), poseA.Position.Sub(bodyB.center)
	p.Friction, p.Slop, p.Reach = a.grip*b.grip, size*tuning.SlopPerSize, least(a.extent, b.extent)

	p.Spare, p.Rolling, p.Conveyor = p.Slop*tuning.SparePerSlop, 0, geom3.Vec{}
	if a.round || b.round {
		p.Spare = 0
		if resistance := most(a.def.RollingResistance, b.def.RollingResistance); resistance > 0 {
			p.Rolling = resistance * least(a.form.CurveRadius(), b.form.CurveRadius())
		}
	}
	if a.conveys || b.conveys {
		p.Conveyor = poseB.Rotation.Apply(b.def.Conveyor).Sub(poseA.Rotation.Apply(a.def.Conveyor))
	}
}
