//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// noContact stands for the contact of a pair that has none.
const noContact = -1

// judge decides whether the solver is to hold a pair in this step, and if so fills patch. Otherwise it
// notes in the pair how clear the shapes are of each other, or that the impact pass must watch them.
func (w *World) judge(p *pair, contact int32, patch *solver.Patch) (held bool) {
	a, b := &w.shapes[p.a], &w.shapes[p.b]
	poseA, poseB := w.shapePose(a), w.shapePose(b)
	size := w.pairSize(a, b)
	approach, fall := w.approachOf(a, b, size)

	m := &patch.Manifold
	collide.Collide(&a.form, &poseA, &b.form, &poseB, approach.Margin+approach.Sweep.Len(), approach.Slop, &p.cache, m)
	p.clearance, p.margin, p.watched = unknown, float32(approach.Slop*tuning.MarginPerSlop), false
	axis, gap, reaches := m.Normal, m.Gap, approach.Reaches(m)
	if reaches && !a.form.IsPlane() && (w.hasSeams(a) || w.hasSeams(b)) {
		sideA, sideB := side{shape: p.a, visitor: p.b, pose: &poseA}, side{shape: p.b, visitor: p.a, pose: &poseB}
		reaches = !w.mend(sideA, sideB, &collide.Part{Shape: a.form, Pose: poseA}, &approach, m) || approach.Reaches(m)
	}
	if !reaches {
		if w.bodies[a.body].kind != Kinematic || !a.form.IsPlane() { // no track bounds how fast a plane turns
			p.clearance = clearanceOf(axis, gap, &w.tracks[p.trackA], &w.tracks[p.trackB])
		}
		return false
	}
	if passes(a, b, &poseA, &poseB, m, size, contact != noContact) {
		return false
	}
	w.describe(patch, a, b, &poseA, &poseB, size)
	p.watched = w.isLively(p, contact, patch, size, fall)
	return !p.watched
}

// approachOf returns how b comes at a in this step, and how much of the margin is for falling.
func (w *World) approachOf(a, b *shape, size float64) (approach collide.Approach, fall float64) {
	// Seen from a, b sweeps along and turns. Either may fall while the other is held.
	bodyA, bodyB := &w.bodies[a.body], &w.bodies[b.body]
	swing := float64(least(space.Len(space.Sub(bodyB.spin, bodyA.spin))*w.dt, 2) * b.coreReach)
	fall = float64(math.Sqrt(most(bodyA.pull.LenSq(), bodyB.pull.LenSq())) * w.dt * w.dt)
	approach.Sweep, approach.Up = bodyB.velocity.Sub(bodyA.velocityAt(bodyB.center)).Scale(w.dt), bodyB.pull.Neg()
	approach.Slop = float64(size * tuning.SlopPerSize)
	approach.Margin = float64(approach.Slop*tuning.MarginPerSlop) + swing + fall
	return approach, fall
}

// isLively reports whether a patch is for the impact pass rather than the solver.
func (w *World) isLively(p *pair, contact int32, patch *solver.Patch, size, fall float64) bool {
	a, restitution := &w.shapes[p.a], w.restitution(p.a, p.b)
	return restitution > 0 && w.willBounce(p, contact, patch, restitution, size) || whirls(&w.bodies[a.body], a, w.dt) ||
		patch.Gap > patch.Slop && w.willStrike(p, contact, patch, size, fall)
}

// whirls reports whether a shape's faces turn too far in a step for the solver to follow.
func whirls(b *body, s *shape, dt float64) bool {
	return b.kind == Kinematic && !s.round && space.Len(b.spin)*dt > tuning.MaxVeer
}

// pairSize returns the length that a pair's tolerances follow.
func (w *World) pairSize(a, b *shape) float64 {
	if w.bodies[a.body].kind == Dynamic {
		return least(a.size, b.size)
	}
	return b.size
}

// restitution returns that of a pair. A jammed shape has none, so that the solver takes it over.
func (w *World) restitution(a, b int32) float64 {
	restitution := most(w.shapes[a].def.Restitution, w.shapes[b].def.Restitution)
	if restitution > 0 && (w.jammed(a) || w.jammed(b)) {
		return 0
	}
	return restitution
}

// jammed reports whether a shape's body met the bound on stalls a moment ago, or a little longer if it is still in a crowd.
func (w *World) jammed(shape int32) bool {
	body := w.shapes[shape].body
	step := w.courses[body].jammedIn
	return step > w.bodies[body].born && (step >= w.steps-1 || float64(w.steps-step)*w.dt < tuning.JamSeconds && w.packed(shape))
}

// passes reports whether a one-way shape lets the other through. One that is not yet held must not be deep in it.
func passes(a, b *shape, poseA, poseB *geom3.Pose, m *collide.Manifold, size float64, held bool) bool {
	return (a.oneWay || b.oneWay) &&
		(!held && m.Gap < -size*tuning.OneWayDepth || a.letsThrough(*poseA, m.Normal) || b.letsThrough(*poseB, m.Normal.Neg()))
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
	p.MinInverseMass = tuning.MinInverseMassShare / most(bodyA.mass, bodyB.mass)

	p.Spare, p.Rolling, p.Conveyor = p.Slop*tuning.SparePerSlop, 0, conveyance(a, b, poseA, poseB)
	p.Veers = !a.round && (bodyA.kind != Dynamic || a.extent > 2*b.extent) // a floor or a wall, not just another stone
	if a.round || b.round {
		p.Spare, p.Reach = 0, least(p.Reach, b.coreReach)
		if resistance := most(a.def.RollingResistance, b.def.RollingResistance); resistance > 0 {
			if radius := least(a.form.CurveRadius(poseA, p.Normal), b.form.CurveRadius(poseB, p.Normal)); radius < unlimited {
				p.Rolling = resistance * radius
			}
		}
	}
}

