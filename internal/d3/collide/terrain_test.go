package collide

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

func noNeighbours(Spot) (vec, bool) { return vec{}, false }

// groundOf returns a square of ground round the origin, as a height field or as a mesh, with its pose.
func groundOf(cells int, cell float64, asMesh bool, height func(x, z float64) float64) (Shape, geom3.Pose) {
	var values []float64
	for n := range (cells + 1) * (cells + 1) {
		values = append(values, height(float64(n%(cells+1)-cells/2)*cell, float64(n/(cells+1)-cells/2)*cell))
	}
	ground := level.NewHeightField(values, cells+1, cell, cell)
	if asMesh {
		var corners []level.Point
		var facets [][3]int32
		for i := range int32(ground.Facets()) {
			a, b, c := ground.Corners(level.Part(i))
			corners, facets = append(corners, a, b, c), append(facets, [3]int32{3 * i, 3*i + 1, 3*i + 2})
		}
		ground = level.NewShell(level.Mesh, level.Weld(corners, facets), facets)
	}
	return Shape{Kind: Level, level: ground}, geom3.Pose{Position: geom3.V(-1, 0, -1).Scale(float64(cells/2) * cell)}
}

// lowerTo moves a shape down until it is some gap from the ground.
func lowerTo(gap float64, ground *Shape, pose *geom3.Pose, b *Part) {
	for range 40 {
		least := math.Inf(1)
		ground.VisitParts(pose, b.Shape.Bounds(b.Pose).Grow(0.3), func(p Part) bool {
			least = min(least, Distance(&p.Shape, &p.Pose, &b.Shape, &b.Pose).Distance)
			return true
		})
		b.Pose.Position.Y -= min(least-gap, 0.25)
		if least-gap < 1e-7 {
			return
		}
	}
}

// The facet by facet distance is the oracle. No contact may be nearer than the ground is, and one must be as near.
func TestAPolytopeOnCurvedGroundGetsItsTrueGapAndNoGhost(t *testing.T) {
	const slop, trials = 0.003, 400
	rng, taken := rand.New(rand.NewPCG(17, 3)), 0
	for trial := range trials {
		cell, height, phase := pick(rng, 0.2, 0.4, 1), pick(rng, 0.02, 0.1, 0.25), 6*rng.Float64()
		ground, pose := groundOf(int(8/cell), cell, trial%2 == 0, func(x, z float64) float64 {
			return height * (math.Sin(1.3*x+phase)*math.Cos(0.9*z) + 0.3*math.Sin(2*x-1.7*z))
		})
		b := Part{Shape: NewShape(pick[geom3.Geometry](rng, geom3.Box{Size: geom3.V(0.6, 0.6, 0.6)}, geom3.Box{Size: geom3.V(2.5, 0.6, 1.5)}, prism(6, 0.35, 2)))}
		b.Pose = geom3.Pose{Position: randomVec(rng).Scale(0.3).Add(vec{Y: 2.5}), Rotation: geom3.Turn(randomVec(rng).Scale(pick(rng, 0, 0.03, 2))).Mul(randomRotation(rng, true))}
		gap := pick(rng, 1e-4, slop)
		lowerTo(gap, &ground, &pose, &b)
		if trial%3 == 0 { // sunk in, as it rests
			b.Pose.Position.Y, gap = b.Pose.Position.Y-gap-slop, -slop
		}
		var g Gatherer
		facings, _ := g.Collide(&ground, &pose, &b, &Approach{Margin: 5 * slop, Slop: slop, Up: vec{Y: 1}}, 5*slop, noNeighbours, nil)
		if len(g.parts) > 0 {
			continue // the ground is flat or sharp here
		}
		taken++
		if len(facings) == 0 || math.Abs(facings[0].Gap-gap) > slop/4 || facings[0].Normal.Y < 0.7 {
			t.Errorf("trial %d: at a gap of %v it has %+v", trial, gap, facings[:min(len(facings), 1)])
		}
	}
	if taken < trials*0.9 {
		t.Errorf("only %d of %d trials were on curved ground", taken, trials)
	}
}

