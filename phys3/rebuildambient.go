//carom:derive

package phys3

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/slot"
)

// maxBirthsDue bounds the particles that a snapshot's emitters would add within a second, as a few bytes can ask for them.
const maxBirthsDue = 1 << 24

func (w *World) rebuildFields(s *worldState) {
	a := &w.ambient
	s.Fields.load(&a.fieldSlots, "Fields")
	a.fields = slot.Grow(a.fields, s.Fields.last())
	s.Fields.each(&a.fieldSlots, func(i int32, item *fieldState) {
		must("field", checkRange("Cycles", item.Cycles, 0, unlimited))
		a.fieldSlots.Reopen(i)
		w.AddField(item.Def)
		a.fields[i].cycles, a.fields[i].formula = item.Cycles, item.Def.formula(item.Cycles)
	})
}

// rebuildParticles takes memory for the particles that live, and none for a system's Capacity.
func (w *World) rebuildParticles(s *worldState) {
	a := &w.ambient
	s.Systems.load(&a.systemSlots, "Systems")
	a.systems = slot.Grow(a.systems, s.Systems.last())
	s.Systems.each(&a.systemSlots, func(i int32, item *systemState) {
		must("particle system", item.Def.Validate())
		a.systems[i] = system{particleSettings: item.Def.settings(), random: scatter.Random(item.Random)}
		require(a.systems[i].store.Load(&item.Store) && a.systems[i].room() >= 0, "Systems: particles are out of range, or too many")
	})
	w.rebuildEmitters(s)
	for _, f := range s.Shrapnel {
		body := handleOf(uint64(f.Body))
		must("shrapnel", checkRange("TimeLeft", f.TimeLeft, -maxStep, unlimited))
		require(body.index != ground, "Shrapnel: the ground is none")
		a.shrapnel = append(a.shrapnel, fragment{body, f.TimeLeft})
	}
}

func (w *World) rebuildEmitters(s *worldState) {
	a := &w.ambient
	s.Emitters.load(&a.emitterSlots, "Emitters")
	a.emitters = slot.Grow(a.emitters, s.Emitters.last())
	due := make([]float64, len(a.systems))
	s.Emitters.each(&a.emitterSlots, func(i int32, item *emitterState) {
		must("emitter", cmp.Or(item.Def.Validate(), checkRange("Owed", item.Owed, -1e-6, 1)))
		requirePose(geom3.Pose{Rotation: item.Def.Rotation})
		e := emitter{def: item.Def, body: handleOf(uint64(item.Body)), system: item.System, owed: item.Owed, random: scatter.Random(item.Random)}
		require(uint(e.system) < uint(len(a.systems)) && (a.systemSlots.Used(e.system) || w.orphaned(&e)), "Emitters: one has no system")
		a.emitters[i] = e
		due[e.system] += float64(e.def.Burst) + e.def.Rate
	})
	births := 0.0
	for i := range due {
		births += min(due[i], float64(a.systems[i].room()))
	}
	if births > maxBirthsDue {
		must("Emitters", fmt.Errorf("they would add %.0f particles within a second, and the limit is %d", births, maxBirthsDue))
	}
}
