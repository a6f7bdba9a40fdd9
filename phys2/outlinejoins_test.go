package phys2

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestNoRayPassesAlongAnInnerEdgeOfASplitOutline(t *testing.T) {
	r, edges := rand.New(rand.NewPCG(5, 6)), 0
	for range 100 {
		var outline []geom2.Vec
		for i, count := 0, 6+r.IntN(30); i < count; i++ {
			outline = append(outline, geom2.Turn(2*math.Pi*float64(i)/float64(count)).Apply(xy(1+4*r.Float64(), 0)))
		}
		w, frame := NewWorld(WorldDef{}), anyFrame(r)
		body := w.AddBody(BodyDef{Type: Static, Position: frame.Position, Rotation: frame.Rotation})
		pieces, err := geom2.SplitOutline(outline)
		if err != nil {
			t.Fatal(err)
		}
		for _, piece := range pieces {
			body.AddShape(piece, ShapeDef{})
		}
		for i, a := range outline {
			for _, b := range outline[:i] {
				if middle := a.Lerp(b, 0.5); len(w.OverlapShape(ballOf(1e-7), geom2.Pose{Position: frame.Apply(middle)}, QueryFilter{}, nil)) != 2 {
					continue
				}
				edges++
				for _, ends := range [][2]geom2.Vec{{a, b}, {b, a}} {
					from := ends[0].AddScaled(ends[0].Sub(ends[1]).Unit(), 0.01)
					if hit, ok := w.CastRay(frame.Apply(from), frame.Apply(ends[1]), QueryFilter{}); !ok || hit.Distance > 0.01+1e-6 {
						t.Errorf("a ray along the edge from %v to %v gives %+v, %v", ends[0], ends[1], hit, ok)
					}
				}
			}
		}
	}
	if edges < 500 {
		t.Errorf("only %d inner edges were tried", edges)
	}
}
