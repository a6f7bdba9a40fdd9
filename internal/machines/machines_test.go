//go:build !purego

// These tests choose their own builds, so the tag purego would only repeat them.

package machines

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/internal/simd"
)

const root = "../.."

// A run is one way to run a build of the probe.
type run struct {
	kernels simd.Set
	workers string
	godebug string
}

// narrowedRuns has a run for each set that a build for this machine can use.
func narrowedRuns() (runs []run) {
	godebug := map[simd.Set]string{simd.Go: "cpu.all=off", simd.AVX2: "cpu.avx512f=off"}
	for _, set := range simd.Available() {
		runs = append(runs, run{set, "3", godebug[set]})
	}
	return runs
}

func everyBuild() map[Target][]run {
	builds := map[Target][]run{
		{OS: Host.OS, Arch: "arm64"}: {{kernels: simd.NEON, workers: "2"}},
		{OS: "js", Arch: "wasm"}:     {{kernels: simd.Go, workers: "2"}},
	}
	if Host.Arch == "amd64" {
		builds[Host] = narrowedRuns()
		if simd.Best() != simd.Go { // level v3 needs AVX2
			builds[Target{OS: Host.OS, Arch: "amd64", Level: "v3"}] = narrowedRuns()
		}
	}
	return builds
}

func sceneFiles(t *testing.T) (paths []string) {
	for _, folder := range []string{"cmd/carom/scenes", "scene/testdata"} {
		found, err := filepath.Glob(filepath.Join(root, folder, "*.json"))
		if err != nil || len(found) == 0 {
			t.Fatalf("no scene files in %s: %v", folder, err)
		}
		paths = append(paths, found...)
	}
	return paths
}

// transcript runs the probe, and checks that it used the kernels that it was meant to.
func (r run) transcript(t *testing.T, probe Program) []string {
	t.Helper()
	output := probe.With("-workers", r.workers).With(sceneFiles(t)...).Run(t, nil, "GODEBUG="+r.godebug)
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	if lines[0] != r.kernels.String() {
		t.Fatalf("the probe ran the kernels %q, want %v", lines[0], r.kernels)
	}
	return lines[1:]
}

// fields splits a line of a transcript.
func fields(line string) (topic, tour, when string) {
	parts := strings.SplitN(line, " ", 4)
	tour, when, _ = strings.Cut(parts[len(parts)-1], ", ")
	return parts[0], tour, when
}

// partings says, for each tour in which two transcripts differ, when they first do and in what.
func partings(a, b []string) (found []string) {
	shared := map[string]int{}
	for _, line := range slices.Concat(a, b) {
		shared[line]++
	}
	index, first := map[string]int{}, map[string]string{}
	for _, line := range slices.Concat(a, b) {
		topic, tour, when := fields(line)
		if shared[line] == 2 {
			continue
		}
		if first[tour] == "" {
			index[tour], first[tour], found = len(found), when, append(found, tour+", "+when+":")
		}
		if report := &found[index[tour]]; when == first[tour] && !slices.Contains(strings.Fields(*report), topic) {
			*report += " " + topic
		}
	}
	return found
}

func TestPartingsNameTheFirstDifferenceOfEachTour(t *testing.T) {
	a := []string{"hash 1 a heap, by 1", "hash 1 b heap, by 2", "hash 1 c heap, by 3", "hash 1 d ice, by 1", "rays 1 e fog, by 1"}
	b := []string{"hash 1 a heap, by 1", "hash 1 X heap, by 2", "rays 1 Y heap, by 2", "hash 1 Z heap, by 3", "hash 1 d ice, by 1"}
	if got, want := partings(a, b), []string{"heap, by 2: hash rays", "fog, by 1: rays"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var topics = strings.Fields(`hash bodies moved contacts touches impacts visits sleepers faults joints breaks
	footings bumps particles blasts exposures rays casts overlaps nearest snapshots resumed`)

// checkTopics makes sure that there is something to compare: that each kind of thing happened in each dimension.
func checkTopics(t *testing.T, transcript []string) {
	happened := map[string]bool{}
	for _, line := range transcript {
		topic, tour, _ := fields(line)
		happened[tour[:len("2D")]+topic] = true
	}
	for _, topic := range topics {
		if !happened["2D"+topic] || !happened["3D"+topic] {
			t.Errorf("the tours do not have %s in both dimensions", topic)
		}
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("builds for many machines")
	}
	DependOnSources(t, root)
	t.Parallel()
}

// There are no stored hashes: the promise holds within a release, so the machines are compared with each other.
func TestEveryMachineGivesTheSameBits(t *testing.T) {
	skipIfShort(t)
	want := run{kernels: simd.Best(), workers: "1"}.transcript(t, Host.Build(t, "./probe"))
	checkTopics(t, want)
	for target, runs := range everyBuild() {
		t.Run(target.String(), func(t *testing.T) {
			t.Parallel()
			probe := target.Build(t, "./probe")
			for _, r := range runs {
				for _, parting := range partings(want, r.transcript(t, probe)) {
					t.Errorf("%v kernels on %s workers differ from this machine's in %s", r.kernels, r.workers, parting)
				}
				t.Logf("compared %d hashes with %v kernels", len(want), r.kernels)
			}
		})
	}
}

func TestEverythingBuildsForWindowsAndMacOS(t *testing.T) {
	skipIfShort(t)
	for _, target := range []Target{{OS: "windows", Arch: "amd64"}, {OS: "darwin", Arch: "arm64"}} {
		t.Run(target.String(), func(t *testing.T) {
			t.Parallel()
			// Nothing else is built for these, and optimising would double the time.
			target.Go(t, "build", "-gcflags=all=-N -l -dwarf=false", "-o", t.TempDir(), root+"/cmd/...")
		})
	}
}
