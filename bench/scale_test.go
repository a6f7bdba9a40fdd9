package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
)

// compare times two tasks in turn, and reports the ms of each and the ratio of the second to the first.
func compare(b *testing.B, first, second func()) {
	ms := medianTimes(b, 4, first, second)
	b.ReportMetric(ms[0], "first-ms")
	b.ReportMetric(ms[1], "second-ms")
	b.ReportMetric(ms[1]/ms[0], "ratio")
}

// warmed returns a step of a world that has taken enough to be steady.
func warmed(w interface{ Step(float64) }) func() {
	step := func() { w.Step(dt) }
	timeSteps(step, 40)
	return step
}

func randomDirection(r *rand.Rand) geom3.Vec {
	return geom3.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Unit()
}

// gas3D returns a room of elastic balls, 0.4 m wide and one to the cubic metre, that fly at 5 m/s.
func gas3D(count int) *phys3.World {
	w, r, side := phys3.NewWorld(phys3.WorldDef{}), rand.New(rand.NewPCG(1, 1)), int(math.Ceil(math.Cbrt(float64(count))))
	for _, axis := range []geom3.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		w.Ground().AddShape(geom3.Plane{Normal: axis}, phys3.ShapeDef{Position: axis.Scale(-0.5)})
		w.Ground().AddShape(geom3.Plane{Normal: axis.Neg()}, phys3.ShapeDef{Position: axis.Scale(float64(side) - 0.5)})
	}
	for n := range count {
		at := geom3.V(float64(n%side), float64(n/side%side), float64(n/side/side))
		w.AddBody(phys3.BodyDef{Position: at, Velocity: randomDirection(r).Scale(5)}).
			AddShape(geom3.Sphere{Radius: 0.2}, phys3.ShapeDef{Restitution: 1, Friction: phys3.Some(0)})
	}
	return w
}

// gas2D is gas3D with one disc to the square metre.
func gas2D(count int) *phys2.World {
	w, r, side := phys2.NewWorld(phys2.WorldDef{}), rand.New(rand.NewPCG(1, 1)), int(math.Ceil(math.Sqrt(float64(count))))
	for _, axis := range []geom2.Vec{{X: 1}, {Y: 1}} {
		w.Ground().AddShape(geom2.Plane{Normal: axis}, phys2.ShapeDef{Position: axis.Scale(-0.5)})
		w.Ground().AddShape(geom2.Plane{Normal: axis.Neg()}, phys2.ShapeDef{Position: axis.Scale(float64(side) - 0.5)})
	}
	for n := range count {
		w.AddBody(phys2.BodyDef{Position: geom2.V(float64(n%side), float64(n/side)), Velocity: geom2.V(r.NormFloat64(), r.NormFloat64()).Unit().Scale(5)}).
			AddShape(geom2.Circle{Radius: 0.2}, phys2.ShapeDef{Restitution: 1, Friction: phys2.Some(0)})
	}
	return w
}

// BenchmarkGas compares 100,000 elastic balls with 10,000 at the same density.
func BenchmarkGas(b *testing.B) {
	b.Run("2d", func(b *testing.B) { compare(b, warmed(gas2D(10_000)), warmed(gas2D(100_000))) })
	b.Run("3d", func(b *testing.B) { compare(b, warmed(gas3D(10_000)), warmed(gas3D(100_000))) })
}

// pyramids2D returns so many pyramids of 55 boxes.
func pyramids2D(count int, noSleep bool) *phys2.World {
	w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, NoSleep: noSleep})
	w.Ground().AddShape(geom2.Plane{Normal: geom2.Vec{Y: 1}}, phys2.ShapeDef{})
	for n := range count {
		w.addPyramid(geom2.V(float64(11*n), 0.5), 10, square(1), 1)
	}
	return w.World
}

func pyramids3D(count int, noSleep bool) *phys3.World {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: noSleep})
	w.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{Y: 1}}, phys3.ShapeDef{})
	for n := range count {
		w.addPyramid(geom3.V(float64(11*(n%20)), 0.5, float64(3*(n/20))), 10, cube(1), 1)
	}
	return w.World
}

