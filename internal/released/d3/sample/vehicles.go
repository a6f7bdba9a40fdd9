//carom:derive

package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// vehicles has a parked car with the default def, one with every setting that drives away, and a motorcycle that turns and
// changes gear on its bump stops, from x = -200.
func (r *Run) vehicles() part {
	add := func(x float64, like phys3.WheelDef, def phys3.VehicleDef) phys3.Vehicle {
		for _, at := range []geom3.Vec{xyz(1.3, -0.3, -0.8), xyz(1.3, -0.3, 0.8), xyz(-1.3, -0.3, -0.8), xyz(-1.3, -0.3, 0.8)} {
			like.Position = at
			def.Wheels = append(def.Wheels, like)
		}
		return r.world.AddVehicle(r.solid(geom3.Box{Size: xyz(3.6, 0.5, 1.6)}, phys3.BodyDef{Position: xy(x, 0.65), Mass: 1000}, phys3.ShapeDef{}), def)
	}
	add(-200, phys3.WheelDef{}, phys3.VehicleDef{})
	tuned := add(-210, phys3.WheelDef{
		Radius: 0.35, Width: 0.2, Solid: true, Drive: 2, Steered: true, Handbrake: true,
		Suspension: phys3.Suspension{Travel: 0.2, Hertz: 1.5, Damping: phys3.Some(0.5), AntiRoll: phys3.Some(0.25)},
		Tyre:       phys3.Tyre{Friction: phys3.Some(1.5), PeakSlip: 0.1, PeakAngle: 0.125, Sliding: 0.75, RollingResistance: phys3.Some(0.01)},
	}, phys3.VehicleDef{
		Forward: xy(-1, 0), Up: xy(0, 2), TopSpeed: 30, LimitedSlip: phys3.Some(0.5), Brakes: phys3.Some(9000), MaxSteering: 0.5, Drag: phys3.Some(0.4),
		Engine:  phys3.Engine{Power: 50e3, MaxRPM: 6000, Curve: []float64{100, 180, 150}, Braking: phys3.Some(0.1)},
		Gearbox: phys3.Gearbox{Ratios: []float64{12, 7}, Reverse: 14, ShiftTime: phys3.Some(0.2), Manual: true},
		Tracks:  true, Topples: true, NoAntiLock: true, NoTractionControl: true, NoSteeringAid: true, Filter: phys3.Filter{Layers: 2, Ignores: 4, Group: -3},
	})
	tuned.SetControls(phys3.Controls{Throttle: 0.5, Gear: 1})
	frame := r.solid(geom3.Box{Size: xyz(1.2, 0.3, 0.3)}, phys3.BodyDef{Position: xy(-160, 0.65), Mass: 200}, phys3.ShapeDef{})
	bike := r.world.AddVehicle(frame, phys3.VehicleDef{
		Wheels: []phys3.WheelDef{{Position: xy(0.7, -0.3)}, {Position: xy(-0.7, -0.3)}}, Gearbox: phys3.Gearbox{ShiftTime: phys3.Some(1), Manual: true},
	})
	bike.SetControls(phys3.Controls{Throttle: 0.2, Gear: 1})
	return func(left int) {
		switch left {
		case 10:
			bike.SetControls(phys3.Controls{Steering: 0.3, Gear: 2})
		case 0:
			tuned.SetControls(phys3.Controls{Throttle: 0.25, Brake: 0.02, Handbrake: 0.01, Steering: 0.02, Gear: 2})
		}
		frame.ApplyForce(xy(0, -12000))
	}
}

func describeVehicle(all *record.Record, b phys3.Body) {
	v, ok := b.Vehicle()
	if !ok {
		return
	}
	s, def := all.Of("vehicle", b.ID()), v.Def()
	for i, wheel := range v.Wheels() {
		s := all.Of("wheel", b.ID(), i)
		s.Note("Def", exact, def.Wheels[i])
		s.Note("Ground", exact, wheel.Ground.Shape)
		s.Note("Place", derived, wheel.LocalPose.Position)
		s.Note("Motion", derived, []float64{wheel.Steering, wheel.Spin, wheel.Load, wheel.Traction, wheel.Cornering})
	}
	s.Note("Def", exact, def)
	s.Note("Def.Wheels", exact, len(def.Wheels)) // in place of the list, whose spelling a new field would change
	s.Note("Controls", exact, v.Controls())
	s.Note("Gear", exact, v.Gear())
	s.Note("RPM", derived, v.RPM())
}
