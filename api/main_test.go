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
	if err := update(io.Discard, sample(t, "", ""), folder); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestOnlyIncompatibleChangesFail(t *testing.T) {
	folder := sampleBaseline(t)
	for _, change := range []struct{ name, old, replacement, blamed string }{
		{"a removed function", "func New()", "func unused()", "New: removed"},
		{"a removed method", "Step(dt", "step(dt", "Step: removed"},
		{"a removed promoted method", "Valid()", "valid()", "Valid"},
		{"a removed field", "X, Y float64", "X float64", "Vec.Y: removed"},
		{"a changed signature", "dt float64", "dt float32", "Step: changed"},
		{"a changed result", "iter.Seq[Body]", "iter.Seq[*Body]", "Bodies: changed"},
		{"a changed generic method", "Put(T)", "Put(T, int)", "Put: changed"},
		{"a field of another package's type", "Gravity geom.Vec", "Gravity geom.Ball", "Gravity: changed"},
		{"a changed constant", "/ 3, 8", "/ 3, 9", "Limit: value changed"},
		{"a handle that cannot be compared", "index int", "index []int", "comparable"},
		{"a longer open interface", "Hear(Body)", "Hear(Body); More()", "More: added"},
		{"a type that leaves a closed interface", "func (Ball) sealed() {}", "", "no longer implements"},

		{"a new function", "func New()", "func More() {}\nfunc New()", ""},
		{"a new field", "Radius float64", "Radius, Mass float64", ""},
		{"a renamed parameter", "dt float64", "seconds float64", ""},
		{"a changed secret", "index int", "index, generation int32", ""},
	} {
		t.Run(change.name, func(t *testing.T) {
			t.Parallel()
			var report strings.Builder
			err := check(&report, sample(t, change.old, change.replacement), folder)
			if change.blamed == "" && err != nil || change.blamed != "" && !errors.Is(err, errIncompatible) || !strings.Contains(report.String(), change.blamed) {
				t.Errorf("got %v, want the blame on %q, in:\n%s", err, change.blamed, &report)
			}
		})
	}
}

func TestARemovedPackageFails(t *testing.T) {
	root := sample(t, "", "")
	if err := os.RemoveAll(filepath.Join(root, "phys")); err != nil {
		t.Fatal(err)
	}
	if err := check(io.Discard, root, sampleBaseline(t)); !errors.Is(err, errIncompatible) {
		t.Errorf("got %v", err)
	}
}

func TestAMissingBaselineFails(t *testing.T) {
	if err := check(io.Discard, sample(t, "", ""), t.TempDir()); err == nil || !strings.Contains(err.Error(), "no baseline") {
		t.Errorf("got %v", err)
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
