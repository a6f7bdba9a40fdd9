//carom:derive

package phys3

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// anyFrame returns a pose of any rotation, and from 1 m to 100 km from the origin.
func anyFrame(r *rand.Rand) geom3.Pose {
	at := xyz(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Scale([]float64{1, 100, 1e5}[r.IntN(3)])
	return geom3.Pose{Position: at, Rotation: geom3.Turn(aboutXYZ(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()))}
}

// cubesAt returns a world with a cube of 1 m at each place.
func cubesAt(places ...geom3.Vec) *World {
	w := NewWorld(WorldDef{})
	for _, at := range places {
		w.Ground().AddShape(cubeOf(1), ShapeDef{Position: at})
	}
	return w
}

func TestARayAlongTheJoinOfFlushSolidsHitsTheirFront(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		frame, size := geom3.Pose{}, 0.1+3*r.Float64()
		if trial > 20 {
			frame = anyFrame(r)
		}
		w := NewWorld(WorldDef{})
		for _, at := range []geom3.Vec{xyz(1, 1, 1), xyz(1, -1, 1), xyz(1, 1, -1), xyz(1, -1, -1)}[:2*dimensions-2] {
			addSolid(w, cubeOf(size), BodyDef{Type: Static, Position: frame.Apply(at.Scale(size / 2)), Rotation: frame.Rotation}, ShapeDef{})
		}
		for _, z := range []float64{0, size / 3} { // where four meet, and two
			from, to := frame.Apply(xyz(-5, 0, z)), frame.Apply(xyz(5, 0, z))
			hit, ok := w.CastRay(from, to, QueryFilter{})
			if !ok {
				t.Fatalf("a ray passes through a wall at %+v", frame)
			}
			near(t, "the distance", hit.Distance, 5, 1e-6)
			nearVec(t, "the normal", hit.Normal, frame.Rotation.Apply(xy(-1, 0)), 1e-9)
			if hits := w.CastRayAll(from, to, QueryFilter{}, nil); z > 0 && len(hits) != 2 {
				t.Errorf("it meets %+v, want both sides of the join", hits)
			}
		}
	}
}

func TestARayHitsAJoinOnlyWhereSolidsEncloseIt(t *testing.T) {
	const miss = -1
	for name, c := range map[string]struct {
		world    *World
		from, to geom3.Vec
		want     float64
	}{
		"staggered bricks":    {cubesAt(xy(2, 0.5), xy(2.5, -0.5)), xy(0, 0), xy(9, 0), 2},
		"a crate on tiles":    {cubesAt(xy(1, -0.5), xy(2, -0.5), xy(2, 0.5)), xy(0, 0), xy(9, 0), 1.5},
		"from within":         {cubesAt(xy(0, 0.5), xy(0, -0.5)), xy(0, 0), xy(9, 0), 0},
		"inward at its mouth": {cubesAt(xy(0.5, 0.5), xy(0.5, -0.5)), xy(0, 0), xy(9, 0), 0},
		"outward from there":  {cubesAt(xy(0.5, 0.5), xy(0.5, -0.5)), xy(0, 0), xy(-9, 0), miss},
		"ending short of it":  {cubesAt(xy(2, 0.5), xy(2, -0.5)), xy(0, 0), xy(1.4999999, 0), miss},
		"over tiles":          {cubesAt(xy(1, -0.5), xy(2, -0.5)), xy(0, 0), xy(9, 0), miss},
		"over one, under one": {cubesAt(xy(1, -0.5), xy(3, 0.5)), xy(0, 0), xy(9, 0), miss},
		"a float32's gap":     {cubesAt(xy(2, 0.5+1e-7), xy(2, -0.5-1e-7)), xy(0, 0), xy(9, 0), 1.5},
		"a wider gap":         {cubesAt(xy(2, 0.5+1e-6), xy(2, -0.5-1e-6)), xy(0, 0), xy(9, 0), miss},
	} {
		hit, ok := c.world.CastRay(c.from, c.to, QueryFilter{})
		if !ok {
			hit.Distance = miss
		}
		near(t, name+": the distance", hit.Distance, c.want, 1e-9)
		if inside := name == "from within"; ok && inside != (hit.Normal == geom3.Vec{}) {
			t.Errorf("%s: the normal is %v", name, hit.Normal)
		}
	}
}

