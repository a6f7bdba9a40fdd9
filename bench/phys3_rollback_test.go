//carom:derive

package main

import (
	"fmt"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// pile3D is 1,000 boxes that have fallen on each other in a pen, and are kept awake.
func pile3D() *phys3.World {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true})
	wide, deep := 10, 10
	if xyz3D(0, 0, 1) == (geom3.Vec{}) {
		wide, deep = 50, 1
	}
	for _, out := range []geom3.Vec{{Y: -1}, xyz3D(1, 0, 0), xyz3D(-1, 0, 0), xyz3D(0, 0, 1), xyz3D(0, 0, -1)} {
		if out != (geom3.Vec{}) {
			w.Ground().AddShape(geom3.Plane{Normal: out.Neg()}, phys3.ShapeDef{Position: out.Mul(xyz3D(0.6*float64(wide), 0, 0.6*float64(deep)))})
		}
	}
	for n := range 1000 {
		layer := n / (wide * deep)
		shift := 0.25 + 0.5*float64(layer%2) // so that each lies on several
		at := xyz3D(float64(n%wide-wide/2)+shift, float64(layer)+0.5, float64(n/wide%deep-deep/2)+shift)
		w.add(phys3.BodyDef{Position: at.Scale(1.05)}, geom3.Box{Size: xyz3D(1, 1, 1)}, 1)
	}
	timeSteps(func() { w.Step(dt) }, 240)
	return w.World
}

// stack3D is a pyramid of 1,035 boxes at rest and kept awake, whose step is about as cheap as one can be.
func stack3D() *phys3.World {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true})
	w.addFloor(xyz3D(100, 2, 100))
	w.addPyramid(xyz3D(-22, 0.5, 0), 45, geom3.Box{Size: xyz3D(1, 1, 1)}, 1)
	timeSteps(func() { w.Step(dt) }, 120)
	return w.World
}

// BenchmarkRollback3D holds a checkpoint and a rollback against a step. The target for each is under a half.
// One checkpoint stays in the processor's caches, and eight in turn may not.
func BenchmarkRollback3D(b *testing.B) {
	for _, count := range []int{1, 8} {
		b.Run(fmt.Sprint("pile/", count), func(b *testing.B) { timeRollback3D(b, pile3D(), make([]phys3.Checkpoint, count)) })
		b.Run(fmt.Sprint("stack/", count), func(b *testing.B) { timeRollback3D(b, stack3D(), make([]phys3.Checkpoint, count)) })
	}
}

func timeRollback3D(b *testing.B, w *phys3.World, ring []phys3.Checkpoint) {
	b.Helper()
	turn := 0
	checkpoint := func() { turn++; w.Checkpoint(&ring[turn%len(ring)]) }
	rollback := func() { turn++; w.Rollback(&ring[turn%len(ring)]) }
	timeSteps(checkpoint, len(ring))
	if count := testing.AllocsPerRun(10, func() { checkpoint(); rollback() }); count > 0 {
		b.Errorf("they allocate %v times", count)
	}
	ms := inTurn(b, func() { w.Step(dt) }, checkpoint, rollback)
	b.ReportMetric(ms[0], "ms/step")
	b.ReportMetric(ms[1]/ms[0], "checkpoint/step")
	b.ReportMetric(ms[2]/ms[0], "rollback/step")
	b.ReportMetric(float64(w.Stats().Contacts), "contacts")
}

// BenchmarkSnapshot3D writes and reads the pile in the form that stands alone.
func BenchmarkSnapshot3D(b *testing.B) {
	w := pile3D()
	data := w.Snapshot(nil)
	ms := inTurn(b, func() { data = w.Snapshot(data[:0]) }, func() {
		if err := w.Restore(data); err != nil {
			b.Fatal(err)
		}
	})
	b.ReportMetric(ms[0], "ms/snapshot")
	b.ReportMetric(ms[1], "ms/restore")
	b.ReportMetric(float64(len(data))/1e3, "KB")
}
