//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An EmitterDef describes a source of particles. The zero value emits none.
type EmitterDef struct {
	// Body, unless it is zero, carries the emitter: Position, Rotation and Velocity are in its frame.
	// The emitter pauses while the body is disabled, and is removed with it.
	Body Body
	// Position, in m, is the centre of the region where particles are born.
	Position geom3.Vec
	// Radius makes that region a ball, and Size a box with these full extents, turned by Rotation. Both are in m.
	// Together they give a box with rounded edges, whose rim is thinly filled.
	Radius   float64
	Size     geom3.Vec
	Rotation geom3.Rot
	// Velocity, in m/s, is that of a newborn particle.
	Velocity geom3.Vec
	// Spread, in rad, is the half angle of a cone of directions round Velocity. Pi is every direction.
	Spread float64
	// InheritVelocity is the share of Body's velocity, at the place of birth, that is added.
	InheritVelocity float64
	// Rate is the number of births a second. They are spread evenly through each step.
	Rate float64
	// Burst is a number of particles that are born together, as its next step begins.
	// Once they are, [Emitter.Def] gives zero.
	Burst int
	// Life, in s, is how long a particle lives. Zero means for ever.
	Life float64
	// SpeedVariation and LifeVariation, from 0 to 1, are the most by which a particle's speed and life
	// fall short, as a share of the whole.
	SpeedVariation, LifeVariation float64
	// Seed chooses the random numbers. Emitters differ from each other even with the same seed.
	Seed uint64
	// Disabled pauses the emitter.
	Disabled bool
	// Tag is yours.
	Tag uint64
}

// Validate returns an error that names a field which [ParticleSystem.AddEmitter] would refuse.
func (d EmitterDef) Validate() error {
	if d.Body != (Body{}) && !d.Body.Valid() {
		return fmt.Errorf("%s: %w", "Body", errStaleBody)
	}
	return cmp.Or(
		checkPose(geom3.Pose{Position: d.Position, Rotation: d.Rotation}),
		checkRange("Radius", d.Radius, 0, tuning.MaxLength),
		checkVec("Size", d.Size, tuning.MaxLength),
		checkRange("Size", space.Least(d.Size), 0, unlimited),
		checkVec("Velocity", d.Velocity, tuning.MaxSpeed),
		checkRange("Spread", d.Spread, 0, math.Pi),
		checkRange("InheritVelocity", d.InheritVelocity, -maxInherited, maxInherited),
		checkRange("Rate", d.Rate, 0, 1/minStep),
		checkRange("Burst", float64(d.Burst), 0, MaxParticles),
		checkLife(d.Life),
		checkRange("SpeedVariation", d.SpeedVariation, 0, 1),
		checkRange("LifeVariation", d.LifeVariation, 0, 1),
	)
}

const maxInherited = 100

// An EmitterID names an emitter as a [BodyID] names a body.
type EmitterID uint64

// An Emitter is a handle to a source of particles: a small value to copy and compare.
// Once the emitter is removed, all its methods panic but Valid, ID and Remove.
type Emitter struct {
	world *World
	handle
}

// An emitter is the state behind an Emitter.
type emitter struct {
	def    EmitterDef // without its Body
	body   handle     // zero for none
	system int32
	owed   float64 // the share of the wait for the next birth that has passed
	random scatter.Random
}

var (
	errStaleEmitter   = errors.New("the emitter is not in a world: it was removed, or never added")
	errForeignCarrier = errors.New("Body: must be in the same world")
)

// adopt checks a def, and takes it.
func (e *emitter) adopt(call string, w *World, def EmitterDef) {
	must(call, def.Validate())
	if def.Body.world != nil && def.Body.world != w {
		must(call, errForeignCarrier)
	}
	e.random ^= scatter.Random(e.def.Seed ^ def.Seed)
	e.def, e.body = def, def.Body.handle
	e.def.Body = Body{}
}

func (h ParticleSystem) newEmitter(call string, def EmitterDef) emitter {
	s, e := h.get(call), emitter{system: h.index}
	e.adopt(call, h.world, def)
	e.random ^= scatter.Random(s.random.Bits())
	return e
}

// AddEmitter gives the system a source of particles. It panics if def is invalid.
func (h ParticleSystem) AddEmitter(def EmitterDef) Emitter {
	e, a := h.newEmitter("AddEmitter", def), &h.world.ambient
	i := a.emitterSlots.Add()
	a.emitters = slot.Grow(a.emitters, i)
	a.emitters[i] = e
	return Emitter{h.world, handle{i, a.emitterSlots.Generation(i)}}
}

