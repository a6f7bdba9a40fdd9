//carom:derive

package phys3

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/heaptest"
	"github.com/carom-physics/carom/internal/simd"
)

// What differs between the dimensions, such as xy and ballOf, is in dimension_test.go.

const (
	tick   = 1.0 / 60 // s
	earthG = 9.81     // m/s²
)

// earthDef describes a world whose gravity points down y.
func earthDef() WorldDef { return WorldDef{Gravity: xy(0, -earthG)} }

// flooredWorld returns a world with the Earth's gravity and a floor at y = 0.
func flooredWorld() *World {
	w := NewWorld(earthDef())
	addFloor(w, ShapeDef{})
	return w
}

// addFloor gives the Ground a plane that faces up y.
func addFloor(w *World, def ShapeDef) Shape {
	return w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, def)
}

// addSolid adds a body of one shape.
func addSolid(w *World, geometry geom3.Geometry, body BodyDef, shape ShapeDef) Body {
	b := w.AddBody(body)
	b.AddShape(geometry, shape)
	return b
}

// addCrate adds a dynamic cube or square, 1 m wide and of 1 kg.
func addCrate(w *World, at geom3.Vec) Body {
	return addSolid(w, cubeOf(1), BodyDef{Position: at}, ShapeDef{})
}

// addBall adds a dynamic ball of density 1.
func addBall(w *World, at geom3.Vec, radius float64) Body {
	return addSolid(w, ballOf(radius), BodyDef{Position: at}, ShapeDef{})
}

// addPyramid stands crates on y = 0 around x = 0, and returns them row by row, the top one last.
func addPyramid(w *World, rows int) []Body {
	var crates []Body
	for row := range rows {
		for n := range rows - row {
			crates = append(crates, addCrate(w, xy(float64(n)-float64(rows-row-1)/2, float64(row)+0.5)))
		}
	}
	return crates
}

// shapeOf returns a body's first shape.
func shapeOf(b Body) Shape {
	for s := range b.Shapes() {
		return s
	}
	panic("the body has no shape")
}

// runFor steps a world at 60 Hz.
func runFor(w *World, seconds float64) { runEach(w, seconds, func() {}) }

// runEach is runFor that calls after when each step is over.
func runEach(w *World, seconds float64, after func()) {
	for range int(math.Round(seconds / tick)) {
		w.Step(tick)
		after()
	}
}

// runUntilAsleep steps a world until nothing in it is awake, and stops the test if that takes longer than seconds.
func runUntilAsleep(t testing.TB, w *World, seconds float64) {
	t.Helper()
	for range int(math.Round(seconds / tick)) {
		w.Step(tick)
		if w.Stats().AwakeBodies == 0 {
			return
		}
	}
	t.Fatalf("%d bodies are still awake after %v s", w.Stats().AwakeBodies, seconds)
}

// near checks that a number is within tolerance of want. A NaN is near nothing.
func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.9g, want %.9g within %.3g", what, got, want, tolerance)
	}
}

// nearVec is near for vectors.
func nearVec(t testing.TB, what string, got, want geom3.Vec, tolerance float64) {
	t.Helper()
	if !(got.Dist(want) <= tolerance) {
		t.Errorf("%s is %.9g, want %.9g within %.3g", what, got, want, tolerance)
	}
}

// nearAngular is near for spins, torques and turns.
func nearAngular(t testing.TB, what string, got, want geom3.Angular, tolerance float64) {
	t.Helper()
	if !(space.Len(space.Sub(got, want)) <= tolerance) {
		t.Errorf("%s is %.9g, want %.9g within %.3g", what, got, want, tolerance)
	}
}

// panicsNaming checks that call panics on purpose, with a message that holds all the words.
func panicsNaming(t testing.TB, call func(), words ...string) {
	t.Helper()
	var cause any
	func() {
		defer func() { cause = recover() }()
		call()
	}()
	if _, crashed := cause.(runtime.Error); crashed || cause == nil {
		t.Errorf("want a panic that names %q, got %v", words, cause)
		return
	}
	for _, word := range words {
		if !strings.Contains(fmt.Sprint(cause), word) {
			t.Errorf("the panic %q does not name %q", cause, word)
		}
	}
}

// sameHashEverywhere checks that play, which fills a new world and steps it, gives one hash at every
// kernel width and at several numbers of workers. Workers only share a step of some hundreds of bodies.
func sameHashEverywhere(t testing.TB, def WorldDef, play func(w *World)) {
	t.Helper()
	hash := func(kernels simd.Set, workers int) uint64 {
		def.Workers = workers
		w := newWorld(def, kernels)
		play(w)
		return w.Hash()
	}
	want := hash(simd.Go, 1)
	check := func(kernels simd.Set, workers int) {
		t.Helper()
		if got := hash(kernels, workers); got != want {
			t.Errorf("%v kernels on %d workers give the hash %016x; plain Go on one gives %016x", kernels, workers, got, want)
		}
	}
	for _, kernels := range simd.Available()[1:] {
		check(kernels, 1)
	}
	check(simd.Best(), 2)
	check(simd.Best(), 5)
}

// allocatesNothing checks that 20 calls, after as many to warm up, allocate nothing at all.
func allocatesNothing(t testing.TB, what string, call func()) {
	t.Helper()
	// One run of many calls, as the mean of many runs would be rounded down.
	count := heaptest.Allocations(func() {
		for range 20 {
			call()
		}
	})
	if count > 0 {
		t.Errorf("%s allocates %v times in 20 calls", what, count)
	}
}

// warmStepAllocatesNothing checks the steps of a world that has already run for long enough to be steady.
func warmStepAllocatesNothing(t testing.TB, w *World) {
	t.Helper()
	allocatesNothing(t, "a warm step", func() { w.Step(tick) })
}