type stepper = interface{ Step(float64) }

func inEachDimension(b *testing.B, run func(b *testing.B, pyramids func(count int, noSleep bool) stepper)) {
	b.Run("2d", func(b *testing.B) {
		run(b, func(count int, noSleep bool) stepper { return pyramids2D(count, noSleep) })
	})
	b.Run("3d", func(b *testing.B) {
		run(b, func(count int, noSleep bool) stepper { return pyramids3D(count, noSleep) })
	})
}

// BenchmarkTenTimes compares awake boxes with a tenth as many: 9,900 of them, and 99,000, which fit in no cache.
func BenchmarkTenTimes(b *testing.B) {
	inEachDimension(b, func(b *testing.B, pyramids func(int, bool) stepper) {
		for _, count := range []int{18, 180} {
			b.Run(fmt.Sprint("from=", 55*count), func(b *testing.B) {
				compare(b, warmed(pyramids(count, true)), warmed(pyramids(10*count, true)))
			})
		}
	})
}

// BenchmarkSleepers compares 100,100 boxes asleep with the same awake.
func BenchmarkSleepers(b *testing.B) {
	inEachDimension(b, func(b *testing.B, pyramids func(int, bool) stepper) {
		asleep := warmed(pyramids(1820, false))
		timeSteps(asleep, 60)
		compare(b, warmed(pyramids(1820, true)), asleep)
	})
}

// BenchmarkRooms compares 1,000 worlds of 55 boxes with one world of them all.
func BenchmarkRooms(b *testing.B) {
	inEachDimension(b, func(b *testing.B, pyramids func(int, bool) stepper) {
		var rooms []func()
		for range 1000 {
			rooms = append(rooms, warmed(pyramids(1, true)))
		}
		compare(b, warmed(pyramids(1000, true)), func() {
			for _, step := range rooms {
				step()
			}
		})
	})
}

// BenchmarkTwoWorkers compares one worker with two, on the pyramids.
func BenchmarkTwoWorkers(b *testing.B) {
	for _, scene := range benchmarks {
		if strings.Contains(scene.name, "pyramid") {
			b.Run(scene.String(), func(b *testing.B) { compare(b, scene.build(2).step, scene.build(1).step) })
		}
	}
}

// BenchmarkSpareWorkers compares four workers to a core with one, on the large pyramid.
func BenchmarkSpareWorkers(b *testing.B) {
	cores := runtime.GOMAXPROCS(0)
	b.Run("2d", func(b *testing.B) { compare(b, largePyramid2D(cores).step, largePyramid2D(4*cores).step) })
	b.Run("3d", func(b *testing.B) { compare(b, largePyramid3D(cores).step, largePyramid3D(4*cores).step) })
}

// BenchmarkRays casts nearest-hit rays of 20 m through the gas of 10,000 balls.
func BenchmarkRays(b *testing.B) {
	r := rand.New(rand.NewPCG(2, 2))
	var from, to [4096]geom3.Vec
	for i := range from {
		from[i] = geom3.V(r.Float64(), r.Float64(), r.Float64()).Scale(20)
		to[i] = from[i].AddScaled(randomDirection(r), 20)
	}
	cast := func(b *testing.B, ray func(from, to geom3.Vec)) {
		for n := 0; b.Loop(); n++ {
			ray(from[n%len(from)], to[n%len(from)])
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "Mrays/s")
	}
	b.Run("2d", func(b *testing.B) {
		w := gas2D(10_000)
		warmed(w)
		cast(b, func(from, to geom3.Vec) {
			start := geom2.V(from.X, from.Y).Scale(5)
			w.CastRay(start, start.AddScaled(geom2.V(to.X-from.X, to.Y-from.Y).Unit(), 20), phys2.QueryFilter{})
		})
	})
	b.Run("3d", func(b *testing.B) {
		w := gas3D(10_000)
		warmed(w)
		cast(b, func(from, to geom3.Vec) { w.CastRay(from, to, phys3.QueryFilter{}) })
	})
}
