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

// An EmitterID names an emitter as a [BodyID] names a body.
type EmitterID uint64

// An Emitter is a handle to a source of particles: a small value to copy and compare.
// Once the emitter is removed, all its methods panic but Valid, ID and Remove.
type Emitter struct {
	world *World
	slot  slot.Handle
}

var errStaleEmitter = errors.New("the emitter is not in a world: it was removed, or never added")

func (w *World) emitter(i int32) Emitter { return Emitter{w, w.sim.Particles.EmitterSlots.Handle(i)} }

func (h Emitter) get(call string) *particle.Emitter {
	if !h.Valid() {
		must(call, errStaleEmitter)
	}
	return &h.world.sim.Particles.Emitters[h.slot.Index]
}

// AddEmitter gives the system a source of particles. It panics if def is invalid.
func (h ParticleSystem) AddEmitter(def EmitterDef) Emitter {
	h.get("AddEmitter")
	inner := def.checked("AddEmitter", h.world)
	return h.world.emitter(h.world.sim.Particles.AddEmitter(h.slot.Index, &inner))
}

// Emit gives birth to def's Burst at once, say for the sparks of an impact, and leaves no emitter behind.
// It returns how many particles there was room for. It panics if def is invalid.
func (h ParticleSystem) Emit(def EmitterDef) int {
	h.get("Emit")
	inner := def.checked("Emit", h.world)
	return h.world.sim.Particles.Emit(h.slot.Index, &inner)
}

// Emitters visits the system's emitters. The loop may add and remove emitters.
func (h ParticleSystem) Emitters() iter.Seq[Emitter] {
	return func(yield func(Emitter) bool) {
		h.get("Emitters")
		h.world.sim.Particles.EmittersOf(h.slot.Index)(func(i int32) bool { return yield(h.world.emitter(i)) })
	}
}

// Emitter returns the emitter with this ID, if it is still in the world.
func (w *World) Emitter(id EmitterID) (Emitter, bool) {
	return ifValid(Emitter{w, slot.FromID(uint64(id))})
}

// Valid reports whether the emitter is in a world.
func (h Emitter) Valid() bool {
	return h.world != nil && h.world.sim.Particles.EmitterSlots.Holds(h.slot) && !h.world.sim.Particles.Orphaned(h.slot.Index)
}

// ID returns the emitter's ID. [World.Emitter] turns it back into a handle.
func (h Emitter) ID() EmitterID { return EmitterID(h.slot.ID()) }

// Remove takes the emitter away, and lets its particles live on. It does nothing if the emitter is already gone.
func (h Emitter) Remove() {
	if h.Valid() {
		h.world.sim.Particles.EmitterSlots.Free(h.slot.Index)
	}
}

// Def returns a description of the emitter as it is now.
func (h Emitter) Def() EmitterDef {
	e := h.get("Def")
	def := emitterDefOf(&e.Def)
	def.Body = h.world.bodyIn(e.Def.Body)
	return def
}

// SetDef changes every setting of the emitter at once. Each call with a Burst asks for another.
// It panics if def is invalid.
func (h Emitter) SetDef(def EmitterDef) {
	e := h.get("SetDef")
	inner := def.checked("SetDef", h.world)
	e.SetDef(&inner)
}

// System returns the system that the emitter feeds.
func (h Emitter) System() ParticleSystem { return h.world.system(h.get("System").System) }

// Tag returns the emitter's tag.
func (h Emitter) Tag() uint64 { return h.get("Tag").Def.Tag }

// SetTag changes the emitter's tag.
func (h Emitter) SetTag(tag uint64) { h.get("SetTag").Def.Tag = tag }

// SetPosition moves the emitter, in m and on its body if it has one.
func (h Emitter) SetPosition(position geom3.Vec) {
	e := h.get("SetPosition")
	must("SetPosition", check.Vec("Position", position, tuning.MaxLength))
	e.Def.Pose.Position = position
}

// Enabled reports whether the emitter is switched on. It runs only if its body, if any, is enabled too.
func (h Emitter) Enabled() bool { return !h.get("Enabled").Def.Disabled }

// SetEnabled pauses the emitter, or lets it go on.
func (h Emitter) SetEnabled(enabled bool) { h.get("SetEnabled").Def.Disabled = !enabled }
