//carom:derive

package phys3

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// gridWorld returns a world whose ground is metre cells, 8 wide and 2 deep, with its top at y = 0.
func gridWorld() (*World, Shape) {
	w := NewWorld(earthDef())
	return w, w.Ground().AddShape(gridOf(xyz(1, 1, 1), [3]int{0, -2, 0}, [3]int{8, 0, 1}), ShapeDef{})
}

func TestClearingACellDropsItsSleeperAndWakesNoOther(t *testing.T) {
	w, grid := gridWorld()
	over := addSolid(w, cubeOf(0.8), BodyDef{Position: xyz(1.5, 0.4, 0.5)}, ShapeDef{})
	far := addSolid(w, cubeOf(0.8), BodyDef{Position: xyz(6.5, 0.4, 0.5)}, ShapeDef{})
	runUntilAsleep(t, w, 2)
	grid.SetCell(cellXYZ(1, -1, 0), true)
	if !over.Asleep() {
		t.Error("setting a solid cell again woke a body")
	}
	grid.SetCell(cellXYZ(1, -1, 0), false)
	if over.Asleep() || !far.Asleep() || grid.HasCell(cellXYZ(1, -1, 0)) {
		t.Errorf("the crate over it has Asleep %v, and the far one %v", over.Asleep(), far.Asleep())
	}
	runUntilAsleep(t, w, 2)
	nearVec(t, "the crate", over.Position(), xyz(1.5, -0.6, 0.5), 0.003)
}

func TestACellSetOutsideTheBoundsStopsWhatComes(t *testing.T) {
	w, grid := gridWorld()
	ball := addBall(w, xyz(-99.5, 3, 0.5), 0.3)
	runFor(w, 0.2)
	grid.SetCell(cellXYZ(-100, 0, 0), true)
	runUntilAsleep(t, w, 2)
	nearVec(t, "the ball", ball.Position(), xyz(-99.5, 1.3, 0.5), 0.003)
	grid.SetCell(cellXYZ(-100, 0, 0), false)
	nearVec(t, "the bounds, once it is cleared", grid.Bounds().Min, xy(0, -2), 0)
}

func TestACellSetInTheWayStopsASlidingCrate(t *testing.T) {
	w, grid := gridWorld()
	crate := addSolid(w, cubeOf(0.8), BodyDef{Position: xyz(1, 0.4, 0.5), Velocity: xy(5, 0)}, ShapeDef{Friction: Some(0)})
	runFor(w, 0.3)
	grid.SetCell(cellXYZ(3, 0, 0), true)
	runFor(w, 1)
	nearVec(t, "the crate", crate.Position(), xyz(2.6, 0.4, 0.5), 0.01)
}

func TestABodyThatACellBuriesComesOut(t *testing.T) {
	w, grid := gridWorld()
	ball := addBall(w, xyz(3.5, 0.3, 0.5), 0.3)
	runUntilAsleep(t, w, 2)
	for x := range 8 {
		grid.SetCell(cellXYZ(x, 0, 0), true)
	}
	runFor(w, 0.6)
	if inside := w.OverlapPoint(ball.Position(), QueryFilter{Skip: ball}, nil); len(inside) > 0 {
		t.Errorf("the ball is in a cell, at %v", ball.Position())
	}
}

func TestASensorGridReportsItsChanges(t *testing.T) {
	w := NewWorld(WorldDef{})
	water := w.Ground().AddShape(made(geom3.NewGrid(xyz(1, 1, 1), nil)), ShapeDef{Sensor: true})
	ball := shapeOf(addBall(w, xyz(2.5, 0.5, 0.5), 0.3))
	water.SetCell(cellXYZ(0, 0, 0), true)
	water.SetCell(cellXYZ(4, 0, 0), true)
	for _, solid := range []bool{true, false, true} {
		runFor(w, 1)
		water.SetCell(cellXYZ(2, 0, 0), solid)
		w.Step(tick)
		if got := slices.Collect(w.Visits()); !slices.Equal(got, []Visit{{water, ball, solid}}) {
			t.Errorf("with the cell %v the visits are %+v", solid, got)
		}
	}
}

