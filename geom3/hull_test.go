package geom3

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func cloud(count int, point func(i int) Vec) []Vec {
	points := make([]Vec, count)
	for i := range points {
		points[i] = point(i)
	}
	return points
}

// checkedHull requires a closed mesh of convex faces, with every point within tolerance of being behind every face.
func checkedHull(t *testing.T, points []Vec, tolerance float64) *Hull {
	t.Helper()
	h, err := NewHull(points)
	if err != nil {
		t.Fatal(err)
	}
	vertices, faces, edges := h.Vertices(), h.Faces(), map[[2]int]int{}
	scale := 1 / tolerance
	for _, face := range faces {
		corner := func(i int) Vec { return vertices[face[i%len(face)]].Sub(vertices[face[0]]).Scale(scale) }
		var normal Vec
		for i := range face {
			edges[[2]int{face[i], face[(i+1)%len(face)]}]++
			normal = normal.Add(corner(i).Cross(corner(i + 1)))
		}
		normal = normal.Unit()
		for i := range face {
			if corner(i+1).Sub(corner(i)).Cross(corner(i+2).Sub(corner(i+1))).Dot(normal) <= 0 {
				t.Fatalf("face %v is not convex", face)
			}
		}
		for _, p := range points {
			if height := p.Sub(vertices[face[0]]).Scale(scale).Dot(normal); !(height <= 1) {
				t.Fatalf("%v is %g tolerances above a face", p, height)
			}
		}
	}
	for edge, count := range edges {
		if count != 1 || edges[[2]int{edge[1], edge[0]}] != 1 {
			t.Fatalf("edge %v does not join two faces", edge)
		}
	}
	if len(vertices)+len(faces)-len(edges)/2 != 2 {
		t.Fatal("the mesh is not a ball")
	}
	return h
}

func TestANoisyGridBecomesABoxAtAnyScaleAndPlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for trial := range 120 {
		scale := []float64{1e-200, 0.005, 1, 100, 1e200}[trial%5]
		noise := []float64{0, 1e-15, 1e-11, 1e-7}[trial%4]
		pose := Pose{randomVec(rng).Scale(1e8 * float64(trial%3/2)), Turn(randomVec(rng).Scale(float64(trial % 3)))}
		points := cloud(500, func(i int) Vec {
			p := V(float64(i%5), float64(i/5%5), float64(i/25%5)).Scale(0.25)
			return pose.Apply(p.AddScaled(randomVec(rng), noise)).Scale(scale)
		})
		if h := checkedHull(t, points, 1e-5*scale); len(h.Vertices()) != 8 || len(h.Faces()) != 6 {
			t.Fatalf("trial %d: %d vertices and %d faces", trial, len(h.Vertices()), len(h.Faces()))
		}
	}
}

func TestBumpsOfAnyHeightLeaveASoundHull(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for trial := range 200 {
		noise, size := math.Pow(10, -3-3*rng.Float64()), V(1, []float64{1, 0.01, 1e-4}[trial%3], 1)
		points := cloud(200, func(int) Vec {
			return randomVec(rng).Min(splat(0.5)).Max(splat(-0.5)).AddScaled(randomVec(rng), noise).Mul(size)
		})
		checkedHull(t, points, 2e-4)
	}
}

func TestLargeHullsKeepEveryCorner(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	ball := checkedHull(t, cloud(3000, func(int) Vec { return randomVec(rng).Unit() }), 1e-4)
	if n := len(ball.Vertices()); n < 2990 {
		t.Errorf("the ball has %d vertices", n)
	}
	wheel := checkedHull(t, cloud(600, func(i int) Vec {
		return Turn(V(0, float64(i/2)*math.Pi/150, 0)).Apply(V(1, float64(i%2), 0))
	}), 1e-9)
	if len(wheel.Vertices()) != 600 || len(wheel.Faces()) != 302 {
		t.Errorf("the wheel has %d vertices and %d faces", len(wheel.Vertices()), len(wheel.Faces()))
	}
}

func TestNewHullNamesWhatIsWrong(t *testing.T) {
	tilt := Turn(V(1, 2, 3))
	for want, points := range map[string][]Vec{
		"too few":               {{}, {X: 1}, {Y: 1}},
		"point 2 is not finite": {{}, {X: 1}, {Y: math.NaN()}, {Z: 1}},
		"repeated":              {{}, {X: 1}, {Y: 1}, {X: 1}},
		"collinear":             cloud(9, func(i int) Vec { return tilt.Apply(V(float64(i), 1, 1)) }),
		"coplanar":              cloud(9, func(i int) Vec { return tilt.Apply(V(float64(i%3), float64(i/3), 1)) }),
	} {
		if _, err := NewHull(points); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}
