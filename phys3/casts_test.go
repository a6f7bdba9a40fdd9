//carom:derive

package phys3

import (
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestCastShapeAllAppendsEachShapeOnceNearestFirst(t *testing.T) {
	w, crate, ball, wall := shootingRange()
	hits := make([]Hit, 1, 4)
	allocatesNothing(t, "CastShapeAll", func() {
		hits = w.CastShapeAll(geom3.Box{Size: xyz(1, 0.5, 0.5)}, geom3.Pose{}, xy(20, 0), QueryFilter{}, hits[:1])
	})
	if len(hits) != 4 || hits[0] != (Hit{}) {
		t.Fatalf("got %+v", hits)
	}
	for i, want := range []Hit{{Shape: crate, Distance: 2}, {Shape: ball, Distance: 4.5}, {Shape: wall, Distance: 9.5}} {
		if hits[i+1].Shape != want.Shape {
			t.Errorf("hit %d is %+v", i, hits[i+1])
		}
		near(t, "a distance", hits[i+1].Distance, want.Distance, 1e-6)
		nearVec(t, "a normal", hits[i+1].Normal, xy(-1, 0), 1e-6)
	}
	panicsNaming(t, func() { w.CastShapeAll(geom3.Plane{Normal: xy(0, 1)}, geom3.Pose{}, xy(1, 0), QueryFilter{}, nil) }, "CastShapeAll", "plane")
}

// onEveryFloor runs a test on floors at y = 0 of every make, with a wall at x = 10.
func onEveryFloor(t *testing.T, test func(t *testing.T, w *World, wall Shape)) {
	walled := func(t *testing.T, w *World) {
		test(t, w, w.Ground().AddShape(geom3.Plane{Normal: xy(-1, 0)}, ShapeDef{Position: xy(10, 0)}))
	}
	onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) { walled(t, w) })
	t.Run("plane", func(t *testing.T) { walled(t, flooredWorld()) })
	t.Run("tiles", func(t *testing.T) {
		w := NewWorld(earthDef())
		for x := range 12 {
			w.Ground().AddShape(geom3.Box{Size: xyz(1, 1, 24)}, ShapeDef{Position: xy(float64(x), -0.5)})
		}
		walled(t, w)
	})
}

func TestACastThatSkipsWhatItLeavesSlidesAndRisesFromWhereABodyRests(t *testing.T) {
	onEveryFloor(t, func(t *testing.T, w *World, wall Shape) {
		for _, solid := range []geom3.Geometry{cubeOf(1), ballOf(0.5)} {
			body := addSolid(w, solid, BodyDef{Position: xyz(2.3, 0.5, 5.4)}, ShapeDef{})
			runFor(w, 1)
			from, filter := body.Pose(), QueryFilter{Skip: body, SkipLeaving: true}
			cast := func(move geom3.Vec) (Hit, bool) { return w.CastShape(solid, from, from.Position.Add(move), filter) }
			if hit, ok := w.CastShape(solid, from, from.Position.Add(xy(0, 1)), QueryFilter{Skip: body}); !ok || hit.Distance != 0 {
				t.Fatalf("%T has not sunk in: %+v", solid, hit)
			}
			if hit, ok := cast(xy(0, 1)); ok {
				t.Errorf("%T rises into %+v", solid, hit)
			}
			hit, _ := cast(xy(20, 0))
			if hit.Shape != wall {
				t.Errorf("%T slides into %+v", solid, hit)
			}
			near(t, "the way to the wall", hit.Distance, 7.2, 1e-3)
			hit, _ = cast(xy(1, -0.1))
			near(t, "the way into the floor", hit.Distance, 0, 2e-6)
			nearVec(t, "the floor's normal", hit.Normal, xy(0, 1), 1e-4)
			body.Remove()
		}
	})
}

func TestACastLeavesAFloorFromEitherSideOfTheDepthOfRest(t *testing.T) {
	for _, depth := range []float64{0.019, 0.021, 0.4} {
		w := flooredWorld()
		w.Ground().AddShape(geom3.Plane{Normal: xy(0, -1)}, ShapeDef{Position: xy(0, 3)})
		from, filter := geom3.Pose{Position: xy(0, 0.5-depth)}, QueryFilter{SkipLeaving: true}
		hits := w.CastShapeAll(cubeOf(1), from, xy(0, 10), filter, nil)
		if len(hits) != 1 {
			t.Fatalf("from %v m deep it meets %+v", depth, hits)
		}
		near(t, "the way to the ceiling", hits[0].Distance, 2+depth, 0.02)
		hit, _ := w.CastShape(cubeOf(1), from, xy(0, -1), filter)
		near(t, "the way down", hit.Distance, 0, 2e-7)
		nearVec(t, "the way out", hit.Normal, xy(0, 1), 1e-9)
	}
}

