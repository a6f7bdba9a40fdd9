//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// farPlaces are offsets from a system's origin: on either side of where particles get anchors, and far beyond.
func farPlaces() []geom3.Vec {
	return []geom3.Vec{xy(511, 0), xy(513, 0), xyz(20000.1, -20000.2, 20000.3), xyz(-3e7, 1e7+0.3, 2e7)}
}

// addFarParticles adds a system whose origin is the world's, as particle 0 is there, and then so many alike.
func addFarParticles(w *World, def ParticleSystemDef, count int, p Particle) ParticleSystem {
	s := w.AddParticleSystem(def)
	s.Add(Particle{})
	s.Add(slices.Repeat([]Particle{p}, count)...)
	return s
}

func TestASlowParticleFarFromItsSystemsOriginKeepsMoving(t *testing.T) {
	for _, far := range farPlaces() {
		w, velocity := NewWorld(WorldDef{}), xyz(0.05, -0.03, 0.01)
		s := addFarParticles(w, ParticleSystemDef{}, 1, Particle{Position: far, Velocity: velocity})
		runFor(w, 10)
		tolerance := 1e-5
		if far.Len() < 512 {
			tolerance = 600 * 0x1p-16 // half of float32's spacing there, in each step
		}
		nearVec(t, "its travel", s.At(1).Position.Sub(far), velocity.Scale(10), tolerance)
		near(t, "the x that a renderer reads", float64(s.AppendPositions(nil, far)[dimensions]), 0.5, tolerance)
	}
}

func TestAParticleThatHasFlownFarStillDrifts(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0.05, 0)})
	s := addParticle(w, ParticleSystemDef{Drag: 1}, geom3.Vec{}, xy(20000, 0))
	runFor(w, 25)
	arrived := s.At(0).Position.X
	runFor(w, 10)
	near(t, "its flight", arrived, 20000+0.05*24, 0.1)
	near(t, "its drift", s.At(0).Position.X-arrived, 0.5, 0.01)
}

func TestFarParticlesMoveAsNearOnesDoUnderEveryField(t *testing.T) {
	for _, def := range []FieldDef{
		{Strength: 4}, {Strength: 400}, {Type: VortexField, Strength: 1, Axis: aboutZ(1)}, {Type: TurbulenceField, Strength: 1},
		{Type: WindField, Strength: 1, Velocity: xy(2, 0), Radius: 3}, {Type: UniformField, Acceleration: xy(1, 0), Radius: 3},
	} {
		travel := func(place geom3.Vec) geom3.Vec {
			w := NewWorld(WorldDef{})
			def.Position = place
			w.AddField(def)
			s := addFarParticles(w, ParticleSystemDef{}, 1, Particle{Position: place.Add(xy(1, 0)), Velocity: xy(0, math.Sqrt(def.Strength))})
			runFor(w, 1)
			return s.At(1).Position.Sub(place)
		}
		for _, far := range farPlaces()[1:] {
			nearVec(t, "the end of its way", travel(far), travel(geom3.Vec{}), 1e-3)
		}
	}
}

func TestFarParticlesLandAndSlideAsNearOnesDo(t *testing.T) {
	for _, far := range farPlaces()[1:] {
		for _, count := range []int{1, 600} {
			for _, floor := range []geom3.Geometry{geom3.Plane{Normal: xy(0, 1)}, shellOf(5, xy(-5, 0), xy(5, 0))} {
				w := NewWorld(earthDef())
				w.Ground().AddShape(floor, ShapeDef{Position: far})
				s := addFarParticles(w, ParticleSystemDef{Collide: true, Radius: 0.01}, count, Particle{Position: far.Add(xy(0, 1)), Velocity: xy(0.05, 0)})
				runFor(w, 2)
				nearVec(t, "the position", s.At(count).Position.Sub(far), xy(0.1, 0.01), 1e-3)
			}
		}
	}
}

func TestACrowdOfFarParticlesLandsOnASlopeThatRunsPastTheOrigin(t *testing.T) {
	w, landing := NewWorld(earthDef()), xy(-16000, 11900)
	w.Ground().AddShape(geom3.Plane{Normal: xy(0.6, 0.8)}, ShapeDef{Position: xy(0, -100)})
	s := addFarParticles(w, ParticleSystemDef{Collide: true, Friction: 1}, 600, Particle{Position: landing.Add(xy(0, 1))})
	runFor(w, 1)
	nearVec(t, "where it lies", s.At(600).Position, landing, 1e-3)
}

func TestFarParticlesKeepTheirPlacesAsOthersDieAndTheOriginMoves(t *testing.T) {
	w := NewWorld(WorldDef{})
	s := w.AddParticleSystem(ParticleSystemDef{})
	s.Add(Particle{Life: 0.05})
	for _, far := range farPlaces() {
		s.Add(Particle{Position: far, Life: 0.05}, Particle{Position: far})
	}
	runFor(w, 0.1)
	s.AddEmitter(EmitterDef{Position: xy(-90000, 0), Rate: 0.01})
	w.Step(tick)
	near(t, "the count", float64(s.Len()), 4, 0)
	for _, far := range farPlaces() {
		if !slices.ContainsFunc(particlesOf(s), func(p Particle) bool { return p.Position.Dist(far) < 1e-6 }) {
			t.Errorf("none is at %v: %v", far, particlesOf(s))
		}
	}
}

func TestFarParticlesAreSavedAndRolledBack(t *testing.T) {
	w := NewWorld(earthDef())
	s := addParticle(w, ParticleSystemDef{}, geom3.Vec{}, geom3.Vec{})
	var allNear, someFar Checkpoint
	w.Checkpoint(&allNear)
	nearHash := w.Hash()
	s.Emit(EmitterDef{Position: xy(20000, 0), Velocity: xy(1, 0), Spread: math.Pi, Burst: 40})
	w.Checkpoint(&someFar)
	restored := NewWorld(WorldDef{})
	if err := restored.Restore(w.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	runFor(w, 1)
	runFor(restored, 1)
	want := w.Hash()
	w.Rollback(&allNear)
	if w.Hash() != nearHash {
		t.Error("rolling back to before the far ones gives another world")
	}
	w.Rollback(&someFar)
	runFor(w, 1)
	if w.Hash() != want || restored.Hash() != want {
		t.Errorf("the hash is %x after a rollback and %x after a restore, want %x", w.Hash(), restored.Hash(), want)
	}
	warmStepAllocatesNothing(t, w)
}
