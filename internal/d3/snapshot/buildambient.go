//carom:derive

package snapshot

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// maxBirthsDue bounds the particles that a snapshot's emitters would add within a second, as a few bytes can ask for them.
const maxBirthsDue = 1 << 24

func (b *builder) fields() {
	fs := &b.world.Fields
	b.Fields.load(&fs.Slots, "Fields")
	fs.All = make([]field.Source, len(b.Fields.Items))
	for i := range fs.Slots.All {
		fs.All[i] = b.field(&b.Fields.Items[i])
	}
}

func (b *builder) field(record *Field) field.Source {
	source, def := field.Source{Cycles: record.Cycles}, record.Def.get()
	must("field", cmp.Or(b.rules.Field(&def), check.Range("Cycles", record.Cycles, 0, check.Unlimited)))
	requirePose(geom3.Pose{Rotation: def.Rotation})
	check.Require(uint(record.Region) <= uint(len(b.geometries)), "Fields: a region has no geometry")
	if record.Region > 0 {
		region, err := field.NewRegion(b.geometries[record.Region-1])
		must("field: Region", err)
		source.Formula.Region = region
	}
	source.SetDef(&def)
	return source
}

func (b *builder) systemDef(record *SystemDef) particle.SystemDef {
	check.Require(max(len(record.Sizes), len(record.Colors)) <= particle.MaxKeys, "Systems: one has too many Sizes or Colors")
	def := record.get()
	must("particle system", b.rules.System(&def))
	return def
}

func (b *builder) emitterDef(record *EmitterDef) particle.EmitterDef {
	def := record.get()
	must("emitter", b.rules.Emitter(&def))
	requirePose(geom3.Pose{Rotation: def.Pose.Rotation})
	return def
}

// particles takes memory for the particles that live, and none for a system's Capacity.
func (b *builder) particles() {
	ps := &b.world.Particles
	b.Systems.load(&ps.SystemSlots, "Systems")
	ps.Systems = make([]particle.System, len(b.Systems.Items))
	for i := range ps.SystemSlots.All {
		s, record := &ps.Systems[i], &b.Systems.Items[i]
		s.Def, s.Random = b.systemDef(&record.Def), scatter.Random(record.Random)
		saved := particle.Saved{Origin: record.Particles.Origin.get(), Particles: record.Particles.All, Anchors: record.Particles.Anchors}
		check.Require(s.Store.Load(&saved) && s.Room() >= 0, "Systems: particles are out of range, or too many")
	}
	b.emitters()
	for _, record := range b.Shrapnel {
		f := blast.Fragment{Body: slot.FromID(record.Body), TimeLeft: record.TimeLeft}
		must("shrapnel", check.Range("TimeLeft", f.TimeLeft, -tuning.MaxStep, check.Unlimited))
		check.Require(f.Body.Index != store.Ground, "Shrapnel: the ground is none")
		b.world.Blasts.Shrapnel = append(b.world.Blasts.Shrapnel, f)
	}
}

func (b *builder) emitters() {
	ps := &b.world.Particles
	b.Emitters.load(&ps.EmitterSlots, "Emitters")
	ps.Emitters = make([]particle.Emitter, len(b.Emitters.Items))
	for i := range ps.EmitterSlots.All {
		e, record := &ps.Emitters[i], &b.Emitters.Items[i]
		*e = particle.Emitter{Def: b.emitterDef(&record.Def), System: record.System, Owed: record.Owed, Random: scatter.Random(record.Random)}
		must("emitter", check.Range("Owed", e.Owed, -1e-6, 1))
		e.Def.Body = slot.FromID(record.Body)
		check.Require(uint(e.System) < uint(len(ps.Systems)) && (ps.SystemSlots.Used(e.System) || ps.Orphaned(i)), "Emitters: one has no system")
	}
	must("Emitters", checkBirths(ps))
}

func checkBirths(ps *particle.Set) error {
	due := make([]float64, len(ps.Systems))
	for i := range ps.EmitterSlots.All {
		e := &ps.Emitters[i]
		due[e.System] += float64(e.Def.Burst) + e.Def.Rate
	}
	births := 0.0
	for i := range due {
		births += min(due[i], float64(ps.Systems[i].Room()))
	}
	if births > maxBirthsDue {
		return fmt.Errorf("they would add %.0f particles within a second, and the limit is %d", births, maxBirthsDue)
	}
	return nil
}
