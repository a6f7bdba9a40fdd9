package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func forEachSolid(count int, check func(rng *rand.Rand, b *body)) {
	rng := rand.New(rand.NewPCG(9, 10))
	for kind := range Triangle {
		for range count {
			check(rng, place(randomGeometry(rng, kind, logUniform(rng, 0.005, 100)), randomVec(rng), randomRotation(rng, false)))
		}
	}
}

func TestMeasuresMatchTheExtentInEveryDirection(t *testing.T) {
	forEachSolid(100, func(rng *rand.Rand, b *body) {
		s, tolerance := &b.shape, 1e-10*b.shape.castSize()
		bounds := s.Bounds(b.pose)
		for _, axis := range unitAxes {
			high, low := bounds.Max.Sub(b.pose.Position).Dot(axis), bounds.Min.Sub(b.pose.Position).Dot(axis)
			if math.Abs(high-b.extent(axis))+math.Abs(low+b.extent(axis.Neg())) > tolerance {
				t.Fatalf("%v: bounds %v are not tight", b, bounds)
			}
		}
		if width := -slowGap(rng, b, b); math.Abs(s.Thickness()-width) > 1e-4*width && s.Kind == Hull || s.Thickness() > width+tolerance {
			t.Fatalf("%v: thickness %g, want %g", b, s.Thickness(), width)
		}
		from, farthest := randomVec(rng).Scale(s.Thickness()), 0.0
		for range 1000 {
			dir := randomVec(rng)
			point := s.Support(dir)
			if math.Abs(point.Dot(dir.Unit())-b.localExtent(dir.Unit())) > tolerance {
				t.Fatalf("%v: support %v along %v", b, point, dir)
			}
			farthest = max(farthest, point.Dist(from))
		}
		if reach := s.Reach(from); reach < farthest-tolerance || reach > 1.02*farthest {
			t.Fatalf("%v: reach %g, but the farthest sample is at %g", b, reach, farthest)
		}
		if s.Geometry() != b.geometry {
			t.Fatalf("%v came back as %v", b, s.Geometry())
		}
	})
}

func TestAPlaneIsEndlessAndMassless(t *testing.T) {
	s := NewShape(geom3.Plane{Normal: geom3.V(1, 2, 3)})
	if s.Mass(1) != (Mass{}) || !math.IsInf(s.Thickness(), 1) || !math.IsInf(s.Reach(up), 1) || s.Bounds(geom3.Pose{}).Min.IsFinite() {
		t.Error("a plane has a finite measure")
	}
	if NewShape(s.Geometry()) != s {
		t.Error("a plane changed on a trip through Geometry")
	}
}

func massError(got, want Mass, size float64) float64 {
	g, w := got.Inertia, want.Inertia
	inertia := geom3.V(g.XX-w.XX, g.YY-w.YY, g.ZZ-w.ZZ).Len() + geom3.V(g.XY-w.XY, g.XZ-w.XZ, g.YZ-w.YZ).Len()
	return math.Abs(got.Mass/want.Mass-1) + got.Center.Dist(want.Center)/size + inertia/(w.XX+w.YY+w.ZZ)
}

func TestMassMatchesKnownFormulas(t *testing.T) {
	far := geom3.V(1e3, -2e3, 5e2)
	corners := boxCorners(geom3.V(1, 2, 3))
	for i := range corners {
		corners[i] = corners[i].Add(far)
	}
	for g, want := range map[geom3.Geometry]Mass{
		geom3.Sphere{Radius: 1}:              {4 * math.Pi, vec{}, Inertia{XX: 1.6 * math.Pi, YY: 1.6 * math.Pi, ZZ: 1.6 * math.Pi}},
		geom3.Cylinder{Radius: 1, Length: 3}: {9 * math.Pi, vec{}, Inertia{XX: 9 * math.Pi, YY: 4.5 * math.Pi, ZZ: 9 * math.Pi}},
		geom3.Box{Size: geom3.V(1, 2, 3)}:    {18, vec{}, Inertia{XX: 19.5, YY: 15, ZZ: 7.5}},
		mustHull(corners):                    {18, far, Inertia{XX: 19.5, YY: 15, ZZ: 7.5}},
	} {
		s := NewShape(g)
		if got := s.Mass(3); !(massError(got, want, 1) < 1e-12) {
			t.Errorf("%T: got %+v, want %+v", g, got, want)
		}
	}
}

func TestMassMatchesSampling(t *testing.T) {
	tilted := boxCorners(geom3.V(1, 2, 3))[1:]
	for i := range tilted {
		tilted[i] = geom3.Turn(geom3.V(0.3, 0.5, 0.7)).Apply(tilted[i]).Add(up)
	}
	for _, g := range []geom3.Geometry{pill, mustHull(tilted)} {
		const cells, side = 70, 4.4
		b := place(g, vec{}, geom3.Rot{})
		got := b.shape.Mass(1)
		edge := side / cells
		want, cell := Mass{}, edge*edge*edge
		rng := rand.New(rand.NewPCG(1, 1))
		for i := range cells * cells * cells {
			p := geom3.V(float64(i%cells)+rng.Float64(), float64(i/cells%cells)+rng.Float64(), float64(i/cells/cells)+rng.Float64())
			p = p.Scale(side / cells).Sub(geom3.V(side, side, side).Scale(0.5))
			if b.height(p.Add(got.Center)) < 0 {
				w := &want.Inertia
				want.Mass, want.Center = want.Mass+cell, want.Center.AddScaled(p.Add(got.Center), cell)
				w.XX, w.YY, w.ZZ = w.XX+cell*(p.Y*p.Y+p.Z*p.Z), w.YY+cell*(p.X*p.X+p.Z*p.Z), w.ZZ+cell*(p.X*p.X+p.Y*p.Y)
				w.XY, w.XZ, w.YZ = w.XY-cell*p.X*p.Y, w.XZ-cell*p.X*p.Z, w.YZ-cell*p.Y*p.Z
			}
		}
		want.Center = want.Center.Scale(1 / want.Mass)
		if !(massError(got, want, 1) < 0.01) {
			t.Errorf("%T: got %+v, sampled %+v", g, got, want)
		}
	}
}
