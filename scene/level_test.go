package scene_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene"
)

func levelText(dimensions int, shapes string) []byte {
	return fmt.Appendf(nil, `{"carom": 1, "dimensions": %d, "bodies": [{"name": "level", "type": "static", "shapes": [%s]}]}`, dimensions, shapes)
}

func loadLevel(dimensions int, shapes string) (*scene.File, error) {
	return scene.LoadFS(fstest.MapFS{
		"levels/a.json":     {Data: levelText(dimensions, shapes)},
		"levels/square.obj": {Data: []byte(squareOBJ)},
		"levels/broken.obj": {Data: []byte(squareVertices + "f 1 2 9")},
		"art/square.stl":    {Data: []byte(binarySTL("solid", squareCorners))},
		"art/rock.obj":      {Data: []byte(tetrahedronOBJ + "v 0.1 0.1 0.1\n")},
	}, "levels/a.json")
}

// levelGeometries returns the geometry of each of some shapes.
func levelGeometries(t *testing.T, dimensions int, shapes string) (geometries []any) {
	t.Helper()
	file, err := loadLevel(dimensions, shapes)
	if err != nil {
		t.Fatal(err)
	}
	if dimensions == 2 {
		body, _ := build2D(t, file, 1).Body("level")
		for shape := range body.Shapes() {
			geometries = append(geometries, shape.Geometry())
		}
		return geometries
	}
	body, _ := build3D(t, file, 1).Body("level")
	for shape := range body.Shapes() {
		geometries = append(geometries, shape.Geometry())
	}
	return geometries
}

func describeLevel(geometry any) string {
	switch g := geometry.(type) {
	case *geom2.Chain:
		return fmt.Sprint(g.Points(), g.IsLoop())
	case *geom2.Grid:
		return fmt.Sprint(g.CellSize(), slices.Collect(g.Cells()))
	case *geom3.Grid:
		return fmt.Sprint(g.CellSize(), slices.Collect(g.Cells()))
	case *geom3.Mesh:
		return fmt.Sprint(g.Vertices(), g.Triangles())
	case *geom3.HeightField:
		x, z := g.CellSize()
		return fmt.Sprint(x, z, g.Heights())
	case *geom3.Hull:
		return fmt.Sprint(slices.SortedFunc(slices.Values(g.Vertices()), func(a, b geom3.Vec) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }))
	}
	return fmt.Sprint(geometry)
}

type levelCase struct {
	dimensions  int
	shape, want string
}

func TestEveryKeyOfLevelGeometryIsRead(t *testing.T) {
	for _, c := range []levelCase{
		{2, `"chain", "points": [[0, 0], [1, 2]]`, "[{0 0} {1 2}] false"},
		{2, `"chain", "points": [[0, 0], [1, 2], [3, 0]], "loop": true`, "[{0 0} {1 2} {3 0}] true"},
		{2, `"grid", "cell": [1, 2], "cells": [[-3, 4]]`, "{1 2} [{-3 4}]"},
		{2, `"grid", "cell": 2, "rows": ["#.", " #"], "cells": [[5, 5]]`, "{2 2} [{1 0} {0 1} {5 5}]"},
		{3, `"grid", "cell": [1, 2, 3], "cells": []`, "{1 2 3} []"},
		{3, `"grid", "cell": 2, "rows": ["#.", " #"]`, "{2 2 2} [{0 0 0} {1 0 1}]"},
		{3, `"heightfield", "cell": 2, "heights": [[1, 2], [3, 4]]`, "2 2 [[1 2] [3 4]]"},
		{3, `"heightfield", "cell": [2, 3], "heights": [[1, 2], [3, 4]]`, "2 3 [[1 2] [3 4]]"},
		{3, `"heightfield", "cell": [2, 10, 3], "heights": [[1, 2], [3, 4]]`, "2 3 [[10 20] [30 40]]"},
		{3, `"mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]], "triangles": [[0, 1, 2]], "scale": 2`, "[{0 0 0} {2 0 0} {0 0 2}] [[0 1 2]]"},
		{3, `"mesh", "file": "square.obj"`, "[{0 0 0} {1.5 0 0} {1.5 0 -2} {0 0 -2}] [[0 1 2] [0 2 3]]"},
		{3, `"mesh", "file": "..\\art\\square.stl", "scale": [2, 1, 3]`, "[{0 0 0} {3 0 0} {3 0 -6} {0 0 -6}] [[0 1 2] [0 2 3]]"},
		{3, `"hull", "file": "../art/rock.obj", "scale": 2`, "[{0 0 0} {0 0 2} {0 2 0} {2 0 0}]"},
	} {
		if got := describeLevel(levelGeometries(t, c.dimensions, `{"type": `+c.shape+`}`)[0]); got != c.want {
			t.Errorf("%s: got %s, want %s", c.shape, got, c.want)
		}
	}
}