func TestSettingACellChangesNoGridThatIsHeld(t *testing.T) {
	w, grid := gridWorld()
	before := grid.Geometry().(*geom3.Grid)
	twin := w.Ground().AddShape(before, ShapeDef{})
	grid.SetCell(cellXYZ(0, 0, 0), true)
	after := grid.Geometry().(*geom3.Grid)
	if after == before || grid.Geometry() != geom3.Geometry(after) {
		t.Error("the pointer must change when a cell does, and only then")
	}
	grid.SetCell(cellXYZ(1, 0, 0), true)
	if before.Len() != 16 || after.Len() != 17 || twin.HasCell(cellXYZ(0, 0, 0)) {
		t.Errorf("the grids have %d and %d cells", before.Len(), after.Len())
	}
}

func TestAChangedGridIsTheGridOfItsCells(t *testing.T) {
	w, rng, solid := NewWorld(WorldDef{}), rand.New(rand.NewPCG(1, 1)), map[geom3.Cell]bool{}
	grid := w.Ground().AddShape(made(geom3.NewGrid(xyz(1, 2, 3), nil)), ShapeDef{})
	for n := range 1000 {
		cell := cellXYZ(rng.IntN(5)*7-20, rng.IntN(5)-2, rng.IntN(2))
		solid[cell] = rng.IntN(500) > n%500
		grid.SetCell(cell, solid[cell])
		if n%10 > 0 {
			continue
		}
		var cells []geom3.Cell
		for cell := range solid {
			if solid[cell] {
				cells = append(cells, cell)
			}
		}
		fresh := NewWorld(WorldDef{})
		want := fresh.Ground().AddShape(made(geom3.NewGrid(xyz(1, 2, 3), cells)), ShapeDef{})
		got := slices.Collect(grid.Geometry().(*geom3.Grid).Cells())
		if !slices.Equal(got, slices.Collect(want.Geometry().(*geom3.Grid).Cells())) || grid.Bounds() != want.Bounds() || w.Hash() != fresh.Hash() {
			t.Fatalf("after %d changes it has %v in %v; want %v in %v, and the same hash", n, got, grid.Bounds(), cells, want.Bounds())
		}
	}
}

func TestDiggingGivesOneHashEverywhereAndAllocatesNothing(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		grid := w.Ground().AddShape(gridOf(xyz(1, 1, 1), [3]int{0, -2, 0}, [3]int{300, 0, 1}), ShapeDef{})
		for x := range 300 {
			addSolid(w, everySolid(0.6)[x%3], BodyDef{Position: xyz(float64(x)+0.2, 0.3, 0.5)}, ShapeDef{})
		}
		for step := range 6 {
			for x := step; x < 300; x += 11 {
				grid.SetCell(cellXYZ(x, -1, 0), false)
			}
			w.Step(tick)
		}
	})
	w, grid := gridWorld()
	addCrate(w, xyz(3.2, 0.5, 0.5))
	allocatesNothing(t, "flipping a cell and stepping", func() {
		grid.SetCell(cellXYZ(2, -1, 0), !grid.HasCell(cellXYZ(2, -1, 0)))
		w.Step(tick)
	})
}

func TestMistakesWithCellsAreNamed(t *testing.T) {
	w, grid := gridWorld()
	panicsNaming(t, func() { grid.SetCell(cellXYZ(geom3.CellRange, 0, 0), true) }, "SetCell", "cell", "1048575")
	panicsNaming(t, func() { addFloor(w, ShapeDef{}).HasCell(geom3.Cell{}) }, "HasCell", "not a grid")
	if grid.HasCell(cellXYZ(2*geom3.CellRange, -1, 0)) {
		t.Error("a cell out of range is solid")
	}
}
