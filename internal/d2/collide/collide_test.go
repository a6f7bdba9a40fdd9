package collide

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/heaptest"
)

const trials = 200 * 3 * geometries * geometries

// offSurfaces returns how far a contact point is from lying on both bodies.
func offSurfaces(a, b *body, normal, onA geom2.Vec, gap float64) float64 {
	onB := onA.AddScaled(normal, gap+b.round).Sub(b.pose.Position.Sub(a.pose.Position))
	return max(a.offCore(onA.AddScaled(normal, -a.round)), b.offCore(onB))
}

func TestDistanceAgreesWithBruteForce(t *testing.T) {
	for seed := range trials {
		a, b := newDice(seed).pair(seed)
		got, want, tolerance := Distance(&a.Shape, &a.pose, &b.Shape, &b.pose), gap(a, b), rounding(a, b)
		along := gapAlong(a, b, b.pose.Position.Sub(a.pose.Position), got.Normal)
		// The direction between two corners is only as sure as their distance is long.
		blur := (a.size + b.size) * min(1, tolerance/1000/math.Abs(want+a.round+b.round))
		if !near(got.Distance, want, tolerance) || !near(got.Normal.Len(), 1, 1e-14) || !near(along, want, tolerance+blur) ||
			!(offSurfaces(a, b, got.Normal, got.OnA, got.Distance) <= tolerance) {
			t.Fatalf("seed %d: %v\n%v\ngot %+v with a gap of %v on that axis, want %v", seed, a, b, got, along, want)
		}
	}
}

func TestManifoldsAgreeWithBruteForce(t *testing.T) {
	var cache Cache // left over from other pairs, which must do no harm
	for seed := range trials {
		d := newDice(seed)
		a, b := d.pair(seed)
		slop := 0.005 * min(a.Thickness(), b.Thickness())
		margin := []float64{0, 4 * slop, a.size, 1e4}[d.IntN(4)]
		for range 2 {
			m := a.collide(b, margin, slop, &cache)
			if fault := faultIn(&m, a, b, margin, slop); fault != "" {
				t.Fatalf("seed %d: %s\n%v\n%v\nmargin %v, slop %v, distance %v\n%+v", seed, fault, a, b, margin, slop, gap(a, b), m)
			}
		}
	}
}

func faultIn(m *Manifold, a, b *body, margin, slop float64) string {
	want, tolerance := gap(a, b), rounding(a, b)
	along := gapAlong(a, b, b.pose.Position.Sub(a.pose.Position), m.Normal)
	least := math.Inf(1)
	for _, p := range m.Points[:m.Count] {
		least = min(least, p.Gap)
		if !(p.Gap <= margin && offSurfaces(a, b, m.Normal, p.OnA, p.Gap) <= slop+tolerance) {
			return "a point is beyond the margin, or off a surface"
		}
	}
	switch {
	case !near(m.Normal.Len(), 1, 1e-14):
		return "the normal is not unit"
	case m.Count == 0 && !(m.Gap > margin-tolerance && m.Gap <= want+tolerance):
		return "no points, and no bound between the margin and the distance"
	case m.Count > 0 && (m.Gap != least || !near(m.Gap, want, slop+tolerance)):
		return "the gap is wrong"
	case !near(along, m.Gap, slop+1e3*tolerance):
		return "the normal does not part the shapes by the gap"
	case m.Count == 2 && m.Points[0].ID == m.Points[1].ID:
		return "the points share an ID"
	}
	return ""
}

// flatShapes are 2 wide and 1 high when turned by their angle.
var flatShapes = []struct {
	geometry geom2.Geometry
	angle    float64
}{
	{box(2, 1), 0},
	{box(1, 2), -math.Pi / 2},
	{geom2.Capsule{Radius: 0.5, Length: 2}, math.Pi / 2},
	{polygon(boxCorners(geom2.V(2, 1))), 0},
	{polygon(boxCorners(geom2.V(2, 0.5))).Rounded(0.25), math.Pi},
	{geom2.Segment{A: geom2.V(-1, 0.5), B: geom2.V(1, 0.5)}, 0},
}