func TestARayThatLeavesASolidForItsFlushNeighbourHitsOnlyThat(t *testing.T) {
	hits := cubesAt(xy(-0.5, 0), xy(0.5, 0)).CastRayAll(geom3.Vec{}, xy(9, 0), QueryFilter{}, nil)
	if len(hits) != 1 || hits[0].Shape.Pose().Position != xy(0.5, 0) {
		t.Errorf("got %+v", hits)
	}
}

func TestARayHitsTheJoinOfASliverUnlessThatIsAsThinAsAJoin(t *testing.T) {
	for slope, want := range map[float64]bool{0.01: true, 0.002: true, 0.0002: false} {
		w := cubesAt(xy(1.5, -0.5))
		w.Ground().AddShape(convexOf(xyz(1, 0, -1), xyz(1, 0, 1), xyz(2, 0, -1), xyz(2, 0, 1), xyz(2, slope, -1), xyz(2, slope, 1)), ShapeDef{})
		if hit, ok := w.CastRay(geom3.Vec{}, xy(9, 0), QueryFilter{}); ok != want || ok && hit.Distance > 1.001 {
			t.Errorf("at a slope of %v it gives %+v, %v", slope, hit, ok)
		}
	}
}

func TestWhatAFilterLeavesOutClosesNoJoin(t *testing.T) {
	w := flooredWorld()
	crate := addCrate(w, xy(3, 0.5))
	w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(1, 0.5), Sensor: true})
	hitChecker(t, Hit{Shape: shapeOf(crate), Point: xy(2.5, 0), Normal: xy(-1, 0), Fraction: 0.5, Distance: 2.5})(w.CastRay(geom3.Vec{}, xy(5, 0), QueryFilter{Sensors: true}))
	if hit, ok := w.CastRay(geom3.Vec{}, xy(5, 0), QueryFilter{Skip: w.Ground()}); ok {
		t.Errorf("without the floor it hits %+v", hit)
	}
}

func TestARayAlongTheJoinOfTwoGridsHitsTheirFront(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		frame, w := anyFrame(r), NewWorld(WorldDef{})
		for _, y := range []float64{-1, 0} {
			w.Ground().AddShape(gridOfCells(cellXYZ(0, 0, 0), cellXYZ(1, 0, 0)), ShapeDef{Position: frame.Apply(xy(0, y)), Rotation: frame.Rotation})
		}
		hit, _ := w.CastRay(frame.Apply(xyz(-5, 0, 0.5)), frame.Apply(xyz(5, 0, 0.5)), QueryFilter{})
		near(t, "the distance", hit.Distance, 5, 1e-6)
		nearVec(t, "the normal", hit.Normal, frame.Rotation.Apply(xy(-1, 0)), 1e-9)
	}
}

func TestARaySlantedAcrossAJoinHitsAtAnySlope(t *testing.T) {
	for _, slope := range []float64{1e-12, 9e-7, 2e-6, 1e-3} {
		hit, _ := cubesAt(xy(2, 0.5), xy(2, -0.5)).CastRay(xy(0, -1.5*slope), xy(3, 1.5*slope), QueryFilter{})
		near(t, "the x of the hit", hit.Point.X, 1.5, 1e-9)
	}
}

func TestARayAlongTheFootOfAnyFlatBottomedSolidHitsIt(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, solid := range everySolid(1) {
		frame, w := anyFrame(r), NewWorld(WorldDef{})
		body := w.AddBody(BodyDef{Type: Static, Position: frame.Position, Rotation: frame.Rotation})
		body.AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{})
		shape := body.AddShape(solid, ShapeDef{Position: xy(3, 0.5)})
		above, _ := w.CastRay(frame.Apply(xy(0, 1e-9)), frame.Apply(xy(9, 1e-9)), QueryFilter{})
		if above.Shape != shape || above.Distance > 2.99 {
			continue // it is round below
		}
		hits := w.CastRayAll(frame.Position, frame.Apply(xy(9, 0)), QueryFilter{}, nil)
		i := slices.IndexFunc(hits, func(hit Hit) bool { return hit.Shape == shape })
		if i < 0 {
			t.Fatalf("it passes under a %T", solid)
		}
		near(t, "the distance", hits[i].Distance, above.Distance, 1e-3) // under a rounded corner, the gap is as thin as a join so much sooner
	}
}
