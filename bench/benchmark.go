package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Every scene runs at the peers' settings, with the default 4 substeps and friction of 0.6.
const (
	dt      = 1.0 / 60
	gravity = 10
)

// A pyramid is sound if it stands as well as the peers' large one, whose top sinks from 99.5 m to
// 98.8 m.
const (
	maxSink  = 0.0075 // m for each row
	maxSlide = 0.5    // m
)

// A benchmark is a scene, under the name that the peers give it.
type benchmark struct {
	dimensions int
	name       string
	steps      int
	build      func(workers int) trial
}

var benchmarks = []benchmark{
	{2, "large_pyramid", 500, largePyramid2D},
	{2, "many_pyramids", 200, manyPyramids2D},
	{2, "tumbler", 750, tumbler2D},
	{2, "smash", 300, smash2D},
	{2, "joint_grid", 500, jointGrid2D},
	{2, "spinner", 500, spinner2D},
	{2, "compounds", 500, compounds2D},
	{2, "junkyard", 800, junkyard2D},
	{2, "washer", 500, washer2D},
	{2, "rain", 1000, rain2D},
	{3, "large_pyramid", 200, largePyramid3D},
	{3, "many_pyramids", 100, manyPyramids3D},
	{3, "joint_grid", 100, jointGrid3D},
	{3, "washer", 1000, washer3D},
	{3, "junkyard", 500, junkyard3D},
	{3, "convex_pile", 500, convexPile3D},
	{3, "trees100", 500, trees3D(1)},
	{3, "trees50", 500, trees3D(0.5)},
	{3, "trees25", 500, trees3D(0.25)},
	{3, "rain", 400, rain3D},
	{3, "large_world", 500, largeWorld3D},
}

func (b benchmark) String() string { return fmt.Sprintf("%dd/%s", b.dimensions, b.name) }

// hasPeer reports whether the peers have the scene.
func (b benchmark) hasPeer() bool { return !strings.HasPrefix(b.name, worstGroup) }

// selectBenchmarks returns those whose names contain any of the words. Only a word with "worst" in it selects from that group.
func selectBenchmarks(words []string) ([]benchmark, error) {
	matches := func(b benchmark, word string) bool {
		word = strings.ToLower(strings.TrimSpace(word))
		return strings.Contains(b.String(), word) && (b.hasPeer() || strings.Contains(word, "worst"))
	}
	all := slices.Concat(benchmarks, worstSteps)
	for _, word := range words {
		if !slices.ContainsFunc(all, func(b benchmark) bool { return matches(b, word) }) {
			return nil, fmt.Errorf("--scenes: %q matches none of %v", word, all)
		}
	}
	return slices.DeleteFunc(all, func(b benchmark) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return matches(b, word) })
	}), nil
}

// A trial is a scene that is built and ready to run.
type trial struct {
	bodies int
	step   func()
	check  func() verdict
	times  func() stageTimes // of the last step
	world  any               // for the Go baseline to copy
}

// A verdict says whether a scene's state is one that a speed may be claimed for.
type verdict struct {
	sound  bool
	detail string
}

var stageNames = [...]string{"bodies", "broad", "narrow", "solver", "impacts"}

// stageTimes has a time for each of stageNames.
type stageTimes [len(stageNames)]time.Duration

type measurement struct {
	verdict
	stages      stageTimes // over all steps
	ms          float64    // a step
	worst       float64    // ms of the slowest step
	heap        float64    // bytes a body, at the end
	allocations float64    // a step, in the second half of the run
}

// measure runs a scene once. Like the peers, it times neither the building nor the first step.
func measure(b benchmark, workers int) measurement {
	before, goroutines := liveHeap(), runtime.NumGoroutine()
	defer awaitWorkers(goroutines)
	t := b.build(workers)
	t.step()
	runtime.GC()

	var stages stageTimes
	var worst time.Duration
	step := func() {
		worst = max(worst, timeSteps(t.step, 1))
		if t.times != nil {
			for i, d := range t.times() {
				stages[i] += d
			}
		}
	}
	warmSteps := b.steps / 2
	elapsed := timeSteps(step, b.steps-1-warmSteps)
	allocated := memory().Mallocs
	elapsed += timeSteps(step, warmSteps)
	allocated = memory().Mallocs - allocated

	m := measurement{
		verdict:     t.check(),
		stages:      stages,
		ms:          1000 * elapsed.Seconds() / float64(b.steps-1),
		worst:       1000 * worst.Seconds(),
		allocations: float64(allocated) / float64(warmSteps),
	}
	t.check = nil // what it remembers is not the engine's
	m.heap = (liveHeap() - before) / float64(t.bodies)
	runtime.KeepAlive(t.step)
	return m
}

func timeSteps(step func(), count int) time.Duration {
	start := time.Now()
	for range count {
		step()
	}
	return time.Since(start)
}

func liveHeap() float64 {
	runtime.GC()
	return float64(memory().HeapAlloc)
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// awaitWorkers gives a world's idle workers time to end. Until they do, they hold on to its memory
// and might take processor time from the next run.
func awaitWorkers(goroutines int) {
	deadline := time.Now().Add(3 * time.Second)
	for runtime.NumGoroutine() > goroutines && time.Now().Before(deadline) {
		time.Sleep(10 * time.Millisecond)
	}
}
