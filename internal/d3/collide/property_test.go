package collide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A gap along some normal is at most the distance, and two points on the surfaces are at least the distance apart, so
// for shapes that are apart these checks are a proof.
func TestDistanceIsTheGreatestGapAndHasPointsOnBothSurfaces(t *testing.T) {
	forEachPair(t, 300, func(rng *rand.Rand, tr *trial) error {
		s := tr.distance()
		if !(math.Abs(s.Normal.Len()-1) < 1e-12) {
			return fmt.Errorf("normal %v is not unit", s.Normal)
		}
		if gap := gapAlong(tr.a, tr.b, s.Normal); !(math.Abs(gap-s.Distance) <= 1e-10*tr.size) {
			return fmt.Errorf("distance %g, but the gap along the normal is %g", s.Distance, gap)
		}
		if gap := slowGap(rng, tr.a, tr.b); gap > s.Distance+tr.accuracy(s.Distance) {
			return fmt.Errorf("distance %g, but there is a gap of %g", s.Distance, gap)
		}
		return tr.checkOnSurfaces(s.OnA, s.Normal, s.Distance, tr.accuracy(s.Distance))
	})
}

// accuracy is what Distance promises. Deep in a cylinder many directions are nearly as good, and the search is bounded.
func (tr *trial) accuracy(distance float64) float64 {
	if tr.a.shape.Kind == Cylinder || tr.b.shape.Kind == Cylinder {
		return 1e-7*tr.size + 2e-3*max(0, -distance)
	}
	return 1e-9 * tr.size
}

func (tr *trial) collide(margin, slop float64, cache *Cache) (m Manifold) {
	Collide(&tr.a.shape, &tr.a.pose, &tr.b.shape, &tr.b.pose, margin, slop, cache, &m)
	return m
}

func (tr *trial) checkManifold(m *Manifold, margin, slop float64) error {
	distance := tr.distance().Distance
	rounding, along := tr.accuracy(distance), gapAlong(tr.a, tr.b, m.Normal)
	switch {
	case !(math.Abs(m.Normal.Len()-1) < 1e-12):
		return fmt.Errorf("normal %v is not unit", m.Normal)
	case m.Count == 0 && !(m.Gap > margin-rounding && math.Abs(m.Gap-along) <= rounding):
		return fmt.Errorf("no points, with gap %g, margin %g and %g along the normal", m.Gap, margin, along)
	case m.Count == 0:
		return nil
	case !(math.Abs(m.Gap-distance) <= slop+rounding && along >= distance-slop-rounding):
		return fmt.Errorf("gap %g, and %g along the normal, but the distance is %g (slop %g)", m.Gap, along, distance, slop)
	}
	least, ids := math.Inf(1), map[uint32]bool{}
	for _, p := range m.Points[:m.Count] {
		if err := tr.checkOnSurfaces(p.OnA, m.Normal, p.Gap, slop+rounding); err != nil {
			return fmt.Errorf("%w: %+v", err, *m)
		}
		if p.Gap > margin || ids[p.ID] {
			return fmt.Errorf("a point is beyond the margin %g or repeats an ID: %+v", margin, *m)
		}
		least, ids[p.ID] = min(least, p.Gap), true
	}
	if least != m.Gap {
		return fmt.Errorf("gap %g, but the least of the points is %g", m.Gap, least)
	}
	return nil
}

func TestContactsAgreeWithTheDistanceAsShapesMove(t *testing.T) {
	forEachPair(t, 600, func(rng *rand.Rand, tr *trial) error {
		margin, slop := pick(rng, 0, 0.02*tr.thin, 0.5*tr.thin, 100*tr.size), tr.thin*pick(rng, 0.005, 0.005, 0.005, 0)
		var cache Cache
		for step := range 6 {
			m := tr.collide(margin, slop, &cache)
			if err := tr.checkManifold(&m, margin, slop); err != nil {
				return fmt.Errorf("step %d: %w", step, err)
			}
			stride := tr.thin * pick(rng, 0, 0.001, 0.01, 0.3)
			tr.b.pose.Position = tr.b.pose.Position.AddScaled(randomVec(rng), stride)
			tr.b.pose.Rotation = geom3.Turn(randomVec(rng).Scale(pick(rng, 0, stride/tr.size))).Mul(tr.b.pose.Rotation)
		}
		return nil
	})
}

