//carom:derive

package blast

import (
	"sync"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
	"github.com/carom-physics/carom/internal/work"
)

// A Def describes a blast. The public def documents its fields.
type Def struct {
	Center                  geom3.Vec
	Radius, Impulse         float64
	NoFalloff, ThroughWalls bool
	Mask                    store.Mask  // of what gives cover and is pushed
	Skip                    slot.Handle // a body
	Shrapnel                ShrapnelDef
}

func (d *Def) filter() query.Filter { return query.Filter{Mask: d.Mask, Skip: d.Skip} }

// A Host is what blasts need of the world around them.
type Host interface {
	// SetMotion changes a body's velocity and spin, and wakes it.
	SetMotion(body int32, velocity geom3.Vec, spin geom3.Angular)
	// AddBody adds a body without shapes, and returns its index.
	AddBody(def *store.BodyDef) int32
	// AddShape gives a body a shape, and returns its index.
	AddShape(body int32, form *collide.Shape, def *store.ShapeDef, tag uint64) int32
	// RemoveBody takes a body away.
	RemoveBody(body int32)
}

// Deps are the parts of the engine that a Set works with.
type Deps struct {
	Store     *store.Store
	Particles *particle.Set
	Kernels   simd.Set
	Host      Host
}

// A Set sets off the blasts of one world, and keeps what outlasts them.
type Set struct {
	deps Deps            `save:"scratch"`
	loop work.Loop[*Set] `save:"scratch"`
	work workspace       `save:"scratch"`

	Log      event.Log[Def]
	Shrapnel []Fragment `save:"rebuilt"`
}

// A workspace is where a blast is worked out. None of it outlasts the call.
type workspace struct {
	sync.Mutex // Measure may run from many goroutines
	scene      Scene
	shapes     []int32
	targets    []target
	exposures  []Exposure
	starts     []geom3.Vec // of fragments

	// What is handed to the host would be moved to the heap, so a fragment is described here.
	body  store.BodyDef
	form  collide.Shape
	shape store.ShapeDef

	def    Def              // with its centre lifted
	system *particle.System // whose particles are being pushed
}

// Init connects an empty set to the rest of its world.
func (bs *Set) Init(deps Deps, pool *work.Pool) {
	bs.deps, bs.loop = deps, work.Loop[*Set]{Pool: pool, Target: bs}
}

// Explode pushes the dynamic bodies and the particles that a blast reaches, and throws its shrapnel.
func (bs *Set) Explode(def *Def) {
	w := &bs.work
	bs.Log.Add(*def)
	w.def = bs.lifted(*def)
	if def.Impulse != 0 && def.Radius > 0 {
		w.exposures = w.exposures[:0]
		bs.expose(&w.def, false, func(e Exposure) { w.exposures = append(w.exposures, e) })
		for i := range w.exposures {
			bs.pushBody(&w.exposures[i], w.def.Center)
		}
		bs.pushParticles()
	}
	if def.Shrapnel.Count > 0 {
		bs.throwShrapnel(&w.def)
	}
}

// BeginStep publishes the blasts since the last step, and counts a step of dt seconds against the shrapnel.
func (bs *Set) BeginStep(dt float64) {
	bs.ageShrapnel(dt)
	bs.Log.Clear()
	bs.Log.Publish()
}

// pushBody applies an exposure. Rays through one point have no moment about it, which gives the turn.
func (bs *Set) pushBody(e *Exposure, center geom3.Vec) {
	b := &bs.deps.Store.Bodies[e.Body]
	inverse := b.InverseInertia()
	spin := space.Add(b.Spin, inverse.Apply(center.Sub(b.Center).Cross(e.Impulse)))
	if rate := space.Len(spin); rate > tuning.MaxSpeed {
		spin = space.Scale(spin, tuning.MaxSpeed/2/rate)
	}
	bs.deps.Host.SetMotion(e.Body, space.Capped(b.Velocity.AddScaled(e.Impulse, b.InverseMass)), spin)
}

func (bs *Set) pushParticles() {
	w := &bs.work
	for i := range bs.deps.Particles.Systems {
		w.system = &bs.deps.Particles.Systems[i]
		if w.def.Mask.Admits(&w.system.Def.Filter) {
			bs.loop.For(w.system.Store.Len(), particle.Block, (*Set).pushRange)
		}
	}
}

// pushRange pushes each particle whose centre is in view as a ball. One without a radius
// counts as large as its mass would be at the density that shapes have by default.
func (bs *Set) pushRange(from, to int) {
	def, s := &bs.work.def, bs.work.system
	radius := s.Def.Radius
	if radius == 0 {
		radius = ballRadius(1 / (s.Def.InverseMass() * store.DefaultDensity))
	}
	for i := from; i < to; i++ {
		offset := s.Store.Position(i).Sub(def.Center)
		distance := offset.Len()
		if !(distance > 0 && distance < def.Radius) {
			continue
		}
		if _, covered := bs.cover(def, offset); covered {
			continue
		}
		speed := float64(def.Impulse * s.Def.InverseMass() * pushOnBall(min(radius/distance, 1)))
		if !def.NoFalloff {
			speed *= 1 - max(distance-float64(ballDepth*s.Def.Radius), 0)/def.Radius
		}
		s.Store.Push(i, space.Capped(offset.Unit().Scale(speed)))
	}
}

// Hash adds the shrapnel to a hash.
func (bs *Set) Hash(h *digest.Hash) {
	for _, f := range bs.Shrapnel {
		h.Word(f.Body.ID())
		h.Floats(f.TimeLeft)
	}
}
