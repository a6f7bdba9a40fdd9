//carom:derive

package contact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A route says what handles a manifold in this step.
type route uint8

const (
	toNothing route = iota
	toSolver
	toImpactPass
)

// route is the one place that chooses between the solver and the impact pass, for a manifold that may come to touch.
// The pair's contact is None if it has none.
func (cs *Set) route(p *Pair, contact int32, v *view, patch *solver.Patch) route {
	if PassesThrough(v.a, v.b, &v.poseA, &v.poseB, &patch.Manifold, v.size, contact != None) {
		return toNothing
	}
	if cs.st.Pierced.Has(p.A, p.B) {
		return toNothing
	}
	if (v.a.Fragile || v.b.Fragile) && cs.mayGiveWay(v, patch) {
		return toImpactPass
	}
	if restitution := MixRestitution(v.a, v.b, v.part); restitution > 0 && cs.willBounce(p, contact, v, patch, restitution) && cs.Restitution(p.A, p.B, v.part) > 0 {
		if !cs.LeftToSolver(p.A, p.B, v.part) {
			return toImpactPass
		}
		patch.Restitution, patch.Spare = restitution, 0
	}
	// The solver cannot follow faces that turn so far in a step.
	if v.bodyA.Type == store.Kinematic && !v.a.Round && space.Len(v.bodyA.Spin)*cs.st.DT > tuning.MaxVeer {
		return toImpactPass
	}
	if patch.Gap > patch.Slop && cs.needsTimeOfImpact(p, contact, v, patch) {
		return toImpactPass
	}
	return toSolver
}

// closingSpeed returns how fast a point of a patch is closing, in m/s.
func (v *view) closingSpeed(patch *solver.Patch, point int) float64 {
	a, b, on := v.bodyA, v.bodyB, patch.Points[point].OnA
	return a.Velocity.Add(space.Swing(a.Spin, patch.FromA.Add(on))).Sub(b.Velocity).Sub(space.Swing(b.Spin, patch.FromB.Add(on))).Dot(patch.Normal)
}

// needsTimeOfImpact reports whether a speculative contact would not do for a pair that does not touch yet. The solver
// stops a pair somewhere within a substep, and sends it on in a straight line, which would show on a body that is alone.
func (cs *Set) needsTimeOfImpact(p *Pair, contact int32, v *view, patch *solver.Patch) bool {
	// Without a bounce, an impact passes on through what holds the bodies, or is followed by many more as they turn.
	if cs.InCrowd(p.A, p.B) || cs.Restitution(p.A, p.B, v.part) == 0 && !cs.alone(p.A, p.B) {
		return false
	}
	// What is slower than a fall of one step is not fast, however thin it is.
	dt, fast, fastest := cs.st.DT, fmath.Max(v.size*tuning.FastPerSize, v.fall), 0.0
	if arc(v.bodyA, dt)+arc(v.bodyB, dt) > fast {
		return true // the solver, whose gaps follow straight lines, would push across one that never closes
	}
	for i := range patch.Count {
		fastest = fmath.Max(fastest, float64(v.closingSpeed(patch, i)*dt))
	}
	if contact != None || cs.crowded(p.A) || cs.crowded(p.B) {
		return fastest > fast
	}
	return fastest+v.fall > patch.Slop
}

// arc returns how far turning takes a dynamic body's points off a straight line in a step, in m.
func arc(b *store.Body, dt float64) float64 {
	if b.Type != store.Dynamic {
		return 0
	}
	return float64(space.Dot(b.Spin, b.Spin) * dt * dt * b.CoreReach / 2)
}

// willBounce reports whether a pair with restitution closes fast enough to bounce.
func (cs *Set) willBounce(p *Pair, contact int32, v *view, patch *solver.Patch, restitution float64) bool {
	if patch.Gap < -patch.Slop*tuning.MarginPerSlop {
		return false // only the solver resolves penetration
	}
	dt, pressing := cs.st.DT, cs.pressing(p, contact, v, patch.Normal)
	calm := (impact.LeastRebound(pressing, v.size, dt) - MixKick(v.a, v.b, v.part)) / restitution
	if calm < 0 {
		return true // its kick alone is a rebound
	}
	patch.Spare = fmath.Min(patch.Spare, calm*dt)
	rests := false
	for i := range patch.Count {
		speed, gap := v.closingSpeed(patch, i), fmath.Max(patch.Points[i].Gap, 0)
		if float64(speed*speed)+float64(2*pressing*gap) <= calm*calm {
			rests = true
		} else if speed > 0 && (speed+float64(pressing*dt))*dt > gap {
			return true
		}
	}
	return !rests
}

// pressing estimates the acceleration that will press a pair together, in m/s².
func (cs *Set) pressing(p *Pair, contact int32, v *view, normal geom3.Vec) float64 {
	a, b := v.bodyA, v.bodyB
	towardsB, towardsA := a.Acceleration.Dot(normal), -b.Acceleration.Dot(normal)
	if cs.Of.Len(p.A) > 0 {
		towardsB = fmath.Max(towardsB, 0) // it may be held
	}
	if cs.Of.Len(p.B) > 0 {
		towardsA = fmath.Max(towardsA, 0)
	}
	pressing := fmath.Max(towardsA+towardsB, 0)
	if cs.inPile(p.A, p.B) {
		pressing = fmath.Max(pressing, b.Acceleration.Len()) // a pile turns its weight every way
	}
	if contact != None {
		pressing = fmath.Max(pressing, float64(cs.deps.Solver.Read(contact).Force*(a.InverseMass+b.InverseMass)))
	}
	return pressing
}
