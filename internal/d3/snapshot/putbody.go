//carom:derive

package snapshot

import (
	"reflect"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
)

// PutBody adds the body of a piece at a pose, or changes the one that it has made of that ID. After an error nothing has changed.
// It passes over changes to a body or a level that is no longer here.
func (t *Target) PutBody(id uint64, p *BodyPiece, pose geom3.Pose, asleep bool) (err error) {
	defer catchRefusal(&err)
	w, def, b := t.World, p.Def.get(), t.builder(p.Geometries)
	i, exists := t.Bodies.Index(id)
	if p.Partial && !exists {
		return nil
	}
	must("body", b.rules.Body(&def))
	ids := slices.Sorted(slices.Values(convert(p.Shapes, func(s ShapePiece) uint64 { return s.ID })))
	check.Require(len(slices.Compact(ids)) == len(p.Shapes) && len(p.Character)+len(p.Vehicle) <= 1, "a body is malformed")
	shapes := t.checkShapes(b, p.Shapes, def.Type)
	for n := range p.Character {
		must("character", b.rules.Character(new(p.Character[n].get())))
	}
	for n := range p.Vehicle {
		must("vehicle", b.rules.Vehicle(new(p.Vehicle[n].get())))
	}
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
	for n := range shapes {
		t.putShape(i, &shapes[n])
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
	kept := map[uint64]bool{0: true} // the game's own shapes have no ID
	for _, id := range p.Kept {
		kept[id] = true
	}
	for n := range p.Shapes {
		kept[p.Shapes[n].ID] = true
	}
	for shape := range w.ShapesOf.All(i) {
		if p.Prunes && !kept[t.Shapes.ID(shape)] || store.CheckForm(&w.Shapes[shape].Form, def.Type) != nil {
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

// A checkedShape is a piece that has been found sound, with what it means in its world.
type checkedShape struct {
	*ShapePiece
	form collide.Shape
	def  store.ShapeDef
}

// checkShapes checks some pieces for a body of some type. That of an edited level gets the form that it has here.
func (t *Target) checkShapes(b *builder, pieces []ShapePiece, on store.BodyType) (shapes []checkedShape) {
	for n := range pieces {
		p := &pieces[n]
		if p.Edited {
			i, exists := t.Shapes.Index(p.ID)
			if !exists || !t.World.Shapes[i].Form.IsLevel() {
				continue
			}
			p.Shape.Geometry, b.geometries = len(b.geometries), append(b.geometries, t.World.Shapes[i].Form.Geometry())
		}
		form, def := b.shape(&p.Shape, on)
		shapes = append(shapes, checkedShape{p, form, def})
	}
	return shapes
}

func (t *Target) putShape(body int32, p *checkedShape) {
	w, tag := t.World, p.Shape.Def.Tag
	if store.CheckForm(&p.form, store.Dynamic) != nil {
		w.Dismiss(body)
	}
	i, exists := t.Shapes.Index(p.ID)
	if !exists || w.Shapes[i].Body != body {
		t.Shapes.Set(p.ID, w.AddShape(body, &p.form, &p.def, tag))
		return
	}
	s := &w.Shapes[i]
	s.Tag = tag
	if p.form != s.Form && reflect.DeepEqual(recordsOf(&p.form), recordsOf(&s.Form)) {
		p.form = s.Form // the piece had a copy
	}
	if p.form != s.Form || !reflect.DeepEqual(&p.def, s.Def) {
		w.ChangeShape(i, &p.form, &p.def)
	}
	if !p.Edited {
		return
	}
	if edited, box := s.Form.WithBlocks(w.PoseOf(s), p.Blocks); edited != s.Form {
		w.EditLevel(i, box, func(form *collide.Shape) { *form = edited })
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