// roofed returns the facings of a cube that lies across a ridge, whose sides have some slope.
func roofed(slope, sunk float64, ofA Neighbours) (facings []Facing, byFeatures bool) {
	ground, pose := groundOf(8, 1, true, func(x, _ float64) float64 { return -slope * math.Abs(x) })
	b := Part{Shape: boxOf(geom3.V(0.5, 0.5, 0.5)), Pose: geom3.Pose{Position: geom3.V(0.1, 0.5-sunk, 0.3)}}
	var g Gatherer
	facings, _ = g.Collide(&ground, &pose, &b, &Approach{Margin: 0.025, Slop: 0.005, Up: vec{Y: 1}}, 0.025, ofA, nil)
	return facings, len(g.parts) == 0
}

func TestACubeOnARidgeHasTheSameContactOnBothSidesOfEachLimit(t *testing.T) {
	sharpest := math.Tan(math.Acos(0.7) / 2)
	covered := func(s Spot) (vec, bool) { return vec{Y: 1}, s.foreign }
	for name, c := range map[string]struct {
		slope, sunk float64
		ofA         Neighbours
		byFeatures  bool
	}{
		"smooth":  {0.99 * sharpest, 0, noNeighbours, true},
		"sharp":   {1.01 * sharpest, 0, noNeighbours, false},
		"sunk":    {0.3, 0.24, noNeighbours, true},
		"buried":  {0.3, 0.26, noNeighbours, false},
		"covered": {0.3, 0, covered, false},
	} {
		facings, byFeatures := roofed(c.slope, c.sunk, c.ofA)
		if byFeatures != c.byFeatures || len(facings) == 0 {
			t.Fatalf("%s: found by features is %v, with %d facings", name, byFeatures, len(facings))
		}
		f := facings[0]
		if math.Abs(f.Gap+c.sunk) > 0.1*c.sunk+1e-9 || c.sunk == 0 && (f.Count < 2 || f.Normal.Dist(vec{Y: 1}) > 1e-9) {
			t.Errorf("%s: %+v", name, f)
		}
	}
}

func TestFlatGroundBesideACurveHasNoPeaks(t *testing.T) {
	ground, pose := groundOf(60, 0.1, false, func(x, _ float64) float64 { return -0.2 * max(x-1, 0) })
	b := Part{Shape: boxOf(geom3.V(2, 0.5, 2)), Pose: geom3.Pose{Position: geom3.V(0.03, 0.5, 0.04)}}
	var g Gatherer
	facings, _ := g.Collide(&ground, &pose, &b, &Approach{Margin: 0.025, Slop: 0.005, Up: vec{Y: 1}}, 0.025, noNeighbours, nil)
	if len(facings) == 0 || facings[0].Count != 4 || math.Abs(facings[0].Gap) > 1e-9 || len(g.terrain.holds) > 100 {
		t.Errorf("%d footholds gave %+v", len(g.terrain.holds), facings)
	}
}

func TestTheLeadingFaceOfAFastCubeMeetsNoRidgeThatRunsItsWay(t *testing.T) {
	ground, pose := groundOf(40, 0.25, false, func(x, _ float64) float64 { return -0.1 * math.Abs(x) })
	for _, travel := range []float64{0.3, 0.6, 1.5, 3} { // tilts on both sides of the steepest
		b := Part{Shape: boxOf(geom3.V(0.5, 0.5, 0.5)), Pose: geom3.Pose{Position: geom3.V(0, 0.499, 0.1)}}
		var g Gatherer
		facings, _ := g.Collide(&ground, &pose, &b, &Approach{Sweep: vec{Z: travel}, Margin: 0.025, Slop: 0.005, Up: vec{Y: 1}}, 0.025, noNeighbours, nil)
		if len(facings) == 0 || slices.ContainsFunc(facings, func(f Facing) bool { return !(f.Normal.Y > 0.99 && math.Abs(f.Normal.Z) < 1e-4) }) {
			t.Errorf("at %v m a step it has %+v", travel, facings)
		}
	}
}
