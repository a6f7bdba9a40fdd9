package scene_test

import (
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func TestABallJointsTargetAndEllipseAreReadAndWritten(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/general3D.json"), 0)
	s.Step()
	for _, w := range []*phys3.World{s.World(), copied3D(t, s.World())} {
		shoulder := slices.Collect(w.Joints())[1]
		if target, given := shoulder.TargetRotation(); !given || target.Angular().Dist(geom3.V(0, 0, 0.5)) > 1e-12 || shoulder.Def().ConeZ != phys3.Some(1) {
			t.Errorf("the shoulder has %+v, and aims at %v", shoulder.Def(), target)
		}
	}
}
