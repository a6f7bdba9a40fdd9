//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/space"
)

// frameOf returns the pose of an emitter's body after a share of the latest step.
func (ps *Set) frameOf(e *Emitter, share float64) geom3.Pose {
	if !e.carried() {
		return geom3.Pose{}
	}
	return ps.deps.Store.InterpolatedPose(e.Def.Body.Index, share)
}

// followEmitters keeps a system's origin near one of the emitters that are at work, where most of its particles are.
func (ps *Set) followEmitters(system int32) {
	particles, nearest, distance := &ps.Systems[system].Store, geom3.Vec{}, check.Unlimited
	for e := range ps.running(system) {
		if at := ps.frameOf(e, 1).Apply(e.Def.Pose.Position); e.Def.Rate > 0 && at.Dist(particles.Origin()) < distance {
			nearest, distance = at, at.Dist(particles.Origin())
		}
	}
	if distance < check.Unlimited {
		particles.Follow(nearest)
	}
}

// newborn draws a particle from an emitter whose body is at a pose.
func (ps *Set) newborn(e *Emitter, frame geom3.Pose, last *placement) Particle {
	d, r := &e.Def, &e.Random
	position, velocity, life := d.Pose.Position, d.Velocity, d.Life
	if d.Radius > 0 {
		position = position.AddScaled(r.InBall(), d.Radius)
	}
	if d.Size != (geom3.Vec{}) {
		position = position.AddScaled(d.Pose.Rotation.Apply(r.InBox().Mul(d.Size)), 0.5)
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
	if e.carried() {
		b := &ps.deps.Store.Bodies[d.Body.Index]
		swing := space.Swing(b.Spin, frame.Rotation.Apply(position.Sub(b.LocalCenter)))
		position, velocity = frame.Apply(position), frame.Rotation.Apply(velocity).AddScaled(b.Velocity.Add(swing), d.InheritVelocity)
	}
	if e.fromPoint() {
		position = ps.clearOfShells(&ps.Systems[e.System], position, last)
	}
	return Particle{Position: position, Velocity: space.Capped(velocity), Rate: PerLife(life)}
}

// emitBurst adds an emitter's burst, from where it was after a share of the latest step, and returns how many fitted.
func (ps *Set) emitBurst(e *Emitter, share float64) int {
	s, frame := &ps.Systems[e.System], ps.frameOf(e, share)
	count := min(e.Def.Burst, s.Room())
	var last placement
	for range count {
		s.Store.Add(ps.newborn(e, frame, &last))
	}
	e.Def.Burst = 0
	return count
}

// Add adds a particle to a system that has room for it.
func (ps *Set) Add(system int32, p Particle) {
	s := &ps.Systems[system]
	p.Position = ps.clearOfShells(s, p.Position, &placement{})
	s.Store.Add(p)
}

// A placement is where a particle was asked for, and where it was put.
type placement struct {
	known      bool
	asked, put geom3.Vec
}

// clearOfShells returns where to store a newborn. On a shell, as where a ray has hit, float32 would round it to either side.
func (ps *Set) clearOfShells(s *System, at geom3.Vec, last *placement) geom3.Vec {
	if !s.Def.collides() {
		return at
	}
	if !last.known || last.asked != at {
		st := ps.deps.Store
		filter := query.Filter{Accept: func(shape int32) bool { return st.Shapes[shape].Def.Filter.Meets(&s.Def.Filter) }}
		*last = placement{true, at, query.ClearOfShells(st, &filter, at, clearSkins*skinAt(at, s.Store.originAt(at, 0), 0))}
	}
	return last.put
}

// emitSteadily adds the births that fall within the running step. Each particle moves for the rest of it.
func (ps *Set) emitSteadily(e *Emitter, w *worker) {
	const rounding = 1e-9 // of a birth: sixty sixtieths need not add up to one
	s, before, due := &ps.Systems[e.System], e.Owed, float64(e.Def.Rate*ps.deps.Store.DT)
	births := math.Floor(before + due + rounding)
	e.Owed = before + due - births
	// When not all fit, those that do are spread over the step too.
	count := int(min(births, float64(s.Room())))
	var last placement
	for n := range count {
		share := min((float64(n+1)*births/float64(count)-before)/due, 1)
		if p := ps.newborn(e, ps.frameOf(e, share), &last); ps.advanceNewborn(&p, 1-share, w) {
			s.Store.Add(p)
		}
	}
}

// advanceNewborn takes a particle through the last share of the step, and reports whether it lives.
func (ps *Set) advanceNewborn(p *Particle, share float64, w *worker) bool {
	step, seconds := &ps.step, float64(share*ps.deps.Store.DT)
	p.Age = float64(p.Rate * seconds)
	if float32(p.Age) >= 1 {
		return false
	}
	t := field.Target{
		Position: p.Position, Velocity: p.Velocity, InverseMass: step.system.Def.InverseMass(),
		Stride: field.StrideOver(seconds, step.damping), Steady: step.gravity,
	}
	for _, formula := range step.fields {
		formula.Act(&t)
	}
	t.Settle()
	t.Acceleration = space.Capped(t.Acceleration)
	path := &w.path
	path.From, path.Move, path.Before, path.After = p.Position, t.Travel(), p.Velocity, t.FinalVelocity()
	if step.collides {
		path.Begin(step.system.Store.originAt(p.Position, 2*path.Move.Len()), &t.Stride, share)
		if ps.sweep(w) && step.system.Def.DieOnContact {
			return false
		}
	}
	p.Position, p.Velocity = path.From.Add(path.Move), path.After
	return true
}
