//carom:derive

package phys3

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/sim"
)

func TestEveryFieldIsSavedOrDeclaredScratch(t *testing.T) {
	for _, problem := range sim.Layout().Problems() {
		t.Errorf("%s.\nTag the field as package layout says. One that no step reads before writing it is scratch. "+
			"State must be made of numbers, structs, arrays and slices, with indices in place of pointers.", problem)
	}
}

// straightRun returns what a varied world tells before its first turn, and after each.
func straightRun(seed uint64, turns int) []string {
	w := variedWorld()
	run := []string{told(w)}
	for range turns {
		playTurn(w, seed)
		run = append(run, told(w))
	}
	return run
}

// follow plays a world on, and checks it against the straight run before each turn and after the last.
func follow(t *testing.T, w *World, seed uint64, run []string, turns int, between func()) {
	t.Helper()
	for from := w.Stats().Steps; ; playTurn(w, seed) {
		step := w.Stats().Steps
		if got := told(w); got != run[step] {
			t.Fatalf("%d turns after step %d the world tells\n%s\nbut the straight run told\n%s\n"+
				"Is a field that outlasts a step tagged as scratch, or one that the records do not give as rebuilt? "+
				"Does new scratch need room in Sim.Become?", step-from, from, got, run[step])
		}
		between()
		if step == from+turns || step == len(run)-1 {
			return
		}
	}
}

func turnCount() int {
	if testing.Short() {
		return 40
	}
	return 80
}

func TestRollingBackAtRandomAlwaysMatchesTheStraightRun(t *testing.T) {
	eachMonkeySeed(t, func(t *testing.T, seed uint64) {
		run, random := straightRun(seed, turnCount()), rand.New(rand.NewPCG(seed, 2))
		w, spare := variedWorld(), NewWorld(WorldDef{Workers: 3})
		var ring [8]Checkpoint
		for w.Stats().Steps < len(run)-1 {
			from := w.Stats().Steps
			follow(t, w, seed, run, 1+random.IntN(len(ring)-1), func() { w.Checkpoint(&ring[w.Stats().Steps%len(ring)]) })
			back := from + 1 + random.IntN(w.Stats().Steps-from)
			for range random.IntN(4) {
				playTurn(w, seed+1) // a future that is undone
			}
			switch random.IntN(4) {
			case 0:
				w, spare = spare, w
			case 1:
				w = NewWorld(WorldDef{})
			}
			w.Rollback(&ring[back%len(ring)])
		}
	})
}

func TestRollbackRevivesOldHandlesAndEndsNewOnes(t *testing.T) {
	w := flooredWorld()
	old := addCrate(w, xy(0, 0.5))
	var c Checkpoint
	w.Checkpoint(&c)
	old.Remove()
	young := addCrate(w, xy(3, 3))
	w.Rollback(&c)
	if !old.Valid() || young.Valid() || old.Position() != xy(0, 0.5) {
		t.Errorf("the old body is valid: %v, and the young one: %v", old.Valid(), young.Valid())
	}
}

func TestACheckpointSharesGeometryButKeepsItsOwnCells(t *testing.T) {
	w, hull := NewWorld(WorldDef{}), everySolid(1)[len(everySolid(1))-1]
	empty, _ := geom3.NewGrid(xyz(1, 1, 1), nil)
	rock, grid := w.Ground().AddShape(hull, ShapeDef{}), w.Ground().AddShape(empty, ShapeDef{})
	grid.SetCell(geom3.Cell{X: 1}, true)
	var c Checkpoint
	w.Checkpoint(&c)
	for range 2 {
		grid.SetCell(geom3.Cell{X: 1}, false)
		grid.SetCell(geom3.Cell{X: 2}, true)
		w.Rollback(&c)
		if !grid.HasCell(geom3.Cell{X: 1}) || grid.HasCell(geom3.Cell{X: 2}) {
			t.Error("a change of cells outlasted the rollback")
		}
	}
	if rock.Geometry() != hull {
		t.Error("the hull was copied")
	}
}

func TestRollbackKeepsTheWorldsWorkers(t *testing.T) {
	var c Checkpoint
	NewWorld(earthDef()).Checkpoint(&c)
	w := NewWorld(WorldDef{Workers: 3})
	w.Rollback(&c)
	if w.Def().Workers != 3 || w.Gravity() != earthDef().Gravity {
		t.Errorf("the world's settings are %+v", w.Def())
	}
}

func TestRollingBackToAnEmptyCheckpointPanics(t *testing.T) {
	panicsNaming(t, func() { flooredWorld().Rollback(&Checkpoint{}) }, "Rollback", "empty")
}

func TestAWarmRollbackAllocatesNothing(t *testing.T) {
	w := variedWorld()
	runFor(w, 0.5)
	var c Checkpoint
	allocatesNothing(t, "a checkpoint, a step and a rollback", func() {
		w.Checkpoint(&c)
		w.Step(tick)
		w.Rollback(&c)
	})
}

func TestSavingMayRunBesideQueries(t *testing.T) {
	w := variedWorld()
	playTurn(w, 1)
	var checkpoints [2]Checkpoint
	var group sync.WaitGroup
	for i := range checkpoints {
		group.Go(func() { w.Checkpoint(&checkpoints[i]) })
		group.Go(func() { told(w) })
		group.Go(func() { w.Snapshot(nil) })
	}
	group.Wait()
	twin := NewWorld(WorldDef{})
	twin.Rollback(&checkpoints[1])
	if told(twin) != told(w) {
		t.Error("the checkpoint differs from the world")
	}
}
