//carom:derive

package snapshot

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/slot"
)

func vehicleOf(s *sim.Sim, v *vehicle.Vehicle) Vehicle {
	return Vehicle{
		Def: vehicleDefOf(v.Def), Body: s.BodySlots.Handle(v.Body).ID(), Controls: Controls(v.Controls), Drive: Drive(v.State),
		Wheels: convert(v.Wheels, wheelOf),
	}
}

func (b *builder) vehicles() {
	w := b.world
	all := convert(b.Vehicles, func(record Vehicle) vehicle.Vehicle {
		def := record.Def.get()
		v := vehicle.Vehicle{
			Def: &def, Body: b.body(record.Body), Controls: vehicle.Controls(record.Controls), State: vehicle.State(record.Drive),
			Wheels: convert(record.Wheels, Wheel.get),
		}
		must("vehicle", cmp.Or(b.rules.Vehicle(v.Def), b.rules.Controls(&v.Controls, v.Def), v.Validate()))
		check.Require(len(v.Wheels) == len(def.Wheels) && v.Body != store.Ground && w.Bodies[v.Body].Character == 0, "Vehicles: one is malformed")
		for i := range v.Wheels {
			g := &v.Wheels[i].Ground
			check.Require(!g.Found() || w.ShapeSlots.Holds(g.Shape) && w.Shapes[g.Shape.Index].Body != v.Body, "Vehicles: a wheel is on no shape")
		}
		return v
	})
	for i := 1; i < len(all); i++ {
		check.Require(all[i-1].Body < all[i].Body, "Vehicles: they must be in the order of their bodies")
	}
	w.Vehicles.Load(all)
}

func wheelOf(w vehicle.Wheel) Wheel {
	g := &w.Ground
	return Wheel{
		Ground: Footing{Shape: g.Shape.ID(), Point: Vec(g.Point), Normal: Vec(g.Normal), Part: g.Part}, Friction: g.Friction,
		Compression: w.Compression, Steering: w.Steering, Angle: w.Angle, Rim: w.Rim, Speed: Planar(w.Speed),
		Spring: w.Spring, Stop: w.Stop, Force: Planar(w.Force), Transfer: w.Transfer,
	}
}

func (w Wheel) get() vehicle.Wheel {
	g := &w.Ground
	return vehicle.Wheel{
		Ground:      vehicle.Ground{Shape: slot.FromID(g.Shape), Point: g.Point.get(), Normal: g.Normal.get(), Part: g.Part, Friction: w.Friction},
		Compression: w.Compression, Steering: w.Steering, Angle: w.Angle, Rim: w.Rim, Speed: vehicle.Planar(w.Speed),
		Spring: w.Spring, Stop: w.Stop, Force: vehicle.Planar(w.Force), Transfer: w.Transfer,
	}
}

func vehicleDefOf(d *vehicle.Def) VehicleDef {
	e, g := &d.Engine, &d.Gearbox
	return VehicleDef{
		Wheels: convert(d.Wheels, wheelDefOf), Forward: Vec(d.Forward), Up: Vec(d.Up), TopSpeed: d.TopSpeed, MaxSteering: d.MaxSteering,
		Power: e.Power, MaxRPM: e.MaxRPM, Curve: e.Curve, Braking: Optional(e.Braking),
		Ratios: g.Ratios, Reverse: g.Reverse, ShiftTime: Optional(g.ShiftTime), Manual: g.Manual,
		LimitedSlip: Optional(d.LimitedSlip), Brakes: Optional(d.Brakes), Drag: Optional(d.Drag), Tracks: d.Tracks, Topples: d.Topples,
		NoAntiLock: d.NoAntiLock, NoTractionControl: d.NoTractionControl, NoSteeringAid: d.NoSteeringAid, Filter: Filter(d.Filter),
	}
}

func (d *VehicleDef) get() vehicle.Def {
	return vehicle.Def{
		Wheels: convert(d.Wheels, WheelDef.get), Forward: d.Forward.get(), Up: d.Up.get(), TopSpeed: d.TopSpeed, MaxSteering: d.MaxSteering,
		Engine:      vehicle.Engine{Power: d.Power, MaxRPM: d.MaxRPM, Curve: slices.Clone(d.Curve), Braking: d.Braking.get()},
		Gearbox:     vehicle.Gearbox{Ratios: slices.Clone(d.Ratios), Reverse: d.Reverse, ShiftTime: d.ShiftTime.get(), Manual: d.Manual},
		LimitedSlip: d.LimitedSlip.get(), Brakes: d.Brakes.get(), Drag: d.Drag.get(), Tracks: d.Tracks, Topples: d.Topples,
		NoAntiLock: d.NoAntiLock, NoTractionControl: d.NoTractionControl, NoSteeringAid: d.NoSteeringAid, Filter: store.Filter(d.Filter),
	}
}

func wheelDefOf(w vehicle.WheelDef) WheelDef {
	s, t := &w.Suspension, &w.Tyre
	return WheelDef{
		Position: Vec(w.Position), Radius: w.Radius, Width: w.Width, Drive: w.Drive, Solid: w.Solid, Steered: w.Steered, Handbrake: w.Handbrake,
		Travel: s.Travel, Hertz: s.Hertz, Damping: Optional(s.Damping), AntiRoll: Optional(s.AntiRoll),
		Friction: Optional(t.Friction), RollingResistance: Optional(t.RollingResistance), PeakSlip: t.PeakSlip, PeakAngle: t.PeakAngle, Sliding: t.Sliding,
	}
}

func (w WheelDef) get() vehicle.WheelDef {
	return vehicle.WheelDef{
		Position: geom3.Vec(w.Position), Radius: w.Radius, Width: w.Width, Drive: w.Drive, Solid: w.Solid, Steered: w.Steered, Handbrake: w.Handbrake,
		Suspension: vehicle.Suspension{Travel: w.Travel, Hertz: w.Hertz, Damping: w.Damping.get(), AntiRoll: w.AntiRoll.get()},
		Tyre:       vehicle.Tyre{Friction: w.Friction.get(), RollingResistance: w.RollingResistance.get(), PeakSlip: w.PeakSlip, PeakAngle: w.PeakAngle, Sliding: w.Sliding},
	}
}
