package geom2_test

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func drawable[T geom2.Geometry](geometry T, err error) T {
	if err != nil {
		panic(err)
	}
	return geometry
}

var cornerPoints = []geom2.Vec{{}, {X: 3}, {Y: 4}}

func TestSolidContoursAreConvexAndCoverTheirShape(t *testing.T) {
	triangle := drawable(geom2.NewPolygon(cornerPoints))
	for geometry, want := range map[geom2.Geometry]float64{
		geom2.Circle{Radius: 2}:             4 * math.Pi,
		geom2.Capsule{Radius: 1, Length: 3}: 6 + math.Pi,
		geom2.Capsule{Radius: 1}:            math.Pi,
		geom2.Box{Size: geom2.V(2, 3)}:      6,
		geom2.Plane{Normal: geom2.V(3, 4)}:  2,
		triangle:                            6,
		triangle.Rounded(1):                 6 + 12 + math.Pi,
		drawable(geom2.NewGrid(geom2.V(1, 2), []geom2.Cell{{X: -1}, {}, {Y: 1}})): 6,
	} {
		area := 0.0
		for contour := range geom2.Contours(geometry, 128) {
			points := contour.Points
			for i, a := range points {
				b, c := points[(i+1)%len(points)], points[(i+2)%len(points)]
				if !contour.Solid || b.Sub(a).Cross(c.Sub(b)) <= 0 {
					t.Fatalf("%#v: does not turn left at %v", geometry, b)
				}
				area += a.Cross(b) / 2
			}
		}
		if math.Abs(area/want-1) > 0.001 {
			t.Errorf("%#v: covers %v, want %v", geometry, area, want)
		}
	}
}

func TestLinesKeepTheirPointsAndALoopReturnsToItsFirst(t *testing.T) {
	for geometry, want := range map[geom2.Geometry][]geom2.Vec{
		geom2.Segment{B: geom2.V(3, 0)}:        cornerPoints[:2],
		drawable(geom2.NewChain(cornerPoints)): cornerPoints,
		drawable(geom2.NewLoop(cornerPoints)):  append(cornerPoints, geom2.Vec{}),
	} {
		if got := slices.Collect(geom2.Contours(geometry, 0)); len(got) != 1 || got[0].Solid || !slices.Equal(got[0].Points, want) {
			t.Errorf("%T: got %v, want a line through %v", geometry, got, want)
		}
	}
}
