//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// Turn ends the segment at its contact, and starts the next. It reports whether that one needs a sweep of its own.
func (p *Path) Turn() bool {
	h := &p.hit
	p.advance(h.fraction)

	// The particle is lifted clear by up to a skin, so that it slides over the seams between shapes that lie flush.
	// No sweep checks a lift, and it could press the particle through another surface. So one that is deeper than rounding
	// leaves its way out to the next segment.
	depth := -h.gap
	if depth <= p.skin {
		p.From, depth = p.From.AddScaled(h.normal, min(max(p.skin-h.gap, 0), p.skin)), 0
	}

	// From here on, relative to the surface.
	carried := h.carried.AddScaled(h.belt, p.Seconds).Scale(p.left)
	move, before, after := p.Move.Sub(carried), p.Before.Sub(h.velocity), p.After.Sub(h.velocity)

	// The particle bounces only if the rebound would outlast a step or two of the acceleration that presses it on.
	approach := -before.Dot(h.normal)
	if p.Restitution*approach > max(-p.gain.Dot(h.normal), 0) {
		kick := p.stopped(before, h.normal, float64((1+p.Restitution)*approach)).Sub(before)
		move, before, after = move.AddScaled(kick, p.once), before.Add(kick), after.AddScaled(kick, p.keep)
	}
	move = p.stopped(move, h.normal, -move.Dot(h.normal))
	before, after = p.stopped(before, h.normal, -before.Dot(h.normal)), p.stopped(after, h.normal, -after.Dot(h.normal))
	if p.segments > 0 {
		move, after = p.keptInCrease(move, after, carried)
	}
	p.Move, p.Before, p.After = move.Add(carried), before.Add(h.velocity), after.Add(h.velocity)

	// A conveyor's velocity may point into its own surface, and the particle may have started in penetration.
	if short := depth - p.Move.AddScaled(h.carried, -p.left).Dot(h.normal); short > 0 {
		p.Move = p.Move.AddScaled(h.normal, short)
	}
	p.metStill = p.metStill || h.carried == geom3.Vec{}
	p.segments, p.last, h.fraction = p.segments+1, *h, noContact
	if p.segments == tuning.MaxBounces {
		// It is caught. If that is against something still, what moves goes through it, so that it stays out of the floor.
		p.Move = p.last.carried.Scale(p.left)
		if p.metStill {
			p.Move, p.Before, p.After = geom3.Vec{}, geom3.Vec{}, geom3.Vec{}
		}
		return false
	}
	return true
}

// advance drops the first fraction of the segment. Under drag alone velocity falls linearly with distance, which gives
// the drag factors of the rest.
func (p *Path) advance(fraction float64) {
	if fraction == 0 {
		return
	}
	rest := 1 - fraction
	p.From, p.Move, p.Before = p.From.AddScaled(p.Move, fraction), p.Move.Scale(rest), p.Before.Lerp(p.After, fraction)
	kept := max(rest+float64(fraction*p.keep), 1e-30)
	p.keep, p.once, p.left = p.keep/kept, p.once*rest/kept, p.left*rest
}

// stopped returns a velocity or a move after a push along the normal, and the friction that goes with it.
func (p *Path) stopped(v, normal geom3.Vec, push float64) geom3.Vec {
	if !(push > 0) {
		return v
	}
	if p.Friction > 0 {
		slide, grip := v.AddScaled(normal, -v.Dot(normal)), float64(p.Friction*push)
		share := 1.0
		if square := slide.LenSq(); square > grip*grip {
			share = grip / math.Sqrt(square)
		}
		v = v.AddScaled(slide, -share)
	}
	return v.AddScaled(normal, push)
}

// keptInCrease keeps a particle that slides on one surface from going back into the one before.
func (p *Path) keptInCrease(move, after, carried geom3.Vec) (geom3.Vec, geom3.Vec) {
	h, last := &p.hit, &p.last
	back := last.normal.AddScaled(h.normal, -last.normal.Dot(h.normal)) // away from the last surface, along the present one
	const parallel = 1e-12
	square := back.LenSq()
	if square < parallel || move.Dot(h.normal) > p.skin {
		return move, after
	}
	if into := move.Add(carried).AddScaled(last.carried, -p.left).Dot(last.normal); into < 0 {
		move = move.AddScaled(back, -into/square)
		if into := after.Add(h.velocity).Sub(last.velocity).Dot(last.normal); into < 0 {
			after = after.AddScaled(back, -into/square)
		}
	}
	return move, after
}
