package playground

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func TestABallBreaksAsManyPanesAsItsMomentumPaysFor(t *testing.T) {
	g := newGlass()
	g.speed, g.strength = 35, 60 // 210 N·s
	g.reset()
	g.throw(geom3.V(0.3, 1.5, 6), geom3.V(0, 1.5, 0))
	play(g, 40)
	panes, shards := 0, 0.0
	for body := range g.world.Bodies() {
		for shape := range body.Shapes() {
			if def := shape.Def(); def.MaxImpulse != (phys3.Optional{}) {
				panes++
			} else if def.Filter == shattered {
				shards += body.Mass()
			}
		}
	}
	if made := shards / (paneWidth * paneHeight * paneDepth * glassDensity); panes != paneCount-3 || math.Abs(made-3) > 1e-6 {
		t.Errorf("%d panes are whole, and the shards make up %v", panes, made)
	}
}
