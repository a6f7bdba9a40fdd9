//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// shootingRange returns a world with a crate at x = 3, a ball of radius 1 at x = 6, and a wall from x = 10 on.
func shootingRange() (w *World, crate, ball, wall Shape) {
	w = NewWorld(WorldDef{})
	wall = w.Ground().AddShape(geom3.Plane{Normal: xy(-1, 0)}, ShapeDef{Position: xy(10, 0)})
	return w, shapeOf(addCrate(w, xy(3, 0))), shapeOf(addBall(w, xy(6, 0), 1)), wall
}

func hitChecker(t *testing.T, want Hit) func(Hit, bool) {
	return func(got Hit, ok bool) {
		t.Helper()
		if !ok || got.Shape != want.Shape {
			t.Fatalf("got %+v, %v; want %+v", got, ok, want)
		}
		nearVec(t, "point", got.Point, want.Point, 1e-6)
		nearVec(t, "normal", got.Normal, want.Normal, 1e-6)
		near(t, "fraction", got.Fraction, want.Fraction, 1e-6)
		near(t, "distance", got.Distance, want.Distance, 1e-6)
	}
}

func TestARayGivesTheNearestShapeWithPointNormalAndFraction(t *testing.T) {
	w, crate, ball, _ := shootingRange()
	hitChecker(t, Hit{Shape: crate, Point: xy(2.5, 0.2), Normal: xy(-1, 0), Fraction: 0.125, Distance: 2.5})(w.CastRay(xy(0, 0.2), xy(20, 0.2), QueryFilter{}))
	hitChecker(t, Hit{Shape: ball, Point: xy(5.2, 0.6), Normal: xy(-0.8, 0.6), Fraction: 0.26, Distance: 5.2})(w.CastRay(xy(0, 0.6), xy(20, 0.6), QueryFilter{}))
	if hit, ok := w.CastRay(xy(0, 0), xy(2.499, 0), QueryFilter{}); ok {
		t.Errorf("a ray that ends short gives %+v", hit)
	}
}

func TestCastRayAllAppendsEachShapeOnceNearestFirst(t *testing.T) {
	w, crate, ball, wall := shootingRange()
	var shapes []Shape
	for _, hit := range w.CastRayAll(xy(0, 0), xy(20, 0), QueryFilter{}, []Hit{{Distance: 99}}) {
		shapes = append(shapes, hit.Shape)
	}
	if want := []Shape{{}, crate, ball, wall}; !slices.Equal(shapes, want) {
		t.Errorf("got %v, want %v", shapes, want)
	}
}

func TestAQueryThatStartsInsideAShapeHitsItAtOnce(t *testing.T) {
	for _, solid := range append(everySolid(1), geom3.Plane{Normal: xy(0, 1)}) {
		w, inside := NewWorld(WorldDef{}), xy(0.1, -0.1)
		atOnce := hitChecker(t, Hit{Shape: w.Ground().AddShape(solid, ShapeDef{}), Point: inside})
		atOnce(w.CastRay(inside, xy(5, 5), QueryFilter{}))
		atOnce(w.CastRay(inside, inside, QueryFilter{}))
		atOnce(w.ClosestPoint(inside, 0, QueryFilter{}))
		if hit, ok := w.CastShape(ballOf(0.1), geom3.Pose{Position: inside}, xy(5, 5), QueryFilter{}); !ok || hit.Fraction != 0 || hit.Normal != (geom3.Vec{}) {
			t.Errorf("a shape cast from inside %T gives %+v, %v", solid, hit, ok)
		}
	}
}

func TestARayOfNoLengthOutsideEveryShapeHitsNothing(t *testing.T) {
	w, _, _, _ := shootingRange()
	corner := xy(5.1, 0.9) // within the ball's bounds
	if hit, ok := w.CastRay(corner, corner, QueryFilter{}); ok {
		t.Errorf("got %+v", hit)
	}
}

func TestARayThatLiesInAFaceMissesAndOneAHairInsideHits(t *testing.T) {
	w, crate, _, _ := shootingRange()
	for _, y := range []float64{-0.5, 0.5} {
		for _, x := range []float64{0, 3} { // from outside, and from the face itself
			if hit, ok := w.CastRay(xy(x, y), xy(4, y), QueryFilter{}); ok {
				t.Errorf("a ray from %v gives %+v", xy(x, y), hit)
			}
		}
		y *= 1 - 1e-12
		hitChecker(t, Hit{Shape: crate, Point: xy(2.5, y), Normal: xy(-1, 0), Fraction: 0.625, Distance: 2.5})(w.CastRay(xy(0, y), xy(4, y), QueryFilter{}))
	}
}

