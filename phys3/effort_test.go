//carom:derive

package phys3

import (
	"fmt"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// posesWithin fills a floored world that has a SubstepLimit, and returns the poses in it after some seconds.
// Two limits give the same poses, to the bit, only if the worlds took the same substeps.
func posesWithin(limit int, seconds float64, fill func(w *World)) (poses []geom3.Pose) {
	def := earthDef()
	def.SubstepLimit, def.NoSleep = limit, true
	w := NewWorld(def)
	addFloor(w, ShapeDef{})
	fill(w)
	runFor(w, seconds)
	for b := range w.Bodies() {
		poses = append(poses, b.Pose())
	}
	return poses
}

// addOverload stands a block on a crate that is so much lighter that they need any substeps that they are allowed.
func addOverload(w *World) {
	addBrick(w, xyz(0.1, 0.1, 0.1), xy(0, 0.05), 1)
	addBrick(w, xyz(0.1, 0.1, 0.1), xy(0, 0.15), 1e6)
}

func TestSubstepsDoubleUpToTheLimitAndNoFurther(t *testing.T) {
	for _, c := range []struct {
		a, b int
		same bool
	}{
		{1, defaultSubsteps, true},
		{defaultSubsteps, 2*defaultSubsteps - 1, true},
		{2*defaultSubsteps - 1, 2 * defaultSubsteps, false},
		{64, 127, true},
		{127, 128, false},
		{0, 1023, false},
		{0, 1024, true},
		{0, 2047, true},
		{0, MaxSubstepLimit, false},
	} {
		if same := slices.Equal(posesWithin(c.a, 0.1, addOverload), posesWithin(c.b, 0.1, addOverload)); same != c.same {
			t.Errorf("that limits of %d and %d give the same poses is %v", c.a, c.b, same)
		}
	}
}

func TestTheSubstepLimitIsKeptAndStored(t *testing.T) {
	for _, limit := range []int{0, 1, MaxSubstepLimit} {
		def, restored := WorldDef{SubstepLimit: limit}, NewWorld(WorldDef{SubstepLimit: 77})
		if err := def.Validate(); err != nil {
			t.Fatal(err)
		}
		if err := restored.Restore(NewWorld(def).Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		if got := restored.Def().SubstepLimit; got != limit {
			t.Errorf("a limit of %d is restored as %d", limit, got)
		}
	}
}

func TestAHeavyBlockDoesNotBounceOffALightCrate(t *testing.T) {
	for _, ratio := range []float64{1000, 10000} {
		for _, drop := range []float64{0.1, 0.5, 2} {
			t.Run(fmt.Sprintf("%v to 1 from %v m", ratio, drop), func(t *testing.T) {
				w := flooredWorld()
				addBrick(w, xyz(1, 1, 1), xy(0, 0.5), 1)
				block := addBrick(w, xyz(1, 1, 1), xy(0, 1.5+drop), ratio)
				var down, up float64
				runEach(w, 2, func() { down, up = max(down, -block.Velocity().Y), max(up, block.Velocity().Y) })
				near(t, "the rebound's share of the speed", up/down, 0, 0.15)
				near(t, "the block's last height", block.Position().Y, 1.5, 0.05)
			})
		}
	}
}

func TestALargePyramidOfEqualCratesTakesNoMoreSubsteps(t *testing.T) {
	if testing.Short() {
		t.Skip("five thousand bodies")
	}
	fill := func(w *World) { addPyramid(w, 100) }
	if !slices.Equal(posesWithin(0, 1, fill), posesWithin(defaultSubsteps, 1, fill)) {
		t.Error("it left tier 0")
	}
}

// The error that an island is allowed changes with its number of contacts, so each size is a case of its own.
func TestPyramidsOfSmallCubesStandOnAnyBase(t *testing.T) {
	const size, pitch = 0.01, 0.0102
	for _, base := range []int{2, 4, 7, 12, 20} {
		t.Run(fmt.Sprint(base), func(t *testing.T) {
			w := flooredWorld()
			for row := range base {
				for n := range base - row {
					addBrick(w, xyz(size, size, size), xy(pitch*(float64(n)-float64(base-row-1)/2), size*(float64(row)+0.5)), 0.001)
				}
			}
			standsFor(t, w, 2, size*float64(base))
		})
	}
}

func TestAChainThatIsBornInTheAirTakesNoMoreSubsteps(t *testing.T) {
	fill := func(w *World) {
		addChain(w, xy(0, 50), xy(1, 0), 10, JointDef{})
		for j := range w.Joints() {
			if a, _ := j.Bodies(); a == w.Ground() {
				j.Remove()
			}
		}
		addHinge(w, addBall(w, xy(9, 50), 0.1), addBall(w, xy(9.3, 50), 0.1), xy(9.15, 50), JointDef{Spring: Spring{Hertz: 5, Rest: 0.1}})
	}
	if !slices.Equal(posesWithin(0, 0.1, fill), posesWithin(defaultSubsteps, 0.1, fill)) {
		t.Error("it left tier 0")
	}
}

func TestJointFrictionTakesNoMoreSubsteps(t *testing.T) {
	fill := func(w *World) {
		rotor := addSolid(w, cubeOf(0.5), BodyDef{Position: xy(0, 5), Mass: 1, GravityScale: Some(0)}, ShapeDef{})
		addHinge(w, w.Ground(), rotor, xy(0, 5), JointDef{Motor: Motor{MaxForce: 100}})
		w.Step(tick)
		rotor.ApplyTorque(aboutZ(110))
	}
	if !slices.Equal(posesWithin(0, 0.1, fill), posesWithin(defaultSubsteps, 0.1, fill)) {
		t.Error("it left tier 0")
	}
}
