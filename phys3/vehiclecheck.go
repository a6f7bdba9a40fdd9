//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

const (
	maxWheels, maxCurve, maxGears = 64, 64, 32
	steepestLock                  = 1.5 // rad
	// leastSetting and mostSetting keep the products of a vehicle's settings finite.
	leastSetting, mostSetting = 1e-6, 1e30
)

// Validate returns an error that names a field which [World.AddVehicle] would refuse.
func (d VehicleDef) Validate() error { return checkVehicle(d.inner()) }

// checkSetting checks a number whose zero means a default.
func checkSetting(name string, value, most float64) error {
	if value > 0 {
		return check.Range(name, value, leastSetting, most)
	}
	return check.Range(name, value, 0, most)
}

func checkVehicle(d *vehicle.Def) error {
	if len(d.Wheels) == 0 || len(d.Wheels) > maxWheels {
		return invalid.Errorf("Wheels", "must be from 1 to %d, got %d", maxWheels, len(d.Wheels))
	}
	err := cmp.Or(
		check.Vec("Forward", d.Forward, check.Unlimited), check.Vec("Up", d.Up, check.Unlimited),
		checkSetting("TopSpeed", d.TopSpeed, tuning.MaxSpeed), checkSetting("MaxSteering", d.MaxSteering, steepestLock),
		check.Range("LimitedSlip", d.LimitedSlip.Value, 0, maxCoefficient), check.Range("Brakes", d.Brakes.Value, 0, mostSetting),
		check.Range("Drag", d.Drag.Value, 0, mostSetting), checkEngine(&d.Engine), checkGearbox(&d.Gearbox),
	)
	forward, up := d.Axes()
	if err == nil && up == (geom3.Vec{}) {
		return invalid.Errorf("Up", "must not be parallel to the forward axis, %v", forward)
	}
	spread := slices.ContainsFunc(d.Wheels, func(w vehicle.WheelDef) bool { return w.Position != d.Wheels[0].Position })
	for i := range d.Wheels {
		name := fmt.Sprintf("Wheels[%d].", i)
		err = cmp.Or(err, checkWheel(name, &d.Wheels[i]))
		if err == nil && !spread && d.Wheels[i].Radius == 0 {
			return invalid.Errorf(name+"Radius", "must be given, as there is no wheelbase for it to follow")
		}
	}
	return err
}

func checkWheel(name string, w *vehicle.WheelDef) error {
	s, t := &w.Suspension, &w.Tyre
	return cmp.Or(
		check.Vec(name+"Position", w.Position, tuning.MaxLength),
		checkSetting(name+"Radius", w.Radius, tuning.MaxLength/2), checkSetting(name+"Width", w.Width, tuning.MaxLength),
		check.Range(name+"Drive", w.Drive, 0, maxCoefficient),
		checkSetting(name+"Suspension.Travel", s.Travel, tuning.MaxLength), checkSetting(name+"Suspension.Hertz", s.Hertz, maxCoefficient),
		check.Range(name+"Suspension.Damping", s.Damping.Value, 0, maxCoefficient), check.Range(name+"Suspension.AntiRoll", s.AntiRoll.Value, 0, maxCoefficient),
		check.Range(name+"Tyre.Friction", t.Friction.Value, 0, maxCoefficient), check.Range(name+"Tyre.RollingResistance", t.RollingResistance.Value, 0, maxCoefficient),
		checkSetting(name+"Tyre.PeakSlip", t.PeakSlip, 1), checkSetting(name+"Tyre.PeakAngle", t.PeakAngle, steepestLock), checkSetting(name+"Tyre.Sliding", t.Sliding, 1),
	)
}

func checkEngine(e *vehicle.Engine) error {
	if len(e.Curve) > maxCurve {
		return invalid.Errorf("Engine.Curve", "must have at most %d numbers, got %d", maxCurve, len(e.Curve))
	}
	err := cmp.Or(check.Range("Engine.Power", e.Power, 0, mostSetting), checkSetting("Engine.MaxRPM", e.MaxRPM, tuning.MaxSpeed),
		check.Range("Engine.Braking", e.Braking.Value, 0, maxCoefficient))
	for _, torque := range e.Curve {
		err = cmp.Or(err, checkSetting("Engine.Curve", torque, mostSetting))
	}
	if err == nil && len(e.Curve) > 0 && slices.Max(e.Curve) == 0 {
		return invalid.Errorf("Engine.Curve", "must not be all zero")
	}
	return err
}

