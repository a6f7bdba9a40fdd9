//carom:derive

package phys3

import (
	"runtime"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/tuning"
)

// particleGrain is the number of particles that a worker takes at a time.
const particleGrain = 16 * particle.Block

// flying is what the workers share while they step one system. None of it outlasts the step.
type flying struct {
	system  *system
	flight  particle.Integrator
	fields  []*field.Field
	gravity geom3.Vec
	damping float64 // 1/s

	collides bool
	indexed  bool // the course is in use, before the world's trees
	course   particle.Obstacles

	desks chan *particleDesk // one for each worker
}

// A particleDesk is one worker's room.
type particleDesk struct {
	particle.Scratch
	path particle.Path
	near []int32
}

// stepSystem moves a system's particles, buries the dead, and then adds those born during the step.
func (w *World) stepSystem(i int32) {
	s, f := &w.ambient.systems[i], &w.ambient.flying
	w.followEmitters(i)
	births := 0.0
	for e := range w.runningEmitters(i) {
		births += e.def.Rate
		if e.def.Burst > 0 {
			w.emitBurst(e, 0)
		}
	}
	if s.store.Len() == 0 && births == 0 {
		return
	}
	w.prepareFlight(s)
	w.listObstacles(float64(s.store.Len()) + float64(births*w.dt))
	w.loop.For(s.store.Len(), particleGrain, (*World).flyRange)
	s.store.RemoveDead()

	desk := f.takeDesk(w.dt)
	for e := range w.runningEmitters(i) {
		w.emitSteadily(e, desk)
	}
	f.desks <- desk
}

func (w *World) prepareFlight(s *system) {
	f := &w.ambient.flying
	f.system, f.gravity, f.damping = s, capped(w.def.Gravity.Scale(s.gravityScale.Or(1))), s.drag*s.inverseMass()
	f.fields = f.fields[:0]
	for _, i := range w.ambient.acting {
		if given := &w.ambient.fields[i]; s.filter.layers().admitted(given.def.Layers, given.def.Ignores) {
			f.fields = append(f.fields, &given.formula)
		}
	}
	f.flight.Kernels, f.flight.Step = w.solver.Kernels(), w.steps
	seconds := w.dt
	for level := range f.flight.Strides {
		f.flight.Strides[level] = strideOver(seconds, f.damping)
		seconds /= tuning.PassParts
	}
	f.flight.Prepare(&s.store, f.gravity, s.inverseMass(), f.fields)

	if f.desks == nil {
		f.desks = make(chan *particleDesk, max(min(w.def.Workers, runtime.GOMAXPROCS(0)), 1))
		for range cap(f.desks) {
			f.desks <- &particleDesk{near: make([]int32, 0, 64)}
		}
	}
}

func (f *flying) takeDesk(dt float64) *particleDesk {
	desk, s := <-f.desks, f.system
	desk.path.Material, desk.path.Seconds = particle.Material{Radius: s.radius, Restitution: s.restitution, Friction: s.friction}, dt
	desk.path.Spread = 0
	if f.indexed {
		desk.path.Spread = f.course.Spread
	}
	return desk
}

func (w *World) flyRange(from, to int) {
	f := &w.ambient.flying
	desk, store := f.takeDesk(w.dt), &f.system.store
	for ; from < to; from += particle.Block {
		end := min(from+particle.Block, to)
		if !f.collides {
			f.flight.Advance(store, from, end, &desk.Scratch)
			continue
		}
		desk.Remember(store, from, end)
		f.flight.Advance(store, from, end, &desk.Scratch)
		w.collideBlock(from, end, desk)
	}
	f.desks <- desk
}
