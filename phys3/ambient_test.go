//carom:derive

package phys3

import (
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/tuning"
)

// fillWithAmbience adds a field of every type, and free and colliding particles that are born and die.
func fillWithAmbience(w *World, particles int) {
	addParticleRoom(w)
	paddle := addSolid(w, boxOf(3, 0.2), BodyDef{Type: Kinematic, AngularVelocity: aboutZ(2)}, ShapeDef{})
	w.AddField(FieldDef{Position: xy(1, 1), Strength: 10})
	for _, def := range []FieldDef{
		{Type: UniformField, Acceleration: xy(1, 2), Radius: 2},
		{Type: VortexField, Strength: 2},
		{Type: TurbulenceField, Strength: 2, Frequency: 1},
		{Type: WindField, Strength: 1, Velocity: xy(3, 0)},
	} {
		def.Layers = Layer(0)
		w.AddField(def)
	}
	for _, def := range []ParticleSystemDef{
		{Filter: Filter{Layers: Layer(1)}, Drag: 0.1},
		{Collide: true, Radius: 0.02, Restitution: 0.4, Friction: 0.2},
		{DieOnContact: true, Filter: Filter{Layers: Layer(1)}},
	} {
		def.Capacity = particles + 500
		s := w.AddParticleSystem(def)
		s.Emit(EmitterDef{Burst: particles, Radius: 3.9, Velocity: xy(2, 0), Spread: math.Pi, Life: 3, LifeVariation: 1})
		s.AddEmitter(EmitterDef{Body: paddle, Position: xy(2, 0), Velocity: xy(3, 0), Spread: 1, Rate: 900, Life: 0.2})
	}
}

func TestFieldsParticlesAndBlastsGiveOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		fillWithAmbience(w, 2*16*particle.Block+7)
		for i, solid := range everySolid(0.5) {
			addSolid(w, solid, BodyDef{Position: xy(float64(i)-2, 2), Rotation: turnedBy(float64(i))}, ShapeDef{})
		}
		runFor(w, 3*tick)
		w.Explode(BlastDef{Center: xy(-3, 1.8), Radius: 5, Impulse: 3, Shrapnel: ShrapnelDef{Count: 20, Speed: 30}})
		runFor(w, 3*tick)
	})
}

func TestWarmFieldsParticlesAndBlastsAllocateNothing(t *testing.T) {
	w := NewWorld(earthDef())
	fillWithAmbience(w, 600)
	for i, solid := range everySolid(0.5) {
		addSolid(w, solid, BodyDef{Type: Static, Position: xy(float64(i)-2, 2)}, ShapeDef{})
	}
	addSolid(w, cubeOf(0.3), BodyDef{Position: xy(-2, 1), LinearDamping: 1e3}, ShapeDef{})
	def, exposures, rays := BlastDef{Center: xy(-3, 1.8), Radius: 5, Impulse: 0.01}, []Exposure{}, []Hit{}
	round := func() {
		exposures, rays = w.MeasureBlast(def, exposures[:0]), w.BlastRays(def, 20, rays[:0])
		w.Explode(def)
		w.Step(tick)
	}
	for range 100 { // until the paddle has been in every position
		round()
	}
	allocatesNothing(t, "a step with a blast", round)
}

func TestFieldsSystemsAndEmittersGiveBackTheirDefsAndAnswerToTheirIDs(t *testing.T) {
	w := NewWorld(WorldDef{})
	fieldDef := FieldDef{
		Type: VortexField, Position: xy(1, 2), Radius: 3, Strength: 4, Falloff: Some(1), Softening: Some(5), Acceleration: xy(6, 7),
		Velocity: xy(8, 9), Axis: aboutZ(2), Size: 3, Seed: 4, Frequency: 5, Force: true, Layers: 6, Ignores: 8, Disabled: true, Tag: 1,
	}
	systemDef := ParticleSystemDef{
		Capacity: 1, Mass: 2, Radius: 3, Drag: 4, GravityScale: Some(5), Collide: true, DieOnContact: true, Restitution: 0.6, Friction: 7,
		Filter: Filter{Layers: 1, Ignores: 2, Group: 3}, Sizes: []float64{1, 2}, Colors: []color.NRGBA{{R: 1}}, Tag: 2,
	}
	emitterDef := EmitterDef{
		Body: addCrate(w, geom3.Vec{}), Position: xy(1, 2), Radius: 3, Size: xy(4, 5), Rotation: turnedBy(1), Velocity: xy(6, 7), Spread: 1,
		InheritVelocity: 2, Rate: 3, Burst: 4, Life: 5, SpeedVariation: 0.6, LifeVariation: 0.7, Seed: 8, Disabled: true, Tag: 3,
	}
	f, s := w.AddField(fieldDef), w.AddParticleSystem(systemDef)
	e := s.AddEmitter(emitterDef)
	w.Step(tick)
	sameField, _ := w.Field(f.ID())
	sameSystem, _ := w.ParticleSystem(s.ID())
	sameEmitter, _ := w.Emitter(e.ID())
	for i, pair := range [][2]any{
		{f.Def(), fieldDef}, {s.Def(), systemDef}, {e.Def(), emitterDef}, {[]uint64{f.Tag(), s.Tag(), e.Tag()}, []uint64{1, 2, 3}},
		{sameField == f && sameSystem == s && sameEmitter == e && e.System() == s, true},
		{slices.Equal(slices.Collect(w.Fields()), []Field{f}) && slices.Equal(slices.Collect(s.Emitters()), []Emitter{e}), true},
		{slices.Equal(slices.Collect(w.ParticleSystems()), []ParticleSystem{s}), true},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("check %d: got %+v, want %+v", i, pair[0], pair[1])
		}
	}

	for range 2 { // removing twice does nothing, even once the slots are in use again
		f.Remove()
		s.Remove()
		w.AddField(FieldDef{})
		w.AddParticleSystem(ParticleSystemDef{}).AddEmitter(EmitterDef{})
	}
	if _, found := w.Emitter(e.ID()); found || f.Valid() || s.Valid() || len(slices.Collect(w.Fields())) != 2 {
		t.Error("a removed handle is valid, or has removed its successor")
	}
	panicsNaming(t, func() { f.SetStrength(1) }, "SetStrength", "removed")
	panicsNaming(t, func() { s.Len() }, "Len", "removed")
	panicsNaming(t, func() { e.SetEnabled(true) }, "SetEnabled", "removed")
}

