//carom:derive

package view

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func TestThePageGetsTheWavesThatBodiesFeel3D(t *testing.T) {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -10}})
	water := phys3.Water{Density: 1000, Waves: [phys3.MaxWaves]phys3.Wave{{Height: 0.4}, 2: {Height: 0.1, Direction: geom3.Vec{X: -1}, Phase: 1}}}
	sea := w.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{Y: 1}}, phys3.ShapeDef{Position: geom3.Vec{Y: 2}, Water: water})
	w.Step(0.7)
	var p picture
	subject := subject3D{world: w}
	subject.capture(&p, 1)
	if len(p.swells) != 1 || subject.paint(sea).Finish != Liquid {
		t.Fatalf("got the swells %v and the paint %v", p.swells, subject.paint(sea))
	}
	height := float64(p.swells[0].Level)
	for _, wave := range p.swells[0].Waves {
		height += float64(wave.Amplitude) * math.Sin(float64(3*wave.Number[0]+wave.Phase))
	}
	if want := sea.WaterAt(geom3.Vec{X: 3}).Surface.Y; math.Abs(height-want) > 1e-9 {
		t.Errorf("the page draws the surface at %v, and it is at %v", height, want)
	}
}
