package scene_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

// room has a floor whose top is at 0, a table of two cubes above it, and some nodes for the game.
func room() string {
	return cubeModel().glb(firstMesh + `, "scenes": [{"nodes": [0, 3, 5, 6, 7], "extras": {"gravity": [0, -5, 0], "music": "hall.ogg"}}], "nodes": [
		{"children": [1, 2], "extras": {"friction": 0.25}},
		{"name": "floor", "mesh": 0, "translation": [-5, -1, -5], "scale": [10, 1, 10]},
		{"name": "floor", "mesh": 0, "translation": [20, 0, 0], "extras": {"solid": 0}},
		{"name": "table", "mesh": 0, "translation": [0, 1, 0], "children": [4], "extras": {"bodyType": "dynamic", "density": 3, "tag": "Furniture", "loot": {"coins": 4}}},
		{"name": "leaf", "mesh": 0, "translation": [1, 0, 0], "scale": [2, 1, 1]},
		{"name": "spawn", "translation": [1, 2, 3]},
		{"name": "hero", "mesh": 0, "translation": [-3, 0, 0], "extras": {"bodyType": "character", "height": 1.5}},
		{"camera": 0}]`)
}

func TestNodesBecomeNamedBodiesThatTheirExtrasSet(t *testing.T) {
	file, err := scene.Parse("m", []byte(room()))
	s := started3D(t, file, err)
	var got []string
	for name, b := range s.NamedBodies() {
		got = append(got, fmt.Sprintf("%s %v %v %.3g %d", name, b.Type(), b.Position(), b.Mass(), len(slices.Collect(b.Shapes()))))
	}
	if want := []string{
		"floor static {-5 -1 -5} 0 1", "floor#2 static {20 0 0} 0 0", "table dynamic {0 1 0} 9 2", "spawn static {1 2 3} 0 0", "hero kinematic {-3 0 0} 0 1",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	floor, _ := s.Body("floor")
	table, _ := s.Body("table")
	hero, _ := s.Character("hero")
	tag, _ := s.Property(table, "tag")
	coins, _ := s.Property(table, "loot.coins")
	music, _ := file.Property("music")
	if got := fmt.Sprintln(slices.Collect(floor.Shapes())[0].Def().Friction.Or(0), hero.Def().Height, s.World().Gravity(), tag, coins, music); got != "0.25 1.5 {0 -5 0} Furniture 4 hall.ogg\n" {
		t.Errorf("got %s", got)
	}
	if got := file.Warnings(); len(got) != 1 || !strings.Contains(got[0], "nodes[3].extras.tag: is kept only as text") {
		t.Errorf("got %q", got)
	}
	for range 120 {
		s.Step()
	}
	if table.Position().Len() > 0.01 {
		t.Errorf("the table comes to %v", table.Position())
	}
}

func TestAMirroredNodeKeepsTheRotationThatItWasGiven(t *testing.T) {
	for _, scale := range []string{"-1, 1, 1", "1, -1, 1", "1, 1, -1", "-1, -1, 1"} {
		a, _ := buildModel(t, cubeModel().glb(firstMesh+`, "nodes": [{"name": "a", "mesh": 0, "extras": {"bodyType": "dynamic"}, "scale": [`+scale+`]}]`)).Body("a")
		if a.Rotation() != (geom3.Rot{}) || math.Abs(a.Mass()-1) > 1e-3 {
			t.Errorf("%s: its rotation is %v, and its mass %v", scale, a.Rotation(), a.Mass())
		}
	}
}

func TestWhatIsLeftOutOfAGLTFFileIsNamed(t *testing.T) {
	file, err := scene.Parse("m", []byte(squareModel().glb(only(firstTwo+`, "mode": 0`)+`, "animations": [{}], "extensionsUsed": ["KHR_physics_rigid_bodies"]`)))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(file.Warnings(), []string{`"KHR_physics_rigid_bodies" is left out`, "points and lines are left out", "animations: are left out", "has no triangles"}, strings.Contains) {
		t.Errorf("got %q", file.Warnings())
	}
}

// track has the two triangles of the square, of ice and of tarmac, and a node with some extras.
func track(ice, node string) string {
	m := squareModel()
	return m.glb(fmt.Sprintf(`"nodes": [{"mesh": 0, "extras": {%s}}], "materials": [{"name": "tarmac"}, {"name": "black ice", "extras": {%s}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": %d, "material": 1}, {"attributes": {"POSITION": 0}, "indices": %d, "material": 0}]}]`,
		node, ice, add[uint8](m, "SCALAR", "", 0, 0, 1, 0, 1, 2), add[uint8](m, "SCALAR", "", 0, 2, 3)))
}

var trackFiles = fstest.MapFS{
	"a.glb": {Data: []byte(track("", ""))},
	"a.obj": {Data: []byte(squareVertices + "usemtl black ice # slippery\nf 1 1 2\nf 1 2 3\nusemtl\ttarmac\r\nf 1 3 4\n")},
}

// underfoot returns the name and the friction of each triangle of the square.
func underfoot(s *scene.Scene3D) (text string) {
	for _, at := range []geom3.Vec{{X: 1.4, Z: -0.2}, {X: 0.1, Z: -1.8}} {
		hit, _ := s.World().CastRay(at.Add(geom3.V(0, 1, 0)), at.Sub(geom3.V(0, 1, 0)), phys3.QueryFilter{})
		text += fmt.Sprintf("%s %v; ", s.MaterialName(hit.Shape, hit.Part), hit.Shape.MaterialAt(hit.Part, hit.Cell).Friction.Or(0.6))
	}
	return text
}

func TestAFilesMaterialNamesChooseAmongAShapesMaterials(t *testing.T) {
	for _, name := range []string{"a.glb", "a.obj"} {
		for materials, want := range map[string]string{
			`[]`:                                     "black ice 0.9; tarmac 0.9; ",
			`[{"name": "black ice", "friction": 0}]`: "black ice 0; tarmac 0.9; ",
			`[{"name": "tarmac", "friction": 1}, {"name": "black ice", "friction": 0}]`: "black ice 0; tarmac 1; ",
			`[{"name": "tarmak"}]`: `materials: the file has no material "tarmak"; did you mean "tarmac"?`,
		} {
			files := maps.Clone(trackFiles)
			files["s"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"carom": 1, "dimensions": 3, "bodies": [{"type": "static", "shapes": [
				{"type": "mesh", "file": %q, "friction": 0.9, "materials": %s}]}]}`, name, materials)}
			file, err := scene.LoadFS(files, "s")
			got := fmt.Sprint(err)
			if err == nil {
				got = underfoot(started3D(t, file, err))
			}
			if !strings.HasSuffix(got, want) {
				t.Errorf("%s with %s: got %s", name, materials, got)
			}
		}
	}
}

func TestAGLTFMaterialsExtrasSetItsTrianglesUnlessTheNodeSaysOtherwise(t *testing.T) {
	for data, want := range map[string]string{
		track(`"friction": 0.1`, ""):              "black ice 0.1; tarmac 0.6; ",
		track(`"friction": 0.1`, `"friction": 1`): "black ice 1; tarmac 1; ",
		track(`"tag": 5`, `"friction": 1`):        "black ice 1; tarmac 1; ",
		squareModel().glb(only(firstTwo+`, "material": 0`) + `, "materials": [{"extras": {"friction": 0.1}}]`): "#0 0.1; #0 0.1; ",
	} {
		if got := underfoot(buildModel(t, data)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLoadMeshNamesEachTrianglesMaterial(t *testing.T) {
	files := maps.Clone(trackFiles)
	files["max.obj"] = &fstest.MapFile{Data: []byte(squareVertices + "f 1 2 3\nusemtl Material #25\nf 1 2 3 4\nusemtl\nf 1 3 4\n")}
	for name, want := range map[string][]string{"a.glb": {"black ice", "tarmac"}, "a.obj": {"black ice", "tarmac"}, "max.obj": {"", "Material #25", "Material #25", ""}} {
		if _, got, err := scene.LoadMeshFS(files, name, 1); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestASavedRunCarriesAGLTFFileAndItsBuffers(t *testing.T) {
	m := squareModel()
	files := fstest.MapFS{
		"room.glb": {Data: []byte(room())}, "art/a.gltf": {Data: []byte(m.named("bin/a%20b.bin", only(firstTwo)))}, "art/bin/a b.bin": {Data: m.bin},
		"s": {Data: []byte(`{"carom": 1, "dimensions": 3, "bodies": [{"type": "static", "shapes": [{"type": "mesh", "file": "art/a.gltf"}]}]}`)},
	}
	for _, name := range []string{"room.glb", "art/a.gltf", "s"} {
		file, err := scene.LoadFS(files, name)
		s := started3D(t, file, err)
		s.Step()
		resumed := buildModel(t, string(saved3D(t, s)))
		s.Step()
		resumed.Step()
		if resumed.World().Hash() != s.World().Hash() {
			t.Errorf("%s: the runs part", name)
		}
	}
}

func TestADynamicNodeKeepsItsHollowsUnlessItAsksForAHull(t *testing.T) {
	m := cubeModel() // the mesh is two cubes with a gap of 1 between them
	apart := add[float32](m, "VEC3", "", 2, 0, 0, 3, 0, 0, 2, 1, 0, 3, 1, 0, 2, 0, 1, 3, 0, 1, 2, 1, 1, 3, 1, 1)
	for extras, want := range map[string]string{
		`"a": 1`: "mass 2, open, 0 warnings", `"shape": "hull"`: "mass 3, filled, 0 warnings", `"maxParts": 1`: "mass 2, filled, 0 warnings",
		`"shape": "mesh", "maxParts": 1e9, "thickness": "thin"`: "mass 2, open, 3 warnings",
	} {
		keys := only(firstTwo+`}, {"attributes": {"POSITION": %d}, "indices": 1`, apart)
		file, err := scene.Parse("m", []byte(m.glb(strings.Replace(keys, `"mesh": 0`, `"name": "a", "mesh": 0, "extras": {"bodyType": "dynamic", `+extras+`}`, 1))))
		s := started3D(t, file, err)
		a, _ := s.Body("a")
		gap := []string{"open", "filled"}[len(s.World().OverlapPoint(geom3.V(1.5, 0.5, 0.5), phys3.QueryFilter{}, nil))]
		if got := fmt.Sprintf("mass %.2g, %s, %d warnings", a.Mass(), gap, len(file.Warnings())); got != want {
			t.Errorf("%s: got %s, want %s", extras, got, want)
		}
	}
}
