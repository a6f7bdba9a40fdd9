//carom:derive

package stage

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// An emitter whose particles never die gets room for endlessSeconds of them, but no more than endlessRoom.
const endlessSeconds, endlessRoom = 600, 1e6

type system struct {
	name     string
	def      phys3.ParticleSystemDef
	points   []phys3.Particle
	emitters []emitter
}

type emitter struct {
	def  phys3.EmitterDef
	body *body // or nil
}

func readSystem(p *Plan, o *doc.Object) part {
	s := &system{name: o.Get("name").Text(), def: readSystemDef(o)}
	points, emitters := o.Get("points"), o.Get("emitters")
	if o.End() {
		o.Check(s.def.Validate())
	}
	emitters.Spend(doc.Emitters, emitters.Len())
	for _, item := range points.Items() {
		s.points = append(s.points, readParticle(item.Object()))
	}
	needed, endless := float64(len(s.points)), false
	for i, item := range emitters.Items() {
		s.emitters = append(s.emitters, readEmitter(p, item.Object()))
		def := &s.emitters[i].def
		needed, endless = needed+roomFor(def), endless || def.Rate > 0 && def.Life == 0
	}
	room := int(min(max(needed, 1), float64(doc.Particles.Most+1)))

	switch capacity := o.Get("capacity"); {
	case !capacity.Given(), s.def.Capacity == 0 && endless: // or it would grow past the file's limit
		s.def.Capacity = room
	case s.def.Capacity == 0:
	case s.def.Capacity < len(s.points):
		capacity.Failf("must hold the system's %d points, got %d", len(s.points), s.def.Capacity)
	}
	o.Spend(doc.Particles, cmp.Or(s.def.Capacity, room))
	return s
}

func readSystemDef(o *doc.Object) phys3.ParticleSystemDef {
	return phys3.ParticleSystemDef{
		Capacity:     o.Get("capacity").Int(0, doc.Particles.Most),
		Mass:         readPositive(o.Get("mass")),
		Radius:       o.Get("radius").Number(),
		Drag:         o.Get("drag").Number(),
		GravityScale: readOptional(o.Get("gravityScale")),
		Collide:      o.Get("collide").Bool(),
		DieOnContact: o.Get("dieOnContact").Bool(),
		Restitution:  o.Get("restitution").Number(),
		Friction:     o.Get("friction").Number(),
		Filter:       readFilter(o),
		Sizes:        readKeys(o.Get("sizes"), doc.Value.Number),
		Colors:       readKeys(o.Get("colors"), doc.Value.Color),
		Tag:          o.Get("tag").Uint64(),
	}
}

// readKeys reads a list, or one value on its own.
func readKeys[T any](v doc.Value, read func(doc.Value) T) (keys []T) {
	if v.Given() && !v.IsList() {
		return []T{read(v)}
	}
	for _, item := range v.Items() {
		keys = append(keys, read(item))
	}
	return keys
}

func readParticle(o *doc.Object) phys3.Particle {
	point := phys3.Particle{
		Position: readVec(o.Get("position")), Velocity: readVec(o.Get("velocity")),
		Life: readPositive(o.Get("life")), Age: o.Get("age").Number(),
	}
	if o.End() {
		o.Check(point.Validate())
	}
	return point
}

func readEmitter(p *Plan, o *doc.Object) emitter {
	e := emitter{body: p.findBody(o.Get("body")), def: phys3.EmitterDef{
		Position:        readVec(o.Get("position")),
		Radius:          o.Get("radius").Number(),
		Size:            readVec(o.Get("size")),
		Rotation:        readRot(o.Get("rotation")),
		Velocity:        readVec(o.Get("velocity")),
		Spread:          o.Get("spread").Angle(),
		InheritVelocity: o.Get("inheritVelocity").Number(),
		Rate:            o.Get("rate").Number(),
		Burst:           o.Get("burst").Int(0, doc.Particles.Most),
		Life:            readPositive(o.Get("life")),
		SpeedVariation:  o.Get("speedVariation").Number(),
		LifeVariation:   o.Get("lifeVariation").Number(),
		Seed:            o.Get("seed").Uint64(),
		Disabled:        readDisabled(o),
		Tag:             o.Get("tag").Uint64(),
	}}
	// A half turn is every direction, however it was rounded.
	if e.def.Spread > math.Pi && e.def.Spread <= 3.2 {
		e.def.Spread = math.Pi
	}
	if o.End() {
		o.Check(e.def.Validate())
	}
	return e
}

// roomFor returns how many of an emitter's particles may be alive at once.
func roomFor(def *phys3.EmitterDef) float64 {
	const spare = 1.01 // for ages that are summed in float32
	steady := min(def.Rate*endlessSeconds, endlessRoom)
	if def.Life > 0 && def.Rate > 0 {
		steady = float64(def.Rate*def.Life*spare) + 1
	}
	return float64(def.Burst) + math.Ceil(steady)
}

func (s *system) add(to *Stage) {
	added := to.World.AddParticleSystem(s.def)
	added.Add(s.points...)
	for _, e := range s.emitters {
		e.def.Body = to.bodies[e.body]
		added.AddEmitter(e.def)
	}
	to.systems[s] = added
}

func (s *system) remove(from *Stage)      { from.systems[s].Remove() }
func (s *system) handle(on *Stage) handle { return on.systems[s] }

func (s *system) readSet(o *doc.Object) effect {
	var changes changes[phys3.ParticleSystemDef]
	readChange(&changes, o.Get("drag"), doc.Value.Number, func(def *phys3.ParticleSystemDef) *float64 { return &def.Drag })
	readChange(&changes, o.Get("gravityScale"), readOptional, func(def *phys3.ParticleSystemDef) *phys3.Optional { return &def.GravityScale })
	switches, enabled := o.Get("enabled").Given(), o.Get("enabled").Bool()
	if o.End() && len(changes) == 0 && !switches {
		o.Failf("sets nothing: give enabled, drag or gravityScale")
	}
	o.Check(changes.to(s.def).Validate())
	return func(on *Stage) {
		h := on.systems[s]
		if !h.Valid() {
			return
		}
		h.SetDef(changes.to(h.Def()))
		if switches {
			for e := range h.Emitters() {
				e.SetEnabled(enabled)
			}
		}
	}
}

// ParticleSystem returns the particle system of a name, if it is still in the world.
func (s *Stage) ParticleSystem(name string) (phys3.ParticleSystem, bool) {
	if found, ok := named[*system](s.plan, name); ok && s.systems[found].Valid() {
		return s.systems[found], true
	}
	return phys3.ParticleSystem{}, false
}

// NamedParticleSystems yields the named systems that are still in the world, in the file's order.
func (s *Stage) NamedParticleSystems(yield func(string, phys3.ParticleSystem) bool) {
	for _, part := range s.plan.parts {
		if found, ok := part.(*system); ok && found.name != "" && s.systems[found].Valid() && !yield(found.name, s.systems[found]) {
			return
		}
	}
}
