//carom:derive

package snapshot

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/slot"
)

// A Target is a world that pieces are put into, and what it has made of the other world's IDs.
type Target struct {
	World                                             *sim.Sim
	Rules                                             *Rules
	Known                                             *Library
	Bodies, Shapes, Joints, Fields, Systems, Emitters slot.Translation
}

// NewTarget returns that of a world which is now a copy of the other.
func NewTarget(w *sim.Sim, rules *Rules, known *Library) Target {
	return Target{
		World: w, Rules: rules, Known: known,
		Bodies: slot.NewTranslation(&w.BodySlots), Shapes: slot.NewTranslation(&w.ShapeSlots),
		Joints: slot.NewTranslation(&w.Joints.Slots), Fields: slot.NewTranslation(&w.Fields.Slots),
		Systems: slot.NewTranslation(&w.Particles.SystemSlots), Emitters: slot.NewTranslation(&w.Particles.EmitterSlots),
	}
}

// builder returns one for a piece with these geometries.
func (t *Target) builder(geometries []Geometry) *builder {
	known, err := named(geometries, t.Known)
	must("geometry", err)
	return &builder{rules: t.Rules, world: t.World, geometries: mustGeometries(geometries, known)}
}

// PutJoint is PutBody for a joint. It passes over one whose bodies or geared joints are not here.
func (t *Target) PutJoint(id uint64, p *JointPiece) (err error) {
	defer catchRefusal(&err)
	w, record := t.World, p.Joint
	for n := range record.Bodies {
		body, exists := t.Bodies.Index(record.Bodies[n])
		geared, meshes := t.Joints.Index(p.Geared[n])
		if !exists || p.Geared[n] != 0 && !meshes {
			return nil
		}
		record.Bodies[n], record.Geared[n] = w.BodySlots.Handle(body).ID(), geared
	}
	b := t.builder(nil)
	checked := b.checkJoint(&record)
	i, exists := t.Joints.Index(id)
	if exists && (w.Joints.All[i].Type != checked.kind || w.Joints.Mounts[i].Bodies != checked.bodies || w.Joints.All[i].Geared != record.Geared) {
		check.Require(checked.kind != joint.Gear || !slices.Contains(record.Geared[:], i), "Joints: a gear is malformed")
		w.Joints.Remove(i)
		exists = false
	}
	if !exists {
		t.Joints.Set(id, b.addJoint(&checked))
		return nil
	}
	w.Joints.SetDef(i, &checked.def)
	if w.Joints.Mounts[i].Frames != checked.local {
		w.Joints.GiveFrames(i, checked.inWorld)
	}
	b.setJoint(i, &checked)
	w.Joints.Wake(i)
	return nil
}

// PutField is PutBody for a field.
func (t *Target) PutField(id uint64, p *FieldPiece) (err error) {
	defer catchRefusal(&err)
	w, source := t.World, t.builder(p.Geometries).field(&p.Field)
	i, exists := t.Fields.Index(id)
	if exists {
		w.WakeInField(i)
	} else {
		i = w.Fields.Add(&source.Def)
		t.Fields.Set(id, i)
	}
	w.Fields.All[i] = source
	w.WakeInField(i)
	return nil
}

// PutSystem is PutBody for a particle system. As a snapshot does, it takes no memory for its Capacity.
// It removes one whose emitters would then add too many particles.
func (t *Target) PutSystem(id uint64, p *SystemDef) (err error) {
	defer catchRefusal(&err)
	ps, def := &t.World.Particles, t.builder(nil).systemDef(p)
	i, exists := t.Systems.Index(id)
	if !exists {
		i = ps.AddSystem(new(particle.SystemDef))
		t.Systems.Set(id, i)
	}
	s := &ps.Systems[i]
	s.Def = def
	s.Store.Truncate(s.Store.Len() + s.Room())
	err = checkBirths(ps)
	if err != nil {
		ps.RemoveSystem(i)
	}
	return err
}

// PutEmitter is PutBody for an emitter. It passes over one whose system or body is not here, and removes one that would add too many particles.
func (t *Target) PutEmitter(id uint64, p *EmitterPiece) (err error) {
	defer catchRefusal(&err)
	ps, def := &t.World.Particles, t.builder(nil).emitterDef(&p.Def)
	system, hasSystem := t.Systems.Index(p.System)
	body, hasBody := t.Bodies.Index(p.Body)
	if !hasSystem || !hasBody && p.Body != 0 {
		return nil
	}
	if hasBody {
		def.Body = t.World.BodySlots.Handle(body)
	}
	i, exists := t.Emitters.Index(id)
	if exists {
		e := &ps.Emitters[i]
		e.System, def.Burst = system, e.Def.Burst
		e.SetDef(&def)
	} else {
		i = ps.AddEmitter(system, &def)
		t.Emitters.Set(id, i)
	}
	err = checkBirths(ps)
	if err != nil {
		ps.EmitterSlots.Free(i)
	}
	return err
}
