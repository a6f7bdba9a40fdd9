//carom:derive

package particle

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
)

// An EmitterDef is all the settings of an emitter. The public def documents its fields.
type EmitterDef struct {
	Body                                        slot.Handle // zero for none
	Pose                                        geom3.Pose
	Size, Velocity                              geom3.Vec
	Radius, Spread, InheritVelocity, Rate, Life float64
	SpeedVariation, LifeVariation               float64
	Burst                                       int
	Disabled                                    bool
	Seed, Tag                                   uint64
}

// An Emitter is a source of particles.
type Emitter struct {
	Def    EmitterDef
	System int32
	Owed   float64 // the share of the wait for the next birth that has passed
	Random scatter.Random
}

// SetDef changes the settings of the emitter.
func (e *Emitter) SetDef(def *EmitterDef) {
	e.Random ^= scatter.Random(e.Def.Seed ^ def.Seed)
	e.Def = *def
}

func (e *Emitter) fromPoint() bool { return e.Def.Radius == 0 && e.Def.Size == geom3.Vec{} }

func (e *Emitter) carried() bool { return e.Def.Body != slot.Handle{} }

func (ps *Set) newEmitter(system int32, def *EmitterDef) Emitter {
	e := Emitter{System: system, Random: scatter.Random(ps.Systems[system].Random.Bits())}
	e.SetDef(def)
	return e
}

// AddEmitter gives a system an emitter, and returns its index.
func (ps *Set) AddEmitter(system int32, def *EmitterDef) int32 {
	i := ps.EmitterSlots.Add()
	ps.Emitters = slot.Grow(ps.Emitters, i)
	ps.Emitters[i] = ps.newEmitter(system, def)
	return i
}

// Emit adds the burst of an emitter that is not kept, and returns how many particles fitted.
func (ps *Set) Emit(system int32, def *EmitterDef) int {
	e := ps.newEmitter(system, def)
	return ps.emitBurst(&e, 1)
}

// Orphaned reports whether an emitter's body is gone. The next step frees its slot.
func (ps *Set) Orphaned(i int32) bool {
	e := &ps.Emitters[i]
	return e.carried() && !ps.deps.Store.BodySlots.Holds(e.Def.Body)
}

// EmittersOf visits the emitters of a system. The loop may add and remove emitters.
func (ps *Set) EmittersOf(system int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range ps.EmitterSlots.All {
			if ps.Emitters[i].System == system && !ps.Orphaned(i) && !yield(i) {
				return
			}
		}
	}
}

// running visits the emitters of a system that are not paused.
func (ps *Set) running(system int32) iter.Seq[*Emitter] {
	return func(yield func(*Emitter) bool) {
		for i := range ps.EmittersOf(system) {
			e := &ps.Emitters[i]
			if !e.Def.Disabled && (!e.carried() || ps.deps.Store.Bodies[e.Def.Body.Index].InPlay) && !yield(e) {
				return
			}
		}
	}
}

func (e *Emitter) hash(h *digest.Hash) {
	d := &e.Def
	h.Ints(e.System, int32(d.Burst))
	h.Flags(d.Disabled)
	h.Floats(e.Owed, d.Radius, d.Spread, d.InheritVelocity, d.Rate, d.Life, d.SpeedVariation, d.LifeVariation)
	h.Word(d.Body.ID())
	h.Word(uint64(e.Random))
	h.Word(d.Tag)
	space.HashPose(h, d.Pose)
	space.HashVec(h, d.Size)
	space.HashVec(h, d.Velocity)
}
