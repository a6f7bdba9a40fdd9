package playground

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// What the rally has to drive. All face +x.
const (
	rallyCar = iota
	rallyBoat
	rallyMotorcycle
	rallyTank
)

var rallyFleet = []string{"Car", "Boat", "Motorcycle", "Tank"}

// tapered returns a block whose top is shorter than its base: a bonnet, a cabin or a turret.
func tapered(size geom3.Vec, front, rear float64) *geom3.Hull {
	var corners []geom3.Vec
	for _, z := range []float64{-size.Z / 2, size.Z / 2} {
		x, y := size.X/2, size.Y/2
		corners = append(corners, geom3.V(-x, -y, z), geom3.V(x, -y, z), geom3.V(rear-x, y, 0.85*z), geom3.V(x-front, y, 0.85*z))
	}
	return must(geom3.NewHull(corners))
}

// wheelsAt returns wheels at a height, on each axle and each side.
func wheelsAt(y, radius float64, axles, sides []float64) (wheels []phys3.WheelDef) {
	for _, x := range axles {
		for _, z := range sides {
			wheels = append(wheels, phys3.WheelDef{Position: geom3.V(x, y, z), Radius: radius})
		}
	}
	return wheels
}

// addLandVehicle adds one whose origin is on the ground. The car has nothing but the defaults.
func addLandVehicle(w *phys3.World, kind int) phys3.Vehicle {
	body := w.AddBody(phys3.BodyDef{Mass: []float64{rallyCar: 1200, rallyMotorcycle: 260, rallyTank: 14000}[kind]})
	part := func(geometry geom3.Geometry, x, y, density float64, color uint32) {
		body.AddShape(geometry, phys3.ShapeDef{Position: geom3.V(x, y, 0), Density: phys3.Some(density), Friction: phys3.Some(0.2), Tag: painted(color, view.Matte)})
	}
	var def phys3.VehicleDef
	switch kind {
	case rallyCar:
		part(tapered(geom3.V(3.8, 0.5, 1.6), 0.35, 0.1), 0, 0.62, 1, blue)
		part(tapered(geom3.V(2.3, 0.48, 1.34), 0.65, 0.35), -0.35, 1.11, 0.2, slate)
		part(geom3.Box{Size: geom3.V(1.35, 0.06, 1.2)}, -0.52, 1.37, 0.2, cream)
		part(geom3.Box{Size: geom3.V(0.36, 0.07, 1.6)}, -1.75, 1.1, 0.2, amber)
		def.Wheels = wheelsAt(0.34, 0, []float64{1.25, -1.25}, []float64{-0.84, 0.84})
	case rallyMotorcycle:
		part(tapered(geom3.V(1.3, 0.4, 0.3), 0.1, 0.1), 0, 0.72, 1, coral)
		part(tapered(geom3.V(0.5, 0.6, 0.42), 0, 0.2), -0.1, 1.22, 0.4, slate)
		part(geom3.Sphere{Radius: 0.15}, 0.08, 1.64, 0.4, cream)
		def.Wheels = wheelsAt(0.32, 0.32, []float64{0.78, -0.78}, []float64{0})
	default:
		const olive = 0x7d8a4a
		part(tapered(geom3.V(5.2, 0.8, 2.7), 0.9, 0.3), 0, 1.25, 1, olive)
		part(tapered(geom3.V(2.4, 0.6, 1.9), 0.4, 0.3), -0.3, 1.95, 0.3, olive)
		part(geom3.Box{Size: geom3.V(2.4, 0.18, 0.18)}, 1.8, 1.98, 0.3, soot)
		def = phys3.VehicleDef{Wheels: wheelsAt(0.45, 0.45, []float64{2, 1, 0, -1, -2}, []float64{-1.25, 1.25}), Tracks: true, TopSpeed: 22}
	}
	return w.AddVehicle(body, def)
}

const boatMass = 900 // kg

// propeller is the place of the boat's outboard motor.
var propeller = geom3.V(-2.3, -0.3, 0)

func addBoat(w *phys3.World) phys3.Body {
	boat := w.AddBody(phys3.BodyDef{Mass: boatMass, AngularDamping: 3, CenterOfMass: phys3.SomeVec(geom3.V(-0.45, -0.1, 0))})
	corners := []geom3.Vec{{X: 2.9, Y: 0.6}, {X: 1.6, Y: -0.25}, {X: -2.3, Y: -0.3}}
	for _, side := range []float64{-1, 1} {
		corners = append(corners, geom3.V(1.2, 0.55, side), geom3.V(-2.3, 0.5, side), geom3.V(0.8, -0.08, 0.85*side), geom3.V(-2.3, -0.14, 0.9*side))
	}
	boat.AddShape(must(geom3.NewHull(corners)), phys3.ShapeDef{Friction: phys3.Some(0.1), Tag: painted(cream, view.Matte)})
	boat.AddShape(tapered(geom3.V(1.6, 0.5, 1.4), 0.6, 0.1), phys3.ShapeDef{Position: geom3.V(0.3, 0.8, 0), Density: phys3.Some(0.2), Tag: painted(coral, view.Matte)})
	addBlock3D(boat, geom3.V(-2.4, 0.65, 0), geom3.V(0.5, 0.5, 0.4), phys3.ShapeDef{Tag: painted(soot, view.Plain)})
	addBlock3D(boat, geom3.V(-1.1, -0.42, 0), geom3.V(1.6, 0.3, 0.03), phys3.ShapeDef{Tag: painted(soot, view.Plain)}) // the keel
	return boat
}

// motor pushes the boat for a step, if its propeller is in the water. The stick opens the throttle, and turns the propeller.
func motor(w *phys3.World, boat phys3.Body, stick geom2.Vec) (running bool) {
	const thrust, astern, helm = 9 * boatMass, 0.4, 0.75 // N, a share of that, rad
	at := boat.Pose().Apply(propeller)
	if _, wet := w.WaterAt(at); !wet || stick.Y == 0 {
		return false
	}
	way := boat.Rotation().Apply(above(geom2.Turn(-helm*stick.X).Apply(geom2.V(1, 0)), 0))
	boat.ApplyForceAt(way.Scale(thrust*max(stick.Y, astern*stick.Y)), at)
	return true
}
