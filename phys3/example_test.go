package phys3_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// earth returns a world with gravity and a floor.
func earth() *phys3.World {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	w.Ground().AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{})
	return w
}

func Example() {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	w.Ground().AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{})
	crate := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 4, 0)})
	crate.AddShape(geom3.Box{Size: geom3.V(1, 1, 1)}, phys3.ShapeDef{})
	for range 120 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("height %.2f, asleep %v\n", crate.Position().Y, crate.Asleep())
	// Output: height 0.50, asleep true
}

func ExampleBody_AddShape() {
	w := earth()
	hammer := w.AddBody(phys3.BodyDef{})
	hammer.AddShape(geom3.Cylinder{Radius: 0.015, Length: 0.3}, phys3.ShapeDef{Density: phys3.Some(700)})
	hammer.AddShape(geom3.Box{Size: geom3.V(0.1, 0.03, 0.03)}, phys3.ShapeDef{
		Position: geom3.V(0, 0.165, 0),
		Density:  phys3.Some(7800),
	})
	fmt.Printf("%.2f kg, balanced at y = %.3f\n", hammer.Mass(), hammer.CenterOfMass().Y)
	// Output: 0.85 kg, balanced at y = 0.136
}

func ExampleBody_MoveTo() {
	w := earth()
	lift := w.AddBody(phys3.BodyDef{Type: phys3.Kinematic})
	lift.AddShape(geom3.Box{Size: geom3.V(2, 0.2, 2)}, phys3.ShapeDef{})
	lift.MoveTo(geom3.Pose{Position: geom3.V(0, 3, 0)}, 2)
	for range 180 {
		w.Step(1.0 / 60)
	}
	fmt.Println(lift.Position().Y, lift.Velocity().Y)
	// Output: 3 0
}

func ExampleBody_Contacts() {
	w := earth()
	player := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 1, 0), Mass: 70, FixedRotation: true})
	player.AddShape(geom3.Capsule{Radius: 0.3, Length: 1.2}, phys3.ShapeDef{})
	for range 60 {
		w.Step(1.0 / 60)
	}
	for c := range player.Contacts() {
		if c.Normal.Y > 0.7 {
			fmt.Printf("stands on something that bears %.0f N\n", c.Force)
		}
	}
	// Output: stands on something that bears 687 N
}

func ExampleWorld_CastRay() {
	w := earth()
	drone := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 4, 0)})
	drone.AddShape(geom3.Sphere{Radius: 0.2}, phys3.ShapeDef{})

	from := drone.Position()
	if hit, ok := w.CastRay(from, from.Add(geom3.V(0, -10, 0)), phys3.QueryFilter{Skip: drone}); ok {
		fmt.Printf("%.1f m above the ground\n", hit.Distance)
	}
	// Output: 4.0 m above the ground
}

func ExampleWorld_OverlapShape() {
	w, enemies := earth(), phys3.Layer(1)
	for n := range uint64(4) {
		enemy := w.AddBody(phys3.BodyDef{Position: geom3.V(2*float64(n), 0.5, 0), Tag: n})
		enemy.AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{Filter: phys3.Filter{Layers: enemies}})
	}

	var found []phys3.Shape // keep it between frames
	found = w.OverlapShape(geom3.Sphere{Radius: 3}, geom3.Pose{}, phys3.QueryFilter{Layers: enemies}, found[:0])
	for _, shape := range found {
		fmt.Println("enemy", shape.Body().Tag(), "is in range")
	}
	// Output:
	// enemy 0 is in range
	// enemy 1 is in range
}

func ExampleWorld_Impacts() {
	w := earth()
	ball := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 5.5, 0)})
	ball.AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{Restitution: 0.5})
	for range 160 {
		w.Step(1.0 / 60)
		for hit := range w.Impacts() {
			fmt.Printf("thud at %.1f m/s\n", hit.Speed)
		}
	}
	// Output:
	// thud at 9.9 m/s
	// thud at 5.0 m/s
	// thud at 2.5 m/s
}
