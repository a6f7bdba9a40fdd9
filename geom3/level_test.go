package geom3

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func errorOf[G Geometry](_ G, err error) error { return err }

func TestAMeshWeldsItsVerticesAndKeepsItsTrianglesNumbers(t *testing.T) {
	vertices := []Vec{{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}}
	triangles := [][3]int{{1, 2, 3}, {1, 2, 4}, {4, 5, 3}}
	mesh, err := NewMesh(vertices, triangles)
	if err != nil {
		t.Fatal(err)
	}
	clear(vertices) // the mesh shares nothing with its caller
	clear(triangles)
	clear(mesh.Vertices())
	clear(mesh.Triangles())
	if got := fmt.Sprint(mesh.Vertices(), mesh.Triangles()); got != "[{0 0 0} {1 0 0} {0 0 1} {1 0 1}] [[0 1 2] [0 1 1] [1 3 2]]" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(mesh.Triangle(2)); got != "{1 0 0} {1 0 1} {0 0 1}" {
		t.Errorf("triangle 2 is %s", got)
	}
}

func TestAHeightFieldNumbersItsTrianglesAsItSays(t *testing.T) {
	heights := [][]float64{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}
	field, err := NewHeightField(heights, 10, 100)
	if err != nil {
		t.Fatal(err)
	}
	clear(heights[1])
	clear(field.Heights()[1])
	for part, want := range map[int]string{4: "{0 4 100} {0 7 200} {10 5 100}", 7: "{20 9 200} {20 6 100} {10 8 200}"} {
		if got := fmt.Sprint(field.Triangle(part)); got != want {
			t.Errorf("triangle %d is %s, want %s", part, got, want)
		}
	}
	if x, z := field.CellSize(); x != 10 || z != 100 || !slices.Equal(field.Heights()[1], []float64{4, 5, 6}) {
		t.Errorf("it has cells of %v by %v, and the heights %v", x, z, field.Heights())
	}
	defer func() {
		if got := recover(); got != "part: must be from 0 to 7, got 8" {
			t.Errorf("a triangle too many gives %v", got)
		}
	}()
	field.Triangle(8)
}

func TestBadMeshesAndHeightFieldsAreRefusedByName(t *testing.T) {
	corners, first, flat := []Vec{{}, {X: 1}, {Z: 1}}, [][3]int{{0, 1, 2}}, [][]float64{{0, 0}, {0, 0}}
	for want, err := range map[string]error{
		"mesh: no triangle has an area":                    errorOf(NewMesh([]Vec{{}, {X: 1}, {X: 2, Y: 1e-12}}, first)),
		"mesh: no triangle":                                errorOf(NewMesh(nil, nil)),
		"mesh: triangles[0]: there is no vertex 2 among 2": errorOf(NewMesh(corners[:2], first)),
		"mesh: triangles[1]: there is no vertex -1":        errorOf(NewMesh(corners, append(first, [3]int{0, -1, 2}))),
		"mesh: vertices[3]: must be finite":                errorOf(NewMesh(append(corners, Vec{Y: math.NaN()}), first)),
		"height field: needs at least 2 rows, got 1":       errorOf(NewHeightField(flat[:1], 1, 1)),
		"height field: needs at least 2 heights in a row":  errorOf(NewHeightField([][]float64{{0}, {0}}, 1, 1)),
		"height field: row 2 has 1 heights, but row 0":     errorOf(NewHeightField(append(flat, []float64{0}), 1, 1)),
		"height field: heights[2][1]: must be finite":      errorOf(NewHeightField(append(flat, []float64{0, math.Inf(1)}), 1, 1)),
		"height field: cellX: must be":                     errorOf(NewHeightField(flat, 0, 1)),
		"height field: cellZ: must be":                     errorOf(NewHeightField(flat, 1, math.NaN())),
		"Mesh: must be made by NewMesh":                    new(Mesh).Validate(),
		"HeightField: must be made by NewHeightField":      (*HeightField)(nil).Validate(),
	} {
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
