//carom:derive

package phys3

import (
	"fmt"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAClockGivesExactlyOneStepForAFrameOfItsOwnLength(t *testing.T) {
	for _, hertz := range []float64{30, 49, 60, 144} {
		clock := Clock{Hertz: hertz}
		for frame := range 2000 {
			if steps := slices.Collect(clock.Steps(1 / hertz)); !slices.Equal(steps, []float64{1 / hertz}) {
				t.Fatalf("frame %d at %v Hz gives %v", frame, hertz, steps)
			}
		}
	}
}

func TestAClockDropsTheTimeOfAStall(t *testing.T) {
	for limit, want := range map[int]int{0: 8, 3: 3} {
		clock := Clock{MaxSteps: limit}
		stall, next := slices.Collect(clock.Steps(1e300)), slices.Collect(clock.Steps(tick))
		if len(stall) != want || len(next) != 1 {
			t.Errorf("with MaxSteps %d, a stall takes %d steps and the next frame %d", limit, len(stall), len(next))
		}
	}
}

func TestAClockKeepsTheStepsThatALoopBreaksOff(t *testing.T) {
	var clock Clock
	for range clock.Steps(3.5 * tick) {
		break
	}
	if rest := slices.Collect(clock.Steps(0)); len(rest) != 2 {
		t.Errorf("%d steps are left, want 2", len(rest))
	}
	near(t, "alpha", clock.Alpha(), 0.5, 1e-9)
}

func TestDrawingAtAnyRateShowsSteadyMotionOneStepLate(t *testing.T) {
	for _, rate := range []float64{24, 59.94, 144} {
		var clock Clock
		w := NewWorld(WorldDef{})
		b := w.AddBody(BodyDef{Velocity: xy(2, 0)})
		for frame := 1.0; frame < 200; frame++ {
			for dt := range clock.Steps(1 / rate) {
				w.Step(dt)
			}
			near(t, fmt.Sprint("x in frame ", frame, " at ", rate), b.InterpolatedPose(clock.Alpha()).Position.X, 2*max(frame/rate-tick, 0), 1e-9)
		}
	}
}

func TestAnInterpolatedPoseTurnsAboutTheCentreOfMass(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, cubeOf(1), BodyDef{Velocity: xy(60, 0), AngularVelocity: aboutZ(60)}, ShapeDef{Position: xy(2, 0)})
	w.Step(tick)
	for _, alpha := range []float64{0, 0.25, 1} {
		pose := b.InterpolatedPose(alpha)
		nearVec(t, "centre", pose.Apply(xy(2, 0)), xy(2+alpha, 0), 1e-12)
		nearAngular(t, "rotation", pose.Rotation.Angular(), aboutZ(alpha), 1e-12)
	}
}

func TestAPoseThatWasSetOrIsAtRestIsNotBlended(t *testing.T) {
	w := flooredWorld()
	b := addCrate(w, xy(0, 3))
	w.Step(tick)
	b.SetPosition(xy(9, 1))
	nearVec(t, "after a teleport, the position", b.InterpolatedPose(0).Position, xy(9, 1), 0)
	runFor(w, 3)
	if got := b.InterpolatedPose(0.3); got != b.Pose() || w.Ground().InterpolatedPose(0.3) != (geom3.Pose{}) {
		t.Errorf("a sleeper at %v is drawn at %v", b.Pose(), got)
	}
}
