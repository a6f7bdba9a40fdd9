//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addAnyClutter adds a floor and a heap of solids of any size, some of them sharp, flat or of many sides.
func addAnyClutter(w *World, r *rand.Rand) {
	addFloor(w, ShapeDef{})
	for range 25 {
		size := 0.3 + 2*r.Float64()
		ring := []geom3.Vec{xyz(0, 0, -size), xyz(0, 0, size)}
		for i, count := 0, 3+r.IntN(9); i < count; i++ {
			ring = append(ring, turnedBy(2*math.Pi*(float64(i)+r.Float64()/2)/float64(count)).Apply(xy(size, 0)).Mul(xy(1, 0.4)))
		}
		solids := append(everySolid(size), convexOf(ring...), convexOf(ring...))
		w.Ground().AddShape(solids[r.IntN(len(solids))], ShapeDef{
			Position: xyz(16*r.Float64()-8, 8*r.Float64(), 2*r.Float64()-1), Rotation: geom3.Turn(aboutXYZ(r.NormFloat64(), r.NormFloat64(), 3*r.NormFloat64())),
		})
	}
}

// A crowd bounces in the kernels, and a few by their own paths. Those that graze may go either way, but none may be lost.
func TestACrowdOfParticlesBouncesAmongAnyShapesAsEachWouldAlone(t *testing.T) {
	for seed := range uint64(8) {
		w, r := NewWorld(earthDef()), rand.New(rand.NewPCG(seed, 9))
		addAnyClutter(w, r)
		def := ParticleSystemDef{Collide: true, Radius: 0.04 * float64(seed%2), Restitution: r.Float64(), Friction: r.Float64(), Drag: 3 * r.Float64()}
		crowd := w.AddParticleSystem(def)
		for crowd.Len() < 8000 {
			at := xyz(16*r.Float64()-8, 8*r.Float64(), 2*r.Float64()-1)
			if _, crowded := w.ClosestPoint(at, 0.05, QueryFilter{}); !crowded {
				crowd.Add(Particle{Position: at, Velocity: xyz(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Scale(8)})
			}
		}
		runFor(w, 0.1*float64(seed))
		before := particlesOf(crowd)
		var few []ParticleSystem
		for some := range slices.Chunk(before, 200) {
			few = append(few, w.AddParticleSystem(def))
			few[len(few)-1].Add(some...)
		}
		w.Step(tick)
		turned, apart := 0, 0
		for i, p := range particlesOf(crowd) {
			alone := few[i/200].At(i % 200)
			if alone.Velocity.Dist(before[i].Velocity) > 2 {
				turned++
			}
			if p.Position.Dist(alone.Position) > 1e-3 || p.Velocity.Dist(alone.Velocity) > 0.1 {
				apart++
			}
			if hit, inside := w.ClosestPoint(p.Position, def.Radius*0.99, QueryFilter{}); inside {
				t.Errorf("seed %d: a particle went from %+v to %v m from a shape", seed, before[i], hit.Distance)
			}
		}
		if apart > 8 || seed < 3 && turned < 50 {
			t.Errorf("seed %d: %d part from their own paths, and %d have bounced", seed, apart, turned)
		}
	}
}

func TestWhatRollsOverDustPressesNoneThroughAShell(t *testing.T) {
	w := NewWorld(earthDef())
	w.Ground().AddShape(shellOf(5, xy(-20, 0), xy(20, 0)), ShapeDef{})
	for _, out := range []geom3.Vec{xyz(1, 0, 0), xyz(-1, 0, 0), xyz(0, 0, 1), xyz(0, 0, -1)}[:2*dimensions-2] {
		w.Ground().AddShape(geom3.Plane{Normal: out.Neg()}, ShapeDef{Position: out.Scale(4)}) // for what is squeezed out sideways
	}
	dust := w.AddParticleSystem(ParticleSystemDef{Collide: true, Friction: 0.5})
	dust.Emit(EmitterDef{Position: xy(0, 0.02), Size: xyz(4, 0.01, 0.1), Burst: 400})
	for n, solid := range everySolid(0.5) {
		addSolid(w, solid, BodyDef{Position: xy(0.7*float64(n)-2, 0.4), Velocity: xy(1, 0)}, ShapeDef{})
	}
	runFor(w, 2)
	near(t, "the share above the shell", shareOf(particlesOf(dust), func(p Particle) bool { return p.Position.Y > 0 }), 1, 0)
}

func TestAParticleSlidesOverTheSeamsOfAMovingFloor(t *testing.T) {
	for _, radius := range []float64{0, 0.05} {
		w := NewWorld(earthDef())
		floor := w.AddBody(BodyDef{Type: Kinematic, Velocity: xy(-1, 0.5)})
		for x := range 10 {
			floor.AddShape(cubeOf(1), ShapeDef{Position: xy(float64(x), -0.5)})
		}
		s := addParticle(w, ParticleSystemDef{Collide: true, Radius: radius, Restitution: 0.5}, xy(0, radius), xy(3, 0.5))
		runFor(w, 2)
		nearVec(t, "the position", s.At(0).Position, xy(6, 1+radius), 2e-3)
	}
}
