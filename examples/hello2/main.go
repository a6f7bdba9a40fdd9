// Hello2 drops a ball in two dimensions and prints each bounce.
package main

import (
	"fmt"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

func main() {
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81)})
	w.Ground().AddShape(geom2.Plane{Normal: geom2.V(0, 1)}, phys2.ShapeDef{})
	ball := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 4)})
	ball.AddShape(geom2.Circle{Radius: 0.5}, phys2.ShapeDef{Restitution: 0.6})

	for range 150 {
		w.Step(1.0 / 60)
		for hit := range w.Impacts() {
			fmt.Printf("thud at %.1f m/s\n", hit.Speed)
		}
	}
}
