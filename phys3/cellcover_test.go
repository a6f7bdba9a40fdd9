//carom:derive

package phys3

import (
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestFillingAndClearingSetTheCellsThatGeometryCovers(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	empty, _ := geom3.NewGrid(xyz(0.5, 0.4, 0.6), nil)
	def := ShapeDef{Position: xy(3, 1), Rotation: turnedBy(0.3)}
	w, slow := NewWorld(earthDef()), NewWorld(earthDef())
	grid, byCell := w.Ground().AddShape(empty, def), slow.Ground().AddShape(empty, def)
	solids := everySolid(2.5)
	for round := range 30 {
		geometry, material, fill := solids[round%len(solids)], uint8(round/10), rng.IntN(3) > 0
		pose := geom3.Pose{Position: xyz(2+2*rng.Float64(), 2*rng.Float64(), rng.Float64()), Rotation: turnedBy(rng.Float64())}
		probe := NewWorld(WorldDef{})
		probe.Ground().AddShape(geometry, ShapeDef{Position: pose.Position, Rotation: pose.Rotation})
		want, before := 0, byCell.Geometry().(*geom3.Grid)
		for n := range 20 * 20 * (1 + 11*(dimensions-2)) {
			cell := cellXYZ(n%20-10, n/20%20-10, n/400-5)
			if len(probe.OverlapPoint(grid.Pose().Apply(empty.CellBounds(cell).Center()), QueryFilter{}, nil)) == 0 {
				continue
			}
			if before.HasCell(cell) != fill || fill && before.Material(cell) != material {
				want++
			}
			byCell.SetCellMaterial(cell, material)
			byCell.SetCell(cell, fill)
		}
		change := grid.ClearCells
		if fill {
			change = func(g geom3.Geometry, at geom3.Pose) int { return grid.FillCells(g, at, material) }
		}
		if got := change(geometry, pose); got != want || w.Hash() != slow.Hash() || grid.Bounds() != byCell.Bounds() {
			t.Fatalf("round %d: %d cells changed, want %d; bounds %v, want %v", round, got, want, grid.Bounds(), byCell.Bounds())
		}
	}
}

func TestClearingCellsDropsWhatSleptOnThem(t *testing.T) {
	w := NewWorld(earthDef())
	empty, _ := geom3.NewGrid(xyz(1, 1, 1), nil)
	ground := w.Ground().AddShape(empty, ShapeDef{})
	ground.FillCells(geom3.Box{Size: xyz(40, 4, 8)}, geom3.Pose{Position: xy(0, -2)}, 0)
	over, beside := addCrate(w, xy(0, 0.5)), addCrate(w, xy(10, 0.5))
	runUntilAsleep(t, w, 1)
	ground.ClearCells(geom3.Box{Size: xyz(4, 4, 4)}, geom3.Pose{})
	runFor(w, 1)
	near(t, "height", over.Position().Y, -1.5, 0.01)
	if !beside.Asleep() {
		t.Error("the crate beside the pit woke")
	}
	panicsNaming(t, func() { ground.FillCells(cubeOf(5000), geom3.Pose{}, 0) }, "FillCells", "at most")
	panicsNaming(t, func() { ground.FillCells(cubeOf(1), geom3.Pose{Position: xy(geom3.CellRange, 0)}, 0) }, "FillCells", "from")
	near(t, "cells cleared by a vast ball", float64(ground.ClearCells(ballOf(1e9), geom3.Pose{})), 160*float64(1+7*(dimensions-2))-8*float64(1+3*(dimensions-2)), 0)
}
