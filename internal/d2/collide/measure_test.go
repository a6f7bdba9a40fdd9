package collide

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestMeasuresAgreeWithBruteForce(t *testing.T) {
	for seed := range 3000 {
		d := newDice(seed)
		b := d.body(seed / 3)
		if b.Geometry() != b.geometry || b.IsRound() != (b.round > 0) || b.IsPlane() != (b.core == nil) {
			t.Fatalf("%v came back as %v", b, b.Geometry())
		}
		if b.IsPlane() {
			continue
		}
		dir, from := d.rotation().Apply(geom2.V(1, 0)), d.vec(b.size)
		reach := 0.0
		for _, v := range b.core {
			reach = max(reach, v.Dist(b.pose.Rotation.Apply(from)))
		}
		bounds := b.Bounds(geom2.Pose{Rotation: b.pose.Rotation})
		support := b.pose.Rotation.Apply(b.Support(b.pose.Rotation.Unapply(dir.Scale(7))))
		for name, pair := range map[string][2]float64{
			"right":        {bounds.Max.X, b.extent(geom2.V(1, 0))},
			"top":          {bounds.Max.Y, b.extent(geom2.V(0, 1))},
			"left":         {bounds.Min.X, -b.extent(geom2.V(-1, 0))},
			"bottom":       {bounds.Min.Y, -b.extent(geom2.V(0, -1))},
			"moved bounds": {b.Bounds(geom2.Pose{Position: from, Rotation: b.pose.Rotation}).Min.Dist(bounds.Min.Add(from)), 0},
			"thickness":    {b.Thickness(), -gap(b, b)},
			"reach":        {b.Reach(from), reach + b.round},
			"core reach":   {b.CoreReach(from), reach},
			"support":      {support.Dot(dir), b.extent(dir)},
			"on surface":   {gapAt(b, dot(support), support), 0},
		} {
			if !near(pair[0], pair[1], 1e-13*b.size) {
				t.Fatalf("%v\n%s: got %v, want %v", b, name, pair[0], pair[1])
			}
		}
	}
}

func TestAPlaneIsEndless(t *testing.T) {
	s, inf := NewShape(geom2.Plane{Normal: geom2.V(1, 2)}), math.Inf(1)
	everywhere := geom2.Bounds{Min: geom2.V(-inf, -inf), Max: geom2.V(inf, inf)}
	if s.Bounds(at(1, 2, 3)) != everywhere || s.Thickness() != inf || s.Reach(geom2.Vec{}) != inf {
		t.Errorf("bounds %v, thickness %v, reach %v", s.Bounds(at(1, 2, 3)), s.Thickness(), s.Reach(geom2.Vec{}))
	}
}

func nearMass(got, want Mass, tolerance float64) bool {
	return near(got.Mass, want.Mass, tolerance*want.Mass) && near(got.Inertia, want.Inertia, tolerance*want.Inertia) &&
		got.Center.Dist(want.Center) <= tolerance*(math.Sqrt(want.Mass)+want.Center.Len())
}

func TestMassMatchesTheFormulas(t *testing.T) {
	const pi, far = math.Pi, 1e6
	for g, want := range map[geom2.Geometry]Mass{
		geom2.Circle{Radius: 2}:             {Mass: 4 * pi, Inertia: 8 * pi},
		geom2.Capsule{Radius: 2}:            {Mass: 4 * pi, Inertia: 8 * pi},
		box(2, 3):                           {Mass: 6, Inertia: 6 * 13.0 / 12},
		geom2.Capsule{Radius: 1, Length: 4}: {Mass: 8 + pi, Inertia: 8*20.0/12 + pi*(0.5+4+4*4/(3*pi))},
		polygon([]geom2.Vec{{X: far}, {X: far + 3}, {X: far, Y: 6}}): {9, geom2.V(far+1, 2), 9 * 45.0 / 18},
		geom2.Segment{B: geom2.V(1, 1)}:                              {},
		geom2.Plane{Normal: geom2.V(0, 1)}:                           {},
	} {
		s := NewShape(g)
		want.Mass, want.Inertia = 3*want.Mass, 3*want.Inertia
		if got := s.Mass(3); !nearMass(got, want, 1e-14) || s.Kind != Polygon && got.Center != (geom2.Vec{}) {
			t.Errorf("%#v: got %+v, want %+v", g, got, want)
		}
	}
}

func TestARoundedPolygonWeighsTheSameAsAFineOutlineOfIt(t *testing.T) {
	for seed := range 10 {
		rounded := newDice(seed).polygon(1).Rounded(0.3)
		var points []geom2.Vec
		for _, v := range rounded.Vertices() {
			for _, offset := range regular(2000, rounded.Radius()).Vertices() {
				points = append(points, v.Add(offset))
			}
		}
		s, fine := NewShape(rounded), NewShape(polygon(points))
		if got, want := s.Mass(1), fine.Mass(1); !nearMass(got, want, 1e-5) {
			t.Errorf("seed %d: got %+v, want %+v", seed, got, want)
		}
	}
}
