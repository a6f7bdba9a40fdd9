//carom:derive

package vehicle

import (
	"math"

	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// parting returns how fast a patch leaves its ground, in m/s.
func (r *run) parting(p *patch) float64 {
	speed := p.normal.dot(&r.velocity)
	if p.moves {
		speed -= r.surface(p).Dot(p.normal.Linear)
	}
	return speed
}

// bear takes an implicit step of each spring and damper, with its anti-roll bar.
func (r *run) bear() {
	var change twist
	h := r.h
	for i := range r.patches {
		p, m := &r.patches[i], &r.mounts[i]
		if !p.found {
			continue
		}
		parting, impulse, rate := r.parting(p), 0.0, 1/p.cosine
		if p.compression-float64(parting*rate*h) > -m.sag {
			o := &r.mounts[m.partner]
			own, other := fmath.Min(p.compression, m.travel), clamp(r.patches[m.partner].compression, -o.sag, o.travel)
			force := float64(m.stiffness*(own+m.sag)) + float64(m.bar*(own-other))
			resistance := float64((float64((m.stiffness+m.bar+m.bar)*h) + m.damping) * h * rate * rate)
			unloaded := parting - float64(p.normalGive*p.spring)
			impulse = fmath.Max(float64(force*h*rate)-float64(resistance*unloaded), 0) / (1 + float64(resistance*p.normalGive))
		}
		change.add(&p.normal, impulse-p.spring)
		p.spring = impulse
		r.pushBack(p)
	}
	r.push(&change)
}

// stopBumps keeps the wheels from going past the top of their travel, without a bounce.
func (r *run) stopBumps() {
	const settled = 1e-3 // of the push speed
	push := float64(r.setup.pace * tuning.StopPushPerPace)
	for range tuning.StopRounds {
		most := 0.0
		for i := range r.patches {
			p, m := &r.patches[i], &r.mounts[i]
			if !p.found || p.stopGive == 0 {
				continue
			}
			gap := float64((m.travel - p.compression) * p.cosine)
			least := -gap / r.h
			if gap < 0 {
				least = fmath.Min(fmath.Min(-gap/m.sag, 1)*push, least)
			}
			short := least - r.parting(p)
			if short <= 0 && p.stop == 0 {
				continue
			}
			var change twist
			impulse := fmath.Max(p.stop+short/p.stopGive, 0)
			change.add(&p.normal, impulse-p.stop)
			most, p.stop = fmath.Max(most, math.Abs(impulse-p.stop)*p.stopGive), impulse
			r.push(&change)
			r.pushBack(p)
		}
		if most < push*settled {
			return
		}
	}
}
