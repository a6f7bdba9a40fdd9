//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// burstOf returns 4,000 newborn particles.
func burstOf(def EmitterDef) []Particle {
	s := NewWorld(WorldDef{}).AddParticleSystem(ParticleSystemDef{})
	def.Burst = 4000
	s.Emit(def)
	return particlesOf(s)
}

// shareOf returns the share of some particles for which something holds.
func shareOf(all []Particle, holds func(Particle) bool) float64 {
	count := 0
	for _, p := range all {
		if holds(p) {
			count++
		}
	}
	return float64(count) / float64(len(all))
}

func TestAnEmitterKeepsItsRateAtAnyStepLength(t *testing.T) {
	for _, rate := range []float64{0.5, 7, 60, 1001} {
		for _, hertz := range []int{10, 60, 144} {
			w := NewWorld(WorldDef{})
			s := w.AddParticleSystem(ParticleSystemDef{})
			s.AddEmitter(EmitterDef{Rate: rate})
			for range 2 * hertz {
				w.Step(1 / float64(hertz))
			}
			near(t, "the count after 2 s", float64(s.Len()), 2*rate, 0)
		}
	}
}

func TestBirthsAreSpreadThroughTheStep(t *testing.T) {
	w := NewWorld(earthDef())
	s := w.AddParticleSystem(ParticleSystemDef{})
	s.AddEmitter(EmitterDef{Rate: 1000, Velocity: xy(10, 0), Life: 2})
	runFor(w, 0.1)
	near(t, "the count", float64(s.Len()), 100, 0)
	for i, p := range particlesOf(s) {
		age := 0.1 - float64(i+1)/1000
		nearVec(t, "a position", p.Position, xy(10*age, -earthG*age*age/2), 1e-5)
		near(t, "an age", p.Age, age/2, 1e-6)
	}
}

func TestABurstComesOnceAndAgainOnRequest(t *testing.T) {
	w := NewWorld(WorldDef{})
	s := w.AddParticleSystem(ParticleSystemDef{})
	e := s.AddEmitter(EmitterDef{Burst: 10, Disabled: true})
	expect := func(when string, alive, toCome int) {
		t.Helper()
		runFor(w, 0.1)
		if s.Len() != alive || e.Def().Burst != toCome {
			t.Errorf("%s %d live and %d are to come, want %d and %d", when, s.Len(), e.Def().Burst, alive, toCome)
		}
	}
	expect("while paused", 0, 10)
	e.SetEnabled(true)
	expect("once enabled", 10, 0)
	e.SetDef(e.Def())
	expect("with its own def", 10, 0)
	e.SetPosition(xy(3, 0))
	def := e.Def()
	def.Burst = 5
	e.SetDef(def)
	expect("with a new burst", 15, 0)
	nearVec(t, "the last position", s.At(14).Position, xy(3, 0), 0)
}

func TestAnEmitterFillsItsRegionEvenly(t *testing.T) {
	center, inner := xyz(5, 6, 7), math.Pow(0.5, dimensions)
	near(t, "the share at a point", shareOf(burstOf(EmitterDef{Position: center}), func(p Particle) bool { return p.Position == center }), 1, 0)

	ball := burstOf(EmitterDef{Position: center, Radius: 2})
	near(t, "the share in the ball", shareOf(ball, func(p Particle) bool { return p.Position.Dist(center) < 2.0001 }), 1, 0)
	near(t, "the share in half its radius", shareOf(ball, func(p Particle) bool { return p.Position.Dist(center) < 1 }), inner, 0.02)

	box := burstOf(EmitterDef{Position: center, Size: xyz(8, 2, 4), Rotation: turnedBy(math.Pi / 2)})
	within := func(half geom3.Vec) func(Particle) bool {
		return func(p Particle) bool { return p.Position.Sub(center).Abs().Max(half) == half }
	}
	near(t, "the share in the box", shareOf(box, within(xyz(1.0001, 4.0001, 2.0001))), 1, 0)
	near(t, "the share in half its size", shareOf(box, within(xyz(0.5, 2, 1))), inner, 0.02)
}

func TestAnEmitterFillsItsConeEvenly(t *testing.T) {
	axis := xyz(1, 2, 2).Unit()
	for _, spread := range []float64{0.1, 1, math.Pi} {
		all, mean := burstOf(EmitterDef{Velocity: axis.Scale(3), Spread: spread}), geom3.Vec{}
		within := func(angle float64) float64 {
			return shareOf(all, func(p Particle) bool { return p.Velocity.Unit().Dot(axis) >= math.Cos(angle)-1e-7 })
		}
		near(t, "the share in the cone", within(spread), 1, 0)
		near(t, "the share in half its angle", within(spread/2), coneShare(spread/2)/coneShare(spread), 0.025)
		for _, p := range all {
			near(t, "a speed", p.Velocity.Len(), 3, 1e-5)
			mean = mean.AddScaled(p.Velocity, 1/float64(len(all)))
		}
		nearVec(t, "the mean velocity off the axis", mean.AddScaled(axis, -mean.Dot(axis)), geom3.Vec{}, 0.1*min(spread, 1))
	}
}

