//carom:derive

package particle

import (
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/water"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// Deps are the parts of the engine that a Set works with. It only reads them.
type Deps struct {
	Store   *store.Store
	Fields  *field.Set
	Water   *water.Set
	Kernels simd.Set
}

// A Set holds a world's particle systems and emitters by index.
type Set struct {
	deps Deps            `save:"scratch"`
	loop work.Loop[*Set] `save:"scratch"`
	step stepState       `save:"scratch"`

	Systems      []System   `save:"rebuilt"`
	SystemSlots  slot.Table `save:"rebuilt"`
	Emitters     []Emitter  `save:"rebuilt"`
	EmitterSlots slot.Table `save:"rebuilt"`
}

// Init connects an empty set to the rest of its world.
func (ps *Set) Init(deps Deps, pool *work.Pool) {
	ps.deps, ps.loop = deps, work.Loop[*Set]{Pool: pool, Target: ps}
}

// AddSystem adds a system without particles, and returns its index.
func (ps *Set) AddSystem(def *SystemDef) int32 {
	i := ps.SystemSlots.Add()
	ps.Systems = slot.Grow(ps.Systems, i)
	ps.Systems[i] = System{Random: scatter.Random(ps.SystemSlots.Handle(i).ID())}
	ps.Systems[i].SetDef(def)
	return i
}

// RemoveSystem takes a system away, with its particles and emitters.
func (ps *Set) RemoveSystem(i int32) {
	for e := range ps.EmittersOf(i) {
		ps.EmitterSlots.Free(e)
	}
	ps.Systems[i] = System{}
	ps.SystemSlots.Free(i)
}

// Len counts the particles of all systems.
func (ps *Set) Len() (count int) {
	for i := range ps.Systems {
		count += ps.Systems[i].Store.Len()
	}
	return count
}

// CopyParticles completes a copy of another set by its layout, which leaves out the particles.
func (ps *Set) CopyParticles(other *Set) {
	for i := range ps.Systems {
		ps.Systems[i].Store.CopyBatches(&other.Systems[i].Store)
	}
}

// Hash adds every system and emitter to a hash.
func (ps *Set) Hash(h *digest.Hash) {
	for i := range ps.SystemSlots.All {
		h.Word(ps.SystemSlots.Handle(i).ID())
		ps.Systems[i].hash(h)
	}
	for i := range ps.EmitterSlots.All {
		h.Word(ps.EmitterSlots.Handle(i).ID())
		ps.Emitters[i].hash(h)
	}
}
