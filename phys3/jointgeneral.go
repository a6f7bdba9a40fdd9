//carom:derive

package phys3

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/invalid"
)

// A JointAxis is one of the ways in which B can move against A, such as [AlongX].
type JointAxis uint8

// String returns the name of the axis's constant.
func (a JointAxis) String() string {
	return nameOf(a, "JointAxis", axisNames[:]...)
}

// An AxisDef holds the settings of one axis of a general joint, in m or rad. The zero value locks it where the frames meet.
type AxisDef struct {
	// Free unlocks the axis, which the other fields need.
	Free   bool
	Limits Limits
	Motor  Motor
	Spring Spring
}

// Axes are those of a general joint, indexed by [JointAxis]. A literal with keys locks those that it leaves out.
type Axes [len(axisNames)]AxisDef

// Validate returns an error that names a field which is invalid.
func (axes Axes) Validate() error {
	inner := axes.inner()
	return checkAxes(&inner)
}

func checkAxes(axes *joint.Axes) error {
	for n := range axes {
		if axis := &axes[n]; !axis.Free && *axis != (joint.Axis{}) {
			return invalid.Errorf(axisNames[n]+".Free", "must be set for an axis with Limits, a Motor or a Spring")
		} else if err := checkDrive(axis); err != nil {
			return invalid.Within(axisNames[n], err)
		}
	}
	return nil
}

func (d *AxisDef) inner() joint.Axis {
	return joint.Axis{Free: d.Free, Min: d.Limits.Min.inner(), Max: d.Limits.Max.inner(), Motor: joint.Motor(d.Motor), Spring: d.Spring.inner()}
}

func (axes *Axes) inner() (inner joint.Axes) {
	for n := range axes {
		inner[n] = axes[n].inner()
	}
	return inner
}

// AddGeneral joins two bodies at a frame of the world, with each axis of that frame locked, or free with limits, a motor and
// a spring of its own: a gantry, a turret, an engine mount. The def takes none of those three.
//
// Where a named joint does the job, it is quicker.
func (w *World) AddGeneral(a, b Body, frame geom3.Pose, axes Axes, def JointDef) Joint {
	inner := axes.inner()
	must("AddGeneral", checkFrame("frame", frame))
	must("AddGeneral", checkAxes(&inner))
	added := w.addJoint("AddGeneral", GeneralJoint, a, b, [2]geom3.Pose{frame, frame}, &def)
	w.sim.Joints.GiveAxes(added.slot.Index, &inner)
	return added
}

func (h Joint) axes(call string) *joint.Axes {
	h.getOf(call, GeneralJoint)
	return h.world.sim.Joints.Axes(h.slot.Index)
}

// Axes returns the settings of a general joint's axes.
func (h Joint) Axes() (axes Axes) {
	for n, a := range h.axes("Axes") {
		axes[n] = AxisDef{a.Free, Limits{optionalOf(a.Min), optionalOf(a.Max)}, Motor(a.Motor), springOf(a.Spring)}
	}
	return axes
}

// SetAxes changes [Joint.Axes], and wakes the bodies if any is new. An axis that it locks is drawn back to zero.
func (h Joint) SetAxes(axes Axes) {
	h.axes("SetAxes")
	inner := axes.inner()
	h.setAxes("SetAxes", &inner)
}

// SetAxis is [Joint.SetAxes] for one axis.
func (h Joint) SetAxis(axis JointAxis, def AxisDef) {
	axes := *h.axes("SetAxis")
	axes[axis.row("SetAxis")] = def.inner()
	h.setAxes("SetAxis", &axes)
}

func (h Joint) setAxes(call string, axes *joint.Axes) {
	must(call, checkAxes(axes))
	h.world.sim.Joints.SetAxes(h.slot.Index, axes)
}

func (a JointAxis) row(call string) int {
	if int(a) >= len(axisNames) {
		must(call, invalid.Errorf("axis", "must be one of the JointAxis constants, got %d", a))
	}
	return int(a)
}

// AxisPosition returns how far a general joint has moved along an axis, in m, or turned about it, in rad.
func (h Joint) AxisPosition(axis JointAxis) float64 {
	h.axes("AxisPosition")
	position, _ := h.world.sim.Joints.Row(h.slot.Index, axis.row("AxisPosition"))
	return position
}

// AxisSpeed returns the rate of [Joint.AxisPosition], in m/s or rad/s.
func (h Joint) AxisSpeed(axis JointAxis) float64 {
	h.axes("AxisSpeed")
	_, speed := h.world.sim.Joints.Row(h.slot.Index, axis.row("AxisSpeed"))
	return speed
}

// SetTargetRotation has the Spring of a hinge or a ball joint draw B to a rotation in A's axes, as an animation gives that of
// a bone in its parent's. It is reached where b.Rotation() is a.Rotation().Mul(rotation).
//
// A ball joint turns the shortest way there, and Spring.Rest twists it further. A hinge gets the nearest angle as its Spring.Rest.
func (h Joint) SetTargetRotation(rotation geom3.Rot) {
	const call = "SetTargetRotation"
	js, j := h.set(call), h.get(call)
	must(call, check.Rot("rotation", rotation))
	switch j.Type {
	case joint.Ball:
		js.SetTargetRotation(h.slot.Index, rotation)
	case joint.Hinge:
		def := j.Def
		def.Spring.Rest = js.AngleFor(h.slot.Index, rotation)
		h.setDef(call, &def)
	default:
		must(call, fmt.Errorf("needs a hinge or a ball joint, got a %v joint", JointType(j.Type)))
	}
}
