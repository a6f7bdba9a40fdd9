//carom:derive

package joint

import (
	"math"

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
}

// A Def is all the settings of a joint. The public def documents its fields.
type Def struct {
	Min, Max                optional.Float
	Motor                   Motor
	Spring                  Spring
	Cone                    optional.Float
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

// targetSpring is the spring of a target joint that is given none.
var targetSpring = solver.Spring{Hertz: 5, Damping: 1}

// Setting describes the joint as rows.
func (j *Joint) Setting() solver.Setting {
	d, kind, endless := &j.Def, &Kinds[j.Type], math.Inf(1)
	s := solver.Setting{
		Locked: kind.Locked, Slides: kind.Slides, Spans: j.Type == Distance, Winds: j.winds(),
		MaxForce: d.MaxForce.Or(endless), MaxTorque: d.MaxTorque.Or(endless),
		Slide: d.drive(kind, solver.Slide), Twist: d.drive(kind, solver.Twist), Cone: d.Cone.Or(endless),
		BreakForce: d.BreakForce.Or(endless), BreakTorque: d.BreakTorque.Or(endless),
	}
	if kind.Spring == AllRows {
		s.LockSpring = solver.Spring{Hertz: d.Spring.Hertz, Damping: d.Spring.Damping}
	}
	switch j.Type {
	case Hinge:
		j.catch(&s.Twist)
	case Slider:
		j.catch(&s.Slide)
	case Distance:
		s.Slide.Rest = j.Length
		if d.Spring.Hertz == 0 && !d.Spring.HasRates() && d.Motor.MaxForce == 0 && !d.Min.Set && !d.Max.Set {
			s.Locked = solver.Slide
		}
	case Weld:
		s.Slides = d.Spring.Hertz > 0 // so that its stiffness turns with it
	case Target:
		if j.HoldsRotation {
			s.Locked = AllRows
		}
		if d.Spring.Hertz == 0 {
			s.LockSpring = targetSpring
		}
	}
	return s
}

// winds reports whether the joint's angle counts whole turns.
func (j *Joint) winds() bool { return j.Type == Hinge || j.Type == Wheel }

// drive returns those of the settings that act on a row.
func (d *Def) drive(kind *Kind, row solver.Rows) solver.Drive {
	drive := solver.Drive{Min: math.Inf(-1), Max: math.Inf(1)}
	if kind.Limits == row {
		drive.Min, drive.Max = d.Min.Or(drive.Min), d.Max.Or(drive.Max)
	}
	if kind.Motor == row {
		drive.Speed, drive.MaxForce = d.Motor.Speed, d.Motor.MaxForce
	}
	if kind.Spring == row {
		drive.Spring, drive.Rest = solver.Spring{Hertz: d.Spring.Hertz, Damping: d.Spring.Damping}, d.Spring.Rest
		drive.Rates, drive.SpringForce = solver.Rates{Stiffness: d.Spring.Stiffness, Viscosity: d.Spring.Viscosity}, d.Spring.MaxForce.Or(math.Inf(1))
	}
	return drive
}
