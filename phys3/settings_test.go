//carom:derive

package phys3

import "testing"

func changeWorld(w *World, change func(*WorldDef)) {
	def := w.Def()
	change(&def)
	w.SetDef(def)
}

func TestSettingsThatAreSetActAsIfTheWorldWasMadeWithThem(t *testing.T) {
	want := WorldDef{Gravity: xy(1, -5), Substeps: 7, SubstepLimit: 28, NoSleep: true, MinImpactSpeed: Some(1), Workers: 2}
	made, changed := NewWorld(want), NewWorld(earthDef())
	for _, w := range []*World{made, changed} {
		addFloor(w, ShapeDef{})
		addPyramid(w, 4)
		w.SetDef(want)
		runFor(w, 1)
	}
	if changed.Def() != want || changed.Hash() != made.Hash() {
		t.Errorf("the worlds differ, with %+v", changed.Def())
	}
	panicsNaming(t, func() { made.SetDef(WorldDef{Substeps: -1}) }, "SetDef", "Substeps")
}

func TestSleepIsSwitchedOffAndOnAgain(t *testing.T) {
	w := flooredWorld()
	addPyramid(w, 3)
	runUntilAsleep(t, w, 2)
	var asleep Checkpoint
	w.Checkpoint(&asleep)
	changeWorld(w, func(def *WorldDef) { def.NoSleep = true })
	addCrate(w, xy(9, 0.5))
	runFor(w, 2)
	if awake := w.Stats().AwakeBodies; awake != 7 {
		t.Errorf("%d bodies are awake, want 7", awake)
	}
	changeWorld(w, func(def *WorldDef) { def.NoSleep = false })
	runUntilAsleep(t, restoredWhole(t, w.Snapshot(nil)), 1)
	runUntilAsleep(t, w, 1)
	changeWorld(w, func(def *WorldDef) { def.NoSleep = true })
	w.Rollback(&asleep)
	addCrate(w, xy(9, 0.5))
	runUntilAsleep(t, w, 1)
}

func TestALoadedStackStandsThroughChangesOfSubsteps(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
	addFloor(w, ShapeDef{})
	addCrate(w, xy(0, 0.5))
	load := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 1.5), Mass: 100}, ShapeDef{})
	runFor(w, 1)
	for _, to := range [][2]int{{MaxSubsteps, 0}, {1, 0}, {8, 32}, {3, MaxSubstepLimit}} {
		changeWorld(w, func(def *WorldDef) { def.Substeps, def.SubstepLimit = to[0], to[1] })
		restoredWhole(t, w.Snapshot(nil))
		runEach(w, 0.5, func() { nearVec(t, "the load", load.Position(), xy(0, 1.5), 0.02) })
	}
}

func TestWorkersChangeInEveryStepWithoutChangingAResult(t *testing.T) {
	play := func(workers func(step int) int) uint64 {
		w := flooredWorld()
		addPyramid(w, 20)
		for n := range 40 {
			addSolid(w, ballOf(0.1), BodyDef{Position: xy(20+3*float64(n), 1), Velocity: xy(0, -20)}, ShapeDef{Restitution: 0.9})
		}
		w.AddParticleSystem(ParticleSystemDef{Collide: true}).AddEmitter(EmitterDef{Position: xy(-20, 1), Radius: 1, Burst: 10000})
		for step := range 12 {
			changeWorld(w, func(def *WorldDef) { def.Workers = workers(step) })
			w.Step(tick)
		}
		return w.Hash()
	}
	if play(func(int) int { return 1 }) != play(func(step int) int { return step % 4 }) {
		t.Error("the hashes differ")
	}
}
