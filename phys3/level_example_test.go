package phys3_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// A hit names its triangle, so a game can keep a material for each.
func Example_mesh() {
	corners := []geom3.Vec{geom3.V(0, 0, 0), geom3.V(8, 0, 0), geom3.V(8, 2, 8), geom3.V(0, 2, 8)}
	ramp, err := geom3.NewMesh(corners, [][3]int{{0, 1, 2}, {0, 2, 3}})
	if err != nil {
		panic(err)
	}
	materials := []string{"grass", "gravel"}

	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	w.Ground().AddShape(ramp, phys3.ShapeDef{})
	hit, _ := w.CastRay(geom3.V(1, 5, 4), geom3.V(1, -5, 4), phys3.QueryFilter{})
	fmt.Printf("%s at a height of %.1f\n", materials[hit.Part], hit.Point.Y)
	// Output: gravel at a height of 1.0
}

// Rolling resistance brings a ball to rest in a hollow.
func Example_heightField() {
	hollow, err := geom3.NewHeightField([][]float64{{1, 1, 1}, {1, 0, 1}, {1, 1, 1}}, 4, 4)
	if err != nil {
		panic(err)
	}
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	w.Ground().AddShape(hollow, phys3.ShapeDef{})
	ball := w.AddBody(phys3.BodyDef{Position: geom3.V(2, 1, 5)})
	ball.AddShape(geom3.Sphere{Radius: 0.2}, phys3.ShapeDef{RollingResistance: 0.05})
	for range 1200 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("%.1f, asleep %v\n", ball.Position(), ball.Asleep())
	// Output: {4.0 0.2 4.0}, asleep true
}

// Dig out the block that the player looks at.
func ExampleShape_SetCell() {
	blocks, err := geom3.NewGrid(geom3.V(1, 1, 1), []geom3.Cell{{X: 3}, {X: 4}})
	if err != nil {
		panic(err)
	}
	w := phys3.NewWorld(phys3.WorldDef{})
	w.Ground().AddShape(blocks, phys3.ShapeDef{})
	for range 3 {
		if hit, ok := w.CastRay(geom3.V(0, 0.5, 0.5), geom3.V(9, 0.5, 0.5), phys3.QueryFilter{}); ok {
			hit.Shape.SetCell(hit.Cell, false)
			fmt.Println("dug", hit.Cell)
		}
	}
	// Output:
	// dug {3 0 0}
	// dug {4 0 0}
}
