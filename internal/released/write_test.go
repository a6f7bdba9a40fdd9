package released

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	sample2 "github.com/carom-physics/carom/internal/released/d2/sample"
	sample3 "github.com/carom-physics/carom/internal/released/d3/sample"
	"github.com/carom-physics/carom/internal/released/record"
)

var write = flag.String("write", "", "add the folder of this `release`, which must be what is checked out")

// The scenes that are saved. Those of version 1 have every key, name a mesh, and have actions up to step 4.
const scenes = "../../scene/testdata/"

// samples makes what a release stores, by the name of the file.
var samples = map[string]func() (run, error){
	"2D-full.snapshot":  func() (run, error) { return sample2.Full(), nil },
	"3D-full.snapshot":  func() (run, error) { return sample3.Full(), nil },
	"2D-plain.snapshot": func() (run, error) { return sample2.Plain(), nil },
	"3D-plain.snapshot": func() (run, error) { return sample3.Plain(), nil },
	"2D-known.snapshot": func() (run, error) { return sample2.Known(), nil },
	"3D-known.snapshot": func() (run, error) { return sample3.Known(), nil },
	"2D-scene.run":      func() (run, error) { return sample2.Play(scenes+"v1/2D.json", 2) },
	"3D-scene.run":      func() (run, error) { return sample3.Play(scenes+"v1/3D.json", 2) },
	"2D-tmx.run":        func() (run, error) { return sample2.Play(scenes+"tiled/map.tmx", 20) },
	"2D-tmj.run":        func() (run, error) { return sample2.Play(scenes+"tiled/map.tmj", 20) },
	"3D-gltf.run":       func() (run, error) { return sample3.Play(scenes+"props.gltf", 20) },
	"3D-properties.run": func() (run, error) { return sample3.Play(scenes+"v1/properties3D.json", 0) },
	// These have an action that is yet to come, or shapes that a later release may cut up differently.
	"2D-rules.run":   func() (run, error) { return sample2.Play(scenes+"v1/rules2D.json", 0) },
	"3D-rules.run":   func() (run, error) { return sample3.Play(scenes+"v1/rules3D.json", 0) },
	"2D-outline.run": func() (run, error) { return sample2.Play(scenes+"v1/outline2D.json", 2) },
	"3D-concave.run": func() (run, error) { return sample3.Play(scenes+"v1/concave3D.json", 2) },
}

func TestMain(m *testing.M) {
	flag.Parse()
	if *write != "" {
		if err := writeRelease(filepath.Join("testdata", *write)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	m.Run()
}

// A file is a sample that has been saved. Its record is of the world that was saved, so it does not share a reader's mistakes.
type file struct {
	data   []byte
	record *record.Record
}

// stored saves every sample, once for all tests.
var stored = sync.OnceValues(func() (map[string]file, error) {
	files := map[string]file{}
	for name, sample := range samples {
		f, err := store(sample)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = f
	}
	return files, nil
})

func store(sample func() (run, error)) (f file, err error) {
	r, err := sample()
	if err == nil {
		f.data, err = r.Save()
	}
	if err == nil {
		f.record, err = r.Describe()
	}
	return f, err
}

// writeRelease refuses a folder that exists, as what a release wrote never changes.
func writeRelease(folder string) error {
	files, err := stored()
	if err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	for name, f := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.WriteFile(path, f.data, 0o644), os.WriteFile(path+recordEnding, []byte(f.record.String()), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func TestWhatThisReleaseWouldStoreOpensWhole(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "next")
	if err := writeRelease(folder); err != nil {
		t.Fatal(err)
	}
	checkRelease(t, folder)
	if writeRelease(folder) == nil {
		t.Error("a release was written over")
	}
}

func TestTheSamplesSetEveryFieldOfEveryDef(t *testing.T) {
	set := map[string]bool{}
	for name, f := range must(stored())(t) {
		for key, used := range f.record.Keys() {
			key = name[:2] + " " + key
			set[key] = set[key] || used
		}
	}
	for _, key := range slices.Sorted(maps.Keys(set)) {
		if !set[key] && !strings.HasSuffix(key, ".Workers") { // which no file holds
			t.Errorf("%s is zero in every sample: give it a value in d3/sample", key)
		}
	}
}
