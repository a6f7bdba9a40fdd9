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

// solveSprings takes an implicit step of each spring and damper, with its anti-roll bar.
func (r *run) solveSprings() {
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
			unloaded := parting - float64(p.normalCompliance*p.spring)
			impulse = fmath.Max(float64(force*h*rate)-float64(resistance*unloaded), 0) / (1 + float64(resistance*p.normalCompliance))
		}
		change.add(&p.normal, impulse-p.spring)
		p.spring = impulse
		r.pushBack(p)
	}
	r.push(&change)
}

// solveStops keeps the wheels from going past the top of their travel or into a wall, without a bounce.
func (r *run) solveStops() {
	const settled = 1e-3 // of the push speed
	push := float64(r.setup.pace * tuning.StopPushPerPace)
	for range tuning.StopRounds {
		most := 0.0
		for i := range r.patches {
			if p, m := &r.patches[i], &r.mounts[i]; p.found {
				most = fmath.Max(most, r.stop(p, float64((m.travel-p.compression)*p.cosine), m.sag, push))
			}
		}
		for i := range r.wallCount {
			most = fmath.Max(most, r.stop(&r.walls[i], -r.walls[i].compression, r.mounts[0].sag, push))
		}
		if most < push*settled {
			return
		}
	}
}

// stop solves a rigid contact that has a gap, in m. It pushes out penetration, at some speed from some depth on.
// It returns the change that it made to the contact's speed, in m/s.
func (r *run) stop(p *patch, gap, depth, push float64) float64 {
	least := -gap / r.h
	if gap < 0 {
		least = fmath.Min(float64(fmath.Min(-gap/depth, 1)*push)+p.rebound, least)
	}
	short := least - r.parting(p)
	if short <= 0 && p.stop == 0 || p.stopCompliance == 0 {
		return 0
	}
	var change twist
	before := p.stop
	p.stop = fmath.Max(before+short/p.stopCompliance, 0)
	change.add(&p.normal, p.stop-before)
	r.push(&change)
	r.pushBack(p)
	return float64(math.Abs(p.stop-before) * p.stopCompliance)
}
