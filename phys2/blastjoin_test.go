package phys2

import (
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestNoBlastLeaksThroughACornerOfAFarChain(t *testing.T) {
	chain, err := geom2.NewChain([]geom2.Vec{xy(-9, 1), xy(0, 0), xy(9, -2)})
	if err != nil {
		t.Fatal(err)
	}
	for n := range 200 {
		w, level := NewWorld(WorldDef{}), geom2.Pose{Position: xy(8000+float64(n), -7000), Rotation: turnedBy(float64(n))}
		w.Ground().AddShape(chain, ShapeDef{Position: level.Position, Rotation: level.Rotation})
		before := addSolid(w, ballOf(0.3), BodyDef{Position: level.Apply(xy(1, 2))}, ShapeDef{})
		addSolid(w, ballOf(0.3), BodyDef{Position: level.Apply(xy(0, -2))}, ShapeDef{})
		hit, _ := w.CastRay(level.Apply(xy(0, 1)), level.Apply(xy(0, -1)), QueryFilter{})
		got := exposedOf(w.MeasureBlast(BlastDef{Center: hit.Point, Radius: 6, Impulse: 1}, nil))
		if len(got) != 1 || got[0] != before {
			t.Errorf("chain %d: the blast reaches %d bodies, want only the ball before it", n, len(got))
		}
	}
}

func exposedOf(exposures []Exposure) (bodies []Body) {
	for _, e := range exposures {
		if e.Share > 0 && e.Body.Type() == Dynamic {
			bodies = append(bodies, e.Body)
		}
	}
	return bodies
}
