//carom:derive

package particle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// grain is the number of particles that a worker takes at a time.
const grain = 8 * Block

// stepState is what the workers share while they step one system.
type stepState struct {
	system     *System
	integrator Integrator
	fields     []*field.Field
	gravity    geom3.Vec
	damping    float64 // 1/s

	collides  bool
	indexed   bool // the obstacles are in use, before the world's trees
	obstacles Obstacles

	workers chan *worker // the idle ones
}

// A worker is the scratch of one goroutine.
type worker struct {
	Scratch
	path  Path
	near  []int32
	kicks []kick // see wet
}

// Step runs once the bodies have moved, so that particles meet them where they end.
func (ps *Set) Step() {
	for i := range ps.EmitterSlots.All {
		if ps.Orphaned(i) {
			ps.EmitterSlots.Free(i)
		}
	}
	for i := range ps.SystemSlots.All {
		ps.stepSystem(i)
	}
}

// stepSystem moves a system's particles, removes the dead, and then adds those born during the step.
func (ps *Set) stepSystem(i int32) {
	s := &ps.Systems[i]
	ps.followEmitters(i)
	births := 0.0
	for e := range ps.running(i) {
		births += e.Def.Rate
		if e.Def.Burst > 0 {
			ps.emitBurst(e, 0)
		}
	}
	if s.Store.Len() == 0 && births == 0 {
		return
	}
	ps.prepare(s)
	ps.listObstacles(float64(s.Store.Len()) + float64(births*ps.deps.Store.DT))
	ps.loop.For(s.Store.Len(), grain, (*Set).advanceRange)
	s.Store.GatherStrays(ps.deps.Kernels, ps.deps.Store.Steps)
	s.Store.RemoveDead()
	w := ps.takeWorker()
	for e := range ps.running(i) {
		ps.emitSteadily(e, w)
	}
	ps.step.workers <- w
}

func (ps *Set) prepare(s *System) {
	st, step := ps.deps.Store, &ps.step
	step.system, step.gravity, step.damping = s, space.Capped(st.Gravity.Scale(s.Def.GravityScale.Or(1))), s.Def.Drag*s.Def.InverseMass()
	step.fields = step.fields[:0]
	for _, i := range ps.deps.Fields.Acting {
		if source := &ps.deps.Fields.All[i]; source.Def.Mask.Admits(&s.Def.Filter) {
			step.fields = append(step.fields, &source.Formula)
		}
	}
	step.integrator.Kernels = ps.deps.Kernels
	seconds := st.DT
	for level := range step.integrator.Strides {
		step.integrator.Strides[level] = field.StrideOver(seconds, step.damping)
		seconds /= tuning.PassParts
	}
	step.integrator.Prepare(&s.Store, step.gravity, s.Def.InverseMass(), step.fields)
	if cap(step.workers) != ps.loop.Pool.Workers() {
		step.workers = make(chan *worker, ps.loop.Pool.Workers())
		for range cap(step.workers) {
			step.workers <- &worker{near: make([]int32, 0, 64)}
		}
	}
}

func (ps *Set) takeWorker() *worker {
	w, d := <-ps.step.workers, &ps.step.system.Def
	w.path.Material = Material{Radius: d.Radius, Restitution: d.Restitution, Friction: d.Friction}
	w.path.Seconds, w.path.Spread = ps.deps.Store.DT, 0
	if ps.step.indexed {
		w.path.Spread = ps.step.obstacles.Spread
	}
	if w.glideScratch == nil && ps.step.indexed {
		w.glideScratch = new(glideScratch)
	}
	if w.fields == nil && len(ps.step.integrator.sources) > 0 {
		w.fields = new(fieldScratch)
	}
	return w
}

func (ps *Set) advanceRange(from, to int) {
	step, w := &ps.step, ps.takeWorker()
	particles := &step.system.Store
	for ; from < to; from += Block {
		end := min(from+Block, to)
		ps.wet(from, end, w)
		if !step.collides {
			ps.advance(from, end, w)
			continue
		}
		w.Remember(ps.deps.Kernels, particles, from, end)
		ps.advance(from, end, w)
		ps.collideBlock(from, end, w)
	}
	step.workers <- w
}
