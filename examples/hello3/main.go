// Hello3 drops a ball in three dimensions and prints each bounce.
package main

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func main() {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	w.Ground().AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{})
	ball := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 4, 0)})
	ball.AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{Restitution: 0.6})

	for range 150 {
		w.Step(1.0 / 60)
		for hit := range w.Impacts() {
			fmt.Printf("thud at %.1f m/s\n", hit.Speed)
		}
	}
}
