//carom:derive

package vehicle

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/optional"
)

// A Def is all the settings of a vehicle. The public def documents its fields. That of a vehicle in a world never changes.
type Def struct {
	Wheels                                       []WheelDef
	Forward, Up                                  geom3.Vec
	Engine                                       Engine
	Gearbox                                      Gearbox
	TopSpeed, MaxSteering                        float64
	LimitedSlip, Brakes, Drag                    optional.Float
	Tracks, Topples                              bool
	NoAntiLock, NoTractionControl, NoSteeringAid bool
	Filter                                       store.Filter
}

// A WheelDef is the settings of one wheel.
type WheelDef struct {
	Position                  geom3.Vec
	Radius, Width, Drive      float64
	Solid, Steered, Handbrake bool
	Suspension                Suspension
	Tyre                      Tyre
}

// A Suspension is a wheel's spring, damper and anti-roll bar.
type Suspension struct {
	Travel, Hertz     float64
	Damping, AntiRoll optional.Float
}

// A Tyre is a wheel's friction and slip curves.
type Tyre struct {
	Friction, RollingResistance  optional.Float
	PeakSlip, PeakAngle, Sliding float64
}

// An Engine gives torque by its speed.
type Engine struct {
	Power, MaxRPM float64
	Curve         []float64
	Braking       optional.Float
}

// A Gearbox holds the ratios of the engine's speed to that of the wheels.
type Gearbox struct {
	Ratios    []float64
	Reverse   float64
	ShiftTime optional.Float
	Manual    bool
}

// Axes returns the unit vectors forward and up. Up is zero if the def's are parallel.
func (d *Def) Axes() (forward, up geom3.Vec) {
	const leastSine = 1e-6
	forward = cmp.Or(d.Forward, geom3.Vec{X: 1}).Unit()
	up = space.Without(cmp.Or(d.Up, geom3.Vec{Y: 1}).Unit(), forward)
	if up.Len() < leastSine {
		return forward, geom3.Vec{}
	}
	return forward, up.Unit()
}

func (d *Def) hash(h *digest.Hash) {
	const unset = -1
	e, g := &d.Engine, &d.Gearbox
	h.Ints(int32(len(d.Wheels)), int32(len(e.Curve)), int32(len(g.Ratios)), d.Filter.Group)
	h.Flags(d.Tracks, d.Topples, d.NoAntiLock, d.NoTractionControl, d.NoSteeringAid, g.Manual)
	h.Floats(d.TopSpeed, d.MaxSteering, d.LimitedSlip.Or(unset), d.Brakes.Or(unset), d.Drag.Or(unset))
	h.Floats(e.Power, e.MaxRPM, e.Braking.Or(unset), g.Reverse, g.ShiftTime.Or(unset))
	h.Floats(e.Curve...)
	h.Floats(g.Ratios...)
	h.Word(d.Filter.Layers)
	h.Word(d.Filter.Ignores)
	space.HashVec(h, d.Forward)
	space.HashVec(h, d.Up)
	for i := range d.Wheels {
		w := &d.Wheels[i]
		s, t := &w.Suspension, &w.Tyre
		space.HashVec(h, w.Position)
		h.Flags(w.Solid, w.Steered, w.Handbrake)
		h.Floats(w.Radius, w.Width, w.Drive, s.Travel, s.Hertz, s.Damping.Or(unset), s.AntiRoll.Or(unset))
		h.Floats(t.Friction.Or(unset), t.RollingResistance.Or(unset), t.PeakSlip, t.PeakAngle, t.Sliding)
	}
}
