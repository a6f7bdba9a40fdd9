package released

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	sample2 "github.com/carom-physics/carom/internal/released/d2/sample"
	sample3 "github.com/carom-physics/carom/internal/released/d3/sample"
	"github.com/carom-physics/carom/internal/released/record"
)

// recordEnding is added to the name of a stored file for that of its record.
const recordEnding = ".txt"

// A run is a sample's Run of either dimension.
type run interface {
	Save() ([]byte, error)
	Describe() (*record.Record, error)
}

// open reads a stored file, whose name says its dimensions and its kind.
func open(name string, data []byte, events record.Ledger) (run, error) {
	switch {
	case isFlat(name) && isRun(name):
		return sample2.Resume(data, events)
	case isFlat(name):
		return sample2.Restore(data, events, isKnown(name))
	case isRun(name):
		return sample3.Resume(data, events)
	default:
		return sample3.Restore(data, events, isKnown(name))
	}
}

func isFlat(name string) bool  { return strings.HasPrefix(name, "2D") }
func isRun(name string) bool   { return filepath.Ext(name) == ".run" }
func isKnown(name string) bool { return strings.Contains(name, "-known") }

func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	releases, err := os.ReadDir("testdata")
	if len(releases) == 0 {
		t.Fatal("found no release:", err)
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) { checkRelease(t, filepath.Join("testdata", release.Name())) })
	}
}

func checkRelease(t *testing.T, folder string) {
	t.Helper()
	records, err := filepath.Glob(filepath.Join(folder, "*"+recordEnding))
	if len(records) == 0 {
		t.Fatal("found no record:", err)
	}
	for _, path := range records {
		path = strings.TrimSuffix(path, recordEnding)
		t.Run(filepath.Base(path), func(t *testing.T) { checkFile(t, path) })
	}
}

func checkFile(t *testing.T, path string) {
	t.Helper()
	name, data := filepath.Base(path), must(os.ReadFile(path))(t)
	want := must(record.Parse(string(must(os.ReadFile(path + recordEnding))(t))))(t)
	check := func(t *testing.T, data []byte) {
		t.Helper()
		got, err := must(open(name, data, want.Open))(t).Describe()
		if err != nil {
			t.Error(err)
		}
		for _, difference := range want.Differences(got) {
			t.Error(difference)
		}
	}
	t.Run("as stored", func(t *testing.T) { check(t, data) })

	bare := withoutCaches(t, name, data)
	t.Run("without caches", func(t *testing.T) { check(t, bare) })

	// A game opens an old file, and saves it before its first step.
	t.Run("saved again", func(t *testing.T) {
		again := must(must(open(name, bare, want.Open))(t).Save())(t)
		check(t, again)
		checkSameState(t, name, data, again)
	})
}

// must turns the results of a call into a function that returns its value, or ends the test on its error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
