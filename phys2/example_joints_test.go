package phys2_test

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

func ExampleWorld_AddHinge() {
	w := earth()
	bridge := w.AddBody(phys2.BodyDef{Position: geom2.V(2, 1), Mass: 20})
	bridge.AddShape(geom2.Box{Size: geom2.V(4, 0.2)}, phys2.ShapeDef{})
	hinge := w.AddHinge(w.Ground(), bridge, geom2.V(0, 1), phys2.JointDef{Limits: phys2.Between(0, math.Pi/3)})
	hinge.SetMotor(phys2.Motor{Speed: 1, MaxForce: 1000})
	for range 180 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("raised by %.0f degrees, bearing %.0f N\n", hinge.Angle()*180/math.Pi, hinge.Force().Y)
	// Output: raised by 60 degrees, bearing 196 N
}

func ExampleWorld_Breaks() {
	w := earth()
	lamp := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 2), Mass: 5})
	lamp.AddShape(geom2.Circle{Radius: 0.2}, phys2.ShapeDef{})
	w.AddDistance(w.Ground(), lamp, geom2.V(0, 3), lamp.Position(), phys2.JointDef{
		Limits:     phys2.Limits{Max: phys2.Some(1)}, // a rope
		BreakForce: phys2.Some(200),
		Tag:        7,
	})
	lamp.ApplyImpulse(geom2.V(0, -10))
	w.Step(1.0 / 60)
	for broken := range w.Breaks() {
		fmt.Printf("rope %d snapped under %.0f N\n", broken.Joint.Tag(), broken.Force.Len())
	}
	// Output: rope 7 snapped under 600 N
}

func ExampleWorld_AddTarget() {
	w := earth()
	crate := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 0.5)})
	crate.AddShape(geom2.Box{Size: geom2.V(1, 1)}, phys2.ShapeDef{})
	grip := w.AddTarget(crate, geom2.V(0, 1), phys2.JointDef{MaxForce: phys2.Some(100 * crate.Mass())})
	for range 120 {
		grip.SetTarget(geom2.V(0, 3)) // where the pointer is
		w.Step(1.0 / 60)
	}
	grip.Remove()
	fmt.Printf("let go at %.1f m\n", crate.Position().Y)
	// Output: let go at 2.5 m
}

func ExampleWorld_AddWheel() {
	w := earth()
	chassis := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 0.8), Mass: 400})
	chassis.AddShape(geom2.Box{Size: geom2.V(3, 0.4)}, phys2.ShapeDef{})
	for _, at := range []geom2.Vec{geom2.V(1, 0.4), geom2.V(-1, 0.4)} {
		wheel := w.AddBody(phys2.BodyDef{Position: at, Mass: 25})
		wheel.AddShape(geom2.Circle{Radius: 0.4}, phys2.ShapeDef{Friction: phys2.Some(1)})
		w.AddWheel(chassis, wheel, at, geom2.V(0, 1), phys2.JointDef{
			Limits: phys2.Between(-0.2, 0.2),
			Spring: phys2.Spring{Hertz: 5, Damping: 0.7},
			Motor:  phys2.Motor{Speed: -20, MaxForce: 400},
		})
	}
	for range 300 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("%.1f m/s\n", chassis.Velocity().X)
	// Output: 8.0 m/s
}

func ExampleCharacter_Move() {
	w := earth()
	w.Ground().AddShape(geom2.Box{Size: geom2.V(10, 0.2)}, phys2.ShapeDef{Position: geom2.V(7, 0.1)}) // a kerb
	hero := w.AddCharacter(phys2.CharacterDef{Mass: 80})
	const dt = 1.0 / 60
	for frame := range 180 {
		w.Step(dt)
		v := hero.Velocity()
		v.X, v.Y = 2, v.Y-9.81*dt
		if _, standing := hero.Footing(); standing && frame == 90 {
			v.Y = 4 // jump
		}
		hero.Move(v, dt)
	}
	ground, standing := hero.Footing()
	fmt.Printf("standing %v, at a height of %.1f m\n", standing, ground.Point.Y)
	// Output: standing true, at a height of 0.2 m
}
