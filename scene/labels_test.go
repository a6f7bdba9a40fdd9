package scene_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene"
)

// withEntry returns a saved run in which an entry has other content. Another scene stands for a reader that has changed.
func withEntry(t *testing.T, saved []byte, name, content string) []byte {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	if err != nil {
		t.Fatal(err)
	}
	entries := [][2]string{{name, content}}
	for _, file := range archive.File {
		if data, _ := fs.ReadFile(archive, file.Name); file.Name != name {
			entries = append(entries, [2]string{file.Name, string(data)})
		}
	}
	return archiveOf(entries)
}

func mapOfObjects(names ...string) string {
	text := `<map tilewidth="16" tileheight="16"><objectgroup>`
	for _, name := range names {
		text += fmt.Sprintf(`<object name=%q width="16" height="16"><properties><property name="color" value=%[1]q/></properties></object>`, name)
	}
	return text + `</objectgroup></map>`
}

func TestASavedRunKeepsItsLabelsThoughItsMapMakesOtherBodies(t *testing.T) {
	file, err := scene.Parse("map", []byte(mapOfObjects("red", "green", "blue")))
	first := started2D(t, file, err)
	want, _ := first.Marshal()
	for _, names := range [][]string{{}, {"blue", "red"}, {"white", "red", "green", "blue"}} {
		saved := withEntry(t, saved2D(t, first), "scene", mapOfObjects(names...))
		for range 2 { // a resumed run must save them too
			file, err = scene.Parse("saved", saved)
			s := started2D(t, file, err)
			if got, _ := s.Marshal(); !bytes.Equal(got, want) {
				t.Errorf("with %v the scene is\n%s\nand was\n%s", names, got, want)
			}
			var order []string
			for name, b := range s.NamedBodies() {
				order = append(order, name)
				if twin, _ := first.Body(name); twin.ID() != b.ID() || s.BodyName(b) != name {
					t.Errorf("with %v, %q is another body", names, name)
				}
			}
			if _, stray := s.Body("white"); stray || !slices.Equal(order, []string{"red", "green", "blue"}) {
				t.Errorf("with %v the names are %v, and white is among them: %t", names, order, stray)
			}
			saved = saved2D(t, s)
		}
	}
}

func TestASavedRunKeepsItsColoursAndMaterialsThoughItsSceneMakesOtherShapes(t *testing.T) {
	const (
		text  = `{"carom": 1, "dimensions": 3, "bodies": [{"name": "floor", "type": "static", "shapes": [%s]}]}`
		twins = `{"type": "mesh", "file": "a.obj", "color": "#01020304"}, {"type": "mesh", "file": "a.obj", "color": "#01020304"}`
		obj   = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 1 0 1\nv 2 0 1\nf 1 2 3\nusemtl ice\nf 2 4 3\nusemtl mud\nf 2 5 4\n"
	)
	file, err := scene.LoadFS(fstest.MapFS{"s": {Data: fmt.Appendf(nil, text, twins)}, "a.obj": {Data: []byte(obj)}}, "s")
	saved := saved3D(t, started3D(t, file, err))
	if count := bytes.Count(saved, []byte(`"ice"`)); count != 1 {
		t.Errorf("shared materials are stored %d times", count)
	}
	file, err = scene.Parse("saved", withEntry(t, saved, "scene", fmt.Sprintf(text, `{"type": "box", "size": [1, 1, 1], "color": "red"}`)))
	s := started3D(t, file, err)
	floor, _ := s.Body("floor")
	var got []string
	for shape := range floor.Shapes() {
		if c, _ := s.Color(shape); c != (color.NRGBA{R: 1, G: 2, B: 3, A: 4}) {
			t.Errorf("the colour is %v", c)
		}
		got = append(got, s.MaterialName(shape, 0), s.MaterialName(shape, 1), s.MaterialName(shape, 2))
	}
	if !slices.Equal(got, []string{"", "ice", "mud", "", "ice", "mud"}) {
		t.Errorf("the materials are %q", got)
	}
}

func TestABodyThatWasRemovedBeforeItsRunWasSavedKeepsItsName(t *testing.T) {
	s := buildModel(t, `{"carom": 1, "dimensions": 3, "bodies": [{"type": "static", "shapes": [{"type": "box", "size": [1, 1, 1]}]},
		{"name": "ball", "position": [0, 1, 0], "shapes": [{"type": "sphere", "radius": 0.5}]}], "actions": [{"step": 2, "remove": "ball"}]}`)
	for range 3 {
		s.Step()
	}
	s = buildModel(t, string(saved3D(t, s)))
	names := ""
	for touch := range s.World().Touches() {
		names += s.BodyName(touch.A.Body()) + s.BodyName(touch.B.Body())
	}
	if names != "ball" {
		t.Errorf("the touches that ended name %q", names)
	}
}

