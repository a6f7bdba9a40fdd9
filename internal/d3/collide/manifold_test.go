package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/heaptest"
)

const (
	testMargin = 0.02
	testSlop   = 0.005
)

var (
	up       = vec{Y: 1}
	unitBox  = geom3.Box{Size: geom3.V(1, 1, 1)}
	drum     = geom3.Cylinder{Radius: 0.5, Length: 1}
	pill     = geom3.Capsule{Radius: 0.5, Length: 1}
	sideways = geom3.AxisAngle(vec{X: 1}, math.Pi/2)
)

func touch(a, b *body, cache *Cache) Manifold {
	return (&trial{a: a, b: b}).collide(testMargin, testSlop, cache)
}

// floors all have their top at y = 0.
func floors() []*body {
	size := geom3.V(8, 1, 8)
	return []*body{
		place(geom3.Plane{Normal: up}, vec{}, geom3.Rot{}),
		place(geom3.Box{Size: size}, vec{Y: -0.5}, geom3.Rot{}),
		place(mustHull(boxCorners(size)), vec{Y: -0.5}, geom3.Rot{}),
		place(prism(40, 4, 1), vec{Y: -0.5}, geom3.Rot{}),
		place(geom3.Cylinder{Radius: 4, Length: 1}, vec{Y: -0.5}, geom3.Rot{}),
	}
}

// area returns that of the quadrilateral of m's points, in whichever order they come.
func area(m *Manifold) (most float64) {
	p := &m.Points
	for i := 1; i < 4 && m.Count == 4; i++ {
		most = max(most, p[i].OnA.Sub(p[0].OnA).Cross(p[i%3+1].OnA.Sub(p[(i+1)%3+1].OnA)).Len()/2)
	}
	return most
}

func TestALyingRodHasTwoPointsUnderItsAxisHoweverItRolls(t *testing.T) {
	for _, rod := range []geom3.Geometry{drum, pill} {
		for _, floor := range floors() {
			var cache Cache
			for step := range 200 {
				gap := []float64{0, -0.01, 0.01, -1e-12}[step%4]
				angle := float64(step) * 0.037
				if step%3 == 0 {
					cache = Cache{}
				}
				b := place(rod, geom3.V(1-angle/4, 0.5+gap, 0.3), geom3.Turn(vec{Z: angle}).Mul(sideways))
				m := touch(floor, b, &cache)
				if m.Count != 2 || m.Normal != up {
					t.Fatalf("%v on %v: %+v", b, floor, m)
				}
				for _, p := range m.Points[:2] {
					if math.Abs(p.OnA.X-b.pose.Position.X)+math.Abs(p.Gap-gap)+math.Abs(math.Abs(p.OnA.Z-0.3)-0.5) > 1e-13 {
						t.Fatalf("%v on %v: %+v", b, floor, m)
					}
				}
			}
		}
	}
}

func TestParallelRodsTouchAtBothEndsOfTheirOverlap(t *testing.T) {
	for _, ga := range []geom3.Geometry{drum, pill} {
		for _, gb := range []geom3.Geometry{drum, pill} {
			for _, gap := range []float64{0.01, 0, -0.01} {
				m := touch(place(ga, vec{}, geom3.Rot{}), place(gb, geom3.V(0.6, 0, 0.8).Scale(1+gap).Add(vec{Y: 0.25}), geom3.Turn(up)), &Cache{})
				if m.Count != 2 || math.Abs(m.Points[0].OnA.Dist(m.Points[1].OnA)-0.75) > 1e-6 || m.Normal.Dist(geom3.V(0.6, 0, 0.8)) > 1e-4 {
					t.Errorf("%T and %T at gap %g: %+v", ga, gb, gap, m)
				}
			}
		}
	}
}

// checkSteady jiggles b by far less than the slop, and requires four well-spread points that keep their IDs and places.
func checkSteady(t *testing.T, a, b *body, leastArea float64) {
	t.Helper()
	rng, rest := rand.New(rand.NewPCG(5, 6)), b.pose
	var cache Cache
	first := touch(a, b, &cache)
	for range 100 {
		b.pose.Position = rest.Position.AddScaled(randomVec(rng), 1e-5)
		b.pose.Rotation = geom3.Turn(randomVec(rng).Scale(3e-6)).Mul(rest.Rotation)
		m := touch(a, b, &cache)
		steady := area(&m) >= leastArea && math.Abs(m.Normal.Y) > 1-1e-9
		for i, p := range m.Points {
			steady = steady && p.ID == first.Points[i].ID && p.OnA.Dist(first.Points[i].OnA) < 1e-3
		}
		if !steady {
			t.Fatalf("%v and %v: area %g\n%+v\nbecame\n%+v", a, b, area(&m), first, m)
		}
	}
}

