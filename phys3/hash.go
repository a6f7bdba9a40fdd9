//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
)

// Hash returns a hash of the world's state, to the last bit: settings, bodies, shapes and contacts.
// Worlds that were given the same calls have the same hash, whatever the machine, the kernels or the
// number of workers, as long as they run the same release of Carom.
func (w *World) Hash() uint64 {
	var h digest.Hash
	h.Word(uint64(w.steps))
	h.Ints(int32(w.def.Substeps))
	h.Flags(w.def.NoSleep)
	space.HashVec(&h, w.def.Gravity)
	for i := range int32(len(w.bodies)) {
		if w.bodySlots.Used(i) {
			h.Word(w.bodyHandle(i).id())
			w.bodies[i].hash(&h)
			h.Floats(w.rests[i].seconds)
		}
	}
	for i := range int32(len(w.shapes)) {
		if w.shapeSlots.Used(i) {
			h.Word(w.shapeHandle(i).id())
			w.shapes[i].hash(&h)
		}
	}
	for i := range int32(len(w.contacts)) {
		if c := &w.contacts[i]; w.contactSlots.Used(i) {
			h.Ints(c.a, c.b)
			h.Flags(c.touching)
			if !c.sensor {
				w.solver.Hash(&h, i)
			}
		}
	}
	w.hashJoints(&h)
	w.hashAmbient(&h)
	return h.Sum()
}

func (b *body) hash(h *digest.Hash) {
	h.Ints(int32(b.kind), int32(b.locks))
	h.Flags(b.awake(), b.disabled, b.noSleep, b.steered)
	h.Floats(b.mass, b.gravityScale, b.linearDamping, b.angularDamping, b.timeLeft)
	h.Word(b.tag)
	space.HashPose(h, b.pose)
	space.HashPose(h, b.target)
	space.HashVec(h, b.velocity)
	space.HashVec(h, b.force)
	space.HashAngular(h, b.spin)
	space.HashAngular(h, b.torque)
}

func (s *shape) hash(h *digest.Hash) {
	h.Ints(s.body, int32(s.form.Kind))
	h.Word(s.tag)
	s.def.hash(h)

	if s.form.IsLevel() {
		h.Word(s.form.Digest())
		return
	}
	// Its measures stand for its geometry.
	if normal, ok := s.form.PlaneNormal(); ok {
		space.HashVec(h, normal)
		return
	}
	mass, bounds := s.form.Mass(1), s.form.Bounds(geom3.Pose{})
	h.Floats(mass.Mass, s.size, s.extent)
	space.HashVec(h, mass.Center)
	space.HashVec(h, bounds.Min)
	space.HashVec(h, bounds.Max)
}
