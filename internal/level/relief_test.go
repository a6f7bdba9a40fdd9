package level

import (
	"math"
	"testing"
)

// meshOf returns the triangles of a height field as a mesh, in the same order.
func meshOf(field *Geometry) *Geometry {
	var corners []Point
	var facets [][3]int32
	for i := range int32(field.Facets()) {
		a, b, c := field.Corners(Part(i))
		corners, facets = append(corners, a, b, c), append(facets, [3]int32{3 * i, 3*i + 1, 3*i + 2})
	}
	return NewShell(Mesh, Weld(corners, facets), facets)
}

func TestAMeshAndAHeightFieldAgreeOnTheirNeighbours(t *testing.T) {
	const columns, rows = 7, 6
	values := make([]float64, columns*rows)
	for n := range values {
		values[n] = 0.1 * math.Sin(float64(max(n%columns, 3)))
	}
	field, count := NewHeightField(values, columns, 1, 2), map[Relief]int{}
	mesh := meshOf(field)
	for part := range Part(field.Facets()) {
		count[field.Relief(part)]++
		if field.Relief(part) != mesh.Relief(part) {
			t.Errorf("triangle %d has reliefs %d and %d", part, field.Relief(part), mesh.Relief(part))
		}
		for k := range 3 {
			twin, far := field.Across(SideOf(part, k))
			if ofMesh, farOfMesh := mesh.Across(SideOf(part, k)); twin != ofMesh || far != farOfMesh {
				t.Errorf("across side %d of triangle %d lie %v at %v, and %v at %v", k, part, twin, far, ofMesh, farOfMesh)
			}
		}
	}
	// Each cell on the border has a triangle there, and two corner cells have two.
	if count[Flat] == 0 || count[Curved] == 0 || count[Sharp] != 2*(columns-1+rows-1)-2 {
		t.Errorf("reliefs are %v", count)
	}
}

func TestOnlyTwoTrianglesThatAreWoundAlikeAreNeighbours(t *testing.T) {
	vertices := []Point{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {-1, 0.1, 0}, {0, 1, 0}}
	for name, c := range map[string]struct {
		facets [][3]int32
		want   Side
	}{
		"alike":        {[][3]int32{{0, 1, 2}, {1, 0, 3}}, SideOf(1, 0)},
		"turned over":  {[][3]int32{{0, 1, 2}, {0, 1, 3}}, NoSide},
		"under a wall": {[][3]int32{{0, 1, 2}, {1, 0, 3}, {0, 1, 4}}, NoSide},
	} {
		if twin, _ := NewShell(Mesh, vertices, c.facets).Across(SideOf(0, 0)); twin != c.want {
			t.Errorf("%s: the twin is %v, want %v", name, twin, c.want)
		}
	}
}
