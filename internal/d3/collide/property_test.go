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
