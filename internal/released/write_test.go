package released

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	"2D-scene.run":      func() (run, error) { return sample2.Play(scenes+"v1/2D.json", 2) },
	"3D-scene.run":      func() (run, error) { return sample3.Play(scenes+"v1/3D.json", 2) },
	"2D-tmx.run":        func() (run, error) { return sample2.Play(scenes+"tiled/map.tmx", 20) },
	"2D-tmj.run":        func() (run, error) { return sample2.Play(scenes+"tiled/map.tmj", 20) },
	"3D-gltf.run":       func() (run, error) { return sample3.Play(scenes+"props.gltf", 20) },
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

// store saves a sample. Its record is of the world that was saved, so it does not share a reader's mistakes.
func store(name string) ([]byte, *record.Record, error) {
	r, err := samples[name]()
	if err != nil {
		return nil, nil, err
	}
	data, err := r.Save()
	if err != nil {
		return nil, nil, err
	}
	described, err := r.Describe()
	return data, described, err
}

// writeRelease refuses a folder that exists, as what a release wrote never changes.
func writeRelease(folder string) error {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	for name := range samples {
		data, described, err := store(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
		if err := os.WriteFile(path+recordEnding, []byte(described.String()), 0o644); err != nil {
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
	for name := range samples {
		_, described, err := store(name)
		if err != nil {
			t.Fatal(err)
		}
		for key, used := range described.Keys() {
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
