//carom:derive

package impact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A load is the impulses of one blow.
type load struct {
	pushes       [maxPoints]float64 // N·s at each point
	normal, grip Motion             // their sum, and friction
}

func (l *load) impulse() Motion { return l.normal.add(l.grip) }

// rebound follows the impulses that stopped the approach with a share of them again (Poisson's rule).
// With friction any such rule can add energy, so it gives only as much of the rebound as adds none.
func (k *contact) rebound(before Motion, l *load, restitution float64) {
	if k.work(before, l.impulse()) > 0 {
		k.frictionless(before, l)
	}
	stopped := before.add(k.effect(l.impulse()))
	back := load{normal: l.normal.scale(restitution)}
	for i := range k.count {
		back.pushes[i] = float64(l.pushes[i] * restitution)
	}
	k.press(stopped, &back)

	// The work of a share s of the rebound is s*(linear + s*square).
	lost, impulse := -k.work(before, l.impulse()), back.impulse()
	square := float64(impulse.dot(k.effect(impulse)) / 2)
	share := 1.0
	if linear := k.work(stopped, impulse) - square; linear+square > lost {
		share = min(firstRoot(max(lost, 0), linear, 2*square), 1)
	}
	l.normal, l.grip = l.normal.add(back.normal.scale(share)), l.grip.add(back.grip.scale(share))
}

// frictionless replaces a load whose friction did not settle.
func (k *contact) frictionless(before Motion, l *load) {
	*l, k.friction = load{}, 0
	k.press(before, l)
}

// press adds to a load the least impulses that keep every point from closing, with Coulomb friction on the
// whole load. Friction acts at the centre of pressure, against sliding and against twisting.
func (k *contact) press(before Motion, l *load) {
	const (
		rounds   = 24
		settled  = 1e-5 // of the normal impulse
		hesitant = 3    // the round from which changes are halved: friction and pressure can chase each other
	)
	var none, extra [maxPoints]float64
	var slide geom3.Vec
	var twist float64
	given, axis := *l, space.Twist(k.normal)
	before = before.add(k.effect(given.normal))
	for round := 0; ; round++ {
		gripped := before.add(k.effect(l.grip))
		normal := k.separate(gripped, &none, &extra)
		l.normal = given.normal.add(normal)
		for i := range k.count {
			l.pushes[i] = given.pushes[i] + extra[i]
		}
		pressure := l.normal.Linear.Dot(k.normal)
		if k.friction == 0 || round == rounds || round == 0 && pressure == 0 {
			return
		}

		now, anchor, eager := gripped.add(k.effect(normal)), k.middle(&l.pushes), 1.0
		if round >= hesitant {
			eager = 0.5
		}
		next := slide
		if slip := k.alongSurface(now.at(anchor)).Add(k.conveyor); slip != (geom3.Vec{}) {
			next = slide.AddScaled(slip, -k.massAlong(Motion{slip, anchor.Cross(slip)}, slip.LenSq()))
		}
		if length, limit := next.Len(), float64(k.friction*pressure); length > limit {
			next = next.Scale(limit / length)
		}
		slide = slide.Lerp(next, eager)
		if spread := k.spread(&l.pushes, anchor); k.count > 1 {
			limit := float64(k.friction * spread)
			stop := twist - float64(space.Dot(now.Angular, axis)*k.massAlong(Motion{Angular: axis}, 1))
			twist += float64((max(min(stop, limit), -limit) - twist) * eager)
		}

		grip := Motion{slide, space.Add(anchor.Cross(slide), space.Scale(axis, twist))}
		change := grip.add(l.grip.scale(-1))
		if change.dot(k.effect(change)) <= float64(settled*settled*l.normal.dot(k.effect(l.normal))) {
			return
		}
		l.grip = grip
	}
}

// massAlong returns scale over the speed that an impulse gives along itself, or zero if it gives none.
func (k *contact) massAlong(impulse Motion, scale float64) float64 {
	if mass := scale / impulse.dot(k.effect(impulse)); mass > 0 && !math.IsInf(mass, 1) {
		return mass
	}
	return 0
}
