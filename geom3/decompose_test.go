package geom3

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// stepMesh is a beam 4 m long whose section is an L of 3 m². Its ends are open.
func stepMesh(t *testing.T) *Mesh {
	t.Helper()
	var vertices []Vec
	var triangles [][3]int
	for i, p := range [][2]float64{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}} {
		vertices = append(vertices, V(p[0], p[1], 0), V(p[0], p[1], 4))
		next := (2*i + 2) % 12
		triangles = append(triangles, [3]int{2 * i, next, next + 1}, [3]int{2 * i, next + 1, 2*i + 1})
	}
	mesh, err := NewMesh(vertices, triangles)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func TestAPartIsMadeAgainFromItsVertices(t *testing.T) {
	d, err := Decompose(stepMesh(t), DecomposeDef{})
	if err != nil || len(d.Parts) < 2 || math.Abs(d.Volume-12) > 0.12 || d.Error > 0.05 {
		t.Fatalf("%+v, %v", d, err)
	}
	for _, part := range d.Parts {
		again, err := NewHull(part.Hull.Vertices())
		if err != nil || !slices.Equal(again.Vertices(), part.Hull.Vertices()) || !slices.EqualFunc(again.Faces(), part.Hull.Faces(), slices.Equal) {
			t.Errorf("%v gives another hull: %v", part.Hull.Vertices(), err)
		}
	}
}

func TestDecomposeNamesWhatIsWrong(t *testing.T) {
	for want, def := range map[string]DecomposeDef{
		"MaxParts": {MaxParts: 1025}, "Tolerance": {Tolerance: math.NaN()}, "Thickness": {Thickness: -1}, "thickness is more": {Thickness: 5},
	} {
		if _, err := Decompose(stepMesh(t), def); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Decompose(nil, DecomposeDef{}); err == nil {
		t.Error("no mesh is accepted")
	}
}

// drum returns a sphere of radius 1, cut off flat at a height above and below its centre.
func drum(t *testing.T, height float64) *Hull {
	t.Helper()
	var points []Vec
	for i := range 40 * 21 {
		y, angle := height*float64(i/40-10)/10, 2*math.Pi*float64(i%40)/40
		points = append(points, V(math.Cos(angle), 0, math.Sin(angle)).Scale(math.Sqrt(1-y*y)).Add(V(0, y, 0)))
	}
	hull, err := NewHull(points)
	if err != nil {
		t.Fatal(err)
	}
	return hull
}

func TestASimplifiedHullHasTheGivenNumberOfItsVerticesAndStaysClose(t *testing.T) {
	ball := drum(t, 1)
	for _, count := range []int{4, 5, 12, 32, 100} {
		simple, err := ball.Simplified(count)
		if err != nil {
			t.Fatal(err)
		}
		vertices := simple.Vertices()
		if len(vertices) != count || slices.ContainsFunc(vertices, func(v Vec) bool { return !slices.Contains(ball.Vertices(), v) }) {
			t.Fatalf("asked for %d, got %v", count, vertices)
		}
		// The best that any such hull can do is about 2.4/count.
		for _, face := range simple.polytope().Faces {
			if depth := 1 - face.Offset; depth > 6/float64(count) {
				t.Errorf("with %d vertices, a face is %v within the sphere", count, depth)
			}
		}
	}
	if same, err := ball.Simplified(1000); same != ball || err != nil {
		t.Errorf("a hull that is simple enough was changed: %v", err)
	}
	if _, err := ball.Simplified(3); err == nil {
		t.Error("3 vertices are accepted")
	}
}

func TestASimplifiedHullKeepsItsBroadFacesLevel(t *testing.T) {
	simple, err := drum(t, 0.6).Simplified(16)
	if err != nil {
		t.Fatal(err)
	}
	for _, y := range []float64{-0.6, 0.6} {
		if on := slices.DeleteFunc(simple.Vertices(), func(v Vec) bool { return math.Abs(v.Y-y) > 1e-12 }); len(on) < 4 {
			t.Errorf("the face at %v has only %v", y, on)
		}
	}
}
