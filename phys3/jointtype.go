//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"math"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/invalid"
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
	_ // the ball joint of three dimensions
	GearJoint
	PulleyJoint
	GeneralJoint
)

// String returns the type's name as scene files spell it.
func (t JointType) String() string {
	if int(t) >= len(joint.Kinds) {
		return fmt.Sprintf("JointType(%d)", uint8(t))
	}
	return joint.Kinds[t].Name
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

// A Spring draws a joint towards its rest. Give either Hertz and Damping, or Stiffness and Viscosity.
//
// With Hertz its stiffness follows the mass of the two bodies, so that by themselves they would ring at that
// frequency in the pose in which it first acts. With Stiffness and MaxForce it is a position servo whose target is Rest.
// That of a weld or a target both moves and turns, with the same numbers for a radian as for a metre.
type Spring struct {
	// Hertz is the frequency. Zero is no spring. Past a quarter of [WorldDef.Substeps] times the steps a second,
	// it gets no stiffer.
	Hertz float64
	// Damping is a ratio: 0 rings on, and 1 just does not overshoot.
	Damping float64
	// Rest is the angle or travel at which it does not pull. Welds, targets and distance joints take none.
	Rest float64
	// Stiffness is in N/m, or in N·m/rad if the spring turns.
	Stiffness float64
	// Viscosity is in N·s/m, or in N·m·s/rad if the spring turns. By itself it makes a damper.
	Viscosity float64
	// MaxForce, in N or N·m, caps the pull and the damping together, alike in every direction. Unset, nothing does.
	MaxForce Optional
}

// maxSpringRate keeps a spring's terms within the solver's float32.
const maxSpringRate = 1e20

var errTwoSprings = invalid.Errorf("Spring.Stiffness", "give it and Viscosity, or Hertz and Damping, but not both")

func (s Spring) inner() joint.Spring {
	return joint.Spring{Hertz: s.Hertz, Damping: s.Damping, Rest: s.Rest, Stiffness: s.Stiffness, Viscosity: s.Viscosity, MaxForce: s.MaxForce.inner()}
}

func springOf(s joint.Spring) Spring {
	return Spring{Hertz: s.Hertz, Damping: s.Damping, Rest: s.Rest, Stiffness: s.Stiffness, Viscosity: s.Viscosity, MaxForce: optionalOf(s.MaxForce)}
}

// Validate returns an error that names a field which every type of joint would refuse.
func (d JointDef) Validate() error {
	inner := d.inner()
	return checkJointRanges(&inner)
}

// checkDrive checks the limits, motor and spring of a joint, or of one of its axes.
func checkDrive(d *joint.Axis) error {
	if d.Spring.HasRates() && (d.Spring.Hertz > 0 || d.Spring.Damping > 0) {
		return errTwoSprings
	}
	return cmp.Or(
		check.Range("Limits.Min", d.Min.Value, -tuning.MaxLength, tuning.MaxLength),
		check.Range("Limits.Max", d.Max.Or(tuning.MaxLength), d.Min.Or(-tuning.MaxLength), tuning.MaxLength),
		check.Range("Motor.Speed", d.Motor.Speed, -tuning.MaxSpeed, tuning.MaxSpeed),
		check.Range("Motor.MaxForce", d.Motor.MaxForce, 0, check.Unlimited),
		check.Range("Spring.Hertz", d.Spring.Hertz, 0, tuning.MaxSpeed),
		check.Range("Spring.Damping", d.Spring.Damping, 0, maxCoefficient),
		check.Range("Spring.Rest", d.Spring.Rest, -tuning.MaxLength, tuning.MaxLength),
		check.Range("Spring.Stiffness", d.Spring.Stiffness, 0, maxSpringRate),
		check.Range("Spring.Viscosity", d.Spring.Viscosity, 0, maxSpringRate),
		check.Range("Spring.MaxForce", d.Spring.MaxForce.Value, 0, check.Unlimited),
	)
}

func checkJointRanges(d *joint.Def) error {
	return cmp.Or(
		checkDrive(&joint.Axis{Min: d.Min, Max: d.Max, Motor: d.Motor, Spring: d.Spring}),
		checkRatchet(d.Ratchet),
		check.Range("Cone", d.Cone.Value, 0, math.Pi),
		check.Range("ConeZ", d.ConeZ.Value, 0, math.Pi),
		check.Range("Steering", d.Steering, -maxSteering, maxSteering),
		check.Range("MaxForce", d.MaxForce.Value, 0, check.Unlimited),
		check.Range("MaxTorque", d.MaxTorque.Value, 0, check.Unlimited),
		check.Range("BreakForce", d.BreakForce.Value, 0, check.Unlimited),
		check.Range("BreakTorque", d.BreakTorque.Value, 0, check.Unlimited),
	)
}

// checkJoint is Validate that also refuses what means nothing to a type of joint.
func checkJoint(t joint.Type, d *joint.Def) error {
	kind := &joint.Kinds[t]
	refuse := func(name string, refused bool) error {
		if refused {
			return invalid.Errorf(name, "a %s joint takes none", kind.Name)
		}
		return nil
	}
	if t == joint.Distance {
		if err := check.Range("Limits.Max", d.Max.Value, 0, tuning.MaxLength); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkJointRanges(d),
		refuse("Limits", kind.Limits == 0 && (d.Min.Set || d.Max.Set)),
		refuse("Motor", kind.Motor == 0 && d.Motor != joint.Motor{}),
		refuse("Spring.Rest", (kind.Spring == joint.AllRows || t == joint.Distance) && d.Spring.Rest != 0),
		refuse("Spring", kind.Spring == 0 && d.Spring != joint.Spring{}),
		refuse("Ratchet", !t.HasCoordinate() && d.Ratchet != 0),
		refuse("Cone", !kind.Swings && d.Cone.Set),
		refuse("ConeZ", !kind.Swings && d.ConeZ.Set),
		refuse("Steering", t != joint.Wheel && d.Steering != 0),
		refuse("MaxForce", t != joint.Target && d.MaxForce.Set),
		refuse("MaxTorque", t != joint.Target && d.MaxTorque.Set),
	)
}

func (d *JointDef) inner() joint.Def {
	inner := joint.Def{
		Min: d.Limits.Min.inner(), Max: d.Limits.Max.inner(), Motor: joint.Motor(d.Motor), Spring: d.Spring.inner(),
		MaxForce: d.MaxForce.inner(), MaxTorque: d.MaxTorque.inner(), BreakForce: d.BreakForce.inner(), BreakTorque: d.BreakTorque.inner(),
		Ratchet: d.Ratchet, Collide: d.Collide, Tag: d.Tag,
	}
	d.giveSwing(&inner)
	return inner
}

func jointDefOf(d *joint.Def) JointDef {
	def := JointDef{
		Limits: Limits{optionalOf(d.Min), optionalOf(d.Max)}, Motor: Motor(d.Motor), Spring: springOf(d.Spring),
		MaxForce: optionalOf(d.MaxForce), MaxTorque: optionalOf(d.MaxTorque), BreakForce: optionalOf(d.BreakForce), BreakTorque: optionalOf(d.BreakTorque),
		Ratchet: d.Ratchet, Collide: d.Collide, Tag: d.Tag,
	}
	def.takeSwing(d)
	return def
}
