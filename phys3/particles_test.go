//carom:derive

package phys3

import (
	"image/color"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// addParticle adds a system of one particle that never dies.
func addParticle(w *World, def ParticleSystemDef, at, velocity geom3.Vec) ParticleSystem {
	s := w.AddParticleSystem(def)
	s.Add(Particle{Position: at, Velocity: velocity})
	return s
}

func particlesOf(s ParticleSystem) (all []Particle) {
	for i := range s.Len() {
		all = append(all, s.At(i))
	}
	return all
}

func TestAParticleFallsOnItsParabolaAtAnyStepLength(t *testing.T) {
	for _, steps := range []int{1, 7, 120} {
		w := NewWorld(earthDef())
		s := addParticle(w, ParticleSystemDef{GravityScale: Some(0.5)}, xy(0, 1), xyz(3, 4, 5))
		for range steps {
			w.Step(1 / float64(steps))
		}
		nearVec(t, "the position", s.At(0).Position, xyz(3, 5-earthG/4, 5), 5e-5)
		nearVec(t, "the velocity", s.At(0).Velocity, xyz(3, 4-earthG/2, 5), 5e-5)
	}
}

func TestParticleDragIsExactAtAnyStrength(t *testing.T) {
	for _, drag := range []float64{0.01, 1, 100, 1e4, 1e9} {
		w := NewWorld(earthDef())
		s := addParticle(w, ParticleSystemDef{Mass: 2, Drag: drag}, geom3.Vec{}, xy(10, 0))
		runFor(w, 1)
		rate := drag / 2
		lost := -math.Expm1(-rate)
		velocity, position := xy(10*(1-lost), -earthG*lost/rate), xy(10*lost/rate, -earthG*(1-lost/rate)/rate)
		nearVec(t, "the velocity", s.At(0).Velocity, velocity, 1e-5*velocity.Len())
		nearVec(t, "the position", s.At(0).Position, position, 1e-5*position.Len())
	}
}

func TestDragBringsAParticleToAFullStop(t *testing.T) {
	w := NewWorld(WorldDef{})
	s := addParticle(w, ParticleSystemDef{Drag: 45}, geom3.Vec{}, xy(1, 0))
	runEach(w, 3, func() {
		if speed := s.At(0).Velocity.X; speed != 0 && speed < 1e-20 {
			t.Fatalf("the speed is %v, on its way to the slow denormal numbers", speed)
		}
	})
}

func TestParticlesDieAtTheEndOfTheirLives(t *testing.T) {
	w := NewWorld(WorldDef{})
	s := w.AddParticleSystem(ParticleSystemDef{})
	for i := range 600 {
		n := i * 7 % 600
		s.Add(Particle{Position: xy(float64(n), 0), Life: (float64(n/10) + 0.5) * tick})
	}
	s.Add(Particle{Position: xy(-1, 0)})
	for step := 1; step <= 60; step++ {
		w.Step(tick)
		if s.Len() != 601-10*step {
			t.Fatalf("%d live after step %d", s.Len(), step)
		}
		for _, p := range particlesOf(s) {
			if p.Position.X >= 0 { // each has kept its own life, though its number has changed
				near(t, "a life", p.Life, (math.Floor(p.Position.X/10)+0.5)*tick, 1e-6)
				near(t, "an age in s", p.Age*p.Life, float64(step)*tick, 1e-5)
			}
		}
	}
	nearVec(t, "the survivor", s.At(0).Position, xy(-1, 0), 0)
}

func TestAFullSystemRefusesBirthsAndKeepsTheLiving(t *testing.T) {
	w := NewWorld(WorldDef{})
	s := w.AddParticleSystem(ParticleSystemDef{Capacity: 3})
	first, late := Particle{Life: 0.5}, Particle{Position: xy(9, 0)}
	if added := []int{s.Add(first, first), s.Emit(EmitterDef{Burst: 5, Life: 0.5}), s.Add(late)}; !slices.Equal(added, []int{2, 1, 0}) {
		t.Errorf("added %v", added)
	}
	s.AddEmitter(EmitterDef{Position: late.Position, Rate: 60})
	runFor(w, 0.4)
	if slices.ContainsFunc(particlesOf(s), func(p Particle) bool { return p.Life == 0 }) {
		t.Error("a newborn has taken the place of a living particle")
	}
	runFor(w, 0.2)
	if s.Len() != 3 || s.At(0).Position != late.Position {
		t.Errorf("once there is room it holds %v", particlesOf(s))
	}
	s.SetDef(ParticleSystemDef{Capacity: 2})
	if s.Len() != 2 {
		t.Errorf("%d particles in a capacity of 2", s.Len())
	}
	s.Clear()
	if s.Len() != 0 {
		t.Errorf("%d particles after Clear", s.Len())
	}
}

func TestBulkReadsAppendEveryParticleInOrder(t *testing.T) {
	s := NewWorld(WorldDef{}).AddParticleSystem(ParticleSystemDef{})
	positions, velocities, ages := []float32{7}, []float32{7}, []float32{7}
	for i := range 37 { // two batches and a bit
		x := float32(i)
		s.Add(Particle{Position: xyz(float64(i), 2, 3), Velocity: xyz(4, float64(i), 6), Life: 1, Age: float64(i) / 64})
		positions = append(positions, []float32{x - 10, 1, 3}[:dimensions]...)
		velocities, ages = append(velocities, []float32{4, x, 6}[:dimensions]...), append(ages, x/64)
	}
	got := [][]float32{s.AppendPositions([]float32{7}, xy(10, 1)), s.AppendVelocities([]float32{7}), s.AppendAges([]float32{7})}
	if want := [][]float32{positions, velocities, ages}; !reflect.DeepEqual(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
	room := make([]float32, 0, 4*s.Len())
	allocatesNothing(t, "reading", func() {
		s.AppendPositions(room, geom3.Vec{})
		s.AppendVelocities(room)
		s.AppendAges(room)
		s.AppendSizes(room)
		s.AppendColors(room)
	})
}

func TestSizesAndColoursBlendOverLife(t *testing.T) {
	s := NewWorld(WorldDef{}).AddParticleSystem(ParticleSystemDef{Radius: 0.25})
	s.Add(Particle{Life: 1}, Particle{Life: 1, Age: 0.25}, Particle{Life: 1, Age: 1})
	expect := func(got []float32, want ...float32) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("read %v, want %v", got, want)
		}
	}
	expect(s.AppendSizes(nil), 0.5, 0.5, 0.5)
	expect(s.AppendColors(nil), slices.Repeat([]float32{1}, 12)...)
	s.SetDef(ParticleSystemDef{Sizes: []float64{1, 3, 0}, Colors: []color.NRGBA{{R: 255, A: 255}, {B: 255}}})
	expect(s.AppendSizes(nil), 1, 2, 0)
	expect(s.AppendColors(nil), 1, 0, 0, 1, 0.75, 0, 0.25, 0.75, 0, 0, 1, 0)
}

func TestParticlesFarFromTheOriginKeepTheirPrecision(t *testing.T) {
	far := xyz(1e7, -2e7, 3e7)
	w := NewWorld(earthDef())
	w.Ground().AddShape(cubeOf(2), ShapeDef{Position: far.Sub(xy(0, 1))})
	s := addParticle(w, ParticleSystemDef{Collide: true}, far.Add(xy(0, 1)), xy(0.25, 0))
	runFor(w, 2)
	nearVec(t, "the position", s.At(0).Position.Sub(far), xy(0.5, 0), 2e-3)
}

func TestAParticleThatLeavesTheWorldIsRemoved(t *testing.T) {
	w := NewWorld(WorldDef{})
	s := addParticle(w, ParticleSystemDef{}, geom3.Vec{}, geom3.Vec{})
	s.Add(Particle{Velocity: xy(tuning.MaxSpeed, 0)})
	for range 40 {
		w.Step(tuning.MaxLength / tuning.MaxSpeed)
	}
	if s.Len() != 1 || s.At(0) != (Particle{}) {
		t.Errorf("left are %v", particlesOf(s))
	}
}
