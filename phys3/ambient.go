//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
)

// ambient holds a world's fields, particles and shrapnel.
type ambient struct {
	fields     []forceField
	fieldSlots slot.Table
	acting     []int32 // the fields that act in the running step, in the order they do

	systems      []system
	systemSlots  slot.Table
	emitters     []emitter
	emitterSlots slot.Table

	shrapnel []fragment
	blasts   log[BlastDef]

	flying   flying
	blasting blasting
}

func (a *ambient) particleCount() (count int) {
	for i := range a.systems {
		count += a.systems[i].store.Len()
	}
	return count
}

// beginAmbient runs before anything moves.
func (w *World) beginAmbient(dt float64) {
	w.beginFields(dt)
	w.ageShrapnel(dt)
	blasts := &w.ambient.blasts
	blasts.clear()
	blasts.shown = len(blasts.items)
}

// stepAmbient runs once the bodies have moved, so that particles meet them where they end.
func (w *World) stepAmbient() {
	w.dropOrphanedEmitters()
	for i := range int32(len(w.ambient.systems)) {
		if w.ambient.systemSlots.Used(i) {
			w.stepSystem(i)
		}
	}
}

func (w *World) hashAmbient(h *digest.Hash) {
	a := &w.ambient
	hashSlots(h, &a.fieldSlots, a.fields, (*forceField).hash)
	hashSlots(h, &a.systemSlots, a.systems, (*system).hash)
	hashSlots(h, &a.emitterSlots, a.emitters, (*emitter).hash)
	for _, f := range a.shrapnel {
		h.Word(f.body.id())
		h.Floats(f.left)
	}
}

func hashSlots[T any](h *digest.Hash, slots *slot.Table, items []T, hash func(*T, *digest.Hash)) {
	for i := range int32(len(items)) {
		if slots.Used(i) {
			h.Word(handle{i, slots.Generation(i)}.id())
			hash(&items[i], h)
		}
	}
}
