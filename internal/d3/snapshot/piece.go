//carom:derive

package snapshot

import (
	"reflect"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// A piece is one body or joint, cut out of a world to be put into another that goes on running. It is made of a snapshot's
// records, and checked as those are. Its IDs are those of the world that it came from.

// A BodyPiece is all that a user gave of a body, but for its motion.
type BodyPiece struct {
	Def        BodyDef
	ShapeIDs   []uint64
	Shapes     []Shape
	Geometries []Geometry
	Ignored    []uint64
	Character  []CharacterDef // none, or one
	OwnShape   uint64         // of the character
	Vehicle    []VehicleDef   // none, or one
	World      []Settings     // one for the ground, which every replica has
}

// SettingsOf returns a body's def without its motion.
func SettingsOf(s *sim.Sim, i int32) store.BodyDef {
	def := s.BodyDef(i)
	def.Pose, def.Velocity, def.Spin, def.Asleep = geom3.Pose{}, geom3.Vec{}, space.Still(), false
	return def
}

// CutBody returns the piece of a body, which only names the geometry of a library.
func CutBody(s *sim.Sim, i int32, known *Library) *BodyPiece {
	p := &BodyPiece{Def: bodyDefOf(SettingsOf(s, i))}
	geometries := &catalog{known: known}
	for shape := range s.ShapesOf.All(i) {
		p.ShapeIDs, p.Shapes = append(p.ShapeIDs, s.ShapeSlots.Handle(shape).ID()), append(p.Shapes, shapeOf(&s.Shapes[shape], geometries))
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

// A Target is a world that pieces are put into, and what it has made of the other world's IDs.
type Target struct {
	World                  *sim.Sim
	Rules                  *Rules
	Known                  *Library
	Bodies, Shapes, Joints slot.Translation
}

// PutBody adds the body of a piece at a pose, or changes the one that it has made of that ID. After an error nothing has changed.
func (t *Target) PutBody(id uint64, p *BodyPiece, pose geom3.Pose, asleep bool) (err error) {
	defer catchRefusal(&err)
	w, def := t.World, p.Def.get()
	known, err := named(p.Geometries, t.Known)
	must("geometry", err)
	b := builder{rules: t.Rules, world: w, geometries: mustGeometries(p.Geometries, known)}
	must("body", b.rules.Body(&def))
	distinct := len(slices.Compact(slices.Sorted(slices.Values(p.ShapeIDs))))
	check.Require(distinct == len(p.Shapes) && distinct == len(p.ShapeIDs) && len(p.Character)+len(p.Vehicle) <= 1, "a body is malformed")
	forms, defs := make([]collide.Shape, len(p.Shapes)), make([]store.ShapeDef, len(p.Shapes))
	for n := range p.Shapes {
		forms[n], defs[n] = b.shape(&p.Shapes[n], def.Type)
	}
	for n := range p.Character {
		must("character", b.rules.Character(new(p.Character[n].get())))
	}
	for n := range p.Vehicle {
		must("vehicle", b.rules.Vehicle(new(p.Vehicle[n].get())))
	}
	i, exists := t.Bodies.Index(id)
	check.Require(exists || w.BodySlots.Len() < store.MaxBodies, "there are too many bodies")
	isGround := exists && i == store.Ground
	check.Require(!isGround || def.Type == store.Static && !def.Disabled && len(p.Character)+len(p.Vehicle) == 0, "the ground must stay the ground")
	if len(p.World) > 0 {
		w.SetSettings(new(p.World[0].checked(t.Rules)))
	}

	if exists && (w.Characters.Of(i) != nil) != (len(p.Character) > 0) { // the other world was rolled back, and gave the ID out anew
		w.RemoveBody(i)
		exists = false
	}
	def.Pose, def.Asleep = pose, asleep
	if !exists {
		i = t.addBody(id, p, &def)
	}
	t.changeBody(i, p, def)
	for n := range p.Shapes {
		t.putShape(i, p.ShapeIDs[n], &forms[n], &defs[n], p.Shapes[n].Def.Tag)
	}
	t.putVehicle(i, p)
	t.putIgnored(i, p)
	return nil
}

func (t *Target) addBody(id uint64, p *BodyPiece, def *store.BodyDef) (i int32) {
	w := t.World
	if len(p.Character) == 0 {
		i = w.AddBody(def)
	} else {
		character := p.Character[0].get()
		character.Position = def.Pose.Position
		i = w.AddCharacter(&character)
		t.Shapes.Set(p.OwnShape, w.Characters.Of(i).Shape.Index)
	}
	t.Bodies.Set(id, i)
	return i
}

// changeBody gives a body the settings of its piece, and takes away the shapes that are not to stay.
func (t *Target) changeBody(i int32, p *BodyPiece, def store.BodyDef) {
	w := t.World
	if c := w.Characters.Of(i); c != nil {
		character, own := p.Character[0].get(), c.Def
		character.Position, own.Position = w.Bodies[i].Pose.Position, w.Bodies[i].Pose.Position
		if character != own {
			w.SetCharacterDef(c, &character)
		}
	}
	kept := map[int32]bool{}
	for _, id := range p.ShapeIDs {
		if shape, exists := t.Shapes.Index(id); exists {
			kept[shape] = true
		}
	}
	for shape := range w.ShapesOf.All(i) {
		if !kept[shape] || store.CheckForm(&w.Shapes[shape].Form, def.Type) != nil {
			w.RemoveShape(shape)
		}
	}
	now := w.BodyDef(i)
	def.Pose, def.Asleep = now.Pose, now.Asleep
	if def.Type != store.Static {
		def.Velocity, def.Spin = now.Velocity, now.Spin
	}
	if def != now {
		w.SetBodyDef(i, &def)
	}
}

func (t *Target) putShape(body int32, id uint64, form *collide.Shape, def *store.ShapeDef, tag uint64) {
	w := t.World
	if store.CheckForm(form, store.Dynamic) != nil {
		w.Dismiss(body)
	}
	i, exists := t.Shapes.Index(id)
	if !exists || w.Shapes[i].Body != body {
		t.Shapes.Set(id, w.AddShape(body, form, def, tag))
		return
	}
	s := &w.Shapes[i]
	s.Tag = tag
	if *form != s.Form && reflect.DeepEqual(recordsOf(form), recordsOf(&s.Form)) {
		form = new(s.Form) // a copy that came with the piece
	}
	if *form != s.Form || !reflect.DeepEqual(def, s.Def) {
		w.ChangeShape(i, form, def)
	}
}

func recordsOf(form *collide.Shape) []Geometry {
	var c catalog
	c.add(form.Geometry())
	return c.records
}

func (t *Target) putVehicle(i int32, p *BodyPiece) {
	w := t.World
	switch v := w.Vehicles.Of(i); {
	case len(p.Vehicle) == 0:
		w.Vehicles.Remove(i)
	case v == nil:
		w.AddVehicle(i, new(p.Vehicle[0].get()))
	case !reflect.DeepEqual(vehicleDefOf(new(p.Vehicle[0].get())), vehicleDefOf(v.Def)):
		w.Vehicles.SetDef(v, new(p.Vehicle[0].get()))
	}
}

// putIgnored passes over the bodies that are not here. Each of those will name this one when it comes.
func (t *Target) putIgnored(i int32, p *BodyPiece) {
	w := t.World
	var wanted []int32
	for _, id := range p.Ignored {
		if other, exists := t.Bodies.Index(id); exists && other != i {
			wanted = append(wanted, other)
		}
	}
	for _, other := range slices.Concat(slices.Collect(w.Ignored.Partners(i)), wanted) {
		if t.Bodies.ID(other) != 0 {
			w.SetIgnored(i, other, slices.Contains(wanted, other))
		}
	}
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
	b := builder{rules: t.Rules, world: w}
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
