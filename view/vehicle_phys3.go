//carom:derive

package view

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// captureWheels3D draws the wheels of a body that has any, as shapes of that body.
func captureWheels3D(p *picture, body phys3.Body, pose geom3.Pose) {
	const tyreColor = 0x2b2e38
	if vehicle, ok := body.Vehicle(); ok {
		for _, wheel := range vehicle.Wheels() {
			geometry, turn := wheelSolid3D(wheel.Radius, wheel.Width)
			form, model, scale := model3D(geometry)
			mesh := p.mesh(model, func(b *wire.Buffer) { appendMesh3D(b, model) })
			figure{form, Plain, mesh, opaque(tyreColor), scale}.place3D(p, body, pose.Mul(wheel.LocalPose).Mul(geom3.Pose{Rotation: turn}))
		}
	}
}

// wheels marks where a vehicle's tyres meet the ground.
func (p pen3D) wheels(vehicle phys3.Vehicle, overlays wire.Overlays) {
	for _, wheel := range vehicle.Wheels() {
		if wheel.OnGround {
			p.contact(wheel.Ground.Point, wheel.Ground.Normal, overlays, contactInk)
		}
	}
}

// describeVehicle3D returns the rows that tell of a body's vehicle, if it has one.
func describeVehicle3D(body phys3.Body) [][2]string {
	vehicle, ok := body.Vehicle()
	if !ok {
		return nil
	}
	var loads []float64
	for _, wheel := range vehicle.Wheels() {
		loads = append(loads, wheel.Load/1000)
	}
	return [][2]string{{"Engine", fmt.Sprintf("%.0f RPM in gear %d", vehicle.RPM(), vehicle.Gear())}, {"Wheels", figures("kN", loads...)}}
}
