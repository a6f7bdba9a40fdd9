//carom:derive

package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

const fresh = 1000 // kg/m³

// seaWorld returns a world with the Earth's gravity, and water below y = 0.
func seaWorld(water Water) (*World, Shape) {
	w := NewWorld(earthDef())
	water.Density = fresh
	return w, addFloor(w, ShapeDef{Water: water})
}

// addPool gives the Ground a box of fresh water between two corners in x and y. It is 40 m deep in z.
func addPool(w *World, low, high geom3.Vec) Shape {
	size := high.Sub(low)
	return w.Ground().AddShape(geom3.Box{Size: xyz(size.X, size.Y, 40)}, ShapeDef{Position: low.Lerp(high, 0.5), Water: Water{Density: fresh}})
}

func addFloater(w *World, geometry geom3.Geometry, density float64, body BodyDef) Body {
	return addSolid(w, geometry, body, ShapeDef{Density: Some(density)})
}

// atEveryRate runs a test with steps from 30 to 240 Hz.
func atEveryRate(t *testing.T, test func(t *testing.T, dt float64)) {
	for name, hertz := range map[string]float64{"30Hz": 30, "60Hz": 60, "240Hz": 240} {
		t.Run(name, func(t *testing.T) { test(t, 1/hertz) })
	}
}

// stepFor takes steps of dt for some seconds, and calls after, unless it is nil, after each.
func stepFor(w *World, dt, seconds float64, after func()) {
	for range int(seconds/dt + 0.5) {
		w.Step(dt)
		if after != nil {
			after()
		}
	}
}

// displaced returns the mass of the fresh water that a body displaces.
func displaced(b Body) float64 {
	volume, _ := b.Submerged()
	return volume * fresh
}
