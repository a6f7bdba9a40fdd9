//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
)

// A VehicleDef describes the wheels, engine and brakes of a chassis. Only the wheels' positions are needed. Every default
// follows the chassis's size and weight, also when that changes. Those quoted are for a car with a wheelbase of 2.6 m.
//
// In the plane a vehicle is seen from the side, so all that concerns steering does nothing.
type VehicleDef struct {
	// Wheels are from 1 to 64. With all in one row it is a motorcycle, which balances and leans into its turns.
	Wheels []WheelDef
	// Forward and Up are along the chassis's axes. Zero means +x and +y.
	Forward, Up geom3.Vec
	// TopSpeed, in m/s, is what the default gears reach, and what the default power and drag suit. Zero means ten times
	// the square root of gravity times the wheelbase: 50 m/s.
	TopSpeed float64
	// Engine and Gearbox drive the wheels.
	Engine  Engine
	Gearbox Gearbox
	// LimitedSlip is the share of its torque that the differential may move from a driven wheel that runs ahead to
	// the others. Zero is an open differential, and at 1 a wheel in the air gets nothing. Unset, it is 0.3.
	LimitedSlip Optional
	// Brakes is the force of all the brakes together, in N. Unset, it is 1.6 times the weight.
	Brakes Optional
	// MaxSteering is the angle of a steered wheel in the middle of its axle, in rad, up to 1.5. Zero means 0.6.
	MaxSteering float64
	// Drag is the force of the air at 1 m/s, in N. It grows with the square of the speed.
	// Unset, it is 9% of the weight at TopSpeed.
	Drag Optional
	// Tracks locks the wheels of each side together, and steers by driving the sides at different speeds.
	Tracks bool
	// Topples lets the tyres tip the chassis over, and a motorcycle fall. Otherwise they push at a point
	// that is just high enough for them to slide first.
	Topples bool
	// NoAntiLock lets the brakes lock the wheels, and NoTractionControl lets the engine spin them.
	NoAntiLock, NoTractionControl bool
	// NoSteeringAid turns the wheels exactly as the controls say. Otherwise they take a fifth of a second to get there,
	// turn no farther than the tyres can use at that speed, and steer into a skid.
	NoSteeringAid bool
	// Filter says which shapes the wheels stand on. Zero means that of the chassis's first shape.
	Filter Filter
}

// A WheelDef describes one wheel of a vehicle.
type WheelDef struct {
	// Position is that of its centre on the chassis, in m, when the vehicle stands on level ground.
	Position geom3.Vec
	// Radius and Width are in m. Zero means 0.13 of the wheelbase, or less on a narrow track, and 0.65 of the radius.
	Radius, Width float64
	// Solid finds the ground by a cast of the whole wheel, which rolls over edges and bridges gaps. Otherwise a ray does, which is quicker.
	Solid bool
	// Drive is its share of the engine's torque, against those of the other wheels. If none has any, all have the same.
	Drive float64
	// Steered and Handbrake say that those act on it. If no wheel says so, those in the front third steer,
	// and the handbrake holds the others.
	Steered, Handbrake bool
	// Suspension carries the chassis, and Tyre grips the ground.
	Suspension Suspension
	Tyre       Tyre
}

// A Suspension is a wheel's spring and damper. They are tuned to the share of the chassis's mass that the wheel bears.
type Suspension struct {
	// Travel is how far the wheel can rise before its bump stop, in m. Zero means 0.55 of its radius.
	Travel float64
	// Hertz is the frequency at which the chassis bounces. The wheel hangs down until its spring is slack, by gravity
	// over the square of 2π Hertz. Zero makes that 0.4 of its radius, which is 1.35 Hz, or less under a tall chassis.
	Hertz float64
	// Damping is a ratio: 0 bounces on, and 1 just does not overshoot. Unset, it is 0.55.
	Damping Optional
	// AntiRoll is the stiffness against roll that a bar to the wheel across from it adds, as a share of what the springs give.
	// Unset, it is 0.5.
	AntiRoll Optional
}

// A Tyre has two slip curves, lengthwise and sideways, which share one friction circle. Each rises as a parabola
// to its peak, and then falls towards Sliding.
type Tyre struct {
	// Friction is mixed with that of the ground as a shape's is. Unset, it is 2, which gives 1.1 on the default ground.
	Friction Optional
	// PeakSlip is how much faster or slower than the ground it runs where it grips most, as a share. Zero means 0.12.
	PeakSlip float64
	// PeakAngle is the slip angle at which it grips most, in rad. Zero means 0.14 in front, and 0.09 behind.
	PeakAngle float64
	// Sliding is the share of its grip that is left far past the peak. Zero means 0.85.
	Sliding float64
	// RollingResistance is the share of its load that holds it back, unless the ground's is more. Unset, it is 0.015.
	RollingResistance Optional
}

// An Engine drives a vehicle. Its clutch works by itself, so it never stalls.
type Engine struct {
	// Power is its peak, in W. Zero means 0.28 of the weight times the vehicle's TopSpeed: 140 W a kilogram.
	Power float64
	// MaxRPM is its highest speed. Zero means 7,000.
	MaxRPM float64
	// Curve is the shape of its torque, at up to 64 even steps of speed from zero to MaxRPM, in any unit.
	// One number gives a flat curve. None gives that of a petrol engine.
	Curve []float64
	// Braking is its drag at MaxRPM without throttle, as a share of its peak torque. Unset, it is 0.15.
	Braking Optional
}

// A Gearbox joins an engine to the wheels.
type Gearbox struct {
	// Ratios are the turns of the engine for a turn of the wheels, in up to 32 gears from the first, and so falling.
	// None means five, of which the last reaches the vehicle's TopSpeed.
	Ratios []float64
	// Reverse is the same for going backwards, and needs Ratios. Zero means the first of those.
	Reverse float64
	// ShiftTime is how long a change of gear cuts the drive, in s. Unset, it is 0.13.
	ShiftTime Optional
	// Manual takes the gear from the controls. An automatic chooses it, and holds the brakes at a standstill.
	Manual bool
}