func TestAStandingCylinderHasFourSteadyPoints(t *testing.T) {
	standing := func(x, z float64) *body { return place(drum, geom3.V(x, 0.498, z), geom3.Turn(vec{Y: 0.4})) }
	for _, floor := range floors() {
		checkSteady(t, floor, standing(1, 2), 0.49)
		checkSteady(t, standing(1, 2), floor, 0.49)
	}
	under := place(drum, vec{Y: -0.5}, geom3.Rot{})
	checkSteady(t, under, standing(0, 0), 0.49)
	checkSteady(t, under, standing(0.03, 0.02), 0.45)
	checkSteady(t, under, standing(0.3, 0.3), 0.25)
	checkSteady(t, floors()[1], standing(3.9, 0), 0.25)
}

func TestATiltedCylinderTouchesAtTheLowestPointOfItsRim(t *testing.T) {
	for _, floor := range floors() {
		for _, tilt := range []float64{3e-4, 1e-3, 0.01, 0.1, 0.7, 1.2} {
			for heading := 0.0; heading < 7; heading += 0.3 {
				b := place(drum, vec{}, geom3.AxisAngle(geom3.V(math.Cos(heading), 0, math.Sin(heading)), tilt))
				b.pose.Position.Y = b.extent(up.Neg()) - 0.001
				if m := touch(floor, b, &Cache{}); m.Count == 0 || math.Abs(m.Gap+0.001) > testSlop*deeperBy {
					t.Fatalf("tilt %g on %v: %+v", tilt, floor, m)
				}
			}
		}
	}
}

func TestManyPointsReduceToFourSteadyOnes(t *testing.T) {
	twisted := geom3.Turn(vec{Y: math.Pi / 4})
	for _, g := range []geom3.Geometry{unitBox, mustHull(boxCorners(unitBox.Size))} {
		checkSteady(t, place(g, vec{}, geom3.Rot{}), place(g, vec{Y: 0.998}, twisted), 0.55)
		checkSteady(t, place(g, vec{}, geom3.Rot{}), place(g, vec{Y: 0.998}, geom3.Rot{}), 0.99)
		checkSteady(t, place(g, vec{}, geom3.Rot{}), place(g, geom3.V(0.5, 0.998, 0), geom3.Rot{}), 0.49)
		checkSteady(t, place(g, vec{}, geom3.Rot{}), place(g, geom3.V(0.5, 0.998, 0.5), geom3.Rot{}), 0.24)
	}
	for _, sides := range []int{6, 8, 16, 64, 300} {
		for _, floor := range floors() {
			checkSteady(t, floor, place(prism(sides, 0.5, 1), vec{Y: 0.498}, geom3.Rot{}), 0.4)
		}
	}
}

func TestFlushBoxesMeetOnTheirFaces(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	asHull := mustHull(boxCorners(unitBox.Size))
	for i := range 400 {
		whole := geom3.Pose{Position: randomVec(rng), Rotation: randomRotation(rng, i%2 == 0)}
		for _, offset := range []vec{{Y: 1}, {X: 0.5, Y: 1}, {X: 0.5, Y: 1, Z: -0.5}, {X: -0.5, Y: 0.999}} {
			a := place(pick[geom3.Geometry](rng, unitBox, asHull), whole.Position, whole.Rotation)
			b := place(pick[geom3.Geometry](rng, unitBox, asHull), whole.Apply(offset), whole.Rotation)
			if m := touch(a, b, &Cache{}); area(&m) < 0.24 || m.Normal.Dist(whole.Rotation.Apply(up)) > 1e-12 {
				t.Fatalf("%v and %v: %+v", a, b, m)
			}
		}
	}
}

func TestCornerToCornerGivesAPoint(t *testing.T) {
	m := touch(place(unitBox, vec{}, geom3.Rot{}), place(unitBox, geom3.V(1.01, 1.01, 1.01), geom3.Rot{}), &Cache{})
	if m.Count != 1 || math.Abs(m.Gap-0.01*math.Sqrt(3)) > 1e-12 {
		t.Errorf("got %+v", m)
	}
}

func TestPlanesNeverMeet(t *testing.T) {
	m := (&trial{a: floors()[0], b: floors()[0]}).collide(math.Inf(1), testSlop, &Cache{})
	if m.Count != 0 {
		t.Errorf("got %+v", m)
	}
}

func TestNothingAllocates(t *testing.T) {
	forEachPair(t, 5, func(_ *rand.Rand, tr *trial) error {
		radius := tr.size
		allocations := heaptest.Allocations(func() {
			var cache Cache
			tr.collide(tr.thin, tr.thin/200, &cache)
			tr.collide(tr.thin, tr.thin/200, &cache)
			a, b, ball := tr.a, tr.b, NewShape(geom3.Sphere{Radius: radius})
			a.shape.CastShape(&a.pose, &ball, &b.pose, up, 1)
			a.shape.CastRay(&a.pose, b.pose.Position, up, 1)
			a.shape.Closest(&a.pose, b.pose.Position)
		})
		if allocations != 0 {
			t.Errorf("%v and %v: %v allocations", tr.a, tr.b, allocations)
		}
		return nil
	})
}