func TestACastThatLeavesOnePartOfALevelHitsAnother(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.Ground().AddShape(shellOf(5, xy(-5, 0), xy(5, 0), xy(5, 5)), ShapeDef{})
	hit, _ := w.CastShape(ballOf(0.5), geom3.Pose{Position: xyz(0, 0.3, 1)}, xyz(8, 0.3, 1).Add(xy(0, 6)), QueryFilter{SkipLeaving: true})
	near(t, "the distance", hit.Distance, 4.5/0.8, 1e-6)
	nearVec(t, "the normal", hit.Normal, xy(-1, 0), 1e-6)
}

func TestARayThatSkipsWhatItLeavesHitsOnlyWhenHeadingDeeper(t *testing.T) {
	w, crate, ball, _ := shootingRange()
	from, filter := xy(3.4, 0), QueryFilter{SkipLeaving: true}
	hitChecker(t, Hit{Shape: ball, Point: xy(5, 0), Normal: xy(-1, 0), Fraction: 0.5, Distance: 1.6})(w.CastRay(from, xy(6.6, 0), filter))
	hitChecker(t, Hit{Shape: crate, Point: xy(3.5, 0), Normal: xy(1, 0)})(w.CastRay(from, geom3.Vec{}, filter))
}

func TestEveryQueryAsksTheFunctionsOfItsFilter(t *testing.T) {
	w, crate, ball, wall := shootingRange()
	from, to, probe := geom3.Pose{}, xy(20, 0), ballOf(0.1)
	shapesOf := func(hits ...Hit) (shapes []Shape) {
		for _, hit := range hits {
			shapes = append(shapes, hit.Shape)
		}
		return shapes
	}
	first := func(hit Hit, _ bool) []Shape { return shapesOf(hit) }
	filter := QueryFilter{}.Where(func(s Shape) bool { return s != crate }).Where(func(s Shape) bool { return s != wall })
	for name, got := range map[string][]Shape{
		"CastRay":       first(w.CastRay(from.Position, to, filter)),
		"CastRayAll":    shapesOf(w.CastRayAll(from.Position, to, filter, nil)...),
		"CastShape":     first(w.CastShape(probe, from, to, filter)),
		"CastShapeAll":  shapesOf(w.CastShapeAll(probe, from, to, filter, nil)...),
		"ClosestPoint":  first(w.ClosestPoint(from.Position, 20, filter)),
		"OverlapPoint":  w.OverlapPoint(xy(3, 0), filter, w.OverlapPoint(xy(6, 0), filter, nil)),
		"OverlapBounds": w.OverlapBounds(geom3.Bounds{}.Grow(20), filter, nil),
		"OverlapShape":  w.OverlapShape(ballOf(20), from, filter, nil),
	} {
		if !slices.Equal(got, []Shape{ball}) {
			t.Errorf("%s finds %v, want only %v", name, got, ball)
		}
	}
	if kept := filter; kept != filter || filter == (QueryFilter{}) {
		t.Error("a filter must equal its copy, and differ from one without a function")
	}
	panicsNaming(t, func() { filter.Where(nil) }, "Where", "accept")
}

func TestAFiltersFunctionSeesOnlyWhatPassesItsFieldsAndAllocatesNothing(t *testing.T) {
	w, crate, ball, wall := shootingRange()
	var hit Hit
	allocatesNothing(t, "a ray with a function", func() {
		asked := 0
		hit, _ = w.CastRay(geom3.Vec{}, xy(20, 0), QueryFilter{Skip: crate.Body()}.Where(func(s Shape) bool {
			asked++
			if s == crate {
				t.Error("it was asked about the body to skip")
			}
			return s != ball
		}))
		if asked == 0 {
			t.Error("it was never asked")
		}
	})
	if hit.Shape != wall {
		t.Errorf("got %+v", hit)
	}
}
