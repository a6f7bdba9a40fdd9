package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestABlastOnAHeightFieldGoesOffAboveItAndOnePlainlyBelowStaysThere(t *testing.T) {
	height := func(x, z float64) float64 { return 0.3*x + 0.1*z }
	for offset, wantAbove := range map[float64]bool{0: true, 1e-15: true, -1e-15: true, -1e-9: true, -2e-6: true, -1e-5: false, -0.01: false} {
		for _, at := range []geom3.Vec{xyz(7.7, 0, 4.5), xyz(2.1, 0, 3.3), xyz(5, 0, 5), xyz(4.4, 0, 1.9)} {
			w := NewWorld(WorldDef{})
			w.Ground().AddShape(terrainOf(2, 5, height), ShapeDef{})
			at.Y = height(at.X, at.Z) + offset
			above, below := addBall(w, at.Add(xy(0, 2)), 0.5), addBall(w, at.Sub(xy(0, 2)), 0.5)
			w.Explode(BlastDef{Center: at, Radius: 8, Impulse: 500})
			if above.Velocity().Y > 0 != wantAbove || below.Velocity().Y < 0 == wantAbove {
				t.Errorf("%v m off at %v: the ball above gets %v, and the one below %v", offset, at, above.Velocity(), below.Velocity())
			}
		}
	}
}
