package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
)

func TestEverySceneHasThePeersBodiesAndStartsSound(t *testing.T) {
	want := map[string]int{
		"2d/large_pyramid": 5050, "2d/many_pyramids": 22000, "2d/smash": 9601, "2d/tumbler": 2025, "2d/joint_grid": 10000,
		"2d/spinner": 6076, "2d/compounds": 3000, "2d/junkyard": 8000, "2d/washer": 8100, "2d/rain": 11000,
		"3d/joint_grid": 10000, "3d/convex_pile": 5120, "3d/trees100": 50, "3d/trees50": 50, "3d/trees25": 50, "3d/rain": 4200, "3d/large_world": 1000000,
		"3d/large_pyramid": 5050, "3d/many_pyramids": 10780, "3d/washer": 8000, "3d/junkyard": 10584,
	}
	for _, b := range benchmarks {
		trial := b.build(2)
		trial.step()
		if v := trial.check(); trial.bodies != want[b.String()] || !v.sound {
			t.Errorf("%v: %d bodies, want %d; %+v", b, trial.bodies, want[b.String()], v)
		}
	}
}

func smallPyramid(gravity geom3.Vec, floor bool) *world3D {
	w := newWorld3D(phys3.WorldDef{Gravity: gravity, NoSleep: true})
	if floor {
		w.addFloor(geom3.V(100, 2, 100))
	}
	w.addPyramid(geom3.V(0, 0.5, 0), 4, cube(1), 1)
	return w
}

