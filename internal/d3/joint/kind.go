//carom:derive

package joint

import (
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/optional"
)

// A Type says how a joint lets its bodies move.
type Type uint8

// The types. Only three dimensions have Ball.
const (
	Hinge Type = iota
	Slider
	Distance
	Weld
	Wheel
	Target
	Ball
	Gear
	Pulley
	General
)

// A Kind makes a type of joint from Jacobian rows.
type Kind struct {
	Name   string
	Locked solver.Rows
	// The rows that each setting acts on, if any. A spring on locked rows makes them compliant.
	Limits, Motor, Spring solver.Rows
	Slides, Swings        bool
}

// AllRows is every way in which one body can move against another.
const AllRows = solver.Linear | solver.Angular

// Kinds is indexed by type.
var Kinds = [...]Kind{
	Hinge:    {Name: "hinge", Locked: AllRows &^ solver.Twist, Limits: solver.Twist, Motor: solver.Twist, Spring: solver.Twist},
	Slider:   {Name: "slider", Locked: AllRows &^ solver.Slide, Limits: solver.Slide, Motor: solver.Slide, Spring: solver.Slide, Slides: true},
	Distance: {Name: "distance", Limits: solver.Slide, Motor: solver.Slide, Spring: solver.Slide, Slides: true},
	Weld:     {Name: "weld", Locked: AllRows, Spring: AllRows},
	Wheel:    {Name: "wheel", Locked: AllRows &^ (solver.Slide | solver.Twist), Limits: solver.Slide, Motor: solver.Twist, Spring: solver.Slide, Slides: true},
	Target:   {Name: "target", Locked: solver.Linear, Spring: AllRows},
	Ball:     {Name: "ball", Locked: solver.Linear, Limits: solver.Twist, Motor: solver.Twist, Spring: solver.Twist, Swings: true},
	// Their lanes have no rows: see solver.Transmission.
	Gear:   {Name: "gear", Slides: true},
	Pulley: {Name: "pulley", Slides: true},
	// Its Axes say all of this.
	General: {Name: "general", Swings: true},
}

// A Def is all the settings of a joint. The public def documents its fields.
type Def struct {
	Min, Max                optional.Float
	Motor                   Motor
	Spring                  Spring
	Cone, ConeZ             optional.Float
	Ratchet                 float64
	Steering                float64
	MaxForce, MaxTorque     optional.Float
	BreakForce, BreakTorque optional.Float
	Collide                 bool
	Tag                     uint64
}

// A Motor drives a row at a speed, with at most some force.
type Motor struct{ Speed, MaxForce float64 }

// A Spring draws a row towards its rest.
type Spring struct {
	Hertz, Damping, Rest float64
	Stiffness, Viscosity float64
	MaxForce             optional.Float
}

// HasRates reports whether the spring is given in N/m and N·s/m.
func (s *Spring) HasRates() bool { return s.Stiffness > 0 || s.Viscosity > 0 }

// winds reports whether the joint's angle counts whole turns.
func (j *Joint) winds() bool { return j.Type == Hinge || j.Type == Wheel || j.Type == General }
