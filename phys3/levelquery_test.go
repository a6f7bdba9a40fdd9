//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// roughLevels returns random geometry of each kind, within about 0 to 6 m along each axis.
func roughLevels(g gunner) map[string]geom3.Geometry {
	var path []geom3.Vec
	var cells []geom3.Cell
	for range 40 {
		path = append(path, xy(6*g.Float64(), 6*g.Float64()))
		cells = append(cells, cellXYZ(g.IntN(9)-2, g.IntN(9)-2, g.IntN(4)-1), cellXYZ(g.IntN(3), g.IntN(3), g.IntN(3)))
	}
	return map[string]geom3.Geometry{
		"shell":   shellOf(3, path...),
		"terrain": terrainOf(9, 0.7, func(_, _ float64) float64 { return 3 * g.Float64() }),
		"grid":    made(geom3.NewGrid(xyz(0.7, 0.9, 1.3), cells)),
	}
}

// A partName is how a hit names a part.
type partName struct {
	part int
	cell geom3.Cell
}

// worldsOfParts returns a world for each part of a level, which holds only that part.
func worldsOfParts(geometry geom3.Geometry, def BodyDef) map[partName]*World {
	worlds := map[partName]*World{}
	add := func(name partName, piece geom3.Geometry, at geom3.Vec) {
		worlds[name] = NewWorld(WorldDef{})
		addSolid(worlds[name], piece, def, ShapeDef{Position: at})
	}
	if grid, ok := geometry.(*geom3.Grid); ok {
		for cell := range grid.Cells() {
			add(partName{cell: cell}, geom3.Box{Size: grid.CellSize()}, grid.CellBounds(cell).Center())
		}
		return worlds
	}
	for part, piece := range piecesOf(geometry) {
		add(partName{part: part}, piece, geom3.Vec{})
	}
	return worlds
}

// A levelQuery is asked from one point, towards another.
type levelQuery func(w *World, probe geom3.Geometry, from geom3.Pose, to geom3.Vec) (Hit, bool)

var levelQueries = map[string]levelQuery{
	"CastRay": func(w *World, _ geom3.Geometry, from geom3.Pose, to geom3.Vec) (Hit, bool) {
		return w.CastRay(from.Position, to, QueryFilter{})
	},
	"CastShape": func(w *World, probe geom3.Geometry, from geom3.Pose, to geom3.Vec) (Hit, bool) {
		return w.CastShape(probe, from, to, QueryFilter{})
	},
	"ClosestPoint": func(w *World, _ geom3.Geometry, from geom3.Pose, _ geom3.Vec) (Hit, bool) {
		return w.ClosestPoint(from.Position, 2, QueryFilter{})
	},
}

func TestQueriesOfALevelAgreeWithItsPartsOneByOne(t *testing.T) {
	const tolerance = 1e-4 // m
	for kind, geometry := range roughLevels(gunner{rand.New(rand.NewPCG(1, 1))}) {
		g, probes, hits := gunner{rand.New(rand.NewPCG(2, 2))}, everySolid(0.6), 0
		w, def := NewWorld(WorldDef{}), BodyDef{Type: Static, Position: xyz(100, -20, 7), Rotation: geom3.Turn(g.spin(6))}
		level, parts := addSolid(w, geometry, def, ShapeDef{}), worldsOfParts(geometry, def)
		place := func() geom3.Vec { return level.Pose().Apply(xyz(2, 2, 2).AddScaled(g.direction(), 7*g.Float64())) }
		for n := range 100 {
			probe, from, to := probes[n%len(probes)], geom3.Pose{Position: place(), Rotation: geom3.Turn(g.spin(6))}, place()
			for name, ask := range levelQueries {
				nearest := math.Inf(1)
				for _, part := range parts {
					if hit, ok := ask(part, probe, from, to); ok {
						nearest = min(nearest, hit.Distance)
					}
				}
				got, ok := ask(w, probe, from, to)
				if !ok && math.IsInf(nearest, 1) {
					continue
				}
				part := parts[partName{got.Part, got.Cell}]
				hits++
				if !ok || part == nil {
					t.Fatalf("%s, %s %d: got %+v, %v; want a hit at %v m", kind, name, n, got, ok, nearest)
				}
				want, ok := ask(part, probe, from, to)
				if !ok || !(max(math.Abs(got.Distance-nearest), math.Abs(want.Distance-nearest), got.Normal.Dist(want.Normal)/100) < tolerance) {
					t.Errorf("%s, %s %d: got %+v; that part alone gives %+v, and the nearest is at %v m", kind, name, n, got, want, nearest)
				}
			}
			overlaps, holds := false, false
			for _, part := range parts {
				overlaps = overlaps || part.OverlapShape(probe, from, QueryFilter{}, nil) != nil
				holds = holds || part.OverlapPoint(to, QueryFilter{}, nil) != nil
			}
			if overlaps != (len(w.OverlapShape(probe, from, QueryFilter{}, nil)) == 1) || holds != (len(w.OverlapPoint(to, QueryFilter{}, nil)) == 1) {
				t.Errorf("%s, overlap %d: want %v for the shape and %v for the point", kind, n, overlaps, holds)
			}
		}
		if hits < 60 {
			t.Errorf("%s: only %d queries hit", kind, hits)
		}
	}
}

func TestNoRaySlipsThroughASeam(t *testing.T) {
	for kind, geometry := range flatLevels() {
		w := NewWorld(WorldDef{})
		w.Ground().AddShape(geometry, ShapeDef{})
		for n := range 200 {
			at, slant := xyz(float64(2+n%20)/2, 0, float64(1+n/20)/2), xyz(0.3, 0, 0.7).Scale(float64(n%3)).Add(xy(0, 1))
			hit, _ := w.CastRay(at.Add(slant), at.Sub(slant), QueryFilter{})
			nearVec(t, kind+": the point", hit.Point, at, 1e-12)
			nearVec(t, kind+": the normal", hit.Normal, xy(0, 1), 1e-12)
		}
	}
}

func TestAShapeCastAlongALevelMeetsNoSeam(t *testing.T) {
	for kind, geometry := range flatLevels() {
		w := NewWorld(WorldDef{})
		w.Ground().AddShape(geometry, ShapeDef{})
		for _, probe := range everySolid(1) {
			if hit, ok := w.CastShape(probe, geom3.Pose{Position: xyz(1, 0.5001, 2)}, xyz(11, 0.5001, 5), QueryFilter{}); ok {
				t.Errorf("%s: a %T gives %+v", kind, probe, hit)
			}
		}
	}
}

func TestQueriesOfALevelAllocateNothing(t *testing.T) {
	for kind, geometry := range roughLevels(gunner{rand.New(rand.NewPCG(1, 1))}) {
		w, probe := NewWorld(WorldDef{}), cubeOf(0.5)
		w.Ground().AddShape(geometry, ShapeDef{})
		for name, ask := range levelQueries {
			allocatesNothing(t, kind+": "+name, func() { ask(w, probe, geom3.Pose{Position: xyz(1, 4, 1)}, xyz(2, -1, 2)) })
		}
	}
}