func TestSoundnessChecksTellGoodFromBad(t *testing.T) {
	down := geom3.Vec{Y: -gravity}
	below := func(at geom3.Vec) bool { return underFloor(at, 100) }
	for name, c := range map[string]struct {
		trial trial
		sound bool
	}{
		"standing":  {smallPyramid(down, true).standing(4), true},
		"falling":   {smallPyramid(down, false).standing(4), false},
		"sliding":   {smallPyramid(geom3.Vec{Z: 2}, false).standing(4), false},
		"contained": {smallPyramid(down, true).contained(below), true},
		"escaping":  {smallPyramid(down, false).contained(below), false},
	} {
		timeSteps(c.trial.step, 60)
		if v := c.trial.check(); v.sound != c.sound {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestMeasuresHeapAndAllocations(t *testing.T) {
	m := measure(benchmark{steps: 200, build: func(int) trial {
		var held []byte
		return trial{bodies: 10, step: func() { held = make([]byte, 1<<20+len(held)%2) }, check: func() verdict { return verdict{} }}
	}}, 1)
	if math.Abs(m.heap*10/(1<<20)-1) > 0.1 || m.allocations < 1 || m.allocations > 2 {
		t.Errorf("got %.0f bytes a body and %.2f allocations a step, want a tenth of a MiB and 1", m.heap, m.allocations)
	}
}

func TestTheWorstStepIsKeptApartFromTheMean(t *testing.T) {
	m := measure(benchmark{steps: 11, build: func(int) trial {
		steps := 0
		step := func() {
			steps++
			if steps == 3 {
				time.Sleep(5 * time.Millisecond)
			}
		}
		return trial{bodies: 1, step: step, check: func() verdict { return verdict{} }}
	}}, 1)
	if m.worst < 5 || m.worst > 10*m.ms {
		t.Errorf("the worst of ten steps is %v ms, and their mean %v", m.worst, m.ms)
	}
}

func TestWorstStepsRunOnlyWhenAskedForAndStartSound(t *testing.T) {
	for word, want := range map[string]int{"": len(benchmarks), "2d": 10, "worst": len(worstSteps), "worst/mugs": 1} {
		if got, err := selectBenchmarks([]string{word}); err != nil || len(got) != want {
			t.Errorf("%q selects %v, %v; want %d scenes", word, got, err, want)
		}
	}
	for _, b := range worstSteps {
		trial := b.build(1)
		trial.step()
		if v := trial.check(); !v.sound {
			t.Errorf("%v: %+v", b, v)
		}
	}
}

const peerOutput = "benchmark: small, steps = 11\nthread count: 2\nWARNING: a complex mesh\nrun 0 : 2500 (ms)\n"

func TestAPeerThatRanSomethingElseIsRefused(t *testing.T) {
	for _, output := range []string{"", strings.Replace(peerOutput, "11", "12", 1), strings.Replace(peerOutput, ": 2\n", ": 1\n", 1)} {
		if ms, err := parsePeer(output, 11, 2); err == nil {
			t.Errorf("%q: got %v ms, want an error", output, ms)
		}
	}
}

func TestComparesWithAPeerThatRunsInAFolderOfItsOwn(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for the peer is a shell script")
	}
	t.Chdir(t.TempDir())
	script := fmt.Sprintf("#!/bin/sh\n[ \"$*\" = '-b=small -t=2 -w=2 -r=1 -s' ] && printf '900 1\\n310 2\\n200 3\\n' >small_t2.dat && echo '%s'\n", peerOutput)
	if err := os.WriteFile("peer", []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	small := benchmark{3, "small", 11, func(int) trial { return smallPyramid(geom3.Vec{}, true).standing(4) }}
	s := settings{benchmarks: []benchmark{small}, workers: []int{2}, runs: 2, peers: map[int]string{3: "peer"}, profile: "cpu.prof"}
	var out strings.Builder
	if err := s.run(&out); err != nil || !strings.Contains(out.String(), " 250.00    310.00 ") || !strings.Contains(out.String(), " sound: ") {
		t.Errorf("got %v and\n%s", err, &out)
	}
	if files, _ := filepath.Glob("*"); fmt.Sprint(files) != "[cpu.prof peer]" {
		t.Errorf("the folder holds %v", files)
	}
}

func TestRatiosPairRunsAndMeansAreGeometric(t *testing.T) {
	rows := []row{
		{benchmark: benchmark{dimensions: 3}, workers: 1, carom: []float64{1, 8, 3}, worst: []float64{9, 70, 11}, peer: []float64{4, 2, 6}, peerWorst: []float64{5, 13, 20}},
		{benchmark: benchmark{dimensions: 3}, workers: 1, carom: []float64{8}, peer: []float64{1}},
	}
	var out strings.Builder
	rows[0].write(&out)
	writeMeans(&out, rows)
	for _, want := range []string{"0.50 (0.25-4.00)", " 11.00 ", " 13.00 ", "UNSOUND", "of 2 ratios is 2.00"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestFlagsSelectScenesAndRefuseNonsense(t *testing.T) {
	s, err := parseFlags([]string{"--scenes", "washer,3D/large", "--workers", "1, 4"})
	if got := fmt.Sprint(s.benchmarks, s.workers); err != nil || got != "[2d/washer 3d/large_pyramid 3d/washer 3d/large_world] [1 4]" {
		t.Errorf("got %s, %v", got, err)
	}
	for _, arg := range []string{"--scenes=nothing", "--workers=0", "--runs=0", "washer"} {
		if _, err := parseFlags([]string{arg}); err == nil {
			t.Errorf("%s was accepted", arg)
		}
	}
}

func TestTheBaselineRunsACopyOfTheScene(t *testing.T) {
	trial := baselineOf(benchmark{build: func(int) trial {
		w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}})
		w.addFloor(geom2.V(100, 2))
		w.addPyramid(geom2.V(0, 0.5), 4, square(1), 1)
		w.add(phys2.BodyDef{Position: geom2.V(-5, 5)}, geom2.Circle{Radius: 1}, 1)
		post := w.AddBody(phys2.BodyDef{Type: phys2.Static, Position: geom2.V(-9, 1)})
		w.AddHinge(post, w.starts[10].body, geom2.V(-5, 8), phys2.JointDef{})
		return w.standing(4)
	}}).build(1)
	timeSteps(trial.step, 60)
	if v := trial.check(); trial.bodies != 11 || v.detail != "highest body at 5.0 m" {
		t.Errorf("%d bodies, %+v", trial.bodies, v)
	}
}
