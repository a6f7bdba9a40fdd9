package scene_test

import (
	"math"
	"testing"
)

func TestAConcaveShapeDisplacesItsFillOfTheMesh(t *testing.T) {
	// Two tetrahedra of 1/6 m³ each, in one hull that is mostly air.
	const pair = `"vertices": [[0,0,0],[1,0,0],[0,1,0],[0,0,1],[3,0,0],[4,0,0],[3,1,0],[3,0,1]],
		"triangles": [[0,1,2],[0,1,3],[0,2,3],[1,2,3],[4,5,6],[4,5,7],[4,6,7],[5,6,7]]`
	file, err := withShapes(3, `{"type": "concave", "maxParts": 1, "density": 1200, "fill": 0.75, `+pair+`}]},
		{"type": "static", "shapes": [{"type": "box", "size": [20, 20, 20], "water": {"density": 1000}}`)
	if err != nil {
		t.Fatal(err)
	}
	s := build3D(t, file, 0)
	b, _ := s.Body("b")
	if volume, _ := b.Submerged(); math.Abs(volume-0.25) > 0.01 || math.Abs(b.Mass()-1200*volume) > 1e-6 {
		t.Errorf("it displaces %v m³ and weighs %v kg, want 0.25 and 300", volume, b.Mass())
	}
	if copied3D(t, s.World()).Hash() != s.World().Hash() {
		t.Error("the written file makes another world")
	}
}
