//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"math"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/tuning"
)

// A JointType says how a joint lets its bodies move.
type JointType uint8

// The types, each named for the method that adds it, such as [World.AddHinge].
const (
	HingeJoint JointType = iota
	SliderJoint
	DistanceJoint
	WeldJoint
	WheelJoint
	TargetJoint
)

// String returns the type's name as scene files spell it.
func (t JointType) String() string {
	if int(t) >= len(jointKinds) {
		return fmt.Sprintf("JointType(%d)", uint8(t))
	}
	return jointKinds[t].name
}

// A jointKind makes a type of joint from the solver's rows.
type jointKind struct {
	name   string
	locked solver.Rows
	// The rows that each setting acts on, if any. A spring on locked rows makes them give.
	limits, motor, spring solver.Rows
	slides, swings        bool
}

const allRows = solver.Linear | solver.Angular

// jointKinds is indexed by type. Only three dimensions have the last.
var jointKinds = [...]jointKind{
	HingeJoint:    {name: "hinge", locked: allRows &^ solver.Twist, limits: solver.Twist, motor: solver.Twist, spring: solver.Twist},
	SliderJoint:   {name: "slider", locked: allRows &^ solver.Slide, limits: solver.Slide, motor: solver.Slide, spring: solver.Slide, slides: true},
	DistanceJoint: {name: "distance", limits: solver.Slide, motor: solver.Slide, spring: solver.Slide, slides: true},
	WeldJoint:     {name: "weld", locked: allRows, spring: allRows},
	WheelJoint:    {name: "wheel", locked: allRows &^ (solver.Slide | solver.Twist), limits: solver.Slide, motor: solver.Twist, spring: solver.Slide, slides: true},
	TargetJoint:   {name: "target", locked: solver.Linear, spring: allRows},
	{name: "ball", locked: solver.Linear, limits: solver.Twist, motor: solver.Twist, spring: solver.Twist, swings: true},
}

// Limits bound a joint's angle, in rad, or its travel or length, in m. Either may be unset.
type Limits struct{ Min, Max Optional }

// Between returns the limits with both ends set.
func Between(low, high float64) Limits { return Limits{Some(low), Some(high)} }

// A Motor drives a joint at a speed, as far as its strength allows. At a speed of zero it is a brake, or friction.
type Motor struct {
	// Speed is in rad/s or m/s.
	Speed float64
	// MaxForce is in N, or in N·m if the motor turns. Zero turns the motor off.
	MaxForce float64
}

// A Spring draws a joint towards its rest. Its stiffness follows the mass of the two bodies, so that by
// themselves they would ring at its frequency.
type Spring struct {
	// Hertz is the frequency. Zero is no spring. Past a quarter of the substeps a second, it gets no stiffer.
	Hertz float64
	// Damping is a ratio: 0 rings on, and 1 just does not overshoot.
	Damping float64
	// Rest is the angle or travel at which it does not pull. Welds, targets and distance joints take none.
	Rest float64
}

// targetSpring is the spring of a target joint that is given none.
var targetSpring = solver.Spring{Hertz: 5, Damping: 1}

// Validate returns an error that names a field which every type of joint would refuse.
func (d JointDef) Validate() error {
	return cmp.Or(
		checkRange("Limits.Min", d.Limits.Min.value, -tuning.MaxLength, tuning.MaxLength),
		checkRange("Limits.Max", d.Limits.Max.Or(tuning.MaxLength), d.Limits.Min.Or(-tuning.MaxLength), tuning.MaxLength),
		checkRange("Motor.Speed", d.Motor.Speed, -tuning.MaxSpeed, tuning.MaxSpeed),
		checkRange("Motor.MaxForce", d.Motor.MaxForce, 0, unlimited),
		checkRange("Spring.Hertz", d.Spring.Hertz, 0, tuning.MaxSpeed),
		checkRange("Spring.Damping", d.Spring.Damping, 0, maxCoefficient),
		checkRange("Spring.Rest", d.Spring.Rest, -tuning.MaxLength, tuning.MaxLength),
		d.checkSwing(),
		checkRange("MaxForce", d.MaxForce.value, 0, unlimited),
		checkRange("MaxTorque", d.MaxTorque.value, 0, unlimited),
		checkRange("BreakForce", d.BreakForce.value, 0, unlimited),
		checkRange("BreakTorque", d.BreakTorque.value, 0, unlimited),
	)
}

// check is Validate that also refuses what means nothing to a type of joint.
func (d *JointDef) check(t JointType) error {
	kind := &jointKinds[t]
	refuse := func(name string, refused bool) error {
		if refused {
			return fmt.Errorf("%s: a %s joint takes none", name, kind.name)
		}
		return nil
	}
	if t == DistanceJoint {
		if err := checkRange("Limits.Max", d.Limits.Max.value, 0, tuning.MaxLength); err != nil {
			return err
		}
	}
	return cmp.Or(
		d.Validate(),
		refuse("Limits", kind.limits == 0 && d.Limits != Limits{}),
		refuse("Motor", kind.motor == 0 && d.Motor != Motor{}),
		refuse("Spring.Rest", (kind.spring == allRows || t == DistanceJoint) && d.Spring.Rest != 0),
		refuse("Cone", !kind.swings && d.cone().set),
		refuse("Steering", t != WheelJoint && d.steering() != 0),
		refuse("MaxForce", t != TargetJoint && d.MaxForce.set),
		refuse("MaxTorque", t != TargetJoint && d.MaxTorque.set),
	)
}

// setting says what the solver is to do for a joint.
func (j *joint) setting() solver.Setting {
	d, kind, endless := &j.def, &jointKinds[j.kind], math.Inf(1)
	s := solver.Setting{
		Locked: kind.locked, Slides: kind.slides, Spans: j.kind == DistanceJoint, Winds: j.kind == HingeJoint || j.kind == WheelJoint,
		MaxForce: d.MaxForce.Or(endless), MaxTorque: d.MaxTorque.Or(endless),
		Slide: d.drive(kind, solver.Slide), Twist: d.drive(kind, solver.Twist), Cone: d.cone().Or(endless),
		BreakForce: d.BreakForce.Or(endless), BreakTorque: d.BreakTorque.Or(endless),
	}
	if kind.spring == allRows {
		s.LockSpring = solver.Spring{Hertz: d.Spring.Hertz, Damping: d.Spring.Damping}
	}
	switch j.kind {
	case DistanceJoint:
		s.Slide.Rest = j.length
		if d.Spring.Hertz == 0 && d.Motor.MaxForce == 0 && d.Limits == (Limits{}) {
			s.Locked = solver.Slide
		}
	case TargetJoint:
		if j.holdsRotation {
			s.Locked = allRows
		}
		if d.Spring.Hertz == 0 {
			s.LockSpring = targetSpring
		}
	}
	return s
}

// drive returns those of the settings that act on a row.
func (d *JointDef) drive(kind *jointKind, row solver.Rows) solver.Drive {
	drive := solver.Drive{Min: math.Inf(-1), Max: math.Inf(1)}
	if kind.limits == row {
		drive.Min, drive.Max = d.Limits.Min.Or(drive.Min), d.Limits.Max.Or(drive.Max)
	}
	if kind.motor == row {
		drive.Speed, drive.MaxForce = d.Motor.Speed, d.Motor.MaxForce
	}
	if kind.spring == row {
		drive.Spring, drive.Rest = solver.Spring{Hertz: d.Spring.Hertz, Damping: d.Spring.Damping}, d.Spring.Rest
	}
	return drive
}
