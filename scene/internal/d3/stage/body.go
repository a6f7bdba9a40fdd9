//carom:derive

package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

type body struct {
	name       string
	def        phys3.BodyDef
	character  *phys3.CharacterDef // or nil
	vehicle    *vehicle            // or nil
	ground     bool                // it is the world's own Ground
	shapes     []shape
	properties map[string]string
}

var bodyTypes = []doc.Choice[phys3.BodyType]{
	{Word: "dynamic", Meaning: phys3.Dynamic},
	{Word: "static", Meaning: phys3.Static},
	{Word: "kinematic", Meaning: phys3.Kinematic},
}

func readBody(p *Plan, o *doc.Object) part {
	ground := o.Get("ground")
	b := &body{def: readBodyDef(o), ground: ground.Bool()}
	switch {
	case !b.ground:
	case b.def.Type != phys3.Static:
		ground.Failf("is only for a static body")
	case p.ground != nil:
		ground.Failf("another body is the ground already")
	default:
		p.ground = b
	}
	b.vehicle = b.readVehicle(o.Get("vehicle"))
	return readRest(b, o)
}

// readRest reads the keys that bodies and characters share, and checks the whole.
func readRest(b *body, o *doc.Object) part {
	b.name, b.properties = o.Get("name").Text(), o.Get("properties").Texts()
	shapes := o.Get("shapes")
	if o.End() && b.character != nil {
		o.Check(b.character.Validate())
	}
	o.Check(b.def.Validate())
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
		Mass:            readPositive(o.Get("mass")),
		CenterOfMass:    readOptionalVec(o.Get("centerOfMass")),
		Inertia:         readInertia(o.Get("inertia")),
		LinearDamping:   o.Get("linearDamping").Number(),
		AngularDamping:  o.Get("angularDamping").Number(),
		GravityScale:    readOptional(o.Get("gravityScale")),
		FixedRotation:   o.Get("fixedRotation").Bool(),
		Locks:           readLocks(o.Get("locks")),
		Asleep:          o.Get("asleep").Bool(),
		NoSleep:         readOff(o, "sleep", "noSleep"),
		Disabled:        readDisabled(o),
		Tag:             o.Get("tag").Uint64(),
	}
}

func readLocks(list doc.Value) (all phys3.Locks) {
	for _, item := range list.Items() {
		lock, _ := doc.Choose(item, "lock", locks)
		all |= lock
	}
	return all
}

func (b *body) add(s *Stage) {
	var added phys3.Body
	switch {
	case b.ground:
		added = s.World.Ground()
		added.SetDef(b.def)
	case b.character == nil:
		added = s.World.AddBody(b.def)
	default:
		added = s.World.AddCharacter(*b.character).Body()
		if b.def.Disabled {
			added.SetEnabled(false)
		}
	}
	if b.properties != nil {
		s.Properties[added] = b.properties
	}
	for i := range b.shapes {
		b.shapes[i].add(s, added)
	}
	if b.vehicle != nil {
		s.World.AddVehicle(added, b.vehicle.def).SetControls(b.vehicle.controls)
	}
	if b.name != "" {
		s.bodies[b], s.Names[added] = added, b.name
	}
}

func (b *body) remove(s *Stage)        { s.bodies[b].Remove() }
func (b *body) handle(s *Stage) handle { return s.bodies[b] }

func (b *body) readSet(o *doc.Object) effect {
	var changes changes[phys3.BodyDef]
	readChange(&changes, o.Get("position"), readVec, func(def *phys3.BodyDef) *geom3.Vec { return &def.Position })
	readChange(&changes, b.unlessCharacter(o.Get("rotation")), readRot, func(def *phys3.BodyDef) *geom3.Rot { return &def.Rotation })
	readChange(&changes, b.motion(o, "velocity"), readVec, func(def *phys3.BodyDef) *geom3.Vec { return &def.Velocity })
	readChange(&changes, b.motion(o, "angularVelocity"), readAngular, func(def *phys3.BodyDef) *geom3.Angular { return &def.AngularVelocity })
	readChange(&changes, o.Get("enabled"), readNot, func(def *phys3.BodyDef) *bool { return &def.Disabled })
	drive := b.readDriving(o.Get("controls"))
	if o.End() && len(changes) == 0 && drive == nil {
		o.Failf("sets nothing: give position, rotation, velocity, angularVelocity, enabled or controls")
	}
	o.Check(changes.to(b.def).Validate())
	return func(s *Stage) {
		// By now the game may have removed the body or made it static, or it may have left the world's limits.
		if h := s.bodies[b]; h.Valid() {
			if def := changes.to(h.Def()); len(changes) > 0 && def.Validate() == nil {
				h.SetDef(def)
			}
			if drive != nil {
				drive(h)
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
	return b.unlessCharacter(v)
}
