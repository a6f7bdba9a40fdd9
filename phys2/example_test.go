package phys2_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// earth returns a world with gravity and a floor.
func earth() *phys2.World {
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81)})
	w.Ground().AddShape(geom2.Plane{Normal: geom2.V(0, 1)}, phys2.ShapeDef{})
	return w
}

func Example() {
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81)})
	w.Ground().AddShape(geom2.Plane{Normal: geom2.V(0, 1)}, phys2.ShapeDef{})
	ball := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 4)})
	ball.AddShape(geom2.Circle{Radius: 0.5}, phys2.ShapeDef{})
	for range 120 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("height %.2f, asleep %v\n", ball.Position().Y, ball.Asleep())
	// Output: height 0.50, asleep true
}

// Lengths may be pixels, and y may point down.
func Example_pixels() {
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, 980), MinImpactSpeed: phys2.Some(10)})
	w.Ground().AddShape(geom2.Segment{A: geom2.V(0, 600), B: geom2.V(800, 600)}, phys2.ShapeDef{})
	crate := w.AddBody(phys2.BodyDef{Position: geom2.V(400, 100)})
	crate.AddShape(geom2.Box{Size: geom2.V(32, 32)}, phys2.ShapeDef{})
	for range 120 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("%.0f\n", crate.Position())
	// Output: {400 584}
}

func ExampleShapeDef_conveyorsAndPlatforms() {
	w := earth()
	w.Ground().AddShape(geom2.Box{Size: geom2.V(20, 0.2)}, phys2.ShapeDef{
		Position: geom2.V(0, 1.9),
		OneWay:   geom2.V(0, 1), // solid only from above
		Conveyor: geom2.V(2, 0), // carries things to the right
	})
	crate := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 0.5), Velocity: geom2.V(0, 7)})
	crate.AddShape(geom2.Box{Size: geom2.V(1, 1)}, phys2.ShapeDef{})
	for range 120 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("at y = %.1f, moving at %.1f m/s\n", crate.Position().Y, crate.Velocity().X)
	// Output: at y = 2.5, moving at 2.0 m/s
}

func ExampleFilter() {
	w := earth()
	players, ghosts := phys2.Layer(1), phys2.Layer(2)
	player := phys2.ShapeDef{Filter: phys2.Filter{Layers: players}}
	ghost := phys2.ShapeDef{Filter: phys2.Filter{Layers: ghosts, Ignores: players | ghosts}}

	for _, def := range []phys2.ShapeDef{player, ghost} {
		w.AddBody(phys2.BodyDef{Position: geom2.V(0, 0.5)}).AddShape(geom2.Circle{Radius: 0.5}, def)
	}
	w.Step(1.0 / 60)
	for touch := range w.Touches() {
		fmt.Println("touches the floor:", touch.A.Body() == w.Ground() || touch.B.Body() == w.Ground())
	}
	// Output:
	// touches the floor: true
	// touches the floor: true
}

func ExampleWorld_Visits() {
	w := earth()
	player := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 5)})
	player.AddShape(geom2.Circle{Radius: 0.5}, phys2.ShapeDef{})

	w.Ground().AddShape(geom2.Circle{Radius: 0.2}, phys2.ShapeDef{Position: geom2.V(0, 2), Sensor: true, Tag: 50})
	for range 60 {
		w.Step(1.0 / 60)
		for visit := range w.Visits() {
			if visit.Entered && visit.Visitor.Body() == player && visit.Sensor.Valid() {
				fmt.Println("picked up a coin worth", visit.Sensor.Tag())
				visit.Sensor.Remove()
			}
		}
	}
	// Output: picked up a coin worth 50
}

func ExampleClock() {
	w := phys2.NewWorld(phys2.WorldDef{})
	ship := w.AddBody(phys2.BodyDef{Velocity: geom2.V(60, 0)})

	var clock phys2.Clock // 60 steps a second
	for _, frameSeconds := range []float64{0.025, 0.01, 0.01} {
		for dt := range clock.Steps(frameSeconds) {
			w.Step(dt)
		}
		fmt.Printf("draw at x = %.1f\n", ship.InterpolatedPose(clock.Alpha()).Position.X)
	}
	// Output:
	// draw at x = 0.5
	// draw at x = 1.1
	// draw at x = 1.7
}
