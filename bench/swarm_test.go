package main

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// The swarm is a cloud 100 m across, with drag, round one point field.
const (
	swarmStrength, swarmSoftening = 10, 0.05
	swarmDrag                     = 0.1
	particleBytes                 = 32 // a position, a velocity, an age and a life
)

// medianTimes runs rounds of each task, one task after another, so that all meet the same load on the machine.
// It returns the median ms of each. The first call of a round only warms the caches.
func medianTimes(b *testing.B, calls int, tasks ...func()) (ms []float64) {
	times := make([][]float64, len(tasks))
	for b.Loop() {
		for i, task := range tasks {
			task()
			times[i] = append(times[i], float64(timeSteps(task, calls))/float64(time.Duration(calls)*time.Millisecond))
		}
	}
	for _, t := range times {
		ms = append(ms, median(t))
	}
	b.ReportMetric(0, "ns/op")
	return ms
}

// inTurn is medianTimes that reports the time and the allocations of the first task.
func inTurn(b *testing.B, tasks ...func()) []float64 {
	ms := medianTimes(b, 3, tasks...)
	b.ReportMetric(ms[0], "ms")
	b.ReportMetric(testing.AllocsPerRun(3, tasks[0]), "allocs")
	return ms
}

func newSwarm(count int, life float64) (*phys3.World, phys3.ParticleSystem) {
	w := phys3.NewWorld(phys3.WorldDef{})
	w.AddField(phys3.FieldDef{Strength: swarmStrength, Softening: phys3.Some(swarmSoftening)})
	s := w.AddParticleSystem(phys3.ParticleSystemDef{Capacity: count, Drag: swarmDrag})
	s.Emit(phys3.EmitterDef{Burst: count, Radius: 50, Velocity: geom3.Vec{X: 1}, Spread: math.Pi, Life: life})
	return w, s
}

// plainParticle is how a game would store a particle without an engine.
type plainParticle[F float32 | float64] struct{ x, y, z, vx, vy, vz F }

func plainSwarm[F float32 | float64](s phys3.ParticleSystem) []plainParticle[F] {
	particles := make([]plainParticle[F], s.Len())
	for i := range particles {
		p, v := s.At(i).Position, s.At(i).Velocity
		particles[i] = plainParticle[F]{F(p.X), F(p.Y), F(p.Z), F(v.X), F(v.Y), F(v.Z)}
	}
	return particles
}

// stepPlainly does the engine's arithmetic for a particle far from the source, and nothing for a near one.
func stepPlainly[F float32 | float64](particles []plainParticle[F]) {
	lost := -math.Expm1(-swarmDrag * dt)
	keep, once, twice := F(1-lost), F(lost/swarmDrag), F((dt-lost/swarmDrag)/swarmDrag)
	for i := range particles {
		p := &particles[i]
		x, y, z := p.x+p.vx*once/2, p.y+p.vy*once/2, p.z+p.vz*once/2
		square := x*x + y*y + z*z + swarmSoftening*swarmSoftening
		pull := -swarmStrength / (square * F(math.Sqrt(float64(square))))
		ax, ay, az := x*pull, y*pull, z*pull
		p.x, p.y, p.z = p.x+p.vx*once+ax*twice, p.y+p.vy*once+ay*twice, p.z+p.vz*once+az*twice
		p.vx, p.vy, p.vz = p.vx*keep+ax*once, p.vy*keep+ay*once, p.vz*keep+az*once
	}
}

func TestThePlainLoopDoesWhatTheEngineDoes(t *testing.T) {
	w, s := newSwarm(100, 0)
	plain := plainSwarm[float64](s)
	timeSteps(func() { w.Step(dt); stepPlainly(plain) }, 60)
	for i, p := range plain {
		if got, want := s.At(i).Position, geom3.V(p.x, p.y, p.z); got.Dist(want) > 1e-3 {
			t.Errorf("particle %d is at %v, and in the plain loop at %v", i, got, want)
		}
	}
}

// BenchmarkSwarm compares a step with plain loops, and with a copy of as many bytes as the step reads.
func BenchmarkSwarm(b *testing.B) {
	for _, c := range []struct {
		count, bytes int
		life         float64
	}{{1e6, particleBytes - 8, 0}, {1e6, particleBytes, 1e4}, {1e7, particleBytes - 8, 0}} {
		b.Run(fmt.Sprintf("count=%d/life=%g", c.count, c.life), func(b *testing.B) {
			before := liveHeap()
			w, s := newSwarm(c.count, c.life)
			w.Step(dt)
			heap := liveHeap() - before
			wide, narrow := plainSwarm[float64](s), plainSwarm[float32](s)
			from, to := make([]byte, c.count*c.bytes), make([]byte, c.count*c.bytes)
			for i := range from {
				from[i] = byte(i) // or all its pages would be one
			}
			ms := inTurn(b, func() { w.Step(dt) }, func() { stepPlainly(wide) }, func() { stepPlainly(narrow) }, func() { copy(to, from) })
			b.ReportMetric(ms[1]/ms[0], "loop64/step")
			b.ReportMetric(ms[2]/ms[0], "loop32/step")
			b.ReportMetric(ms[0]/ms[3], "step/copy")
			b.ReportMetric(heap/float64(c.count), "B/particle")
		})
	}
}

// BenchmarkGatheredSwarm is the costly case: a million particles that all swing close round the source.
func BenchmarkGatheredSwarm(b *testing.B) {
	for _, softening := range []float64{0.05, 1} {
		b.Run(fmt.Sprint("softening=", softening), func(b *testing.B) {
			w := phys3.NewWorld(phys3.WorldDef{})
			w.AddField(phys3.FieldDef{Strength: 50, Falloff: phys3.Some(1), Softening: phys3.Some(softening)})
			w.AddParticleSystem(phys3.ParticleSystemDef{}).Emit(phys3.EmitterDef{Burst: 1e6, Radius: 2, Velocity: geom3.Vec{X: 3}, Spread: math.Pi})
			timeSteps(func() { w.Step(dt) }, 30)
			inTurn(b, func() { w.Step(dt) })
		})
	}
}

func BenchmarkReadSwarm(b *testing.B) {
	_, s := newSwarm(1e6, 10)
	var floats []float32
	b.Run("positions", func(b *testing.B) { inTurn(b, func() { floats = s.AppendPositions(floats[:0], geom3.Vec{}) }) })
	b.Run("colors", func(b *testing.B) { inTurn(b, func() { floats = s.AppendColors(floats[:0]) }) })
}
