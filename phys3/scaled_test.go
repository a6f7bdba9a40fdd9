//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// bumps returns a wavy shell with its coordinates times a scale.
func bumps(scale geom3.Vec) *surface {
	return surfaceOf(24, func(x, z float64) geom3.Vec { return xyz(x-12, 0.3*math.Sin(x)*math.Cos(0.7*z), z-12).Mul(scale) })
}

var someScales = []geom3.Vec{xyz(2, 2, 2), xyz(0.5, 3, 1.3), xyz(-1, 0.3, 1), xyz(-0.7, -0.7, -0.7)}

func worldOn(ground geom3.Geometry) *World {
	w := NewWorld(earthDef())
	w.Ground().AddShape(ground, ShapeDef{})
	return w
}

func TestAScaledShellIsHitWhereOneMadeAtThatScaleIs(t *testing.T) {
	rng, base := rand.New(rand.NewPCG(1, 2)), bumps(xyz(1, 1, 1))
	for _, scale := range someScales {
		scaled, _ := base.Scaled(scale)
		w, made := worldOn(scaled), worldOn(bumps(scale))
		nearVec(t, "bounds", shapeOf(w.Ground()).Bounds().Min, shapeOf(made.Ground()).Bounds().Min, 0)
		place := func(y float64) geom3.Vec { return xyz(12*rng.Float64()-6, y, 12*rng.Float64()-6) }
		for range 100 {
			from, to := place(2), place(-2)
			for _, query := range []func(*World) (Hit, bool){
				func(w *World) (Hit, bool) { return w.CastRay(from, to, QueryFilter{}) },
				func(w *World) (Hit, bool) {
					return w.CastShape(cubeOf(0.4), geom3.Pose{Position: from}, to, QueryFilter{})
				},
				func(w *World) (Hit, bool) { return w.ClosestPoint(from, 10, QueryFilter{}) },
			} {
				got, _ := query(w)
				want, _ := query(made)
				near(t, "distance", got.Distance, want.Distance, 1e-9)
			}
		}
	}
}

func TestSolidsStayOnAScaledShellAndGoOnAlikeAfterASnapshot(t *testing.T) {
	for _, scale := range someScales {
		scaled, _ := bumps(xyz(1, 1, 1)).Scaled(scale)
		w, other := worldOn(scaled), NewWorld(WorldDef{})
		var bodies []Body
		for n, solid := range everySolid(0.8) {
			def := BodyDef{Position: xy(1.5*float64(n)-3, 2), Velocity: xy(0, -30), LinearDamping: 6, AngularDamping: 3}
			bodies = append(bodies, addSolid(w, solid, def, ShapeDef{RollingResistance: 0.3}))
		}
		runFor(w, 0.3)
		if err := other.Restore(w.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		runFor(w, 1)
		runFor(other, 1)
		if w.Hash() != other.Hash() {
			t.Errorf("at %v: the restored world went another way", scale)
		}
		for _, b := range bodies {
			hit, _ := w.CastRay(b.Position(), b.Position().Add(xy(0, -2)), QueryFilter{Skip: b})
			if !hit.Shape.Valid() {
				t.Errorf("at %v: a solid is at %v, over nothing", scale, b.Position())
			}
		}
	}
}

func TestScaledShellsShareTheirMemoryInASnapshotToo(t *testing.T) {
	base := bumps(xyz(1, 1, 1))
	w, other := worldOn(base), NewWorld(WorldDef{})
	one := len(w.Snapshot(nil))
	for _, scale := range someScales {
		scaled, _ := base.Scaled(scale)
		twice, _ := scaled.Scaled(xyz(2, 2, 2))
		w.Ground().AddShape(twice, ShapeDef{})
	}
	data := w.Snapshot(nil)
	if err := other.Restore(data); err != nil || len(data) > one+500*len(someScales) {
		t.Fatalf("%d bytes became %d: %v", one, len(data), err)
	}
	first := shapeOf(other.Ground()).Geometry()
	for s := range other.Ground().Shapes() {
		if shared, _ := s.Geometry().(*surface).Unscaled(); shared != first {
			t.Error("a restored shell has memory of its own")
		}
	}
	for _, scale := range []geom3.Vec{xyz(0, 1, 1), xyz(1, 2e6, 1), xyz(math.NaN(), 1, 1)} {
		if _, err := base.Scaled(scale); err == nil {
			t.Errorf("a scale of %v passes", scale)
		}
	}
}

func TestAScaledConvexHasTheScaledMass(t *testing.T) {
	wedge := geom3.Geometry(convexOf(xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1))).(*convex)
	scale := xyz(-2, 3, 1)
	scaled, err := wedge.Scaled(scale)
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld(WorldDef{})
	small, large := addSolid(w, wedge, BodyDef{}, ShapeDef{}), addSolid(w, scaled, BodyDef{}, ShapeDef{})
	near(t, "mass", large.Mass(), 6*small.Mass(), 1e-12)
	nearVec(t, "centre", large.CenterOfMass(), small.CenterOfMass().Mul(scale), 1e-12)
}
