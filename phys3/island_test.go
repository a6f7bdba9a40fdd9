//carom:derive

package phys3

import (
	"slices"
	"testing"
)

func TestIslandsListWhatIsConnectedAndAwake(t *testing.T) {
	w := flooredWorld()
	low, high, alone := addCrate(w, xy(0, 0.5)), addCrate(w, xy(0, 1.5)), addCrate(w, xy(5, 0.5))
	w.AddWeld(alone, addCrate(w, xy(5, 3)), xy(5, 2), JointDef{})
	runFor(w, 0.1)
	stack, _ := high.Island()
	welded, _ := alone.Island()
	if got := slices.Collect(w.Islands()); len(got) != 2 || !slices.Contains(got, stack) || !slices.Contains(got, welded) {
		t.Errorf("got %+v", got)
	}
	if bodies := slices.Collect(stack.Bodies()); len(bodies) != 2 || !slices.Contains(bodies, low) || !slices.Contains(bodies, high) {
		t.Errorf("the stack has %v", bodies)
	}
	if stack.Contacts != 2 || stack.Joints != 0 || welded.Contacts != 1 || welded.Joints != 1 {
		t.Errorf("got %+v and %+v", stack, welded)
	}
	runUntilAsleep(t, w, 5)
	if _, has := low.Island(); !has || len(slices.Collect(w.Islands())) > 0 {
		t.Errorf("asleep, a crate has an island: %v; those awake are %v", has, slices.Collect(w.Islands()))
	}
	low.SetEnabled(false)
	for _, body := range []Body{low, w.Ground()} {
		if _, has := body.Island(); has {
			t.Errorf("%v has an island", body)
		}
	}
}

func TestOnlyAStrainedIslandReportsMoreSubsteps(t *testing.T) {
	w := flooredWorld()
	light, free := addCrate(w, xy(0, 0.5)), addCrate(w, xy(5, 0.5))
	addSolid(w, shapeOf(light).Geometry(), BodyDef{Position: xy(0, 1.5)}, ShapeDef{Density: Some(1000)})
	runFor(w, 0.2)
	loaded, _ := light.Island()
	idle, _ := free.Island()
	if idle.Substeps != 4 || loaded.Substeps < 16 {
		t.Errorf("a crate takes %d substeps alone, and %d under a thousand times its mass", idle.Substeps, loaded.Substeps)
	}
}