// coneShare returns the share of all directions that lie within an angle of one.
func coneShare(angle float64) float64 {
	if dimensions == 2 {
		return angle / math.Pi
	}
	return (1 - math.Cos(angle)) / 2
}

func TestVariationShortensSpeedsAndLivesEvenly(t *testing.T) {
	all := burstOf(EmitterDef{Velocity: xy(10, 0), SpeedVariation: 0.4, Life: 2, LifeVariation: 0.5})
	near(t, "the share in range", shareOf(all, func(p Particle) bool {
		return p.Velocity.X >= 6 && p.Velocity.X <= 10 && p.Life >= 1 && p.Life <= 2
	}), 1, 0)
	near(t, "the share that is slow and short", shareOf(all, func(p Particle) bool { return p.Velocity.X < 8 && p.Life < 1.5 }), 0.25, 0.02)
}

func TestTheSeedChoosesTheParticles(t *testing.T) {
	first := burstOf(EmitterDef{Radius: 1, Seed: 1})
	if !slices.Equal(first, burstOf(EmitterDef{Radius: 1, Seed: 1})) || first[0] == burstOf(EmitterDef{Radius: 1, Seed: 2})[0] {
		t.Error("the same seed must give the same particles, and another seed others")
	}
	s := NewWorld(WorldDef{}).AddParticleSystem(ParticleSystemDef{})
	s.Emit(EmitterDef{Radius: 1, Burst: 1})
	s.Emit(EmitterDef{Radius: 1, Burst: 1})
	if s.At(0) == s.At(1) {
		t.Error("two bursts are alike")
	}
}

func TestARidingEmitterLeavesAnEvenTrailInItsBodysFrame(t *testing.T) {
	w := NewWorld(WorldDef{})
	rocket := addSolid(w, cubeOf(1), BodyDef{Rotation: turnedBy(math.Pi / 2), Velocity: xy(60, 0)}, ShapeDef{})
	s := w.AddParticleSystem(ParticleSystemDef{})
	s.AddEmitter(EmitterDef{Body: rocket, Position: xy(1, 0), Velocity: xy(2, 0), Rate: 600})
	runFor(w, 0.1)
	near(t, "the count", float64(s.Len()), 60, 0)
	for i, p := range particlesOf(s) {
		born := float64(i+1) / 600
		nearVec(t, "a position", p.Position, xy(60*born, 1+2*(0.1-born)), 1e-4)
	}
}

func TestParticlesInheritTheVelocityOfTheirPlaceOfBirth(t *testing.T) {
	w := NewWorld(WorldDef{})
	wheel := addSolid(w, ballOf(1), BodyDef{Velocity: xy(4, 0), AngularVelocity: aboutZ(3)}, ShapeDef{})
	s := w.AddParticleSystem(ParticleSystemDef{})
	s.Emit(EmitterDef{Body: wheel, Position: xy(2, 0), InheritVelocity: 0.5, Burst: 1})
	nearVec(t, "the velocity", s.At(0).Velocity, xy(2, 3), 1e-6)
}

func TestAnEmitterPausesAndEndsWithItsBody(t *testing.T) {
	w := NewWorld(WorldDef{})
	b, s := addCrate(w, geom3.Vec{}), w.AddParticleSystem(ParticleSystemDef{})
	e := s.AddEmitter(EmitterDef{Body: b, Rate: 60})
	b.SetEnabled(false)
	runFor(w, 1)
	b.SetEnabled(true)
	runFor(w, 1)
	b.Remove()
	addCrate(w, geom3.Vec{})
	if e.Valid() {
		t.Error("the emitter outlives its body")
	}
	runFor(w, 1)
	near(t, "the count", float64(s.Len()), 60, 0)
}

func TestABurstOnATeleportedBodyStartsWhereThatIs(t *testing.T) {
	w := NewWorld(WorldDef{})
	b, s := addSolid(w, cubeOf(1), BodyDef{Velocity: xy(60, 0)}, ShapeDef{}), w.AddParticleSystem(ParticleSystemDef{})
	w.Step(tick)
	b.SetPosition(xy(0, 9))
	s.Emit(EmitterDef{Body: b, Burst: 1})
	s.AddEmitter(EmitterDef{Body: b, Burst: 1})
	w.Step(tick)
	nearVec(t, "the place of Emit", s.At(0).Position, xy(0, 9), 1e-6)
	nearVec(t, "the place of the emitter's burst", s.At(1).Position, xy(0, 9), 1e-6)
}
