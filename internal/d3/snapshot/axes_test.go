package snapshot

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestARotationIsStoredAsItsQuaternionWithOneTakenFromW(t *testing.T) {
	const x, y, z, w = 1.0 / 9, 2.0 / 9, 2.0 / 3, 0.702728368926307 // of unit length
	got := rotOf(geom3.Quat(x, y, z, w))
	if geom3.V(got.X, got.Y, got.Z).Dist(geom3.V(x, y, z)) > 1e-12 || math.Abs(got.WLess1-(w-1)) > 1e-12 {
		t.Errorf("it is stored as %+v", got)
	}
	gotX, gotY, gotZ, gotW := Rot{X: x, Y: y, Z: z, WLess1: -0.25}.get().Quat()
	if gotX != x || gotY != y || gotZ != z || gotW != 0.75 {
		t.Errorf("it is read as %v, %v, %v, %v", gotX, gotY, gotZ, gotW)
	}
}
