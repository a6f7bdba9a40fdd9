//carom:derive

package phys3

import (
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A ParticleSystemID names a particle system as a [BodyID] names a body.
type ParticleSystemID uint64

// A ParticleSystem is a handle to many particles of one kind: a small value to copy and compare.
// Once the system is removed, all its methods panic but Valid, ID and Remove.
//
// Particles have no handles. They are numbered from zero, in the order of their births until one dies:
// the last then takes its number. Between steps, all reads list them in the same order.
type ParticleSystem struct {
	world *World
	slot  slot.Handle
}

var errStaleSystem = errors.New("the particle system is not in a world: it was removed, or never added")

func (w *World) system(i int32) ParticleSystem {
	return ParticleSystem{w, w.sim.Particles.SystemSlots.Handle(i)}
}

func (h ParticleSystem) get(call string) *particle.System {
	if !h.Valid() {
		must(call, errStaleSystem)
	}
	return &h.world.sim.Particles.Systems[h.slot.Index]
}

// AddParticleSystem adds a system without particles. It panics if def is invalid.
func (w *World) AddParticleSystem(def ParticleSystemDef) ParticleSystem {
	must("AddParticleSystem", def.Validate())
	inner := def.inner()
	return w.system(w.sim.Particles.AddSystem(&inner))
}

// ParticleSystems visits every particle system. The loop may add and remove systems.
func (w *World) ParticleSystems() iter.Seq[ParticleSystem] {
	return func(yield func(ParticleSystem) bool) {
		w.sim.Particles.SystemSlots.All(func(i int32) bool { return yield(w.system(i)) })
	}
}

// ParticleSystem returns the system with this ID, if it is still in the world.
func (w *World) ParticleSystem(id ParticleSystemID) (ParticleSystem, bool) {
	return ifValid(ParticleSystem{w, slot.FromID(uint64(id))})
}

// Valid reports whether the system is in a world.
func (h ParticleSystem) Valid() bool {
	return h.world != nil && h.world.sim.Particles.SystemSlots.Holds(h.slot)
}

// ID returns the system's ID. [World.ParticleSystem] turns it back into a handle.
func (h ParticleSystem) ID() ParticleSystemID { return ParticleSystemID(h.slot.ID()) }

// Remove takes the system out of the world, with its particles and emitters. It does nothing if the system is already gone.
func (h ParticleSystem) Remove() {
	if h.Valid() {
		h.world.sim.Particles.RemoveSystem(h.slot.Index)
	}
}

// Tag returns the system's tag.
func (h ParticleSystem) Tag() uint64 { return h.get("Tag").Def.Tag }

// SetTag changes the system's tag.
func (h ParticleSystem) SetTag(tag uint64) { h.get("SetTag").Def.Tag = tag }

// Def returns a description of the system as it is now.
func (h ParticleSystem) Def() ParticleSystemDef { return systemDefOf(&h.get("Def").Def) }

// SetDef changes every setting of the system at once, for the living too. The last particles are removed
// if they do not fit its Capacity. It panics if def is invalid.
func (h ParticleSystem) SetDef(def ParticleSystemDef) {
	s, inner := h.get("SetDef"), def.inner()
	must("SetDef", def.Validate())
	s.SetDef(&inner)
}

// Len counts the living particles.
func (h ParticleSystem) Len() int { return h.get("Len").Store.Len() }

// Add adds particles in order, and returns how many there was room for. It panics, and adds none, if one is invalid.
func (h ParticleSystem) Add(particles ...Particle) int {
	s := h.get("Add")
	for _, p := range particles {
		must("Add", p.Validate())
	}
	count := min(len(particles), s.Room())
	for _, p := range particles[:count] {
		h.world.sim.Particles.Add(h.slot.Index, particle.Particle{Position: p.Position, Velocity: p.Velocity, Age: p.Age, Rate: particle.PerLife(p.Life)})
	}
	return count
}

// Clear removes every particle.
func (h ParticleSystem) Clear() { h.get("Clear").Store.Truncate(0) }

// At returns particle i. It panics unless i is from 0 up to Len.
func (h ParticleSystem) At(i int) Particle {
	s := h.get("At")
	must("At", check.Range("i", float64(i), 0, float64(s.Store.Len()-1)))
	p := s.Store.At(i)
	return Particle{Position: p.Position, Velocity: p.Velocity, Life: particle.PerLife(p.Rate), Age: p.Age}
}

// AppendPositions appends the coordinates of every particle, one vector after another, in m from origin.
// An origin near the camera keeps them precise in a large world.
// Like all bulk reads, it allocates nothing if the slice has room.
func (h ParticleSystem) AppendPositions(into []float32, origin geom3.Vec) []float32 {
	must("AppendPositions", check.Vec("origin", origin, tuning.MaxLength))
	return h.get("AppendPositions").Store.AppendPositions(into, origin)
}

// AppendVelocities appends the velocity of every particle, one vector after another, in m/s.
func (h ParticleSystem) AppendVelocities(into []float32) []float32 {
	return h.get("AppendVelocities").Store.AppendVelocities(into)
}

// AppendAges appends the age of every particle, as a share of its life from 0 to 1.
func (h ParticleSystem) AppendAges(into []float32) []float32 {
	return h.get("AppendAges").Store.AppendAges(into)
}

// AppendSizes appends the width of every particle, in m: see [ParticleSystemDef.Sizes].
func (h ParticleSystem) AppendSizes(into []float32) []float32 {
	return h.get("AppendSizes").AppendSizes(into)
}

// AppendColors appends the red, green, blue and alpha of every particle, each from 0 to 1 and not premultiplied.
func (h ParticleSystem) AppendColors(into []float32) []float32 {
	return h.get("AppendColors").AppendColors(into)
}
