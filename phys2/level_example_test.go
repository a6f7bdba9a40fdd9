package phys2_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// A crate on ice crosses the joins of a chain without losing speed.
func Example_chain() {
	ground, err := geom2.NewChain([]geom2.Vec{geom2.V(0, 0), geom2.V(2, 0), geom2.V(3, 0), geom2.V(9, 0), geom2.V(12, 2)})
	if err != nil {
		panic(err)
	}
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81)})
	w.Ground().AddShape(ground, phys2.ShapeDef{Friction: phys2.Some(0)})
	crate := w.AddBody(phys2.BodyDef{Position: geom2.V(1, 0.5), Velocity: geom2.V(5, 0)})
	crate.AddShape(geom2.Box{Size: geom2.V(1, 1)}, phys2.ShapeDef{})
	for range 60 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("at %.2f with %.3f m/s\n", crate.Position(), crate.Velocity().X)
	// Output: at {6.00 0.50} with 5.000 m/s
}

// A ball knocks out each brick that it strikes.
func ExampleShape_SetCell() {
	wall, err := geom2.NewGrid(geom2.V(1, 0.5), []geom2.Cell{{X: 0, Y: 4}, {X: 1, Y: 4}, {X: 0, Y: 5}, {X: 0, Y: -4}})
	if err != nil {
		panic(err)
	}
	w := phys2.NewWorld(phys2.WorldDef{})
	bricks := w.Ground().AddShape(wall, phys2.ShapeDef{})
	ball := w.AddBody(phys2.BodyDef{Position: geom2.V(0.5, 0), Velocity: geom2.V(0, 10)})
	ball.AddShape(geom2.Circle{Radius: 0.1}, phys2.ShapeDef{Restitution: 1})
	for range 120 {
		w.Step(1.0 / 60)
		for impact := range w.Impacts() {
			if impact.A == bricks {
				bricks.SetCell(impact.Cell, false)
				fmt.Println("broke", impact.Cell)
			}
		}
	}
	// Output:
	// broke {0 4}
	// broke {0 -4}
	// broke {0 5}
}
