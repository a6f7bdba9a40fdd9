//carom:derive

package phys3

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestWarmStepsOfAPyramidAllocateNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true, Workers: workers})
		addFloor(w, ShapeDef{})
		addPyramid(w, 17)
		runFor(w, 0.5)
		warmStepAllocatesNothing(t, w)
	}
}

// heapOf returns the bytes that what build returns keeps alive.
func heapOf[T any](build func() T) int {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools too
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc) //nolint:gosec // far below 2 GB
	}
	before, w := live(), build()
	defer runtime.KeepAlive(w)
	return live() - before
}

func TestALargePyramidTakesLittleMemory(t *testing.T) {
	const rows, bodies = 100, 5050
	if testing.Short() {
		t.Skip("it takes long under the race detector")
	}
	limit := 2048
	if xyz(0, 0, 1) != xy(0, 0) {
		limit = 4096
	}
	heap := heapOf(func() *World {
		w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true, Workers: 2})
		addFloor(w, ShapeDef{})
		addPyramid(w, rows)
		runFor(w, 1.2)
		return w
	})
	t.Log(heap/bodies, "bytes a body")
	if heap/bodies > limit {
		t.Errorf("it takes %d bytes a body, want at most %d", heap/bodies, limit)
	}
}

func TestAnEmptyWorldIsSmall(t *testing.T) {
	const count = 200
	heap := heapOf(func() (worlds [count]*World) {
		for i := range worlds {
			worlds[i] = NewWorld(earthDef())
			worlds[i].Step(tick)
		}
		return worlds
	}) / count
	t.Log(heap, "bytes")
	if heap < 1000 || heap > 64<<10 {
		t.Errorf("it takes %d bytes, want under 64 KB", heap)
	}
}

func TestShapesThatWereMadeAlikeChangeApart(t *testing.T) {
	w := NewWorld(WorldDef{})
	first, second := w.Ground().AddShape(cubeOf(1), ShapeDef{Tag: 1}), w.Ground().AddShape(cubeOf(1), ShapeDef{Tag: 2})
	first.SetTag(3)
	first.SetFilter(Filter{Group: 4})
	if got, want := first.Def(), (ShapeDef{Tag: 3, Filter: Filter{Group: 4}}); got != want {
		t.Errorf("the changed shape has %+v, want %+v", got, want)
	}
	if got := second.Def(); got != (ShapeDef{Tag: 2}) {
		t.Errorf("the other has %+v, want only its tag", got)
	}
}

// busyWorld returns a world, and a routine that makes its bodies wake, hop through a sensor, land and sleep.
// The routine calls after each step.
func busyWorld() (w *World, routine func(after func())) {
	w = flooredWorld()
	w.Ground().AddShape(boxOf(40, 0.2), ShapeDef{Position: xy(0, 1.3), Sensor: true})
	var bodies []Body
	for n, solid := range everySolid(1) {
		bodies = append(bodies, addSolid(w, solid, BodyDef{Position: xy(2*float64(n), 0.5), FixedRotation: true}, ShapeDef{}))
	}
	return w, func(after func()) {
		for _, b := range bodies {
			b.SetVelocity(xy(0, 3))
		}
		for range 16 {
			w.Step(0.1)
			after()
		}
	}
}

func TestWarmStepsThatWakeTouchAndSleepAllocateNothing(t *testing.T) {
	_, routine := busyWorld()
	allocatesNothing(t, "hopping", func() { routine(func() {}) })
}

func TestIteratorsAllocateNothing(t *testing.T) {
	w, routine := busyWorld()
	var counts [9]int
	var clock Clock
	read := func() {
		for range w.Touches() {
			counts[0]++
		}
		for range w.Visits() {
			counts[1]++
		}
		for range w.Impacts() {
			counts[2]++
		}
		for range w.Moved() {
			counts[3]++
		}
		for range w.FellAsleep() {
			counts[4]++
		}
		for range w.Faults() {
			t.Error("a body is faulty")
		}
		for b := range w.Bodies() {
			counts[5]++
			for range b.Shapes() {
				counts[6]++
			}
			for range b.Contacts() {
				counts[7]++
			}
		}
		for range clock.Steps(tick) {
			counts[8]++
		}
	}
	allocatesNothing(t, "reading events", func() { routine(read) })
	for i, count := range counts {
		if count == 0 {
			t.Errorf("loop %d never ran", i)
		}
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	w := crowdedMonkey(1).w
	w.Step(tick)
	hits, shapes := make([]Hit, 0, 200), make([]Shape, 0, 200)
	from, to, radius := geom3.Pose{Position: xy(-6, 3)}, xy(6, -1), 1.0
	for name, query := range map[string]func(){
		"CastRay":       func() { w.CastRay(from.Position, to, QueryFilter{}) },
		"CastRayAll":    func() { w.CastRayAll(from.Position, to, QueryFilter{}, hits) },
		"OverlapPoint":  func() { w.OverlapPoint(to, QueryFilter{}, shapes) },
		"OverlapBounds": func() { w.OverlapBounds(geom3.Bounds{Max: xy(4, 4)}, QueryFilter{}, shapes) },
		"ClosestPoint":  func() { w.ClosestPoint(from.Position, 99, QueryFilter{}) },
		"CastShape":     func() { w.CastShape(geom3.Capsule{Radius: radius, Length: 1}, from, to, QueryFilter{}) },
		"OverlapShape":  func() { w.OverlapShape(geom3.Capsule{Radius: radius}, geom3.Pose{}, QueryFilter{}, shapes) },
	} {
		allocatesNothing(t, name, func() { radius += 0.001; query() })
	}
	for _, probe := range everySolid(2) {
		allocatesNothing(t, "a probe", func() {
			w.CastShape(probe, from, to, QueryFilter{})
			w.OverlapShape(probe, geom3.Pose{Position: xy(0, 2)}, QueryFilter{}, shapes)
		})
	}
}

func TestBodiesThatComeAndGoLeaveNothingBehind(t *testing.T) {
	w := flooredWorld()
	crate := cubeOf(1)
	allocatesNothing(t, "adding and removing", func() {
		for range 10 {
			b := addSolid(w, crate, BodyDef{Position: xy(0, 0.5)}, ShapeDef{})
			w.Step(tick)
			b.Remove()
		}
	})
}

func TestAWorldThatIsBuiltLateEndsAsSmallAsOneBuiltAtOnce(t *testing.T) {
	heapAfter := func(wait int) int {
		return heapOf(func() *World {
			w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
			addFloor(w, ShapeDef{})
			runFor(w, float64(wait)*tick)
			addPyramid(w, 30)
			runFor(w, 1)
			return w
		})
	}
	heapAfter(0) // what all worlds share is made by the first
	want := float64(heapAfter(0))
	for _, wait := range []int{15, 16, 21, 200} {
		near(t, fmt.Sprint("the heap of a world built after step ", wait), float64(heapAfter(wait)), want, want/100)
	}
}
