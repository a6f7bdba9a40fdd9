package main

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// This file uses only what release 4d207fb has, so that it can be copied there and timed.

// The cars of these benchmarks drive in circles at 5 m/s, each on its own part of the hills.
const (
	carCount, carSpacing  = 100, 24
	carSpeed, carSteering = 5, 0.35 // m/s, rad
	carMass, tyreRadius   = 1200, 0.35
)

var wheelPlaces = []geom3.Vec{{X: 1.3, Y: -0.5, Z: -0.8}, {X: 1.3, Y: -0.5, Z: 0.8}, {X: -1.3, Y: -0.5, Z: -0.8}, {X: -1.3, Y: -0.5, Z: 0.8}}

// timeCars times a step of 100 chassis on a mesh, to which fit has given wheels.
func timeCars(b *testing.B, fit func(w *phys3.World, chassis phys3.Body)) {
	w := hillyWorld(carSpacing * 12)
	var cars []phys3.Body
	for n := range carCount {
		x, z := float64(n%10-5)*carSpacing, float64(n/10-5)*carSpacing
		chassis := w.AddBody(phys3.BodyDef{Position: geom3.V(x, hillHeight(x, z)+1.3, z), Mass: carMass})
		chassis.AddShape(geom3.Box{Size: geom3.V(3.4, 0.5, 1.3)}, phys3.ShapeDef{})
		fit(w, chassis)
		cars = append(cars, chassis)
	}
	for range 180 {
		w.Step(dt)
	}
	// The same two seconds are repeated, so that the figure does not depend on how long the benchmark runs.
	var start phys3.Checkpoint
	w.Checkpoint(&start)
	for n := 1; b.Loop(); n++ {
		w.Step(dt)
		if n%120 == 0 {
			b.StopTimer()
			w.Rollback(&start)
			b.StartTimer()
		}
	}
	var speed float64
	for _, car := range cars {
		speed += car.Velocity().Len() / carCount
	}
	b.ReportMetric(speed, "m/s")
}

// BenchmarkJointCars steps 100 cars whose wheels are bodies on wheel joints.
func BenchmarkJointCars(b *testing.B) {
	onJoints := func(tyre geom3.Geometry) func(*testing.B) {
		return func(b *testing.B) {
			timeCars(b, func(w *phys3.World, chassis phys3.Body) {
				for _, place := range wheelPlaces {
					at := chassis.Position().Add(place)
					wheel := w.AddBody(phys3.BodyDef{Position: at, Mass: 30})
					wheel.AddShape(tyre, phys3.ShapeDef{Rotation: geom3.Quat(1, 0, 0, 1), Friction: phys3.Some(2)})
					def := phys3.JointDef{
						Spring: phys3.Spring{Hertz: 5, Damping: 1, Rest: -0.1}, Limits: phys3.Between(-0.15, 0.2),
						Motor: phys3.Motor{Speed: -carSpeed / tyreRadius, MaxForce: 600},
					}
					if place.X > 0 {
						def.Steering = -carSteering
					}
					w.AddWheel(chassis, wheel, at, geom3.Vec{Y: 1}, geom3.Vec{Z: 1}, def)
				}
			})
		}
	}
	b.Run("cylinders", onJoints(geom3.Cylinder{Radius: tyreRadius, Length: 0.23}))
	b.Run("spheres", onJoints(geom3.Sphere{Radius: tyreRadius}))
}
