package main

import (
	"testing"

	"github.com/carom-physics/carom/phys3"
)

// BenchmarkVehicles is BenchmarkJointCars with vehicles.
func BenchmarkVehicles(b *testing.B) {
	onWheels := func(solid bool) func(*testing.B) {
		return func(b *testing.B) {
			timeCars(b, func(w *phys3.World, chassis phys3.Body) {
				def := phys3.VehicleDef{TopSpeed: carSpeed, MaxSteering: carSteering}
				for _, place := range wheelPlaces {
					def.Wheels = append(def.Wheels, phys3.WheelDef{Position: place, Radius: tyreRadius, Solid: solid})
				}
				w.AddVehicle(chassis, def).SetControls(phys3.Controls{Throttle: 1, Steering: 1})
			})
		}
	}
	b.Run("rays", onWheels(false))
	b.Run("solid", onWheels(true))
}
