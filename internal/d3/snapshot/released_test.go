//carom:derive

package snapshot

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/store"
)

func accept[T any](*T) error { return nil }

// lenient stands in for the public package's rules.
var lenient = Rules{
	Settings: accept[store.Settings], Body: accept[store.BodyDef], Shape: accept[store.ShapeDef], Character: accept[character.Def],
	Field: accept[field.Def], System: accept[particle.SystemDef], Emitter: accept[particle.EmitterDef],
	Joint: func(joint.Type, *joint.Def) error { return nil },
}

// readStored returns the snapshot that a file is, or that a saved run holds.
func readStored(path string) ([]byte, error) {
	if filepath.Ext(path) == ".snapshot" {
		return os.ReadFile(path)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return fs.ReadFile(archive, "world.snapshot")
}

// The public API cannot see all of a state: not random numbers, the cycles of turbulence, or the order of free slots.
func TestAReleasedStateIsCapturedAgainWithEqualRecords(t *testing.T) {
	paths, _ := filepath.Glob("../../released/testdata/4d207fb/3D-*")
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Ext(path) == ".txt" })
	if len(paths) == 0 {
		t.Fatal("found no file")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := readStored(path)
			if err != nil {
				t.Fatal(err)
			}
			checkCapturedAgain(t, data)
		})
	}
}

func checkCapturedAgain(t *testing.T, data []byte) {
	t.Helper()
	s, dropped, err := Read(data, &lenient, nil)
	if err != nil {
		t.Fatal(err)
	}
	var want State
	version, sections, _ := Format.Open(data)
	if err := readers[version](sections[0], &want); err != nil {
		t.Fatal(err)
	}
	if dropped != nil { // each touch has then ended
		for _, e := range want.Touches {
			want.PendingTouches = append(want.PendingTouches, Event{A: e.A, B: e.B})
		}
		want.Touches = nil
	}
	got := reflect.ValueOf(Capture(s)).Elem()
	for f, stored := range reflect.ValueOf(want).Fields() {
		// As text, which tells the two zeros apart, but not a nil list from an empty one.
		if again, before := fmt.Sprintf("%+v", got.FieldByIndex(f.Index)), fmt.Sprintf("%+v", stored); again != before {
			t.Errorf("%s differ:\n got %.2000s\nwant %.2000s", f.Name, again, before)
		}
	}
}