func TestMistakesInLevelGeometryAreNamed(t *testing.T) {
	for _, c := range []levelCase{
		{2, `"chain", "points": [[1, 1]]`, ".points: chain: needs at least 2 points"},
		{2, `"grid", "cell": 1`, `: the key "cells" is missing`},
		{2, `"grid", "cell": [1, 0], "cells": []`, ".cell[1]: must be positive"},
		{2, `"grid", "cell": 1, "cells": [[0.5, 0]]`, ".cells[0][0]: must be"},
		{2, `"grid", "cell": 1, "rows": ["#", "#x#"]`, `.rows[1]: must hold only "#"`},
		{3, `"heightfield", "cell": 1, "heights": [[1, 2], [3]]`, ".heights[1]: must have 2 heights like the first row, got 1"},
		{3, `"heightfield", "heights": [[1, 2], [3, 4]]`, `: the key "cell" is missing`},
		{3, `"mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 0, 1]], "triangles": [[1, 2, 3]]`, ".triangles[0][2]: must be"},
		{3, `"mesh", "file": "square.obj", "triangles": []`, `.triangles: cannot be given together with "file"`},
		{3, `"mesh", "file": "square.obj", "scale": 0`, ".scale: must not be zero"},
		{3, `"mesh", "file": "none.obj"`, ".file: none.obj: file does not exist"},
		{3, `"mesh", "file": "../art"`, ".file: ../art: is not a regular file"},
		{3, `"mesh", "file": "../../square.obj"`, ".file: ../../square.obj: is outside the file system"},
		{3, `"mesh", "file": "broken.obj"`, ".file: broken.obj:5: there is no vertex 9"},
		{3, `"hull", "file": "square.obj"`, ".file: square.obj: hull:"},
	} {
		if _, err := loadLevel(c.dimensions, `{"type": `+c.shape+`}`); !strings.Contains(fmt.Sprint(err), "bodies[0].shapes[0]"+c.want) {
			t.Errorf("%s: got %v, want %s", c.shape, err, c.want)
		}
	}
}

func TestASceneRefusesLevelGeometryOnADynamicBody(t *testing.T) {
	text := strings.Replace(string(levelText(3, `{"type": "grid", "cell": 1, "cells": []}`)), "static", "dynamic", 1)
	if _, err := scene.Parse("a", []byte(text)); !strings.Contains(fmt.Sprint(err), "static") {
		t.Errorf("got %v", err)
	}
}

func TestShapesShareTheGeometryOfOneMeshFile(t *testing.T) {
	g := levelGeometries(t, 3, `{"type": "mesh", "file": "square.obj"}, {"type": "mesh", "file": "./square.obj"}, {"type": "mesh", "file": "square.obj", "scale": 2}`)
	if g[0] != g[1] || g[0] == g[2] {
		t.Errorf("the meshes are at %p, %p and %p", g[0], g[1], g[2])
	}
}

func TestAMeshFileIsFoundBesideItsScene(t *testing.T) {
	folder, text := t.TempDir(), levelText(3, `{"type": "mesh", "file": "square.obj"}`)
	for name, data := range map[string][]byte{"a.json": text, "square.obj": []byte(squareOBJ)} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	mustLoad(t, filepath.Join(folder, "a.json"))
	if _, err := scene.Parse("a.json", text); !strings.Contains(fmt.Sprint(err), "LoadFS") {
		t.Errorf("a scene without a folder gives %v", err)
	}
}