// conveyance returns the velocity of b's surface against a's.
func conveyance(a, b *shape, poseA, poseB *geom3.Pose) geom3.Vec {
	if !a.conveys && !b.conveys {
		return geom3.Vec{}
	}
	return poseB.Rotation.Apply(b.def.Conveyor).Sub(poseA.Rotation.Apply(a.def.Conveyor))
}

// approach returns how fast a point of a patch is closing, in m/s.
func approach(a, b *body, patch *solver.Patch, point int) float64 {
	on := patch.Points[point].OnA
	return a.velocity.Add(space.Swing(a.spin, patch.FromA.Add(on))).Sub(b.velocity).Sub(space.Swing(b.spin, patch.FromB.Add(on))).Dot(patch.Normal)
}

// willStrike reports whether a pair that does not touch is to meet in the impact pass. The solver would stop
// it along today's normal, which is wrong for a glancing blow, and turns a near miss into a hit.
func (w *World) willStrike(p *pair, contact int32, patch *solver.Patch, size, fall float64) bool {
	if w.inCrowd(p.a, p.b) {
		return false
	}
	a, b, fastest := &w.bodies[w.shapes[p.a].body], &w.bodies[w.shapes[p.b].body], 0.0
	if a.arc(w.dt)+b.arc(w.dt) > size*tuning.FastPerSize {
		return true // the solver, whose gaps follow straight lines, would push across one that never closes
	}
	for i := range patch.Count {
		fastest = most(fastest, float64(approach(a, b, patch, i)*w.dt))
	}
	if contact != noContact || w.crowded(p.a) || w.crowded(p.b) {
		if fastest <= size*tuning.FastPerSize {
			return false
		}
	} else if fastest+fall <= patch.Slop {
		return false
	}
	held := contact != noContact || w.contactsOf.Len(p.a)+w.contactsOf.Len(p.b) > 0
	return !(p.mutual && held && fastest < size*tuning.HeadOnPerSize && w.meetsHeadOn(p, patch))
}

// arc returns how far turning takes a dynamic body's points off a straight line in a step, in m.
func (b *body) arc(dt float64) float64 {
	if b.kind != Dynamic {
		return 0
	}
	return float64(space.Dot(b.spin, b.spin) * dt * dt * b.coreReach / 2)
}

// meetsHeadOn reports whether a pair will truly meet, and along the normal that it has now.
// A blow among bodies that the solver holds anyway is then as well off there.
func (w *World) meetsHeadOn(p *pair, patch *solver.Patch) bool {
	a, b := &w.shapes[p.a], &w.shapes[p.b]
	bodyA, bodyB := &w.bodies[a.body], &w.bodies[b.body]
	velocity := bodyB.velocity.Sub(bodyA.velocityAt(bodyB.center))
	speed := -velocity.Dot(patch.Normal)
	if !(speed*w.dt > patch.Gap) {
		return false
	}
	time := (patch.Gap + patch.Slop) / speed
	poseA, poseB := w.shapePose(a), w.shapePose(b)
	turn := geom3.Turn(space.Scale(space.Sub(bodyB.spin, bodyA.spin), time))
	poseB = geom3.Pose{Position: bodyB.center.Add(turn.Apply(poseB.Position.Sub(bodyB.center))).AddScaled(velocity, time), Rotation: turn.Mul(poseB.Rotation)}

	var then collide.Manifold
	known := p.cache
	collide.Collide(&a.form, &poseA, &b.form, &poseB, 0, patch.Slop, &known, &then)
	return then.Count > 0 && then.Normal.Dot(patch.Normal) > tuning.HeadOnCosine
}

// willBounce reports whether a bouncy pair is too lively for the solver, which never bounces.
func (w *World) willBounce(p *pair, contact int32, patch *solver.Patch, restitution, size float64) bool {
	if patch.Gap < -patch.Slop*tuning.MarginPerSlop {
		return false // only the solver pushes out
	}
	a, b := &w.bodies[w.shapes[p.a].body], &w.bodies[w.shapes[p.b].body]
	pressing := w.pressing(p, contact, patch.Normal)
	calm := impact.LeastRebound(pressing, size, w.dt) / restitution
	patch.Spare = least(patch.Spare, calm*w.dt)

	rests := false
	for i := range patch.Count {
		speed, gap := approach(a, b, patch, i), most(patch.Points[i].Gap, 0)
		if float64(speed*speed)+float64(2*pressing*gap) <= calm*calm {
			rests = true
		} else if speed > 0 && (speed+float64(pressing*w.dt))*w.dt > gap {
			return true
		}
	}
	return !rests
}

// pressing estimates the acceleration that will press a pair together, in m/s².
func (w *World) pressing(p *pair, contact int32, normal geom3.Vec) float64 {
	a, b := &w.bodies[w.shapes[p.a].body], &w.bodies[w.shapes[p.b].body]
	towardsB, towardsA := a.pull.Dot(normal), -b.pull.Dot(normal)
	if w.contactsOf.Len(p.a) > 0 {
		towardsB = most(towardsB, 0) // it may be held
	}
	if w.contactsOf.Len(p.b) > 0 {
		towardsA = most(towardsA, 0)
	}
	pressing := most(towardsA+towardsB, 0)
	if w.inPile(p.a, p.b) {
		pressing = most(pressing, b.pull.Len()) // a pile turns its weight every way
	}
	if contact != noContact {
		pressing = most(pressing, float64(w.solver.Read(contact).Force*(a.inverseMass+b.inverseMass)))
	}
	return pressing
}
