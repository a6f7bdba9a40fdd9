package snapshot

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestARotationIsStoredAsItsCosineLessOneAndItsSine(t *testing.T) {
	got := rotOf(geom2.Turn(math.Pi / 3))
	if math.Abs(got.CosLess1+0.5) > 1e-12 || math.Abs(got.Sin-math.Sqrt(3)/2) > 1e-12 {
		t.Errorf("it is stored as %+v", got)
	}
	cos, sin := Rot{CosLess1: -0.25, Sin: 0.5}.get().CosSin()
	if cos != 0.75 || sin != 0.5 {
		t.Errorf("it is read as %v, %v", cos, sin)
	}
}
