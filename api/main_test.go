package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const shapes = `package geom

type Vec struct{ X, Y float64 }

type Shape interface{ sealed() }

type Ball struct{ Radius float64 }

func (Ball) sealed() {}
`

const worlds = `package phys

import (
	"iter"

	"sample/geom"
)

const Third, Limit = 1.0 / 3, 8

type handle struct{ index int }

func (handle) Valid() bool { return true }

type Body struct{ handle }

type Listener interface{ Hear(Body) }

type Pool[T any] struct{ items []T }

func (*Pool[T]) Put(T) {}

type World struct{ Gravity geom.Vec }

func (*World) Step(dt float64) {}

func (*World) Bodies() iter.Seq[Body] { return nil }

func New() *World { return nil }
`

// sample writes a small module, with one piece of text replaced.
func sample(t *testing.T, old, replacement string) string {
	t.Helper()
	if text := shapes + worlds; !strings.Contains(text, old) {
		t.Fatalf("the sample has no %q", old)
	}
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"go.mod":             {Data: []byte("module sample\ngo 1.26\n")},
		"geom/geom.go":       {Data: []byte(strings.Replace(shapes, old, replacement, 1))},
		"phys/phys.go":       {Data: []byte(strings.Replace(worlds, old, replacement, 1))},
		"internal/in/doc.go": {Data: []byte("package in\ntype Secret int")},
	})
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func sampleBaseline(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	module, err := loadPublic(sample(t, "", ""))
	if err == nil {
		err = writeBaseline(folder, module)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func writeChangelog(t *testing.T, root, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, changelog), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// stepFor returns a changelog whose one upgrade step has this name.
func stepFor(name string) string {
	return "# Changelog\n\n## Unreleased\n\n### Upgrade steps\n\n- `" + name + "` has changed: do this.\n"
}

func TestOnlyIncompatibleChangesWithoutAnUpgradeStepFail(t *testing.T) {
	folder := sampleBaseline(t)
	for _, change := range []struct{ name, old, replacement, blamed string }{
		{"a removed function", "func New()", "func unused()", "phys.New"},
		{"a removed method", "Step(dt", "step(dt", "phys.World.Step"},
		{"a removed promoted method", "Valid()", "valid()", "phys.Body.Valid"},
		{"a removed field", "X, Y float64", "X float64", "geom.Vec.Y"},
		{"a changed signature", "dt float64", "dt float32", "phys.World.Step"},
		{"a changed result", "iter.Seq[Body]", "iter.Seq[*Body]", "phys.World.Bodies"},
		{"a changed generic method", "Put(T)", "Put(T, int)", "phys.Pool.Put"},
		{"a field of another package's type", "Gravity geom.Vec", "Gravity geom.Ball", "phys.World.Gravity"},
		{"a changed constant", "/ 3, 8", "/ 3, 9", "phys.Limit"},
		{"a handle that cannot be compared", "index int", "index []int", "phys.Body"},
		{"a longer open interface", "Hear(Body)", "Hear(Body); More()", "phys.Listener.More"},
		{"a type that leaves a closed interface", "func (Ball) sealed() {}", "", "geom.Ball"},

		{"a new function", "func New()", "func More() {}\nfunc New()", ""},
		{"a new field", "Radius float64", "Radius, Mass float64", ""},
		{"a renamed parameter", "dt float64", "seconds float64", ""},
		{"a changed secret", "index int", "index, generation int32", ""},
	} {
		t.Run(change.name, func(t *testing.T) {
			t.Parallel()
			root := sample(t, change.old, change.replacement)
			if change.blamed != "" {
				expectRefusal(t, check(io.Discard, root, folder), change.blamed)
				writeChangelog(t, root, stepFor(change.blamed))
			}
			if err := check(io.Discard, root, folder); err != nil {
				t.Error(err)
			}
		})
	}
}

func expectRefusal(t *testing.T, err error, name string) {
	t.Helper()
	if !errors.Is(err, errIncompatible) || !strings.Contains(err.Error(), "`"+name+"`") {
		t.Errorf("got %v, want the blame on %s", err, name)
	}
}

func TestARemovedPackageNeedsAnUpgradeStep(t *testing.T) {
	root, folder := sample(t, "", ""), sampleBaseline(t)
	if err := os.RemoveAll(filepath.Join(root, "phys")); err != nil {
		t.Fatal(err)
	}
	expectRefusal(t, check(io.Discard, root, folder), "phys")
	writeChangelog(t, root, stepFor("phys"))
	if err := check(io.Discard, root, folder); err != nil {
		t.Error(err)
	}
}

func TestOnlyAStepOfTheNextReleaseWithTheWholeNameCounts(t *testing.T) {
	root, folder := sample(t, "Step(dt", "step(dt"), sampleBaseline(t)
	const name = "phys.World.Step"
	for _, text := range []string{
		stepFor("phys.World"),
		stepFor("phys.World.Steps"),
		strings.Replace(stepFor(name), "Upgrade steps", "Changes", 1),
		stepFor("phys.New") + "\n## 1234567\n\n### Upgrade steps\n\n- `" + name + "` has changed.\n",
	} {
		writeChangelog(t, root, text)
		expectRefusal(t, check(io.Discard, root, folder), name)
	}
}

func TestAnUpdateTakesABreakOnlyWithItsUpgradeStep(t *testing.T) {
	root, folder := sample(t, "func New()", "func Make()"), sampleBaseline(t)
	expectRefusal(t, update(io.Discard, root, folder), "phys.New")
	expectRefusal(t, check(io.Discard, root, folder), "phys.New") // so the baseline was kept

	writeChangelog(t, root, stepFor("phys.New"))
	if err := update(io.Discard, root, folder); err != nil {
		t.Fatal(err)
	}
	expectRefusal(t, check(io.Discard, sample(t, "", ""), folder), "phys.Make")
}

func TestAMissingBaselineFails(t *testing.T) {
	for _, run := range []func(io.Writer, string, string) error{check, update} {
		if err := run(io.Discard, sample(t, "", ""), t.TempDir()); err == nil || !strings.Contains(err.Error(), "no baseline") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnExposedInternalTypeIsRefusedAndTheBaselineKept(t *testing.T) {
	folder := sampleBaseline(t)
	leaky := sample(t, "package geom", "package geom\nimport \"sample/internal/in\"\nfunc Leak(in.Secret) {}")
	if err := update(io.Discard, leaky, folder); err == nil || !strings.Contains(err.Error(), "sample/internal/in") {
		t.Errorf("got %v", err)
	}
	if err := check(io.Discard, sample(t, "", ""), folder); err != nil {
		t.Error(err)
	}
}
