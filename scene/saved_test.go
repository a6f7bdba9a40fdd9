package scene_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/carom-physics/carom/scene"
)

func TestASavedRunCarriesTheFilesThatItsSceneNames(t *testing.T) {
	file, err := scene.LoadFS(fstest.MapFS{
		"levels/a.json": {Data: []byte(`{"carom": 1, "dimensions": 3, "bodies": [
			{"type": "static", "shapes": [{"type": "mesh", "file": "../art/floor.obj"}]},
			{"position": [0, 0.6, 0], "shapes": [{"type": "sphere", "radius": 0.5}]}]}`)},
		"art/floor.obj": {Data: []byte("v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 2 3\n")},
	}, "levels/a.json")
	s := started3D(t, file, err)
	want := s.World().Hash()
	for range 2 { // a resumed run must save them too
		path := filepath.Join(t.TempDir(), "saved")
		if err := os.WriteFile(path, saved3D(t, s), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err = scene.Load(path)
		s = started3D(t, file, err)
		if s.World().Hash() != want {
			t.Error("the world differs")
		}
	}
}

func TestAnOversizedFileIsRefusedBeforeItIsRead(t *testing.T) {
	for start, limit := range map[string]string{"PK\x03\x04": "1024 MiB", "\x89Carom3": "1024 MiB", "{": "64 MiB"} {
		path := filepath.Join(t.TempDir(), "large")
		if err := errors.Join(os.WriteFile(path, []byte(start), 0o600), os.Truncate(path, 2<<30)); err != nil {
			t.Fatal(err)
		}
		var err error
		taken := allocated(func() { _, err = scene.Load(path) })
		if !strings.HasSuffix(fmt.Sprint(err), "large: the file is larger than the limit of "+limit) || taken > 1<<20 {
			t.Errorf("%q: got %v, and %d bytes were taken", start, err, taken)
		}
	}
}

func TestARunThatWasSavedFromUnmarkedUTF16StillOpens(t *testing.T) {
	const text = `{"carom": 1, "dimensions": 3, "bodies": [{"name": "球"}]}`
	snapshot := buildModel(t, text).World().Snapshot(nil)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		unmarked, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text)
		if _, ok := buildModel(t, string(archiveOf([][2]string{{"scene", unmarked}, {"world.snapshot", string(snapshot)}}))).Body("球"); !ok {
			t.Error("the name is lost")
		}
	}
}

// FuzzSavedRun changes the bytes of an archive, and also packs changed entries anew, which gets them past its checksums.
func FuzzSavedRun(f *testing.F) {
	const text = `{"carom": 1, "dimensions": 3, "bodies": [{"name": "floor", "type": "static", "shapes": [{"type": "mesh", "file": "a.obj"}]},
		{"name": "ball", "shapes": [{"type": "sphere", "radius": 1, "color": "red"}]}], "joints": [{"name": "rod", "type": "distance", "a": "floor", "b": "ball", "anchorA": [0, 1, 0], "anchorB": [0, 0, 0], "length": 1}],
		"actions": [{"step": 1, "set": "rod", "length": 2}, {"step": 2, "set": "ball", "velocity": [1, 0, 0]}, {"step": 2, "remove": "floor"}]}`
	file, err := scene.LoadFS(fstest.MapFS{"s": {Data: []byte(text)}, "a.obj": {Data: []byte(squareOBJ)}}, "s")
	if err != nil {
		f.Fatal(err)
	}
	s, _ := file.Build3D(scene.Options{})
	var saved bytes.Buffer
	if err := s.Save(&saved); err != nil {
		f.Fatal(err)
	}
	snapshot := s.World().Snapshot(nil)
	f.Add(saved.Bytes(), "", "", "")
	f.Add([]byte{}, text, "files/a.obj", squareOBJ)
	f.Add([]byte{}, `{"carom": 1, "dimensions": 3}`, "files/", "")
	f.Add([]byte{}, `{"carom": 1, "dimensions": 3, "bodies": [{"name": "a"}], "actions": [{"step": 0, "remove": "a"}]}`, "labels.json",
		`{"names": [{"name": "a", "body": 4294967296}, {"name": "b", "body": 7}], "materials": [{"shapes": [4294967296], "triangles": {"ice": [0]}}]}`)
	f.Fuzz(func(t *testing.T, data []byte, text, name, content string) {
		if len(data) == 0 {
			data = archiveOf([][2]string{{"scene", text}, {name, content}, {"world.snapshot", string(snapshot)}})
		}
		file, err := scene.Parse("saved", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "saved:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if s, err := file.Build3D(scene.Options{}); err == nil {
			for range 3 {
				s.Step()
			}
			_, _ = s.Marshal()
			saved3D(t, s)
		}
	})
}

// archiveOf packs names and contents, but for those that zip refuses.
func archiveOf(entries [][2]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, entry := range entries {
		if w, err := archive.CreateHeader(&zip.FileHeader{Name: entry[0]}); err == nil {
			_, _ = io.WriteString(w, entry[1])
		}
	}
	_ = archive.Close()
	return data.Bytes()
}
