//carom:derive

package stage

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// readChanges reads the settings that a joint and a "set" action on it have in common.
func (t *jointType) readChanges(o *doc.Object) jointChanges {
	c := t.readDrive(o)
	if t.pitch != nil {
		readChange(&c, o.Get("ratchet"), t.pitch, func(d *phys3.JointDef) *float64 { return &d.Ratchet })
	}
	readChange(&c, o.Get("breakForce"), readBound, func(d *phys3.JointDef) *phys3.Optional { return &d.BreakForce })
	readChange(&c, o.Get("breakTorque"), readBound, func(d *phys3.JointDef) *phys3.Optional { return &d.BreakTorque })
	if t.tune != nil {
		t.tune(&c, o)
	}
	return c
}

// readDrive reads a spring, limits and a motor, as far as the type has them.
func (t *jointType) readDrive(o *doc.Object) (c jointChanges) {
	if !t.unsprung {
		readChange(&c, o.Get("spring"), t.readSpring, func(d *phys3.JointDef) *phys3.Spring { return &d.Spring })
	}
	if t.limit != nil {
		readChange(&c, o.Get("limits"), t.readLimits, func(d *phys3.JointDef) *phys3.Limits { return &d.Limits })
		readChange(&c, o.Get("motor"), t.readMotor, func(d *phys3.JointDef) *phys3.Motor { return &d.Motor })
	}
	return c
}

func readBound(v doc.Value) phys3.Optional { return phys3.Some(readStrength(v)) }

// readLimits reads [min, max], either of which may be null.
func (t *jointType) readLimits(v doc.Value) phys3.Limits {
	if v.Len() != 2 {
		v.Want("[min, max]")
		return phys3.Limits{}
	}
	var ends [2]phys3.Optional
	for i, item := range v.Items() {
		if item.String() != "null" {
			ends[i] = phys3.Some(t.limit(item))
		}
	}
	if ends[0].Or(math.Inf(-1)) > ends[1].Or(math.Inf(1)) {
		v.Failf("min must not be greater than max")
	}
	return phys3.Limits{Min: ends[0], Max: ends[1]}
}

func (t *jointType) readMotor(v doc.Value) phys3.Motor {
	o := v.Object()
	motor := phys3.Motor{Speed: t.speed(o.Get("speed")), MaxForce: readStrength(o.Need("maxForce"))}
	o.End()
	return motor
}

func (t *jointType) readSpring(v doc.Value) phys3.Spring {
	o := v.Object()
	hertz, stiffness, viscosity := o.Get("hertz"), o.Get("stiffness"), o.Get("viscosity")
	spring := phys3.Spring{Hertz: readStrength(hertz), Stiffness: readStrength(stiffness), Viscosity: readStrength(viscosity)}
	if most := o.Get("maxForce"); most.Given() {
		spring.MaxForce = readBound(most)
	}
	if !hertz.Given() && !stiffness.Given() && !viscosity.Given() {
		o.Failf("needs %q, %q or %q", "hertz", "stiffness", "viscosity")
	}
	spring.Damping = readStrength(o.Get("damping"))
	if t.rest != nil {
		spring.Rest = t.rest(o.Get("rest"))
	}
	o.End()
	return spring
}

func tuneTarget(c *jointChanges, o *doc.Object) {
	readChange(c, o.Get("maxForce"), readBound, func(d *phys3.JointDef) *phys3.Optional { return &d.MaxForce })
	readChange(c, o.Get("maxTorque"), readBound, func(d *phys3.JointDef) *phys3.Optional { return &d.MaxTorque })
}

func (t *jointType) readAdjustment(o *doc.Object) func(phys3.Joint) {
	if t.adjust == nil {
		return nil
	}
	return t.adjust(o)
}

func adjustLength(o *doc.Object) func(phys3.Joint) {
	v := o.Get("length")
	if !v.Given() {
		return nil
	}
	length := readSpan(v)
	return func(j phys3.Joint) { j.SetLength(length) }
}

func adjustTarget(o *doc.Object) func(phys3.Joint) {
	point, rotation := o.Get("target"), o.Get("rotation")
	if !point.Given() {
		rotation.Failf("needs a %q too", "target")
		return nil
	}
	pose := geom3.Pose{Position: readPoint(point), Rotation: readRot(rotation)}
	if rotation.Given() {
		return func(j phys3.Joint) { j.SetTargetPose(pose) }
	}
	return func(j phys3.Joint) { j.SetTarget(pose.Position) }
}
