package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// levelRows returns rows of one height.
func levelRows(side int, height float64) (rows [][]float64) {
	for range side {
		rows = append(rows, slices.Repeat([]float64{height}, side))
	}
	return rows
}

// meadow returns a world with a flat height field of 20 by 20 cells of 1 m.
func meadow() (*World, Shape) {
	w := NewWorld(earthDef())
	return w, w.Ground().AddShape(terrainOf(20, 1, func(_, _ float64) float64 { return 0 }), ShapeDef{})
}

func TestAHoleDropsItsSleeperAndWakesNoOtherAndRaysGoThrough(t *testing.T) {
	w, land := meadow()
	over, beside := addSolid(w, cubeOf(0.5), BodyDef{Position: xyz(5.5, 0.25, 7.5)}, ShapeDef{}), addCrate(w, xyz(12, 0.5, 7))
	runUntilAsleep(t, w, 1)
	land.SetHole(5, 7, true)
	runFor(w, 1)
	near(t, "fall", over.Position().Y, 0.25-earthG/2, 0.05)
	_, hit := w.CastRay(xyz(5.5, 1, 7.5), xyz(5.5, -1, 7.5), QueryFilter{})
	if hit || !beside.Asleep() || !land.HasHole(5, 7) || land.HasHole(7, 5) {
		t.Errorf("a ray hits: %v; the other crate sleeps: %v", hit, beside.Asleep())
	}
	facets := slices.Collect(geom3.Facets(land.Geometry(), 4))
	near(t, "facets to draw", float64(len(facets)), 2*399, 0)
	land.SetHole(5, 7, false)
	ball := addBall(w, xyz(5.5, 1, 7.5), 0.2)
	runFor(w, 1)
	near(t, "ball on the lid", ball.Position().Y, 0.2, 0.001)
}

func TestTheRimOfAHoleInCurvedGroundIsAnEdge(t *testing.T) {
	w := NewWorld(earthDef())
	bowl := terrainOf(10, 1, func(x, z float64) float64 { return 0.02 * xy(x-5.5, z-5.5).LenSq() })
	holed, _ := bowl.(*geom3.HeightField).WithHoles([]geom3.Cell{{X: 5, Z: 5}})
	w.Ground().AddShape(holed, ShapeDef{})
	ball := addBall(w, xyz(5.5, 1, 5.5), 0.6)
	runUntilAsleep(t, w, 3)
	near(t, "height", ball.Position().Y, 0.01+math.Sqrt(0.6*0.6-0.5*0.5), 0.002)
}

func TestWhatRestsOnAHeightFieldFollowsItDownAndUp(t *testing.T) {
	for _, height := range []float64{-2, 0.001, 0.01, 0.45, 5} { // the slops are from 2 to 5 mm
		w, land := meadow()
		var bodies []Body
		for n, solid := range everySolid(0.8) {
			bodies = append(bodies, addSolid(w, solid, BodyDef{Position: xyz(4+2*float64(n), 0.6, 6), FixedRotation: true}, ShapeDef{}))
		}
		bodies = append(bodies, addCrate(w, xyz(9, 0.5, 9)), addCrate(w, xyz(9, 1.5, 9)), addCrate(w, xyz(9, 2.5, 9)))
		hero, far := w.AddCharacter(CharacterDef{Position: xyz(6, 0, 12)}), addCrate(w, xyz(18.5, 0.5, 18.5))
		bodies = append(bodies, hero.Body())
		stand := func() { hero.Move(xy(0, -5), tick) }
		runEach(w, 1.5, stand)
		var before []geom3.Vec
		for _, b := range bodies {
			before = append(before, b.Position())
		}
		land.SetHeights(2, 2, levelRows(14, height))
		runEach(w, 2.5, stand)
		for i, b := range bodies {
			near(t, "height", b.Position().Y, before[i].Y+height, 0.005)
		}
		if !far.Asleep() || land.Height(2, 15) != height || land.Height(1, 15) != 0 {
			t.Errorf("at %v m: the far crate sleeps: %v", height, far.Asleep())
		}
	}
}

func TestGroundThatRisesStepByStepCarriesAStackAndACharacter(t *testing.T) {
	for _, speed := range []float64{0.1, 0.5, 10} {
		w, land := meadow()
		addCrate(w, xyz(5, 0.5, 5))
		top, hero := addCrate(w, xyz(5, 1.5, 5)), w.AddCharacter(CharacterDef{Position: xyz(8, 0, 8)})
		for n := range 180 {
			hero.Move(xy(0, -1), tick)
			land.SetHeights(2, 2, levelRows(9, speed*tick*float64(min(n, 60))))
			w.Step(tick)
		}
		nearVec(t, "crate", top.Position(), xyz(5, speed+1.5, 5), 0.01)
		nearVec(t, "character", hero.Position(), xyz(8, speed, 8), 0.01)
	}
}