func TestACastFromASurfaceHitsItOnlyWhenHeadingIn(t *testing.T) {
	w := flooredWorld()
	for to, want := range map[geom3.Vec]bool{xy(1, -1): true, xy(1, 0): false, xy(1, 1): false} {
		_, ray := w.CastRay(geom3.Vec{}, to, QueryFilter{})
		_, ball := w.CastShape(ballOf(0.5), geom3.Pose{Position: xy(0, 0.5)}, to.Add(xy(0, 0.5)), QueryFilter{})
		if ray != want || ball != want {
			t.Errorf("towards %v a ray gives %v and a ball %v, want %v", to, ray, ball, want)
		}
	}
}

func TestAShapeCastStopsWhereTheShapesFirstTouch(t *testing.T) {
	w, crate, _, wall := shootingRange()
	hitChecker(t, Hit{Shape: crate, Point: xy(2.5, 0.5), Normal: xy(-0.8, 0.6), Fraction: 0.21, Distance: 2.1})(w.CastShape(ballOf(0.5), geom3.Pose{Position: xy(0, 0.8)}, xy(10, 0.8), QueryFilter{}))

	hit, _ := w.CastShape(cubeOf(2), geom3.Pose{Position: xy(0, 5), Rotation: turnedBy(math.Pi / 4)}, xy(20, 5), QueryFilter{})
	near(t, "the way of a turned cube", hit.Distance, 10-math.Sqrt2, 1e-6)
	if hit.Shape != wall {
		t.Errorf("it met %v, want the wall", hit.Shape)
	}
}

func TestOverlapsTestShapesAndNotTheirBounds(t *testing.T) {
	w, crate, ball, wall := shootingRange()
	all := QueryFilter{}
	for name, c := range map[string]struct{ got, want []Shape }{
		"a point in the ball":    {w.OverlapPoint(xy(5.4, 0.6), all, nil), []Shape{ball}},
		"a point beside it":      {w.OverlapPoint(xy(5.1, 0.9), all, nil), nil},
		"a point in the wall":    {w.OverlapPoint(xy(1e6, 1e6), all, []Shape{ball}), []Shape{ball, wall}},
		"bounds over both":       {w.OverlapBounds(geom3.Bounds{Min: xy(3, 0), Max: xy(5.5, 4)}, all, nil), []Shape{crate, ball}},
		"bounds beside the ball": {w.OverlapBounds(geom3.Bounds{Min: xy(4, 0.9), Max: xy(5.1, 4)}, all, nil), nil},
		"bounds of no size":      {w.OverlapBounds(geom3.Bounds{Min: xy(3, 0), Max: xy(3, 0)}, all, nil), []Shape{crate}},
		"a ball between them":    {w.OverlapShape(ballOf(0.74), geom3.Pose{Position: xy(4.25, 0)}, all, nil), nil},
		"a larger one":           {w.OverlapShape(ballOf(0.76), geom3.Pose{Position: xy(4.25, 0)}, all, nil), []Shape{crate, ball}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestClosestPointLooksNoFartherThanItIsTold(t *testing.T) {
	w, _, ball, _ := shootingRange()
	hitChecker(t, Hit{Shape: ball, Point: xy(6, 1), Normal: xy(0, 1), Fraction: 0, Distance: 2})(w.ClosestPoint(xy(6, 3), math.Inf(1), QueryFilter{}))
	if hit, ok := w.ClosestPoint(xy(6, 3), 1.99, QueryFilter{}); ok {
		t.Errorf("got %+v", hit)
	}
}

func TestAQueryFilterChoosesByLayerBodyAndSensor(t *testing.T) {
	w, crate, ball, wall := shootingRange()
	sensor := w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(1, 0), Sensor: true})
	ball.SetFilter(Filter{Layers: Layer(1) | Layer(2), Ignores: ^Layers(0)})
	for filter, want := range map[QueryFilter]Shape{
		{}:                                    crate,
		{Sensors: true}:                       sensor,
		{Skip: crate.Body()}:                  ball,
		{Layers: Layer(2) | Layer(9)}:         ball,
		{Ignores: Layer(0)}:                   ball,
		{Skip: crate.Body(), Ignores: 2}:      wall,
		{Layers: Layer(1), Ignores: Layer(2)}: {},
	} {
		if hit, _ := w.CastRay(xy(0, 0), xy(20, 0), filter); hit.Shape != want {
			t.Errorf("%+v finds %v, want %v", filter, hit.Shape, want)
		}
	}
}
