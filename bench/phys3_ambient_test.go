//carom:derive

package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// againstPyramid3D reports a task's time over that of a step of large_pyramid.
func againstPyramid3D(b *testing.B, task func()) {
	pyramid := largePyramid3D(1)
	timeSteps(pyramid.step, 30)
	ms := inTurn(b, task, pyramid.step)
	b.ReportMetric(ms[0]/ms[1], "of-pyramid")
}

// room3D is a room 40 m wide and high, with a floor, walls, and shapes of every kind: 100 in all.
func room3D() *phys3.World {
	w, r := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}}), rand.New(rand.NewPCG(1, 2))
	w.Ground().AddShape(geom3.Box{Size: xyz3D(42, 2, 42)}, phys3.ShapeDef{Position: geom3.Vec{Y: -1}})
	for _, out := range []geom3.Vec{xyz3D(1, 0, 0), xyz3D(-1, 0, 0), xyz3D(0, 0, 1), xyz3D(0, 0, -1)} {
		if out != (geom3.Vec{}) {
			w.Ground().AddShape(geom3.Plane{Normal: out.Neg()}, phys3.ShapeDef{Position: out.Scale(20)})
		}
	}
	for solids := solids3D(1.5); w.Stats().Shapes < 100; {
		at := xyz3D(38*r.Float64()-19, 1+38*r.Float64(), 38*r.Float64()-19)
		w.Ground().AddShape(solids[w.Stats().Shapes%len(solids)], phys3.ShapeDef{Position: at, Rotation: anyTurn3D(r)})
	}
	return w
}

// BenchmarkCollidingParticles3D steps 100,000 particles among 100 shapes: bouncing about for ever,
// nearly all lying still, or nearly all sliding.
func BenchmarkCollidingParticles3D(b *testing.B) {
	for _, c := range []struct {
		name string
		def  phys3.ParticleSystemDef
	}{
		{"bouncing", phys3.ParticleSystemDef{Restitution: 1}},
		{"settled", phys3.ParticleSystemDef{Friction: 1}},
		{"sliding", phys3.ParticleSystemDef{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := room3D()
			c.def.Collide, c.def.Radius = true, 0.02
			s := w.AddParticleSystem(c.def)
			s.Emit(phys3.EmitterDef{Burst: 1e5, Position: geom3.Vec{Y: 20}, Size: xyz3D(39, 39, 39), Velocity: geom3.Vec{X: 3}, Spread: math.Pi})
			timeSteps(func() { w.Step(dt) }, 360)
			againstPyramid3D(b, func() { w.Step(dt) })
			for i := range s.Len() {
				if p := s.At(i).Position; !(p.Y > 0 && math.Abs(p.X) < 20) {
					b.Fatalf("particle %d has left the room: %v", i, p)
				}
			}
		})
	}
}

// BenchmarkBlast3D sets off a blast that reaches all of 1,000 bodies: boxes in a heap, or shapes of
// every kind in a loose cloud.
func BenchmarkBlast3D(b *testing.B) {
	run := func(name string, throughWalls bool, place func(i int, r *rand.Rand) (phys3.BodyDef, geom3.Geometry)) {
		b.Run(name, func(b *testing.B) {
			w, r := newWorld3D(phys3.WorldDef{}), rand.New(rand.NewPCG(1, 2))
			w.addFloor(xyz3D(400, 2, 400))
			for i := range 1000 {
				def, geometry := place(i, r)
				w.add(def, geometry, 1)
			}
			blast := phys3.BlastDef{Center: geom3.Vec{Y: 2}, Radius: 2 * cloudWidth3D, Impulse: 1e-3, ThroughWalls: throughWalls}
			if got := len(w.MeasureBlast(blast, nil)); got != 1001 {
				b.Fatalf("the blast reaches %d bodies", got)
			}
			againstPyramid3D(b, func() { w.Explode(blast) })
		})
	}
	solids := solids3D(0.5)
	cloud := func(i int, r *rand.Rand) (phys3.BodyDef, geom3.Geometry) {
		at := xyz3D(r.Float64()-0.5, r.Float64()/2, r.Float64()-0.5).Scale(cloudWidth3D).Add(geom3.Vec{Y: 0.5})
		return phys3.BodyDef{Position: at, Rotation: anyTurn3D(r)}, solids[i%len(solids)]
	}
	run("heap", false, func(i int, _ *rand.Rand) (phys3.BodyDef, geom3.Geometry) {
		return phys3.BodyDef{Position: heap3D(i)}, geom3.Box{Size: xyz3D(1, 1, 1)}
	})
	run("cloud", false, cloud)
	run("throughWalls", true, cloud)
}
