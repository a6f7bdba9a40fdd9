package geom3_test

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func drawable[T geom3.Geometry](geometry T, err error) T {
	if err != nil {
		panic(err)
	}
	return geometry
}

var (
	cornerPoints = []geom3.Vec{{}, {X: 1}, {Y: 2}, {Z: 3}}
	drawnSolids  = map[string]struct {
		geometry geom3.Geometry
		volume   float64
	}{
		"sphere":        {geom3.Sphere{Radius: 2}, 32 * math.Pi / 3},
		"capsule":       {geom3.Capsule{Radius: 1, Length: 3}, 3*math.Pi + 4*math.Pi/3},
		"round capsule": {geom3.Capsule{Radius: 1}, 4 * math.Pi / 3},
		"cylinder":      {geom3.Cylinder{Radius: 2, Length: 3}, 12 * math.Pi},
		"box":           {geom3.Box{Size: geom3.V(1, 2, 3)}, 6},
		"hull":          {drawable(geom3.NewHull(cornerPoints)), 1},
		"mesh":          {drawable(geom3.NewMesh(cornerPoints, [][3]int{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}})), 1},
		"grid":          {drawable(geom3.NewGrid(geom3.V(1, 2, 4), []geom3.Cell{{X: -1}, {}, {Y: 1}})), 24},
	}
)

func areaOf(f geom3.Facet) geom3.Vec {
	return f.Corners[1].Sub(f.Corners[0]).Cross(f.Corners[2].Sub(f.Corners[0])).Scale(0.5)
}

func TestFacetsEncloseASolidAndFaceOutward(t *testing.T) {
	for name, solid := range drawnSolids {
		volume, edges := 0.0, map[[2]geom3.Vec]int{}
		for facet := range geom3.Facets(solid.geometry, 128) {
			volume += facet.Corners[0].Dot(areaOf(facet)) / 3
			for i, normal := range facet.Normals {
				if math.Abs(normal.Len()-1) > 1e-12 || normal.Dot(areaOf(facet).Unit()) < 0.99 {
					t.Fatalf("%s: the normals of %v do not suit it", name, facet)
				}
				edges[[2]geom3.Vec{facet.Corners[i], facet.Corners[(i+1)%3]}]++
			}
		}
		if math.Abs(volume/solid.volume-1) > 0.002 {
			t.Errorf("%s: encloses %v, want %v", name, volume, solid.volume)
		}
		for edge, count := range edges {
			if edges[[2]geom3.Vec{edge[1], edge[0]}] != count {
				t.Fatalf("%s: there is a crack along %v", name, edge)
			}
		}
	}
}

func TestAGridHasNoFacetsBetweenItsCells(t *testing.T) {
	if got := len(slices.Collect(geom3.Facets(drawnSolids["grid"].geometry, 0))); got != 2*(3*6-4) {
		t.Errorf("got %d facets", got)
	}
}

func TestOpenSurfacesFaceTheWayTheyLean(t *testing.T) {
	slope := geom3.V(-1, 2, 0).Unit()
	for _, geometry := range []geom3.Geometry{
		geom3.Plane{Normal: slope.Scale(5)},
		drawable(geom3.NewHeightField([][]float64{{0, 1}, {0, 1}}, 2, 4/math.Sqrt(5))),
	} {
		var area geom3.Vec
		for facet := range geom3.Facets(geometry, 0) {
			area = area.Add(areaOf(facet))
			if facet.Normals[2].Dist(slope) > 1e-12 {
				t.Errorf("%T: has the normal %v", geometry, facet.Normals[2])
			}
		}
		if area.Dist(slope.Scale(4)) > 1e-12 {
			t.Errorf("%T: has the area %v", geometry, area)
		}
	}
}

func TestFacetsStopWhenAsked(t *testing.T) {
	for name, solid := range drawnSolids {
		calls := 0
		geom3.Facets(solid.geometry, 8)(func(geom3.Facet) bool { calls++; return false })
		if calls != 1 {
			t.Errorf("%s: went on for %d facets", name, calls)
		}
	}
}
