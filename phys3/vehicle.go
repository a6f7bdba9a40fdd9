//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/vehicle"
)

// A Vehicle is a handle to the wheels, engine and brakes of a chassis: a car, a truck, a tank, a motorcycle.
// Its wheels are not bodies. They are cast against the world, and their springs and tyres act within each step.
//
// Once it or its chassis is removed, all its methods panic but Valid, Remove and Body.
type Vehicle struct{ body Body }

var (
	errStaleVehicle  = errors.New("the vehicle is not in a world: it or its chassis was removed, or never added")
	errSecondVehicle = errors.New("chassis: it has a vehicle already; change that with SetDef")
	errChassisType   = errors.New("chassis: must be a body of this world that is neither its ground nor a character's")
)

func (h Vehicle) get(call string) *vehicle.Vehicle {
	if !h.Valid() {
		must(call, errStaleVehicle)
	}
	return h.body.world.sim.Vehicles.Of(h.body.slot.Index)
}

// AddVehicle puts a body on wheels, which act while it is dynamic. It panics if def is invalid, or the body has wheels already.
func (w *World) AddVehicle(chassis Body, def VehicleDef) Vehicle {
	const call = "AddVehicle"
	b, inner := chassis.get(call), def.inner()
	switch {
	case chassis.world != w || chassis == w.Ground() || b.Character != 0:
		must(call, errChassisType)
	case Vehicle{chassis}.Valid():
		must(call, errSecondVehicle)
	}
	must(call, checkVehicle(inner))
	w.sim.AddVehicle(chassis.slot.Index, inner)
	return Vehicle{chassis}
}

// Vehicle returns the vehicle whose chassis this is, if there is one.
func (h Body) Vehicle() (Vehicle, bool) {
	h.get("Vehicle")
	if v := (Vehicle{h}); v.Valid() {
		return v, true
	}
	return Vehicle{}, false
}

// Body returns the chassis.
func (h Vehicle) Body() Body { return h.body }

// Valid reports whether the vehicle is in a world.
func (h Vehicle) Valid() bool {
	return h.body.Valid() && h.body.world.sim.Vehicles.Of(h.body.slot.Index) != nil
}

// Remove takes the wheels off the chassis, which stays. It does nothing if the vehicle is already gone.
func (h Vehicle) Remove() {
	if h.Valid() {
		h.body.world.sim.Vehicles.Remove(h.body.slot.Index)
	}
}

// Def returns the description that the vehicle was last given.
func (h Vehicle) Def() VehicleDef { return vehicleDefOf(h.get("Def").Def) }

// SetDef changes every setting of the vehicle at once, and wakes it. It panics if def is invalid.
func (h Vehicle) SetDef(def VehicleDef) {
	v, inner := h.get("SetDef"), def.inner()
	must("SetDef", checkVehicle(inner))
	h.body.world.sim.Vehicles.SetDef(v, inner)
}

// Controls are what the driver of a vehicle does.
type Controls struct {
	// Throttle is from -1 to 1. Below zero it brakes, and then an automatic reverses.
	Throttle float64
	// Brake and Handbrake are from 0 to 1. The handbrake locks its wheels.
	Brake, Handbrake float64
	// Steering is from -1, to the left, to 1.
	Steering float64
	// Gear is that of a manual gearbox: -1 is reverse, 0 neutral, and 1 the first.
	Gear int
}

// Controls returns those that were last set.
func (h Vehicle) Controls() Controls {
	c := h.get("Controls").Controls
	return Controls{c.Throttle, c.Brake, c.Handbrake, c.Steering, int(c.Gear)}
}

// SetControls sets the controls until they are set again. A change wakes the vehicle. It panics if one is out of its range.
func (h Vehicle) SetControls(c Controls) {
	v := h.get("SetControls")
	must("SetControls", c.check(v.Def))
	h.body.world.sim.Vehicles.SetControls(v, c.inner())
}

// Validate returns an error that names a control which [Vehicle.SetControls] would refuse, for a vehicle with this def.
func (c Controls) Validate(def VehicleDef) error { return c.check(def.inner()) }

func (c Controls) check(d *vehicle.Def) error {
	inner := c.inner()
	return cmp.Or(check.Range("Gear", float64(c.Gear), -1, float64(d.Gears())), checkControls(&inner, d))
}

func (c Controls) inner() vehicle.Controls {
	return vehicle.Controls{Throttle: c.Throttle, Brake: c.Brake, Handbrake: c.Handbrake, Steering: c.Steering, Gear: int32(c.Gear)}
}

// Speed returns how fast the chassis goes forward, in m/s.
func (h Vehicle) Speed() float64 { return h.get("Speed").Speed(h.body.get("Speed")) }

// RPM returns the speed of the engine.
func (h Vehicle) RPM() float64 { return h.get("RPM").RPM() }

// Gear returns the gear that it is in: -1 is reverse, 0 neutral, and 1 the first.
func (h Vehicle) Gear() int { return int(h.get("Gear").Gear) }

// A Wheel is one wheel of a vehicle, as the last step left it.
type Wheel struct {
	// Pose is that of its centre in the world, steered and rolled, and LocalPose that on the chassis.
	// In space its axle is its z axis, and points to the right.
	Pose, LocalPose geom3.Pose
	// Radius and Width are in m.
	Radius, Width float64
	// Compression is how far it is above its place in the def, in m.
	Compression float64
	// Steering is in rad to the right, and Spin in rad/s forward.
	Steering, Spin float64
	// Load presses it on the ground. Traction pushes it forward, and Cornering to the right. All are in N.
	Load, Traction, Cornering float64
	// Slip is how much faster its tread runs than the ground, as a share of its speed: -1 is locked. SlipAngle is how far
	// to the right of its heading it moves, in rad. Past the tyre's peaks it skids. Both fade near a standstill.
	Slip, SlipAngle float64
	// OnGround says that it touches Ground, on which its tyre has this Friction. Otherwise those are zero, as are the slips.
	OnGround bool
	Ground   Hit
	Friction float64
}

// Wheel returns the wheel at a place in the def's list. It panics if there is none.
func (h Vehicle) Wheel(i int) Wheel {
	v := h.get("Wheel")
	must("Wheel", check.Range("i", float64(i), 0, float64(len(v.Wheels)-1)))
	w := &v.Wheels[i]
	wheel := Wheel{LocalPose: v.LocalPose(i), Compression: w.Compression, Steering: w.Steering}
	wheel.Radius, wheel.Width = v.Size(i)
	wheel.Pose, wheel.Spin = h.body.Pose().Mul(wheel.LocalPose), w.Rim/wheel.Radius
	if g := &w.Ground; v.Touches(i) {
		hit := query.Hit{Shape: g.Shape.Index}
		hit.Point, hit.Normal, hit.Part = g.Point, g.Normal, g.Part
		wheel.OnGround, wheel.Ground, wheel.Friction = true, h.body.world.hit(&hit), g.Friction
		wheel.Load, wheel.Traction, wheel.Cornering = w.Spring+w.Stop, w.Force.Along, w.Force.Across
		wheel.Slip, wheel.SlipAngle = v.Slip(i)
	}
	return wheel
}

// Wheels visits the wheels, with their places in the def's list.
func (h Vehicle) Wheels() iter.Seq2[int, Wheel] {
	return func(yield func(int, Wheel) bool) {
		for i := 0; i < len(h.get("Wheels").Wheels) && yield(i, h.Wheel(i)); {
			i++
		}
	}
}