// Emit gives birth to def's Burst at once, say for the sparks of an impact, and leaves no emitter behind.
// It returns how many particles there was room for. It panics if def is invalid.
func (h ParticleSystem) Emit(def EmitterDef) int {
	e := h.newEmitter("Emit", def)
	return h.world.emitBurst(&e, 1)
}

// Emitters visits the system's emitters. The loop may add and remove emitters.
func (h ParticleSystem) Emitters() iter.Seq[Emitter] {
	return func(yield func(Emitter) bool) {
		h.get("Emitters")
		a := &h.world.ambient
		for i := range int32(len(a.emitters)) {
			if e := (Emitter{h.world, handle{i, a.emitterSlots.Generation(i)}}); e.Valid() && a.emitters[i].system == h.index && !yield(e) {
				return
			}
		}
	}
}

// Emitter returns the emitter with this ID, if it is still in the world.
func (w *World) Emitter(id EmitterID) (Emitter, bool) {
	if e := (Emitter{w, handleOf(uint64(id))}); e.Valid() {
		return e, true
	}
	return Emitter{}, false
}

// Valid reports whether the emitter is in a world.
func (h Emitter) Valid() bool {
	return h.world != nil && h.world.ambient.emitterSlots.Holds(h.index, h.generation) && !h.world.orphaned(&h.world.ambient.emitters[h.index])
}

// orphaned reports whether an emitter's body is gone. The next step frees its slot.
func (w *World) orphaned(e *emitter) bool { return e.body != handle{} && !Body{w, e.body}.Valid() }

// ID returns the emitter's ID. [World.Emitter] turns it back into a handle.
func (h Emitter) ID() EmitterID { return EmitterID(h.id()) }

func (h Emitter) get(call string) *emitter {
	if !h.Valid() {
		must(call, errStaleEmitter)
	}
	return &h.world.ambient.emitters[h.index]
}

// Remove takes the emitter away, and lets its particles live on. It does nothing if the emitter is already gone.
func (h Emitter) Remove() {
	if h.Valid() {
		h.world.ambient.emitterSlots.Free(h.index)
	}
}

// Def returns a description of the emitter as it is now.
func (h Emitter) Def() EmitterDef {
	e := h.get("Def")
	def := e.def
	if e.body != (handle{}) {
		def.Body = Body{h.world, e.body}
	}
	return def
}

// SetDef changes every setting of the emitter at once. Each call with a Burst asks for another.
// It panics if def is invalid.
func (h Emitter) SetDef(def EmitterDef) { h.get("SetDef").adopt("SetDef", h.world, def) }

// System returns the system that the emitter feeds.
func (h Emitter) System() ParticleSystem {
	i := h.get("System").system
	return ParticleSystem{h.world, handle{i, h.world.ambient.systemSlots.Generation(i)}}
}

// Tag returns the emitter's tag.
func (h Emitter) Tag() uint64 { return h.get("Tag").def.Tag }

// SetTag changes the emitter's tag.
func (h Emitter) SetTag(tag uint64) { h.get("SetTag").def.Tag = tag }

// SetPosition moves the emitter, in m and on its body if it has one.
func (h Emitter) SetPosition(position geom3.Vec) {
	e := h.get("SetPosition")
	must("SetPosition", checkVec("Position", position, tuning.MaxLength))
	e.def.Position = position
}

// Enabled reports whether the emitter is switched on. It runs only if its body, if any, is enabled too.
func (h Emitter) Enabled() bool { return !h.get("Enabled").def.Disabled }

// SetEnabled pauses the emitter, or lets it go on.
func (h Emitter) SetEnabled(enabled bool) { h.get("SetEnabled").def.Disabled = !enabled }

func (e *emitter) hash(h *digest.Hash) {
	d := &e.def
	h.Ints(e.system, int32(d.Burst))
	h.Flags(d.Disabled)
	h.Floats(e.owed, d.Radius, d.Spread, d.InheritVelocity, d.Rate, d.Life, d.SpeedVariation, d.LifeVariation)
	h.Word(e.body.id())
	h.Word(uint64(e.random))
	h.Word(d.Tag)
	space.HashPose(h, geom3.Pose{Position: d.Position, Rotation: d.Rotation})
	space.HashVec(h, d.Size)
	space.HashVec(h, d.Velocity)
}
