package phys2

import (
	"fmt"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestASegmentStopsEverySolidFromBothSides(t *testing.T) {
	for k, solid := range everySolid(1) {
		for _, side := range []float64{1, -1} {
			w := NewWorld(WorldDef{Gravity: xy(0, -side*earthG)})
			w.Ground().AddShape(geom2.Segment{A: xy(-2, 0), B: xy(2, 0)}, ShapeDef{})
			b := addSolid(w, solid, BodyDef{Position: xy(0, 5*side), FixedRotation: true}, ShapeDef{})
			runUntilAsleep(t, w, 3)
			near(t, fmt.Sprint("the height of solid ", k), b.Position().Y, side/2, 0.005)
		}
	}
}

func TestACupSplitFromAnOutlineHoldsABall(t *testing.T) {
	parts, err := geom2.SplitOutline([]geom2.Vec{xy(-2, 0), xy(2, 0), xy(2, 3), xy(1, 3), xy(1, 1), xy(-1, 1), xy(-1, 3), xy(-2, 3)})
	if err != nil {
		t.Fatal(err)
	}
	w := flooredWorld()
	cup, ball := w.AddBody(BodyDef{}), addBall(w, xy(0, 5), 0.5)
	for _, part := range parts {
		cup.AddShape(part, ShapeDef{})
	}
	runUntilAsleep(t, w, 3)
	near(t, "the cup's mass", cup.Mass(), 8, 1e-12)
	nearVec(t, "the ball", ball.Position(), xy(0, 1.5), 0.01)
}
