package scene_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/scene"
)

func TestAConcaveShapeBecomesHullsThatAreWrittenAndReadBack(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/concave3D.json"), 0)
	roof, _ := s.Body("roof")
	shapes := slices.Collect(roof.Shapes())
	if want := 500 * 0.1 * 2 * math.Sqrt2; len(shapes) != 2 || math.Abs(roof.Mass()-want) > 1e-3*want {
		t.Fatalf("%d shapes of mass %v, want 2 of %v", len(shapes), roof.Mass(), want)
	}
	for _, shape := range shapes {
		if shape.Def().Friction.Or(0) != 0.3 {
			t.Errorf("a part has %+v", shape.Def())
		}
	}
	text, err := s.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	file, err := scene.Parse("again.json", text)
	if err != nil {
		t.Fatal(err)
	}
	if again := build3D(t, file, 0); again.World().Hash() != s.World().Hash() || strings.Contains(string(text), "concave") {
		t.Errorf("the written parts make another world:\n%s", text)
	}
}

const tetrahedron = `"vertices": [[0,0,0],[1,0,0],[0,1,0],[0,0,1]], "triangles": [[0,1,2],[0,1,3],[0,2,3],[1,2,3]]`

func withShapes(dimensions int, shapes string) (*scene.File, error) {
	return scene.Parse("s.json", fmt.Appendf(nil, `{"carom": 1, "dimensions": %d, "bodies": [{"name": "b", "shapes": [%s]}]}`, dimensions, shapes))
}

func TestConcaveShapesWithTheSameTrianglesShareTheirParts(t *testing.T) {
	one := `{"type": "concave", ` + tetrahedron
	file, err := withShapes(3, one+`}, `+one+`, "position": [2, 0, 0]}, `+one+`, "scale": 2}`)
	if err != nil {
		t.Fatal(err)
	}
	b, _ := build3D(t, file, 0).Body("b")
	if shapes := slices.Collect(b.Shapes()); shapes[0].Geometry() != shapes[1].Geometry() || shapes[0].Geometry() == shapes[2].Geometry() {
		t.Error("only the first two should share a hull")
	}
}

func TestAnOutlineWeighsWhatItsHolesLeave(t *testing.T) {
	frame, _ := build2D(t, mustLoad(t, "testdata/v1/outline2D.json"), 0).Body("frame")
	if want := 10.0 * (16 - 2 - 1); math.Abs(frame.Mass()-want) > 1e-9 {
		t.Errorf("the mass is %v, want %v", frame.Mass(), want)
	}
}

func TestMistakesInConcaveShapesAndOutlinesAreNamed(t *testing.T) {
	const triangle = `[[0,0],[1,0],[0,1]]`
	for _, c := range []struct {
		dimensions  int
		shape, want string
	}{
		{3, `"concave"`, `"vertices" is missing`},
		{3, `"concave", "maxParts": 0, ` + tetrahedron, "maxParts: must be"},
		{3, `"concave", "tolerance": 1e30, ` + tetrahedron, "tolerance: must be"},
		{3, `"concave", "thickness": 9, ` + tetrahedron, "thickness is more than the size"},
		{3, `"concave", "maxPart": 3, ` + tetrahedron, `did you mean "maxParts"`},
		{2, `"outline"`, `"points" is missing`},
		{2, `"outline", "points": ` + triangle + `, "holes": [[[0,0]]]`, "holes[0]: must be a list of at least 3 points"},
		{2, `"outline", "points": ` + triangle + `, "holes": [` + triangle + `]`, "encloses no area"},
		{2, `"outline", "points": [` + strings.Repeat("[0,0],", 100_000) + `[0,0]]`, "limit of 100000 points"},
	} {
		if _, err := withShapes(c.dimensions, `{"type": `+c.shape+`}`); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