func TestAJitteringStackKeepsTwoPointsAndTheirIDs(t *testing.T) {
	d := newDice(1)
	for _, under := range flatShapes {
		for _, over := range flatShapes[:len(flatShapes)-1] {
			ids := map[bool]uint32{}
			for range 50 {
				a := newBody(under.geometry, at(0, 0, under.angle+1e-5*d.NormFloat64()))
				b := newBody(over.geometry, at(1e-4*d.NormFloat64(), 1+1e-4*d.NormFloat64(), over.angle+1e-5*d.NormFloat64()))
				m := a.collide(b, 0.02, 0.005, &Cache{})
				if m.Count != 2 || m.Normal.Y < 0.999999 || m.Points[0].OnA.Dist(m.Points[1].OnA) < 1.99 {
					t.Fatalf("%v\n%v\n%+v", a, b, m)
				}
				for _, p := range m.Points {
					if id, seen := ids[p.OnA.X > 0]; seen && id != p.ID {
						t.Fatalf("%v\n%v\nID %x became %x", a, b, id, p.ID)
					}
					ids[p.OnA.X > 0] = p.ID
				}
			}
		}
	}
}

func TestFlushBoxesMeetAlongAFaceNormal(t *testing.T) {
	d := newDice(1)
	for _, g := range []geom2.Geometry{box(1, 1), polygon(boxCorners(geom2.V(1, 1)))} {
		for range 200 {
			grid := geom2.Pose{Position: d.origin(), Rotation: d.rotation()}
			for _, cell := range []geom2.Vec{{X: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 0.5, Y: 1}} {
				m := newBody(g, grid).collide(newBody(g, grid.Mul(geom2.Pose{Position: cell})), 0.02, 0.005, &Cache{})
				normal, want := grid.Rotation.Unapply(m.Normal).Abs(), 2
				if math.Abs(cell.X*cell.Y) == 1 {
					want = 1
				}
				if m.Count != want || min(normal.X, normal.Y) > 1e-14 || !near(m.Gap, 0, 1e-9) {
					t.Fatalf("cell %v of grid %v: %+v", cell, grid, m)
				}
			}
		}
	}
}

func TestNormalsTurnSmoothlyRoundARoundedCorner(t *testing.T) {
	block := newBody(polygon(boxCorners(geom2.V(2, 2))).Rounded(0.25), geom2.Pose{})
	for angle := 0.001; angle < math.Pi/2; angle += 0.01 {
		want := geom2.Turn(angle).Apply(geom2.V(1, 0))
		center := geom2.V(1, 2).AddScaled(want, 0.74)
		m := block.collide(newBody(geom2.Capsule{Radius: 0.5, Length: 2}, at(center.X, center.Y, 0)), 0.02, 0.005, &Cache{})
		if m.Count != 1 || m.Normal.Dist(want) > 1e-14 || !near(m.Gap, -0.01, 1e-14) {
			t.Fatalf("at angle %v: %+v", angle, m)
		}
	}
}

func TestCoincidentShapesPartByTheirThickness(t *testing.T) {
	for _, g := range []geom2.Geometry{geom2.Circle{Radius: 1}, geom2.Capsule{Radius: 1, Length: 3}, box(2, 5), regular(6, 2)} {
		a := newBody(g, at(3, 4, 0.5))
		m := a.collide(a, 0, 0.01, &Cache{})
		if fault := faultIn(&m, a, a, 0, 0.01); fault != "" || !near(m.Gap, -a.Thickness(), 1e-14) {
			t.Errorf("%v: %s: %+v", a, fault, m)
		}
	}
}

func TestPlanesNeverMeet(t *testing.T) {
	a := newBody(geom2.Plane{Normal: geom2.V(0, 1)}, geom2.Pose{})
	m, s := a.collide(a, math.Inf(1), 0, &Cache{}), Distance(&a.Shape, &a.pose, &a.Shape, &a.pose)
	if m.Count != 0 || !math.IsInf(s.Distance, 1) {
		t.Errorf("got %+v and %+v", m, s)
	}
}

func TestNothingAllocates(t *testing.T) {
	for seed := 1; seed < 3*geometries*geometries; seed += 3 {
		a, b := newDice(seed).pair(seed)
		allocs := heaptest.Allocations(func() {
			made := NewShape(box(1, float64(seed)))
			made.Mass(1)
			a.collide(b, 1, 0, &Cache{})
			Distance(&a.Shape, &a.pose, &b.Shape, &b.pose)
			a.Closest(&a.pose, b.pose.Position)
			a.CastRay(&a.pose, b.pose.Position, a.pose.Position.Sub(b.pose.Position), 1)
			a.Bounds(a.pose)
			a.Support(geom2.V(a.Thickness(), a.Reach(a.Mass(1).Center)))
		})
		if allocs != 0 {
			t.Fatalf("%v allocations for %v and %v", allocs, a, b)
		}
	}
}