func checkGearbox(g *vehicle.Gearbox) error {
	switch {
	case len(g.Ratios) > maxGears:
		return invalid.Errorf("Gearbox.Ratios", "must be at most %d, got %d", maxGears, len(g.Ratios))
	case len(g.Ratios) == 0 && g.Reverse != 0:
		return invalid.Errorf("Gearbox.Reverse", "needs the ratios of the forward gears too")
	}
	err := cmp.Or(checkSetting("Gearbox.Reverse", g.Reverse, maxCoefficient), check.Range("Gearbox.ShiftTime", g.ShiftTime.Value, 0, tuning.MaxStep))
	for i, ratio := range g.Ratios {
		err = cmp.Or(err, check.Range("Gearbox.Ratios", ratio, leastSetting, maxCoefficient))
		if err == nil && i > 0 && ratio >= g.Ratios[i-1] {
			return invalid.Errorf("Gearbox.Ratios", "must fall from each gear to the next, got %v after %v", ratio, g.Ratios[i-1])
		}
	}
	return err
}

func checkControls(c *vehicle.Controls, d *vehicle.Def) error {
	return cmp.Or(check.Range("Throttle", c.Throttle, -1, 1), check.Range("Brake", c.Brake, 0, 1), check.Range("Handbrake", c.Handbrake, 0, 1),
		check.Range("Steering", c.Steering, -1, 1), check.Range("Gear", float64(c.Gear), -1, float64(d.Gears())))
}

func (d *VehicleDef) inner() *vehicle.Def {
	e, g := &d.Engine, &d.Gearbox
	inner := &vehicle.Def{
		Forward: d.Forward, Up: d.Up, TopSpeed: d.TopSpeed, MaxSteering: d.MaxSteering,
		Engine:      vehicle.Engine{Power: e.Power, MaxRPM: e.MaxRPM, Curve: slices.Clone(e.Curve), Braking: e.Braking.inner()},
		Gearbox:     vehicle.Gearbox{Ratios: slices.Clone(g.Ratios), Reverse: g.Reverse, ShiftTime: g.ShiftTime.inner(), Manual: g.Manual},
		LimitedSlip: d.LimitedSlip.inner(), Brakes: d.Brakes.inner(), Drag: d.Drag.inner(), Tracks: d.Tracks, Topples: d.Topples,
		NoAntiLock: d.NoAntiLock, NoTractionControl: d.NoTractionControl, NoSteeringAid: d.NoSteeringAid, Filter: d.Filter.inner(),
	}
	for _, w := range d.Wheels {
		s, t := w.Suspension, w.Tyre
		inner.Wheels = append(inner.Wheels, vehicle.WheelDef{
			Position: w.Position, Radius: w.Radius, Width: w.Width, Drive: w.Drive, Solid: w.Solid, Steered: w.Steered, Handbrake: w.Handbrake,
			Suspension: vehicle.Suspension{Travel: s.Travel, Hertz: s.Hertz, Damping: s.Damping.inner(), AntiRoll: s.AntiRoll.inner()},
			Tyre:       vehicle.Tyre{Friction: t.Friction.inner(), RollingResistance: t.RollingResistance.inner(), PeakSlip: t.PeakSlip, PeakAngle: t.PeakAngle, Sliding: t.Sliding},
		})
	}
	return inner
}

func vehicleDefOf(d *vehicle.Def) VehicleDef {
	e, g := &d.Engine, &d.Gearbox
	def := VehicleDef{
		Forward: d.Forward, Up: d.Up, TopSpeed: d.TopSpeed, MaxSteering: d.MaxSteering,
		Engine:      Engine{Power: e.Power, MaxRPM: e.MaxRPM, Curve: slices.Clone(e.Curve), Braking: optionalOf(e.Braking)},
		Gearbox:     Gearbox{Ratios: slices.Clone(g.Ratios), Reverse: g.Reverse, ShiftTime: optionalOf(g.ShiftTime), Manual: g.Manual},
		LimitedSlip: optionalOf(d.LimitedSlip), Brakes: optionalOf(d.Brakes), Drag: optionalOf(d.Drag), Tracks: d.Tracks, Topples: d.Topples,
		NoAntiLock: d.NoAntiLock, NoTractionControl: d.NoTractionControl, NoSteeringAid: d.NoSteeringAid, Filter: filterOf(d.Filter),
	}
	for _, w := range d.Wheels {
		s, t := w.Suspension, w.Tyre
		def.Wheels = append(def.Wheels, WheelDef{
			Position: w.Position, Radius: w.Radius, Width: w.Width, Drive: w.Drive, Solid: w.Solid, Steered: w.Steered, Handbrake: w.Handbrake,
			Suspension: Suspension{Travel: s.Travel, Hertz: s.Hertz, Damping: optionalOf(s.Damping), AntiRoll: optionalOf(s.AntiRoll)},
			Tyre:       Tyre{Friction: optionalOf(t.Friction), RollingResistance: optionalOf(t.RollingResistance), PeakSlip: t.PeakSlip, PeakAngle: t.PeakAngle, Sliding: t.Sliding},
		})
	}
	return def
}
