//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
)

// addBlastClutter strews bodies of one or two shapes round the origin, some overlapping, among level geometry.
// It returns how far each reaches from its own origin.
func addBlastClutter(w *World, seed uint64) (reaches map[Body]float64) {
	r := rand.New(rand.NewPCG(seed, 6))
	turn := func() geom3.Rot { return geom3.Turn(aboutXYZ(r.NormFloat64(), r.NormFloat64(), r.NormFloat64())) }
	place := func(least float64) geom3.Vec {
		return xyz(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()/3).Unit().Scale(least + 6*r.Float64())
	}
	w.Ground().AddShape(geom3.Plane{Normal: xy(0.1, 1).Unit()}, ShapeDef{Position: xy(0, -5)})
	for _, level := range append(everySheet(), gridOfCells(geom3.Cell{}, geom3.Cell{X: -1}, geom3.Cell{Y: -1})) {
		w.Ground().AddShape(level, ShapeDef{Position: place(2), Rotation: turn()})
	}
	reaches = map[Body]float64{}
	for range 30 {
		size := 0.03 * math.Pow(60, math.Sqrt(r.Float64()))
		solids := append(everySolid(size), geom3.Box{Size: xyz(1.7*size, size/5, size/2)})
		b := addSolid(w, solids[r.IntN(len(solids))], BodyDef{Position: place(1.6 * size), Rotation: turn()}, ShapeDef{})
		reaches[b] = size
		if r.IntN(4) == 0 {
			b.AddShape(solids[r.IntN(len(solids))], ShapeDef{Position: xy(size/2, 0), Rotation: turn()})
			reaches[b] = 1.5 * size
		}
	}
	return reaches
}

// pushByRays aims a dense cone of rays at a body from the origin, and sums those that reach it: first of all, and at all.
func pushByRays(b Body, reach float64, def BlastDef) (covered, uncovered geom3.Vec) {
	rays := [...]float64{2: 1000, 3: 6000}[dimensions]
	axis, angle, random := b.Position().Unit(), math.Asin(reach/b.Position().Len()), scatter.Random(1)
	right, up := random.SquareTo(axis), random.SquareTo(axis)
	up = up.AddScaled(right, -up.Dot(right)).Unit()
	var hits []Hit
	for i := range int(rays) {
		share := (float64(i) + 0.5) / rays
		tilt, side := (2*share-1)*angle, right
		if dimensions == 3 {
			sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
			tilt, side = math.Acos(1-share*(1-math.Cos(angle))), right.Scale(cos).AddScaled(up, sin)
		}
		direction := axis.Scale(math.Cos(tilt)).AddScaled(side, math.Sin(tilt))
		hits = b.world.CastRayAll(geom3.Vec{}, direction.Scale(def.Radius), QueryFilter{}, hits[:0])
		for n, hit := range hits {
			if hit.Shape.Body() != b {
				continue
			}
			push := direction.Scale(def.Impulse * coneShare(angle) / rays * (1 - hit.Fraction))
			uncovered = uncovered.Add(push)
			if n == 0 {
				covered = covered.Add(push)
			}
			break
		}
	}
	return covered, uncovered
}

func TestBlastsInClutterAgreeWithDenseRays(t *testing.T) {
	seeds, partly, worst := uint64(5), 0, 0.0
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		w, def := NewWorld(WorldDef{}), BlastDef{Radius: 8, Impulse: 100}
		reaches := addBlastClutter(w, seed)
		def.ThroughWalls = true
		through := map[Body]geom3.Vec{}
		for _, e := range w.MeasureBlast(def, nil) {
			through[e.Body] = e.Impulse
		}
		def.ThroughWalls = false
		w.Explode(def)
		for b, reach := range reaches {
			covered, uncovered := pushByRays(b, reach, def)
			tolerance := 0.05*uncovered.Len() + 1e-12
			nearVec(t, "a body's momentum", momentumOfBody(b), covered, tolerance)
			nearVec(t, "its push through walls", through[b], uncovered, tolerance)
			if share := covered.Len() / uncovered.Len(); share > 0.05 && share < 0.95 {
				partly++
			}
			worst = max(worst, 0.05*momentumOfBody(b).Dist(covered)/tolerance)
		}
	}
	t.Logf("%d bodies are partly covered; the worst error is %.1f%%", partly, 100*worst)
	if partly < 3*int(seeds) {
		t.Error("the clutter is too thin to test cover")
	}
}
