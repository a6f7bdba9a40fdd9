package phys3_test

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func ExampleWorld_AddHinge() {
	w := earth()
	door := w.AddBody(phys3.BodyDef{Position: geom3.V(0.5, 1.1, 0), Mass: 20})
	door.AddShape(geom3.Box{Size: geom3.V(1, 2, 0.05)}, phys3.ShapeDef{})
	hinge := w.AddHinge(w.Ground(), door, geom3.V(0, 1.1, 0), geom3.V(0, 1, 0), phys3.JointDef{
		Limits: phys3.Between(0, math.Pi/2),
	})
	hinge.SetMotor(phys3.Motor{Speed: 1, MaxForce: 50})
	for range 180 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("open by %.0f degrees, bearing %.0f N\n", hinge.Angle()*180/math.Pi, hinge.Force().Y)
	// Output: open by 90 degrees, bearing 196 N
}

func ExampleWorld_Breaks() {
	w := earth()
	lamp := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 2, 0), Mass: 5})
	lamp.AddShape(geom3.Sphere{Radius: 0.2}, phys3.ShapeDef{})
	w.AddDistance(w.Ground(), lamp, geom3.V(0, 3, 0), lamp.Position(), phys3.JointDef{
		Limits:     phys3.Limits{Max: phys3.Some(1)}, // a rope
		BreakForce: phys3.Some(200),
		Tag:        7,
	})
	lamp.ApplyImpulse(geom3.V(0, -10, 0))
	w.Step(1.0 / 60)
	for broken := range w.Breaks() {
		fmt.Printf("rope %d snapped under %.0f N\n", broken.Joint.Tag(), broken.Force.Len())
	}
	// Output: rope 7 snapped under 600 N
}

func ExampleWorld_AddTarget() {
	w := earth()
	crate := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 0.5, 0)})
	crate.AddShape(geom3.Box{Size: geom3.V(1, 1, 1)}, phys3.ShapeDef{})
	grip := w.AddTarget(crate, geom3.V(0, 1, 0), phys3.JointDef{MaxForce: phys3.Some(100 * crate.Mass())})
	for range 120 {
		grip.SetTarget(geom3.V(0, 3, 0)) // where the pointer is
		w.Step(1.0 / 60)
	}
	grip.Remove()
	fmt.Printf("let go at %.1f m\n", crate.Position().Y)
	// Output: let go at 2.5 m
}

func ExampleWorld_AddWheel() {
	w := earth()
	chassis := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 0.8, 0), Mass: 400})
	chassis.AddShape(geom3.Box{Size: geom3.V(3, 0.4, 1.4)}, phys3.ShapeDef{})
	up, axle := geom3.V(0, 1, 0), geom3.V(0, 0, -1)
	for _, at := range []geom3.Vec{geom3.V(1, 0.4, 1), geom3.V(1, 0.4, -1), geom3.V(-1, 0.4, 1), geom3.V(-1, 0.4, -1)} {
		wheel := w.AddBody(phys3.BodyDef{Position: at, Mass: 25})
		wheel.AddShape(geom3.Sphere{Radius: 0.4}, phys3.ShapeDef{Friction: phys3.Some(1)})
		w.AddWheel(chassis, wheel, at, up, axle, phys3.JointDef{
			Limits: phys3.Between(-0.2, 0.2),
			Spring: phys3.Spring{Hertz: 5, Damping: 0.7},
			Motor:  phys3.Motor{Speed: 20, MaxForce: 200},
		})
	}
	for range 300 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("%.1f m/s\n", chassis.Velocity().X)
	// Output: 8.0 m/s
}

func ExampleWorld_AddBall() {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	arm := w.AddBody(phys3.BodyDef{Position: geom3.V(0.3, 0, 0), Mass: 3})
	arm.AddShape(geom3.Box{Size: geom3.V(0.6, 0.1, 0.1)}, phys3.ShapeDef{})
	w.AddBall(w.Ground(), arm, geom3.V(0, 0, 0), geom3.V(1, 0, 0), phys3.JointDef{
		Cone:   phys3.Some(math.Pi / 6),
		Limits: phys3.Between(-0.5, 0.5), // of the twist
		Motor:  phys3.Motor{MaxForce: 1}, // friction
	})
	for range 120 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("it droops by %.2f m\n", -arm.Position().Y)
	// Output: it droops by 0.15 m
}

func ExampleCharacter_Move() {
	w := earth()
	w.Ground().AddShape(geom3.Box{Size: geom3.V(10, 0.2, 10)}, phys3.ShapeDef{Position: geom3.V(7, 0.1, 0)}) // a kerb
	hero := w.AddCharacter(phys3.CharacterDef{Mass: 80})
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

func ExampleWorld_AddGeneral() {
	w := earth()
	crate := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 2, 0)})
	crate.AddShape(geom3.Box{Size: geom3.V(1, 1, 1)}, phys3.ShapeDef{})
	turret := w.AddGeneral(w.Ground(), crate, crate.Pose(), phys3.Axes{
		phys3.AboutY: {Free: true, Motor: phys3.Motor{Speed: 1, MaxForce: 500}},
		phys3.AboutX: {Free: true, Limits: phys3.Between(0, 1), Spring: phys3.Spring{Hertz: 4, Damping: 1, Rest: 0.5}},
	}, phys3.JointDef{})
	for range 300 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("yaw %.1f, pitch %.1f\n", turret.AxisPosition(phys3.AboutY), turret.AxisPosition(phys3.AboutX))
	// Output: yaw 5.0, pitch 0.5
}

func ExampleJoint_SetTargetRotation() {
	w := earth()
	arm := w.AddBody(phys3.BodyDef{Mass: 4})
	arm.AddShape(geom3.Box{Size: geom3.V(0.5, 0.1, 0.1)}, phys3.ShapeDef{Position: geom3.V(0.25, 0, 0)})
	socket := phys3.FrameAbout(geom3.V(0, 0, 0), geom3.V(1, 0, 0), geom3.V(0, 1, 0))
	shoulder := w.AddJoint(phys3.BallJoint, w.Ground(), arm, socket, socket, phys3.JointDef{
		Cone: phys3.Some(0.6), ConeZ: phys3.Some(1.4),
		Spring: phys3.Spring{Stiffness: 1000, Viscosity: 40, MaxForce: phys3.Some(60)},
	})
	shoulder.SetTargetRotation(geom3.Turn(geom3.V(0, 0, 1)))
	for range 60 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("raised by %.1f rad\n", arm.Rotation().Angular().Z)
	// Output: raised by 1.0 rad
}
