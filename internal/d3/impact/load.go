//carom:derive

package impact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A load is the impulses of one impact.
type load struct {
	impulses        [maxPoints]float64 // N·s along the normal, at each point
	normal, tangent Motion             // the sum of those, and the friction impulse
}

func (l *load) impulse() Motion { return l.normal.add(l.tangent) }

// rebound applies restitution by Poisson's rule: it repeats a share of the impulses that stopped the approach. With
// friction any such rule can add energy, so the rebound is scaled down until it adds none.
func (k *contact) rebound(before Motion, l *load, restitution float64) {
	if k.work(before, l.impulse()) > 0 {
		k.frictionless(before, l)
	}
	stopped := before.add(k.effect(l.impulse()))
	back := load{normal: l.normal.scale(restitution)}
	for i := range k.count {
		back.impulses[i] = float64(l.impulses[i] * restitution)
	}
	k.press(stopped, &back)

	// The work of a share s of the rebound is s*(linear + s*square).
	lost, impulse := -k.work(before, l.impulse()), back.impulse()
	square := float64(impulse.dot(k.effect(impulse)) / 2)
	share := 1.0
	if linear := k.work(stopped, impulse) - square; linear+square > lost {
		share = min(firstRoot(max(lost, 0), linear, 2*square), 1)
	}
	l.normal, l.tangent = l.normal.add(back.normal.scale(share)), l.tangent.add(back.tangent.scale(share))
}

// frictionless solves the load again without friction, for when friction did not converge.
func (k *contact) frictionless(before Motion, l *load) {
	*l, k.friction, k.keel = load{}, 0, geom3.Vec{}
	k.press(before, l)
}

// press adds to a load the least impulses that keep every point from closing, with Coulomb friction on the
// whole load. Friction acts at the centre of pressure, against sliding and against twisting.
func (k *contact) press(before Motion, l *load) {
	const (
		rounds           = 24
		converged        = 1e-5 // of the normal impulse
		firstDampedRound = 3    // the round from which changes are halved, since friction and normal impulses can oscillate
	)
	var none, extra [maxPoints]float64
	var slide geom3.Vec
	var twist float64
	given, axis := *l, space.Twist(k.normal)
	before = before.add(k.effect(given.normal))
	for round := 0; ; round++ {
		withFriction := before.add(k.effect(l.tangent))
		normal := k.separate(withFriction, &none, &extra)
		l.normal = given.normal.add(normal)
		for i := range k.count {
			l.impulses[i] = given.impulses[i] + extra[i]
		}
		pressure := l.normal.Linear.Dot(k.normal)
		if k.friction == 0 && k.keel == (geom3.Vec{}) || round == rounds || round == 0 && pressure == 0 {
			return
		}

		now, anchor, relaxation := withFriction.add(k.effect(normal)), k.centerOfPressure(&l.impulses), 1.0
		if round >= firstDampedRound {
			relaxation = 0.5
		}
		next := slide
		if slip := k.alongSurface(now.at(anchor)).Add(k.conveyor); slip != (geom3.Vec{}) {
			next = slide.AddScaled(slip, -k.effectiveMass(Motion{slip, anchor.Cross(slip)}, slip.LenSq()))
		}
		slide = slide.Lerp(k.withinFriction(next, pressure), relaxation)
		if lever := k.twistLever(&l.impulses, anchor); k.count > 1 {
			limit := float64(k.friction*lever) + k.keelTwist(&l.impulses, anchor)
			stop := twist - float64(space.Dot(now.Angular, axis)*k.effectiveMass(Motion{Angular: axis}, 1))
			twist += float64((max(min(stop, limit), -limit) - twist) * relaxation)
		}

		tangent := Motion{slide, space.Add(anchor.Cross(slide), space.Scale(axis, twist))}
		change := tangent.add(l.tangent.scale(-1))
		if change.dot(k.effect(change)) <= float64(converged*converged*l.normal.dot(k.effect(l.normal))) {
			return
		}
		l.tangent = tangent
	}
}

// withinFriction returns the nearest impulse that friction can give under a normal impulse.
func (k *contact) withinFriction(slide geom3.Vec, pressure float64) geom3.Vec {
	var keeled geom3.Vec
	if square := k.keel.LenSq(); square > 0 {
		keeled = k.keel.Scale(max(min(slide.Dot(k.keel)/square, pressure), -pressure))
	}
	slide = slide.Sub(keeled)
	if length, limit := slide.Len(), float64(k.friction*pressure); length > limit {
		slide = slide.Scale(limit / length)
	}
	return slide.Add(keeled)
}

// keelTwist returns the most angular impulse that the keel gives about the normal at an anchor.
func (k *contact) keelTwist(impulses *[maxPoints]float64, anchor geom3.Vec) (sum float64) {
	for i := range k.count {
		sum += float64(impulses[i] * space.Len(k.points[i].arm.Sub(anchor).Cross(k.keel)))
	}
	return sum
}

// effectiveMass returns scale times the effective mass of a Jacobian row, or zero if the bodies cannot move along it.
func (k *contact) effectiveMass(impulse Motion, scale float64) float64 {
	if mass := scale / impulse.dot(k.effect(impulse)); mass > 0 && !math.IsInf(mass, 1) {
		return mass
	}
	return 0
}