func TestACacheFromAnotherPairDoesNoHarm(t *testing.T) {
	forEachPair(t, 200, func(rng *rand.Rand, tr *trial) error {
		cache := pick(rng, Cache{rng.Uint64()}, cacheIndices(1+rng.Uint64N(4), rng.Int32N(30), rng.Int32N(30)))
		m := tr.collide(0.1*tr.thin, 0.005*tr.thin, &cache)
		return tr.checkManifold(&m, 0.1*tr.thin, 0.005*tr.thin)
	})
}

// Placing the outermost points of two shapes a known way apart makes that their exact distance.
func TestTinyGapsAreMeasuredAccurately(t *testing.T) {
	forEachPair(t, 400, func(rng *rand.Rand, tr *trial) error {
		a, b, gap := tr.a, tr.b, tr.thin*pick(rng, 1e-3, 1e-5)
		if a.shape.IsPlane() || b.shape.IsPlane() {
			return nil
		}
		normal := a.pose.Rotation.Apply(pick(rng, unitAxes[:]...).AddScaled(randomVec(rng), logUniform(rng, 1e-9, 1e3))).Unit()
		onA := a.pose.Rotation.Apply(a.shape.Support(a.pose.Rotation.Unapply(normal)))
		onB := b.pose.Rotation.Apply(b.shape.Support(b.pose.Rotation.Unapply(normal.Neg())))
		a.pose.Position, b.pose.Position = vec{}, onA.AddScaled(normal, gap).Sub(onB)
		if got := tr.distance().Distance; !(math.Abs(got-gap) <= 1e-10*tr.size) {
			return fmt.Errorf("distance %g, want %g: off by %g of the size", got, gap, (got-gap)/tr.size)
		}
		var cache Cache
		for range 2 {
			if m := tr.collide(1.5*gap, 0.005*tr.thin, &cache); m.Count == 0 {
				return fmt.Errorf("no point at a gap of %g: %+v", gap, m)
			}
		}
		return nil
	})
}

func TestLargeHullsCollideLikeSmallOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	points := make([]vec, 150)
	for i := range points {
		points[i] = randomVec(rng).Unit().Mul(geom3.V(1, 0.5, 0.7))
	}
	large := []*body{place(mustHull(points), vec{}, geom3.Rot{}), place(prism(80, 1, 0.5), vec{}, geom3.Rot{})}
	for i := range 600 {
		a, b := *pick(rng, large...), *pick(rng, large[0], large[1], place(randomGeometry(rng, Kind(i%5), 1), vec{}, geom3.Rot{}))
		b.pose = geom3.Pose{Position: randomVec(rng), Rotation: randomRotation(rng, i%2 == 0)}
		tr := trial{a: &a, b: &b, size: 1, thin: min(0.5, b.shape.Thickness())}
		s := tr.distance()
		b.pose.Position = b.pose.Position.AddScaled(s.Normal, tr.thin*pick(rng, 0.05, 0, -0.05)-s.Distance)
		var cache Cache
		for range 2 {
			m := tr.collide(0.1, 0.005*tr.thin, &cache)
			if err := tr.checkManifold(&m, 0.1, 0.005*tr.thin); err != nil {
				t.Fatalf("%v and %v: %v", &a, &b, err)
			}
		}
	}
}

func TestAPoseThatIsNotFiniteGivesNoContactAndNoHang(t *testing.T) {
	forEachPair(t, 20, func(rng *rand.Rand, tr *trial) error {
		var cache Cache
		tr.collide(tr.thin, 0.005*tr.thin, &cache)
		tr.b.pose.Position.X = pick(rng, math.NaN(), math.NaN(), math.Inf(1))
		tr.b.pose.Rotation = pick(rng, tr.b.pose.Rotation, geom3.Turn(vec{X: math.NaN()}))
		tr.distance()
		tr.a.shape.CastShape(&tr.a.pose, &tr.b.shape, &tr.b.pose, up, 1)
		m := tr.collide(tr.thin, 0.005*tr.thin, &cache)
		if m.Count > 0 && !tr.a.shape.IsPlane() && !tr.b.shape.IsPlane() {
			return fmt.Errorf("got %+v", m)
		}
		return nil
	})
}
