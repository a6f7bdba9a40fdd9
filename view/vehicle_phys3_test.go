//carom:derive

package view

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

func TestAVehiclesWheelsAreDrawnAndMarkedWhereTheyTouch3D(t *testing.T) {
	const wordsPerPose = 8
	r := newRig3D(t)
	r.crate.SetPosition(geom3.Vec{Y: 1})
	r.world.AddVehicle(r.crate, phys3.VehicleDef{Wheels: []phys3.WheelDef{{Position: geom3.Vec{X: -1, Y: -0.75}, Radius: 0.25}, {Position: geom3.Vec{X: 1, Y: -0.75}, Radius: 0.25}}})
	r.page.overlays = wire.Contacts
	shown := r.run(1)
	if x, y := shown.float(wire.TagMovingPoses, 2*wordsPerPose), shown.float(wire.TagMovingPoses, 2*wordsPerPose+1); x != 1 || y < 0.24 || y > 0.26 {
		t.Errorf("the second wheel is drawn at %v, %v", x, y)
	}
	if shown.lineCount() != 2 {
		t.Errorf("%d contacts are marked", shown.lineCount())
	}
	if rows := describeVehicle3D(r.crate); len(rows) != 2 || rows[0][1] != "840 RPM in gear 1" {
		t.Errorf("it is described as %v", rows)
	}
}
