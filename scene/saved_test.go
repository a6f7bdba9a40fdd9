package scene_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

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
