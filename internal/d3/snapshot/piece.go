//carom:derive

package snapshot

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/level"
)

// A piece is one body, joint, field, particle system or emitter, cut out of a world to be put into another that goes on running.
// It is made of a snapshot's records, and checked as those are. Its IDs are those of the world that it came from.

// A BodyPiece is all that a user gave of a body, but for its motion and the shapes that the reader has already.
type BodyPiece struct {
	Def        BodyDef
	Shapes     []ShapePiece
	Geometries []Geometry
	Ignored    []uint64
	Character  []CharacterDef // none, or one
	OwnShape   uint64         // of the character
	Vehicle    []VehicleDef   // none, or one
	World      []Settings     // one for the ground, which every replica has

	Partial bool     // it builds on an earlier piece
	Prunes  bool     // the body has no shapes but Shapes and Kept
	Kept    []uint64 // shapes that have not changed
}

// A ShapePiece is one shape of a body.
type ShapePiece struct {
	ID     uint64
	Shape  Shape
	Edited bool // it has no geometry: that is the reader's own level, with these blocks
	Blocks []level.Block
}

// A ShapeCut asks for a shape in a body's piece. Of an edited level it asks only for some blocks, in rising order.
type ShapeCut struct {
	Index  int32
	Edited bool
	Blocks []int64
}

// SettingsOf returns a body's def without its motion.
func SettingsOf(s *sim.Sim, i int32) store.BodyDef {
	def := s.BodyDef(i)
	def.Pose, def.Velocity, def.Spin, def.Asleep = geom3.Pose{}, geom3.Vec{}, space.Still(), false
	return def
}

// CutBody returns the piece of a body with some of its shapes. It only names the geometry of a library.
func CutBody(s *sim.Sim, i int32, shapes []ShapeCut, known *Library) *BodyPiece {
	p := &BodyPiece{Def: bodyDefOf(SettingsOf(s, i))}
	geometries := &catalog{known: known}
	for _, cut := range shapes {
		shape := &s.Shapes[cut.Index]
		piece := ShapePiece{s.ShapeSlots.Handle(cut.Index).ID(), shapeOf(shape), cut.Edited, convert(cut.Blocks, shape.Form.LevelBlock)}
		if !cut.Edited {
			piece.Shape.Geometry = geometries.add(shape.Form.Geometry())
		}
		p.Shapes = append(p.Shapes, piece)
	}
	p.Geometries = geometries.records
	for other := range s.Ignored.Partners(i) {
		p.Ignored = append(p.Ignored, s.BodySlots.Handle(other).ID())
	}
	if c := s.Characters.Of(i); c != nil {
		p.Character, p.OwnShape = []CharacterDef{characterDefOf(&c.Def)}, c.Shape.ID()
	}
	if v := s.Vehicles.Of(i); v != nil {
		p.Vehicle = []VehicleDef{vehicleDefOf(v.Def)}
	}
	if i == store.Ground {
		p.World = []Settings{settingsOf(&s.Settings)}
	}
	return p
}

// A JointPiece is a joint, with the IDs of the joints that it gears.
type JointPiece struct {
	Joint  Joint
	Geared [2]uint64
}

// CutJoint returns the piece of a joint. It never breaks by itself, as the world that it came from decides that.
func CutJoint(s *sim.Sim, i int32) *JointPiece {
	p := &JointPiece{Joint: jointOf(s, i)}
	p.Joint.Def.BreakForce, p.Joint.Def.BreakTorque = Optional{}, Optional{}
	for n, geared := range s.Joints.Geared(i) {
		p.Geared[n] = s.Joints.Slots.Handle(geared).ID()
	}
	return p
}

// A FieldPiece is a field with its region.
type FieldPiece struct {
	Field      Field
	Geometries []Geometry
}

// CutField returns the piece of a field.
func CutField(s *sim.Sim, i int32, known *Library) *FieldPiece {
	geometries := &catalog{known: known}
	record := fieldOf(&s.Fields.All[i], geometries)
	return &FieldPiece{record, geometries.records}
}

// CutSystem returns the piece of a particle system, which has no particles.
func CutSystem(s *sim.Sim, i int32) *SystemDef { return new(systemDefOf(&s.Particles.Systems[i].Def)) }

// An EmitterPiece is an emitter, with the IDs of its system and of its body, if it has one.
type EmitterPiece struct {
	Def          EmitterDef
	System, Body uint64
}

// CutEmitter returns the piece of an emitter. That has no burst, which would go off each time the piece came.
func CutEmitter(s *sim.Sim, i int32) *EmitterPiece {
	e := &s.Particles.Emitters[i]
	p := &EmitterPiece{emitterDefOf(&e.Def), s.Particles.SystemSlots.Handle(e.System).ID(), e.Def.Body.ID()}
	p.Def.Burst = 0
	return p
}
