package playground

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// A scene's body of this name can be driven, if it has a vehicle or wheel joints. It faces +x, so its wheels turn backward to go on.
const carName = "car"

const (
	wheelSpeed  = 40.0 // rad/s at full throttle
	maxSteering = 0.5  // rad
	// coasting is the share of the motors' strength that slows a car with no throttle.
	coasting = 0.15
)

// motorFor returns a wheel's speed and strength at some throttle.
func motorFor(throttle, strength float64) (speed, maxForce float64) {
	if throttle == 0 {
		return 0, coasting * strength
	}
	return -wheelSpeed * throttle, strength
}

// steer2D drives to the side that the stick points to.
func steer2D(wheel phys2.Joint, stick geom2.Vec, strength float64) {
	speed, force := motorFor(stick.X, strength)
	wheel.SetMotor(phys2.Motor{Speed: speed, MaxForce: force})
}

func steer3D(wheel phys3.Joint, stick geom2.Vec, strength float64) {
	speed, force := motorFor(stick.Y, strength)
	wheel.SetMotor(phys3.Motor{Speed: speed, MaxForce: force})
	if car, tyre := wheel.Bodies(); car.Pose().Unapply(tyre.Position()).X > 0 {
		wheel.SetSteering(-maxSteering * stick.X)
	}
}

func controls2D(stick geom2.Vec, gear int) phys2.Controls {
	return phys2.Controls{Throttle: stick.X, Gear: gear}
}

func controls3D(stick geom2.Vec, gear int) phys3.Controls {
	return phys3.Controls{Throttle: stick.Y, Steering: stick.X, Gear: gear}
}

func chase2D(car phys2.Body) view.Camera2D {
	return view.Camera2D{Frame: geom2.Bounds{Min: geom2.V(-6, -2.5), Max: geom2.V(10, 6.5)}, Follow: car}
}

func chase3D(car phys3.Body) view.Camera3D {
	return view.Camera3D{Frame: geom3.Bounds{Min: geom3.V(-2, -1, -2), Max: geom3.V(2, 2.2, 2)}, From: geom3.V(-1, 0.35, 0.35), Follow: car, Ride: true}
}
