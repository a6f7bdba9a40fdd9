//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"image/color"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/digest"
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
	handle
}

// A system is the state behind a ParticleSystem.
type system struct {
	particleSettings
	store  particle.Store
	random scatter.Random // seeds each emitter and each Emit
}

var errStaleSystem = errors.New("the particle system is not in a world: it was removed, or never added")

// AddParticleSystem adds a system without particles. It panics if def is invalid.
func (w *World) AddParticleSystem(def ParticleSystemDef) ParticleSystem {
	must("AddParticleSystem", def.Validate())
	a := &w.ambient
	i := a.systemSlots.Add()
	h := ParticleSystem{w, handle{i, a.systemSlots.Generation(i)}}
	a.systems = slot.Grow(a.systems, i)
	a.systems[i] = system{particleSettings: def.settings(), random: scatter.Random(h.id())}
	a.systems[i].store.Reserve(def.Capacity)
	return h
}

// ParticleSystems visits every particle system. The loop may add and remove systems.
func (w *World) ParticleSystems() iter.Seq[ParticleSystem] {
	return func(yield func(ParticleSystem) bool) {
		a := &w.ambient
		for i := range int32(len(a.systems)) {
			if a.systemSlots.Used(i) && !yield(ParticleSystem{w, handle{i, a.systemSlots.Generation(i)}}) {
				return
			}
		}
	}
}

// ParticleSystem returns the system with this ID, if it is still in the world.
func (w *World) ParticleSystem(id ParticleSystemID) (ParticleSystem, bool) {
	if s := (ParticleSystem{w, handleOf(uint64(id))}); s.Valid() {
		return s, true
	}
	return ParticleSystem{}, false
}

// Valid reports whether the system is in a world.
func (h ParticleSystem) Valid() bool {
	return h.world != nil && h.world.ambient.systemSlots.Holds(h.index, h.generation)
}

// ID returns the system's ID. [World.ParticleSystem] turns it back into a handle.
func (h ParticleSystem) ID() ParticleSystemID { return ParticleSystemID(h.id()) }

func (h ParticleSystem) get(call string) *system {
	if !h.Valid() {
		must(call, errStaleSystem)
	}
	return &h.world.ambient.systems[h.index]
}

// Remove takes the system out of the world, with its particles and emitters. It does nothing if the system is already gone.
func (h ParticleSystem) Remove() {
	if !h.Valid() {
		return
	}
	for e := range h.Emitters() {
		e.Remove()
	}
	*h.get("Remove") = system{}
	h.world.ambient.systemSlots.Free(h.index)
}

// Tag returns the system's tag.
func (h ParticleSystem) Tag() uint64 { return h.get("Tag").tag }

// SetTag changes the system's tag.
func (h ParticleSystem) SetTag(tag uint64) { h.get("SetTag").tag = tag }

// Def returns a description of the system as it is now.
func (h ParticleSystem) Def() ParticleSystemDef { return h.get("Def").def() }

// SetDef changes every setting of the system at once, for the living too. The last particles are removed
// if they do not fit its Capacity. It panics if def is invalid.
func (h ParticleSystem) SetDef(def ParticleSystemDef) {
	s := h.get("SetDef")
	must("SetDef", def.Validate())
	s.particleSettings = def.settings()
	s.store.Reserve(def.Capacity)
	s.store.Truncate(s.limit())
}

func (s *system) limit() int { return cmp.Or(s.capacity, MaxParticles) }
func (s *system) room() int  { return s.limit() - s.store.Len() }

// Len counts the living particles.
func (h ParticleSystem) Len() int { return h.get("Len").store.Len() }

// Add adds particles in order, and returns how many there was room for. It panics, and adds none, if one is invalid.
func (h ParticleSystem) Add(particles ...Particle) int {
	s := h.get("Add")
	for _, p := range particles {
		must("Add", p.Validate())
	}
	count := min(len(particles), s.room())
	for _, p := range particles[:count] {
		s.store.Add(particle.Particle{Position: p.Position, Velocity: p.Velocity, Age: p.Age, Rate: perLife(p.Life)})
	}
	return count
}

// Clear removes every particle.
func (h ParticleSystem) Clear() { h.get("Clear").store.Truncate(0) }

// At returns particle i. It panics unless i is from 0 up to Len.
func (h ParticleSystem) At(i int) Particle {
	s := h.get("At")
	must("At", checkRange("i", float64(i), 0, float64(s.store.Len()-1)))
	p := s.store.At(i)
	return Particle{Position: p.Position, Velocity: p.Velocity, Life: perLife(p.Rate), Age: p.Age}
}

// AppendPositions appends the coordinates of every particle, one vector after another, in m from origin.
// An origin near the camera keeps them precise in a large world.
// Like all bulk reads, it allocates nothing if the slice has room.
func (h ParticleSystem) AppendPositions(into []float32, origin geom3.Vec) []float32 {
	must("AppendPositions", checkVec("origin", origin, tuning.MaxLength))
	return h.get("AppendPositions").store.AppendPositions(into, origin)
}

// AppendVelocities appends the velocity of every particle, one vector after another, in m/s.
func (h ParticleSystem) AppendVelocities(into []float32) []float32 {
	return h.get("AppendVelocities").store.AppendVelocities(into)
}

// AppendAges appends the age of every particle, as a share of its life from 0 to 1.
func (h ParticleSystem) AppendAges(into []float32) []float32 {
	return h.get("AppendAges").store.AppendAges(into)
}

// AppendSizes appends the width of every particle, in m: see [ParticleSystemDef.Sizes].
func (h ParticleSystem) AppendSizes(into []float32) []float32 {
	s := h.get("AppendSizes")
	keys := [maxKeys]float32{float32(2 * s.radius)}
	for i, size := range s.sizes[:s.sizeCount] {
		keys[i] = float32(size)
	}
	return s.store.AppendOverLife(into, keys[:max(s.sizeCount, 1)], 1)
}

// AppendColors appends the red, green, blue and alpha of every particle, each from 0 to 1 and not premultiplied.
func (h ParticleSystem) AppendColors(into []float32) []float32 {
	const channels = 4
	s := h.get("AppendColors")
	keys := [channels * maxKeys]float32{1, 1, 1, 1}
	for i, c := range s.colors[:s.colorCount] {
		for k, value := range channelsOf(c) {
			keys[channels*i+k] = float32(value) / 255
		}
	}
	return s.store.AppendOverLife(into, keys[:channels*max(s.colorCount, 1)], channels)
}

func channelsOf(c color.NRGBA) [4]int32 {
	return [4]int32{int32(c.R), int32(c.G), int32(c.B), int32(c.A)}
}

func (s *system) hash(h *digest.Hash) {
	h.Ints(int32(s.capacity), s.filter.Group)
	h.Flags(s.collide, s.dieOnContact)
	h.Floats(s.inverseMass(), s.radius, s.drag, s.gravityScale.Or(1), s.restitution, s.friction)
	h.Word(uint64(s.filter.layers()))
	h.Word(uint64(s.filter.Ignores))
	h.Word(s.tag)
	h.Word(uint64(s.random))
	s.store.Hash(h)
}
