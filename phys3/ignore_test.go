//carom:derive

package phys3

import (
	"slices"
	"testing"
)

func TestAnIgnoredPairPassesUntilItIsCleared(t *testing.T) {
	w := NewWorld(WorldDef{})
	wall := func(x float64) Body {
		return addSolid(w, boxOf(0.1, 4), BodyDef{Type: Static, Position: xy(x, 0)}, ShapeDef{Restitution: 1})
	}
	veil := wall(2)
	wall(4)
	ball := addSolid(w, ballOf(0.1), BodyDef{Velocity: xy(10, 0)}, ShapeDef{})
	veil.SetIgnored(ball, true)
	runFor(w, 0.3)
	near(t, "x past the veil", ball.Position().X, 3, 1e-9)
	ball.SetIgnored(veil, false)
	runFor(w, 0.3) // 0.85 m to the wall, 1.7 m back to the veil, and 0.45 m on
	near(t, "x between the two", ball.Position().X, 2.6, 0.005)
}

func TestASleeperFallsThroughWhatItComesToIgnore(t *testing.T) {
	for name, change := range map[string]func(lower, upper Body){
		"a pair":           func(lower, upper Body) { lower.SetIgnored(upper, true) },
		"its own filter":   func(_, upper Body) { shapeOf(upper).SetFilter(Filter{Ignores: Layer(1)}) },
		"the other filter": func(lower, _ Body) { shapeOf(lower).SetFilter(Filter{Layers: Layer(1), Ignores: Layer(0)}) },
	} {
		w := flooredWorld()
		shapeOf(w.Ground()).SetFilter(Filter{Layers: Layer(2)})
		lower := addSolid(w, cubeOf(1), BodyDef{Type: Static, Position: xy(0, 0.5)}, ShapeDef{Filter: Filter{Layers: Layer(1)}})
		upper := addCrate(w, xy(0, 1.5))
		runUntilAsleep(t, w, 2)
		change(lower, upper)
		w.Step(tick)
		if touches := slices.Collect(w.Touches()); len(touches) != 1 || touches[0].Began {
			t.Errorf("%s: the touches are %+v", name, touches)
		}
		runFor(w, 1)
		near(t, name+": the height", upper.Position().Y, 0.5, 0.01)
	}
}

func TestAnIgnoredPairHoldsForSensorsAndCharacters(t *testing.T) {
	w := flooredWorld()
	zone := addSolid(w, cubeOf(2), BodyDef{Type: Static, Position: xy(9, 1)}, ShapeDef{Sensor: true})
	crate := addCrate(w, xy(9, 0.5))
	runUntilAsleep(t, w, 2)
	for _, ignored := range []bool{true, false} {
		zone.SetIgnored(crate, ignored)
		runFor(w, 0.1)
		if inside := slices.Contains(slices.Collect(shapeOf(zone).Visitors()), shapeOf(crate)); inside == ignored {
			t.Errorf("ignored is %v, and so is inside", ignored)
		}
	}
	hero := w.AddCharacter(CharacterDef{})
	hero.Body().SetIgnored(addSolid(w, boxOf(0.2, 6), BodyDef{Type: Static, Position: xy(1, 0)}, ShapeDef{}), true)
	runEach(w, 1, func() { hero.Move(xy(3, 0), tick) })
	near(t, "the character's way", hero.Position().X, 3, 0.01)
}

func TestAPairEndsWithEitherBodyAndRollsBack(t *testing.T) {
	w := NewWorld(WorldDef{})
	a, b, c := addCrate(w, xy(0, 0)), addCrate(w, xy(2, 0)), addCrate(w, xy(4, 0))
	var before, during Checkpoint
	w.Checkpoint(&before)
	plain := w.Hash()
	b.SetIgnored(c, true)
	b.SetIgnored(a, true)
	w.Checkpoint(&during)
	if w.Hash() == plain || restoredWhole(t, w.Snapshot(nil)).Hash() != w.Hash() {
		t.Error("the hash or a snapshot lacks the pairs")
	}
	b.Remove()
	if heir := addCrate(w, xy(2, 0)); heir.Ignores(a) || len(slices.Collect(c.Ignored())) > 0 {
		t.Error("a pair has outlived its body")
	}
	w.Rollback(&during)
	if got := slices.Collect(b.Ignored()); !slices.Equal(got, []Body{a, c}) {
		t.Errorf("it ignores %d bodies, want its 2 neighbours", len(got))
	}
	w.Rollback(&before)
	a.SetIgnored(c, true)
	if b.Ignores(a) || c.Ignores(b) {
		t.Error("a pair has outlived a rollback")
	}
	panicsNaming(t, func() { a.SetIgnored(a, true) }, "SetIgnored", "other")
	panicsNaming(t, func() { a.SetIgnored(NewWorld(WorldDef{}).Ground(), true) }, "SetIgnored", "another world")
}

func TestFilterChangesInEveryFrameLetAPileSleepAndAllocateNothing(t *testing.T) {
	w := flooredWorld()
	crates, frame := addPyramid(w, 5), 0
	far := addSolid(w, cubeOf(1), BodyDef{Type: Static, Position: xy(50, 0)}, ShapeDef{})
	flicker := func() {
		frame++
		for _, crate := range crates {
			shapeOf(crate).SetFilter(Filter{Ignores: Layer(1 + frame%2)})
		}
	}
	runEach(w, 2, flicker)
	if awake := w.Stats().AwakeBodies; awake > 0 {
		t.Errorf("%d bodies are awake", awake)
	}
	near(t, "the top's height", crates[len(crates)-1].Position().Y, 4.5, 0.01)
	allocatesNothing(t, "a frame", func() {
		flicker()
		crates[0].SetIgnored(far, frame%2 == 0)
		w.Step(tick)
	})
}

func TestANewFilterWakesABodyThatAFieldNowSelects(t *testing.T) {
	w := flooredWorld()
	w.AddField(FieldDef{Type: UniformField, Acceleration: xy(0, earthG+2), Layers: Layer(1)})
	crate := addCrate(w, xy(0, 0.5))
	runUntilAsleep(t, w, 2)
	shapeOf(crate).SetFilter(Filter{Layers: Layer(1)})
	runFor(w, 1)
	near(t, "its speed", crate.Velocity().Y, 2, 0.1)
}
