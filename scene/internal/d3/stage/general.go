//carom:derive

package stage

import (
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// axisKey returns the key of an axis of a general joint, such as "alongX".
func axisKey(n int) string {
	name := phys3.JointAxis(n).String()
	return strings.ToLower(name[:1]) + name[1:]
}

func placeGeneral(o *placement) joiner {
	frame := geom3.Pose{Position: o.anchor("anchor"), Rotation: readRot(insteadOf(o.Object, o.frames, "rotation"))}
	axes := readAxes(o.Get("axes")) // setting them later would wake the bodies
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddGeneral(a, b, frame, axes, def)
	}
}

func adjustAxes(o *doc.Object) func(phys3.Joint) {
	v := o.Get("axes")
	if !v.Given() {
		return nil
	}
	axes := readAxes(v)
	return func(j phys3.Joint) { j.SetAxes(axes) }
}

// readAxes reads the free axes of a general joint. Those that are not listed stay locked.
func readAxes(v doc.Value) (axes phys3.Axes) {
	o := v.Object()
	for n := range axes {
		units := &sliderType
		if n >= Dimensions {
			units = &hingeType
		}
		if axis := o.Get(axisKey(n)); axis.Given() {
			axes[n] = units.readAxisDef(axis.Object())
		}
	}
	o.End()
	return axes
}

func (t *jointType) readAxisDef(o *doc.Object) phys3.AxisDef {
	def := t.readDrive(o).to(phys3.JointDef{})
	if o.End() {
		o.Check(def.Validate())
	}
	return phys3.AxisDef{Free: true, Limits: def.Limits, Motor: def.Motor, Spring: def.Spring}
}

func writeAxes(j phys3.Joint) emit.Value {
	var all object
	for n, def := range j.Axes() {
		if n >= Dimensions {
			unwind(&def.Limits, &def.Spring, j.AxisPosition(phys3.JointAxis(n)))
		}
		var axis object
		axis.drive(def.Limits, def.Motor, def.Spring)
		all.SetIf(def.Free, axisKey(n), axis.Value())
	}
	return all.Value()
}
