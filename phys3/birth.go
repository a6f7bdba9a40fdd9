//carom:derive

package phys3

import (
	"iter"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

func (w *World) dropOrphanedEmitters() {
	a := &w.ambient
	for i := range int32(len(a.emitters)) {
		if a.emitterSlots.Used(i) && w.orphaned(&a.emitters[i]) {
			a.emitterSlots.Free(i)
		}
	}
}

// runningEmitters visits those of a system that are not paused.
func (w *World) runningEmitters(system int32) iter.Seq[*emitter] {
	return func(yield func(*emitter) bool) {
		a := &w.ambient
		for i := range int32(len(a.emitters)) {
			e := &a.emitters[i]
			if e.system == system && a.emitterSlots.Used(i) && !e.def.Disabled && (e.body == handle{} || w.bodies[e.body.index].inPlay) && !yield(e) {
				return
			}
		}
	}
}

// emitterFrame returns the pose of an emitter's body after a share of the latest step.
func (w *World) emitterFrame(e *emitter, share float64) geom3.Pose {
	if e.body == (handle{}) {
		return geom3.Pose{}
	}
	return Body{w, e.body}.InterpolatedPose(share)
}

// followEmitters keeps a system's origin near one of the emitters that are at work, where most of its particles are.
func (w *World) followEmitters(system int32) {
	store, nearest, distance := &w.ambient.systems[system].store, geom3.Vec{}, unlimited
	for e := range w.runningEmitters(system) {
		if at := w.emitterFrame(e, 1).Apply(e.def.Position); e.def.Rate > 0 && at.Dist(store.Origin()) < distance {
			nearest, distance = at, at.Dist(store.Origin())
		}
	}
	if distance < unlimited {
		store.Follow(nearest)
	}
}

// newborn draws a particle from an emitter whose body is at a pose.
func (w *World) newborn(e *emitter, frame geom3.Pose) particle.Particle {
	d, r := &e.def, &e.random
	position, velocity, life := d.Position, d.Velocity, d.Life
	if d.Radius > 0 {
		position = position.AddScaled(r.InBall(), d.Radius)
	}
	if d.Size != (geom3.Vec{}) {
		position = position.AddScaled(d.Rotation.Apply(r.InBox().Mul(d.Size)), 0.5)
	}
	if d.Spread > 0 {
		velocity = r.InCone(velocity.Unit(), d.Spread).Scale(velocity.Len())
	}
	if d.SpeedVariation > 0 {
		velocity = velocity.Scale(1 - float64(d.SpeedVariation*r.Share()))
	}
	if d.LifeVariation > 0 {
		life *= 1 - float64(d.LifeVariation*r.Share())
	}
	if e.body != (handle{}) {
		b := &w.bodies[e.body.index]
		swing := space.Swing(b.spin, frame.Rotation.Apply(position.Sub(b.localCenter)))
		position, velocity = frame.Apply(position), frame.Rotation.Apply(velocity).AddScaled(b.velocity.Add(swing), d.InheritVelocity)
	}
	return particle.Particle{Position: position, Velocity: capped(velocity), Rate: perLife(life)}
}

// capped keeps a velocity or an acceleration within the world's limit.
func capped(v geom3.Vec) geom3.Vec {
	return v.Min(space.Uniform(tuning.MaxSpeed)).Max(space.Uniform(-tuning.MaxSpeed))
}

// emitBurst adds an emitter's burst, from where it was after a share of the latest step, and returns how many fitted.
func (w *World) emitBurst(e *emitter, share float64) int {
	s, frame := &w.ambient.systems[e.system], w.emitterFrame(e, share)
	count := min(e.def.Burst, s.room())
	for range count {
		s.store.Add(w.newborn(e, frame))
	}
	e.def.Burst = 0
	return count
}

// emitSteadily adds the births that fall within the running step. Each flies for the rest of it.
func (w *World) emitSteadily(e *emitter, desk *particleDesk) {
	const rounding = 1e-9 // of a birth: sixty sixtieths need not add up to one
	s, before, due := &w.ambient.systems[e.system], e.owed, float64(e.def.Rate*w.dt)
	births := math.Floor(before + due + rounding)
	e.owed = before + due - births

	// When not all fit, those that do are spread over the step too.
	count := int(min(births, float64(s.room())))
	for n := range count {
		share := min((float64(n+1)*births/float64(count)-before)/due, 1)
		if p := w.newborn(e, w.emitterFrame(e, share)); w.flyNewborn(&p, 1-share, desk) {
			s.store.Add(p)
		}
	}
}

// flyNewborn takes a particle through the last share of the step, and reports whether it lives.
func (w *World) flyNewborn(p *particle.Particle, share float64, desk *particleDesk) bool {
	f, seconds := &w.ambient.flying, float64(share*w.dt)
	p.Age = float64(p.Rate * seconds)
	if float32(p.Age) >= 1 {
		return false
	}
	t := field.Target{
		Position: p.Position, Velocity: p.Velocity, InverseMass: f.system.inverseMass(),
		Stride: strideOver(seconds, f.damping), Steady: f.gravity,
	}
	for _, formula := range f.fields {
		formula.Act(&t)
	}
	t.Settle()
	t.Acceleration = capped(t.Acceleration)
	path := &desk.path
	path.From, path.Move, path.Before, path.After = p.Position, t.Travel(), p.Velocity, t.FinalVelocity()
	if f.collides {
		path.Begin(&f.system.store, &t.Stride, share)
		if w.sweepParticle(desk) && f.system.dieOnContact {
			return false
		}
	}
	p.Position, p.Velocity = path.From.Add(path.Move), path.After
	return true
}