func TestABadAmbientDefPanicsNamesItsFieldAndChangesNothing(t *testing.T) {
	nan, w := math.NaN(), NewWorld(WorldDef{})
	s := addParticle(w, ParticleSystemDef{}, geom3.Vec{}, geom3.Vec{})
	before := w.Hash()
	for name, defs := range map[string][]interface{ Validate() error }{
		"Type":            {FieldDef{Type: WindField + 1}},
		"Falloff":         {FieldDef{Falloff: Some(1.5)}},
		"Strength":        {FieldDef{Strength: nan}, FieldDef{Type: WindField, Strength: -1}},
		"Position":        {FieldDef{Position: xy(nan, 0)}, EmitterDef{Position: xy(nan, 0)}, Particle{Position: xy(1e30, 0)}},
		"Radius":          {FieldDef{Radius: -1}, ParticleSystemDef{Radius: -1}, EmitterDef{Radius: nan}, BlastDef{Radius: -1}},
		"Capacity":        {ParticleSystemDef{Capacity: -1}, ParticleSystemDef{Capacity: MaxParticles + 1}},
		"Drag":            {ParticleSystemDef{Drag: -1}},
		"Sizes":           {ParticleSystemDef{Sizes: make([]float64, 17)}, ParticleSystemDef{Sizes: []float64{nan}}},
		"Life":            {Particle{Life: -1}, EmitterDef{Life: nan}},
		"Spread":          {EmitterDef{Spread: 4}},
		"Rate":            {EmitterDef{Rate: math.Inf(1)}},
		"Impulse":         {BlastDef{Impulse: nan}},
		"Shrapnel.Radius": {BlastDef{Shrapnel: ShrapnelDef{Radius: -1}}},
		"Shrapnel.Count":  {BlastDef{Shrapnel: ShrapnelDef{Count: 1e6}}},
	} {
		for _, def := range defs {
			if err := def.Validate(); err == nil || !strings.HasPrefix(err.Error(), name+":") {
				t.Errorf("%+v gives the error %v, want one about %s", def, err, name)
			}
			switch def := def.(type) {
			case FieldDef:
				panicsNaming(t, func() { w.AddField(def) }, "AddField", name)
			case ParticleSystemDef:
				panicsNaming(t, func() { s.SetDef(def) }, "SetDef", name)
			case EmitterDef:
				panicsNaming(t, func() { s.AddEmitter(def) }, "AddEmitter", name)
			case Particle:
				panicsNaming(t, func() { s.Add(Particle{}, def) }, "Add", name)
			case BlastDef:
				panicsNaming(t, func() { w.Explode(def) }, "Explode", name)
			}
		}
	}
	panicsNaming(t, func() { s.AddEmitter(EmitterDef{Body: NewWorld(WorldDef{}).Ground()}) }, "Body", "same world")
	panicsNaming(t, func() { s.At(1) }, "At")
	if w.Hash() != before {
		t.Error("a refusal changed the world")
	}
}

func TestTheMostViolentFieldsAndBlastsLeaveEverythingFinite(t *testing.T) {
	for kind := range WindField + 1 {
		for _, strength := range []float64{tuning.MaxStrength, -tuning.MaxStrength} {
			def := FieldDef{Type: kind, Strength: strength, Softening: Some(0), Force: true, Acceleration: xy(tuning.MaxSpeed, 0)}
			if def.Validate() != nil {
				continue
			}
			w := NewWorld(WorldDef{})
			w.AddField(def)
			addFloor(w, ShapeDef{Position: xy(0, -5)})
			s := addParticle(w, ParticleSystemDef{Mass: tuning.MinMass, Collide: true, Restitution: 1}, geom3.Vec{}, geom3.Vec{})
			s.AddEmitter(EmitterDef{Burst: 300, Rate: 100, Radius: 1})
			w.Step(tick)
			w.Explode(BlastDef{Radius: tuning.MaxLength, Impulse: maxImpulse})
			runEach(w, 0.1, func() {
				for _, p := range particlesOf(s) {
					if !p.Position.IsFinite() || !p.Velocity.IsFinite() {
						t.Fatalf("%v of %v leaves the particle %+v", kind, strength, p)
					}
				}
			})
		}
	}
}