func TestGroundThatRisesLeavesWhatIsUnderIt(t *testing.T) {
	w, land := meadow()
	miner := addSolid(w, cubeOf(1), BodyDef{Position: xyz(5, -0.7, 5), GravityScale: Some(0)}, ShapeDef{})
	land.SetHeights(0, 0, levelRows(10, 3))
	runFor(w, 0.1)
	near(t, "height", miner.Position().Y, -0.7, 0)
}

func TestAChangedHeightFieldIsTheOneOfItsHeightsAndChangesNoneThatIsHeld(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	w, land := meadow()
	held := land.Geometry().(*geom3.HeightField)
	for range 200 {
		side := 1 + rng.IntN(6)
		land.SetHeights(rng.IntN(22-side), rng.IntN(22-side), levelRows(side, float64(rng.IntN(9)-4)/3))
		land.SetHole(rng.IntN(20), rng.IntN(20), rng.IntN(3) == 0)
		if rng.IntN(10) > 0 {
			continue
		}
		now, other := land.Geometry().(*geom3.HeightField), NewWorld(earthDef())
		fresh, _ := geom3.NewHeightField(now.Heights(), 1, 1)
		fresh, _ = fresh.WithHoles(now.Holes())
		if other.Ground().AddShape(fresh, ShapeDef{}).Bounds() != land.Bounds() || other.Hash() != w.Hash() {
			t.Fatal("a fresh height field has other bounds, or another hash")
		}
		for range 50 {
			from, to := xyz(20*rng.Float64(), 2, 20*rng.Float64()), xyz(20*rng.Float64(), -2, 20*rng.Float64())
			got, _ := w.CastRay(from, to, QueryFilter{})
			if want, _ := other.CastRay(from, to, QueryFilter{}); got.Point != want.Point {
				t.Fatalf("a ray hits %v, and on a fresh height field %v", got.Point, want.Point)
			}
		}
	}
	if held.Holes() != nil || !slices.Equal(slices.Concat(held.Heights()...), make([]float64, 21*21)) {
		t.Error("the first height field has changed")
	}
}

func TestDiggingInAHeightFieldRollsBackAndSurvivesASnapshot(t *testing.T) {
	dig := func(w *World, round int) {
		for n := range 30 {
			land := shapeOf(w.Ground())
			land.SetHeights(4+n%5, 4+round, levelRows(2, 0.05*float64(n-10)))
			land.SetHole(5+n%3, 8-round, n%2 == 0)
			w.Step(tick)
		}
	}
	w, _ := meadow()
	for n, solid := range everySolid(0.8) {
		addSolid(w, solid, BodyDef{Position: xyz(4+float64(n), 0.6, 5.5)}, ShapeDef{})
	}
	dig(w, 0)
	var c Checkpoint
	w.Checkpoint(&c)
	other := NewWorld(WorldDef{})
	if err := other.Restore(w.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	dig(w, 1)
	want := w.Hash()
	w.Rollback(&c)
	dig(w, 1)
	dig(other, 1)
	if w.Hash() != want || other.Hash() != want {
		t.Errorf("hashes %x and %x, want %x", w.Hash(), other.Hash(), want)
	}
}

func TestMistakesWithHeightsAreNamed(t *testing.T) {
	w, land := meadow()
	panicsNaming(t, func() { land.SetHeights(20, 0, levelRows(2, 1)) }, "SetHeights", "x")
	panicsNaming(t, func() { land.SetHeights(0, 0, [][]float64{{1, 1}, {1}}) }, "row 1")
	panicsNaming(t, func() { land.SetHeights(0, 0, [][]float64{{1, math.NaN()}}) }, "rows[0][1]")
	panicsNaming(t, func() { land.SetHole(0, 20, true) }, "SetHole", "z")
	panicsNaming(t, func() { shapeOf(addCrate(w, xy(0, 1))).Height(0, 0) }, "not a height field")
	near(t, "height", land.Height(0, 0), 0, 0)
}

func TestAHeightFieldsPointerChangesJustWhenItDoes(t *testing.T) {
	_, land := meadow()
	for n, edit := range []func(){
		func() { land.SetHeights(3, 3, levelRows(2, 1)) }, func() { land.SetHeights(3, 3, levelRows(2, 1)) },
		func() { land.SetHole(1, 1, true) }, func() { land.SetHole(1, 1, true) },
	} {
		drawn := land.Geometry()
		edit()
		if changed := land.Geometry() != drawn; changed != (n%2 == 0) {
			t.Errorf("edit %d: the pointer changed: %v", n, changed)
		}
	}
}

func TestAParkedCarFollowsAHeightField(t *testing.T) {
	for _, height := range []float64{-0.5, 0.1, 0.3, 0.6, 3} {
		w, land := meadow()
		car := addSedan(w, BodyDef{Position: xyz(10, 0, 10)}, VehicleDef{}).Body()
		runUntilAsleep(t, w, 5)
		before := car.Position().Y
		land.SetHeights(0, 0, levelRows(21, height))
		runFor(w, 4)
		near(t, "height", car.Position().Y, before+height, 0.01)
	}
}
