package geom2

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// path returns the points whose coordinates are listed in turn.
func path(xy ...float64) (points []Vec) {
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, V(pair[0], pair[1]))
	}
	return points
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

// heightAbove returns how far a point is beyond the farthest side of an anticlockwise convex loop.
func heightAbove(loop []Vec, p Vec) float64 {
	height := math.Inf(-1)
	for i, a := range loop {
		height = max(height, p.Sub(a).Cross(loop[(i+1)%len(loop)].Sub(a).Unit()))
	}
	return height
}

func TestAPolygonIsTheConvexHullOfItsPoints(t *testing.T) {
	for seed := range 2000 {
		rng := newRand(seed)
		size := 0.005 * math.Pow(20000, rng.Float64())
		pose := Pose{randomVec(rng).Scale(float64(seed%2) * 1e6), Turn(float64(rng.IntN(3)))}
		points := path(0, 0, 1, 0, 0, 1)
		for range rng.IntN(40) { // on a grid, so that many are repeated or nearly collinear
			points = append(points, V(float64(rng.IntN(5)), float64(rng.IntN(5))))
		}
		for i, p := range points {
			points[i] = pose.Apply(p.Scale(size))
		}
		polygon, err := NewPolygon(points)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		vertices := polygon.Vertices()
		for i, v := range vertices {
			in, out := v.Sub(vertices[(i+len(vertices)-1)%len(vertices)]), vertices[(i+1)%len(vertices)].Sub(v)
			if !slices.Contains(points, v) || in.Unit().Cross(out.Unit()) < 0.01 {
				t.Fatalf("seed %d: %v is no corner of %v", seed, v, points)
			}
		}
		for _, p := range points {
			if heightAbove(vertices, p) > 2*tolerance(points) {
				t.Fatalf("seed %d: %v is outside %v", seed, p, vertices)
			}
		}
	}
}

func TestAPolygonMayHaveThousandsOfVertices(t *testing.T) {
	points := make([]Vec, 10_000)
	for i := range points {
		points[i] = Turn(2 * math.Pi * float64(i) / float64(len(points))).Apply(V(1, 0))
	}
	if p, err := NewPolygon(points); err != nil || len(p.Vertices()) != len(points) {
		t.Errorf("lost vertices, or failed with %v", err)
	}
}

func TestAPolygonNeverChanges(t *testing.T) {
	points := path(1, 0, 0, 1, 0, 0)
	p, err := NewPolygon(points)
	if err != nil || !slices.Equal(points, path(1, 0, 0, 1, 0, 0)) {
		t.Fatalf("the points became %v, with error %v", points, err)
	}
	clear(points)
	clear(p.Vertices())
	rounded := p.Rounded(2).Rounded(0.5)
	if p.Radius() != 0 || rounded.Radius() != 0.5 || !slices.Equal(rounded.Vertices(), path(0, 0, 1, 0, 0, 1)) {
		t.Errorf("radii %v and %v, vertices %v", p.Radius(), rounded.Radius(), rounded.Vertices())
	}
}

func TestBadPointsGiveAnErrorThatNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		cause  string
		points []Vec
	}{
		{"at least 3 points, got 0", nil},
		{"at least 3 points, got 1", path(1, 1)},
		{"point 1 must be finite", path(0, 0, math.NaN(), 1, 1, 0)},
		{"point 2 must be finite", path(0, 0, 0, 1, 1, math.Inf(1))},
		{"point 1 must be within", path(0, 0, 0, 1e200, 1e200, 0)},
		{"repeated", path(1, 1, 1, 1, 1, 1)},
		{"repeated", path(0, 0, 1, 1, 1, 1, 0, 0)},
		{"collinear", path(0, 0, 1, 1, 2, 2, 3, 3)},
		{"collinear", path(0.1, 0.3, 0.2, 0.6, 0.3, 0.9, 0.7, 2.1)},
		{"collinear", path(0, 0, 1, 0, 1, 1e-12, 0, 1e-12)},
	} {
		_, err := NewPolygon(c.points)
		wantError(t, err, c.cause)
		_, err = SplitOutline(c.points)
		wantError(t, err, c.cause)
	}
}

func TestValidateNamesTheField(t *testing.T) {
	triangle, _ := NewPolygon(path(0, 0, 1, 0, 0, 1))
	for _, g := range []Geometry{Circle{1}, Box{V(1, 2)}, Capsule{Radius: 1}, Segment{B: V(1, 0)}, Plane{V(0, 9)}, triangle} {
		if err := g.Validate(); err != nil {
			t.Errorf("%#v: %v", g, err)
		}
	}
	for g, cause := range map[Geometry]string{
		Circle{-1}:                    "Radius: must be positive, got -1",
		Box{V(1, 0)}:                  "Size.Y: must be positive",
		Capsule{1, -1}:                "Length: must not be negative",
		Segment{}:                     "B: must differ from A",
		Segment{A: V(math.Inf(1), 0)}: "A.X: must be finite",
		Plane{}:                       "Normal: must not be zero",
		triangle.Rounded(-1):          "Radius: must not be negative",
		triangle.Rounded(math.NaN()):  "Radius: must be finite",
		&Polygon{}:                    "NewPolygon",
		(*Polygon)(nil):               "NewPolygon",
	} {
		wantError(t, g.Validate(), cause)
	}
}
