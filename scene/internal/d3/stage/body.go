//carom:derive

package stage

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

type body struct {
	name   string
	def    phys3.BodyDef
	shapes []shape
}

var bodyTypes = []doc.Choice[phys3.BodyType]{
	{Word: "dynamic", Meaning: phys3.Dynamic},
	{Word: "static", Meaning: phys3.Static},
	{Word: "kinematic", Meaning: phys3.Kinematic},
}

func readBody(_ *Plan, o *doc.Object) part {
	b := &body{name: o.Get("name").Text(), def: readBodyDef(o)}
	shapes := o.Get("shapes")
	if o.End() {
		o.Check(b.def.Validate())
	}
	for _, item := range shapes.Items() {
		b.shapes = append(b.shapes, readShape(item.Object(), b.def.Type))
	}
	return b
}

func readBodyDef(o *doc.Object) phys3.BodyDef {
	bodyType, _ := doc.Choose(o.Get("type"), "body type", bodyTypes)
	return phys3.BodyDef{
		Type:            bodyType,
		Position:        readVec(o.Get("position")),
		Rotation:        readRot(o.Get("rotation")),
		Velocity:        readVec(o.Get("velocity")),
		AngularVelocity: readAngular(o.Get("angularVelocity")),
		Mass:            readMass(o.Get("mass")),
		LinearDamping:   o.Get("linearDamping").Number(),
		AngularDamping:  o.Get("angularDamping").Number(),
		GravityScale:    readOptional(o.Get("gravityScale")),
		FixedRotation:   o.Get("fixedRotation").Bool(),
		Locks:           readLocks(o.Get("locks")),
		Asleep:          o.Get("asleep").Bool(),
		NoSleep:         o.Get("noSleep").Bool(),
		Disabled:        o.Get("disabled").Bool(),
	}
}

// readMass refuses zero, which some engines take to mean static and a def takes to mean unset.
func readMass(v doc.Value) float64 {
	mass := v.Number()
	if mass <= 0 {
		v.Want("positive")
	}
	return mass
}

func readLocks(list doc.Value) (all phys3.Locks) {
	for _, item := range list.Items() {
		lock, _ := doc.Choose(item, "lock", locks)
		all |= lock
	}
	return all
}

func readOptional(v doc.Value) phys3.Optional {
	if !v.Given() {
		return phys3.Optional{}
	}
	return phys3.Some(v.Number())
}

func (b *body) add(s *Stage) {
	added := s.World.AddBody(b.def)
	for i := range b.shapes {
		b.shapes[i].add(s, added)
	}
	if b.name != "" {
		s.bodies[b], s.Names[added] = added, b.name
	}
}

func (b *body) remove(s *Stage) { s.bodies[b].Remove() }

func (b *body) readSet(o *doc.Object) effect {
	var changes []func(def *phys3.BodyDef)
	if v := o.Get("position"); v.Given() {
		position := readVec(v)
		changes = append(changes, func(def *phys3.BodyDef) { def.Position = position })
	}
	if v := o.Get("rotation"); v.Given() {
		rotation := readRot(v)
		changes = append(changes, func(def *phys3.BodyDef) { def.Rotation = rotation })
	}
	if v := b.motion(o, "velocity"); v.Given() {
		velocity := readVec(v)
		changes = append(changes, func(def *phys3.BodyDef) { def.Velocity = velocity })
	}
	if v := b.motion(o, "angularVelocity"); v.Given() {
		spin := readAngular(v)
		changes = append(changes, func(def *phys3.BodyDef) { def.AngularVelocity = spin })
	}
	if o.End() && len(changes) == 0 {
		o.Failf("sets nothing: give position, rotation, velocity or angularVelocity")
	}
	changed := func(def phys3.BodyDef) phys3.BodyDef {
		for _, change := range changes {
			change(&def)
		}
		return def
	}
	o.Check(changed(b.def).Validate())
	return func(s *Stage) {
		// By now the game may have removed the body or made it static, or it may have left the world's limits.
		if h := s.bodies[b]; h.Valid() {
			if def := changed(h.Def()); def.Validate() == nil {
				h.SetDef(def)
			}
		}
	}
}

// motion returns a key that only a moving body may have.
func (b *body) motion(o *doc.Object, key string) doc.Value {
	v := o.Get(key)
	if b.def.Type == phys3.Static {
		v.Failf("%s is static: make it kinematic to give it a velocity", doc.Quote(b.name))
	}
	return v
}
