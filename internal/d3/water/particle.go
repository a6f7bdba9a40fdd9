//carom:derive

package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Bead is a kind of particle: a small ball, over which the surface is flat.
type Bead struct {
	Radius, InverseMass, GravityScale float64
	Filter                            *store.Filter
}

// Reaches reports whether the world has water that could act on a kind of particle.
func (ws *Set) Reaches(b *Bead) bool { return len(ws.pools) > 0 && b.Radius > 0 }

// Carry returns the velocity at which a particle goes through the step that has just moved the water, and the gravity
// that this includes. It reports whether the particle is wet. Many workers may call it at once, each with its own buffer.
func (ws *Set) Carry(b *Bead, position, velocity geom3.Vec, buffer *[]int32) (carried, gravity geom3.Vec, wet bool) {
	st, dt := ws.deps.Store, ws.deps.Store.DT
	gravity = ws.gravityAt(position).Scale(b.GravityScale)
	free := velocity.AddScaled(gravity, dt)
	*buffer = ws.near(position, b.Radius+float64(free.Len()*dt), *buffer)
	// It is in the first pool that holds its centre. Failing that, it may dip into one from above.
	var in *pool
	var sample Sample
	for _, i := range *buffer {
		p := &ws.pools[i]
		if !b.Filter.Meets(&st.Shapes[p.shape].Def.Filter) {
			continue
		}
		s, inside := ws.sample(p, position)
		if inside {
			in, sample = p, s
			break
		}
		if s.Depth < 0 && (in == nil || s.Depth > sample.Depth) && p.surrounds(s.Surface.AddScaled(s.Normal, -b.Radius), b.Radius) {
			in, sample = p, s
		}
	}
	if in == nil {
		return velocity, gravity, false
	}
	if len(*buffer) > 1 && sample.Depth >= 0 {
		through, _ := ws.At(position, b.Filter)
		sample.Surface, sample.Normal = through.Surface, through.Normal
	}
	carried, wet = b.float(in, &sample, sample.Surface.Sub(position).Dot(sample.Normal), free, gravity, dt)
	return carried, gravity, wet
}

// float takes a backward Euler step of a particle that is at a depth, and would have some velocity without the water.
// Bisection finds the depth at which it ends, so that no particle is too light or too fast for it.
func (b *Bead) float(p *pool, s *Sample, depth float64, free, gravity geom3.Vec, dt float64) (velocity geom3.Vec, wet bool) {
	volume, area := ballMeasures(b.Radius)
	weight, perMass := gravity.Len(), p.density*b.InverseMass*dt
	lift := gravity.Neg().AddScaled(s.lift, weight).Scale(volume * perMass)
	drag := float64((tuning.PressureDrag*ballFacing + tuning.SkinDrag) * area * p.drag * perMass)
	creep := float64(tuning.CreepFroude * math.Sqrt(weight*b.Radius))
	endingAt := func(depth float64) geom3.Vec {
		share := ballShare(1 + depth/b.Radius)
		through := free.Sub(s.Velocity).AddScaled(lift, share)
		linear, quadratic := 1+float64(drag*share*creep), 0.5+math.Sqrt(0.25+float64(drag*share*through.Len()))
		return s.Velocity.AddScaled(through, 1/max(linear, quadratic))
	}
	sinksTo := func(velocity geom3.Vec) float64 { return depth - float64(velocity.Dot(s.Normal)*dt) }

	low, high := -b.Radius, b.Radius
	if sinksTo(free) <= low {
		return free, false
	}
	velocity = endingAt(high)
	if sinksTo(velocity) >= high {
		return space.Capped(velocity), true
	}
	for range 20 {
		if middle := float64((low + high) / 2); sinksTo(endingAt(middle)) > middle {
			low = middle
		} else {
			high = middle
		}
	}
	velocity = endingAt(high)
	return space.Capped(velocity.AddScaled(s.Normal, (sinksTo(velocity)-high)/dt)), true
}
