//carom:derive

package scene_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

func started3D(t *testing.T, file *scene.File, err error) *scene.Scene3D {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	s, err := file.Build3D(scene.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func saved3D(t *testing.T, s *scene.Scene3D) []byte {
	t.Helper()
	var saved bytes.Buffer
	if err := s.Save(&saved); err != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

func TestASaved3DRunGoesOnAsTheStraightOne(t *testing.T) {
	file, err := scene.Load("testdata/3D.json")
	straight, resumed := started3D(t, file, err), started3D(t, file, err)
	for step := range 40 {
		if step%13 == 0 {
			file, err = scene.Parse("saved", saved3D(t, resumed))
			resumed = started3D(t, file, err)
		}
		straight.Step()
		resumed.Step()
		if resumed.World().Hash() != straight.World().Hash() {
			t.Fatalf("the runs part in step %d", step+1)
		}
	}
	for name, body := range straight.NamedBodies() {
		if twin, ok := resumed.Body(name); !ok || twin.ID() != body.ID() {
			t.Errorf("%q is lost", name)
		}
	}
}

func TestA3DWorldsSnapshotLoadsAsAScene(t *testing.T) {
	w := phys3.NewWorld(phys3.WorldDef{Substeps: 7})
	w.AddBody(phys3.BodyDef{Tag: 9})
	w.Step(1)
	file, err := scene.Parse("bare", w.Snapshot(nil))
	if started3D(t, file, err).World().Hash() != w.Hash() {
		t.Error("the world differs")
	}
}

func TestADamagedSaved3DRunIsRefusedByName(t *testing.T) {
	file, err := scene.Load("testdata/3D.json")
	s := started3D(t, file, err)
	for _, saved := range [][]byte{saved3D(t, s), s.World().Snapshot(nil)} {
		flipped := bytes.Clone(saved)
		flipped[len(saved)/2]++
		for _, data := range [][]byte{saved[:7], saved[:len(saved)/2], saved[:len(saved)-1], flipped} {
			_, err := scene.Parse("mid", data)
			if err == nil || !strings.HasPrefix(err.Error(), "mid: ") || !strings.Contains(err.Error(), "damaged") && !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%d bytes of %d give the error %v", len(data), len(saved), err)
			}
		}
	}
}
