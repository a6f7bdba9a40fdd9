package tour

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// props blows craters in a slab, and hangs a frame on a peg above it.
func (t *tour) props() {
	slab := []geom2.Outline{{Points: []geom2.Vec{xy(-5, -6), xy(5, -6.3), xy(5, -3), xy(-5, -3.4)}}}
	for range 20 {
		slab = must(geom2.CutOutlines(slab, geom2.CircleOutline(xy(t.within(5), t.within(1.5)-4), 0.6, 9)))
	}
	for _, piece := range slab {
		for _, chain := range must(piece.Chains()) {
			t.Ground().AddShape(chain, phys2.ShapeDef{})
		}
	}
	frame := geom2.CircleOutline(xy(0, 0), 1, 7)
	frame.Holes = [][]geom2.Vec{geom2.CircleOutline(xy(0, 0.1), 0.7, 5).Points}
	for _, at := range []geom2.Vec{xy(0.1, -0.4), xy(3, -1)} {
		b := t.AddBody(phys2.BodyDef{Position: at})
		for _, polygon := range must(frame.Split()) {
			b.AddShape(polygon, phys2.ShapeDef{})
		}
	}
	t.Ground().AddShape(box(0.1, 0.1, 0), phys2.ShapeDef{})
}
