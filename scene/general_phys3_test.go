//carom:derive

package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/phys3"
)

func TestAGeneralJointIsReadWrittenAndSet3D(t *testing.T) {
	loaded := mustLoad(t, "testdata/v1/general3D.json")
	read := build3D(t, loaded, 0).World()
	for _, w := range []*phys3.World{read, copied3D(t, read)} {
		axes := slices.Collect(w.Joints())[0].Axes()
		if axes[phys3.AlongX] != (phys3.AxisDef{Free: true, Limits: phys3.Between(-1, 2)}) || axes[phys3.AlongY].Spring != (phys3.Spring{Stiffness: 500, Rest: 0.1}) ||
			axes[phys3.AboutZ].Motor != (phys3.Motor{Speed: math.Pi / 2, MaxForce: 7}) {
			t.Errorf("the axes are %+v", axes)
		}
	}
	s := build3D(t, loaded, 0)
	for range 10 {
		s.Step()
	}
	if axes := slices.Collect(s.World().Joints())[0].Axes(); axes != (phys3.Axes{phys3.AlongX: {Free: true}}) {
		t.Errorf("the action leaves %+v", axes)
	}
}