func TestDamagedLabelsAreRefusedByName(t *testing.T) {
	saved := saved3D(t, buildModel(t, `{"carom": 1, "dimensions": 3}`))
	for _, labels := range []string{"", `{"names": 1}`, `{"materials": [{"triangles": {"ice": [2000000000]}}]}`} {
		if _, err := scene.Parse("mid", withEntry(t, saved, "labels.json", labels)); !strings.HasPrefix(fmt.Sprint(err), "mid: labels.json is damaged: ") {
			t.Errorf("%q gives the error %v", labels, err)
		}
	}
}

// Checksums cover the content of each entry, but not its name. Without its labels, a run would pass for one of 4d207fb.
func TestARunWhoseLabelsHaveADamagedNameIsRefused(t *testing.T) {
	saved := saved3D(t, buildModel(t, `{"carom": 1, "dimensions": 3}`))
	_, err := scene.Parse("mid", bytes.ReplaceAll(saved, []byte("labels.json"), []byte("labelz.json")))
	if want := `mid: is not a saved run, or is damaged or cut short: it has the unknown entry "labelz.json"`; fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

// FuzzLabels expects any labels to be refused by name, or else to give a run in which each name leads to its body and back.
func FuzzLabels(f *testing.F) {
	const text = `{"carom": 1, "dimensions": 3, "bodies": [
		{"name": "floor", "type": "static", "properties": {"a": 1}, "shapes": [{"type": "mesh", "file": "a.obj", "color": "red"}]},
		{"name": "ball", "shapes": [{"type": "sphere", "radius": 1}]}],
		"joints": [{"name": "pin", "type": "ball", "b": "ball", "anchor": [0, 1, 0]}],
		"actions": [{"step": 0, "set": "ball", "velocity": [1, 0, 0]}, {"step": 1, "remove": "ball"}]}`
	file, err := scene.LoadFS(fstest.MapFS{"s": {Data: []byte(text)}, "a.obj": {Data: []byte("usemtl ice\n" + squareOBJ)}}, "s")
	if err != nil {
		f.Fatal(err)
	}
	first, _ := file.Build3D(scene.Options{})
	var saved bytes.Buffer
	if err := first.Save(&saved); err != nil {
		f.Fatal(err)
	}
	archive, _ := zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
	good, _ := fs.ReadFile(archive, "labels.json")
	floor, _ := first.Body("floor")
	ball, _ := first.Body("ball")
	for _, change := range [][2]string{
		{"", ""}, {`"ball"`, `"floor"`}, {`"ball"`, `"pin"`}, {`"ball"`, `""`}, {`"triangles"`, `"x"`}, {`"ice":[0`, `"":[1`},
		{fmt.Sprint(ball.ID()), fmt.Sprint(floor.ID())}, {fmt.Sprint(ball.ID()), fmt.Sprint(first.World().Ground().ID())},
		{fmt.Sprint(ball.ID()), "0"}, {fmt.Sprint(floor.ID()), "-1"}, {"255", "256"}, {string(good), "null"},
	} {
		f.Add(strings.ReplaceAll(string(good), change[0], change[1]))
	}
	f.Fuzz(func(t *testing.T, labels string) {
		file, err := scene.Parse("saved", withEntry(t, saved.Bytes(), "labels.json", labels))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "saved: labels.json is damaged: ") {
				t.Fatal(err)
			}
			return
		}
		s := started3D(t, file, nil)
		for name, b := range s.NamedBodies() {
			if found, _ := s.Body(name); found != b || s.BodyName(b) != name {
				t.Errorf("%q leads to another body", name)
			}
		}
		for b := range s.World().Bodies() {
			for shape := range b.Shapes() {
				s.MaterialName(shape, 1)
			}
		}
		_, _ = s.Marshal() // an action may name a body that has lost its label, but that is no reason to panic
		s.Step()
		s.Step()
		saved3D(t, s)
	})
}

func TestARunWithoutLabelsHasThePropertiesOfItsScenery(t *testing.T) {
	const text = `<map tilewidth="16" tileheight="16"><tileset firstgid="1"><tile id="0" class="fern"/></tileset>
		<layer name="back" width="1" height="1"><properties><property name="solid" value="false"/></properties><data>1</data></layer></map>`
	snapshot, err := os.ReadFile("../internal/released/testdata/4d207fb/2D-plain.snapshot")
	if err != nil {
		t.Fatal(err)
	}
	file, err := scene.Parse("saved", archiveOf([][2]string{{"scene", text}, {"world.snapshot", string(snapshot)}}))
	if err != nil {
		t.Fatal(err)
	}
	if class, _ := file.TileProperty("back", geom2.V(0.5, -0.5), "class"); class != "fern" {
		t.Errorf("the class is %q", class)
	}
}
