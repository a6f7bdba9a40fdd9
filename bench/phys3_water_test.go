//carom:derive

package main

import (
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// rafts3D returns a world of 1,000 shapes that never sleep, and lie apart on a plane at y = 0.
func rafts3D(geometry geom3.Geometry, density float64, water phys3.Water) *phys3.World {
	w, r := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true}), rand.New(rand.NewPCG(1, 2))
	w.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{Y: 1}}, phys3.ShapeDef{Water: water})
	for i := range 1000 {
		at := xyz3D(4*float64(i), 0.3+0.1*r.Float64(), 4*float64(i%30))
		w.AddBody(phys3.BodyDef{Position: at}).AddShape(geometry, phys3.ShapeDef{Density: phys3.Some(density)})
	}
	timeSteps(func() { w.Step(dt) }, 120)
	return w
}

// BenchmarkFloatingBoxes3D steps 1,000 floating boxes, against the same boxes resting awake on a floor.
func BenchmarkFloatingBoxes3D(b *testing.B) {
	box, still := geom3.Box{Size: xyz3D(1, 0.6, 1)}, phys3.Water{Density: 1000}
	wavy := still
	wavy.Waves[0].Height = 0.3
	for _, c := range []struct {
		name    string
		density float64
		water   phys3.Water
	}{{"still", 400, still}, {"waves", 400, wavy}, {"light", 1, still}} {
		b.Run(c.name, func(b *testing.B) {
			floating, resting := rafts3D(box, c.density, c.water), rafts3D(box, c.density, phys3.Water{})
			ms := inTurn(b, func() { floating.Step(dt) }, func() { resting.Step(dt) })
			b.ReportMetric(ms[0]/ms[1], "of-resting")
		})
	}
}
