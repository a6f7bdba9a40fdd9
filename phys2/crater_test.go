package phys2

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestASleepingBallFallsIntoACraterThatIsCutUnderIt(t *testing.T) {
	for _, solid := range []bool{false, true} {
		w := NewWorld(earthDef())
		terrain := []geom2.Outline{{Points: []geom2.Vec{xy(-10, -5), xy(10, -5), xy(10, 0), xy(-10, 0)}}}
		blowAway := func(at geom2.Vec) {
			terrain, _ = geom2.CutOutlines(terrain, geom2.CircleOutline(at, 1, 24))
			for shape := range w.Ground().Shapes() {
				shape.Remove()
			}
			chains, _ := terrain[0].Chains()
			polygons, _ := terrain[0].Split()
			for i := 0; i < len(chains) && !solid; i++ {
				w.Ground().AddShape(chains[i], ShapeDef{})
			}
			for i := 0; i < len(polygons) && solid; i++ {
				w.Ground().AddShape(polygons[i], ShapeDef{})
			}
		}
		blowAway(xy(0, -2.5)) // a cave
		ball := addSolid(w, geom2.Circle{Radius: 0.25}, BodyDef{Position: xy(0, 0.25)}, ShapeDef{RollingResistance: 0.1})
		// It rests in the corner at the bottom of a crater, or of the cave once the second has broken into that.
		for i, bottom := range []float64{-1, -3.5} {
			runUntilAsleep(t, w, 3)
			blowAway(xy(0, -float64(i)))
			runFor(w, 4)
			near(t, "height", ball.Position().Y, bottom+0.25/math.Cos(math.Pi/24), 0.002)
		}
	}
}
