//carom:derive

package snapshot

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/sim"
)

func axisOf(a joint.Axis) Axis {
	return Axis{Free: a.Free, Limits: Limits{Optional(a.Min), Optional(a.Max)}, Motor: Motor(a.Motor), Spring: springOf(a.Spring)}
}

func (a Axis) get() joint.Axis {
	return joint.Axis{Free: a.Free, Min: a.Limits.Min.get(), Max: a.Limits.Max.get(), Motor: joint.Motor(a.Motor), Spring: a.Spring.get()}
}

// captureExtras adds what only a general joint or a ball joint has.
func (j *Joint) captureExtras(s *sim.Sim, i int32) {
	if s.Joints.All[i].Type == joint.General {
		j.Axes, j.Swing = convert(s.Joints.Axes(i)[:], axisOf), s.Solver.JointSwing(i)
	}
	if target, given := s.Joints.TargetRotation(i); given {
		j.TargetRotation = []Rot{rotOf(target)}
	}
}

func (b *builder) checkExtras(record *Joint) {
	t := joint.Type(record.Type)
	if t == joint.General || len(record.Axes) > 0 {
		check.Require(t == joint.General && len(record.Axes) == len(joint.Axes{}), "Joints: the axes are malformed")
		must("joint", b.rules.Axes(record.axes()))
	}
	for _, target := range record.TargetRotation {
		check.Require(t == joint.Ball && len(record.TargetRotation) == 1, "Joints: a target rotation is malformed")
		requirePose(geom3.Pose{Rotation: target.get()})
	}
}

func (j *Joint) axes() *joint.Axes { return (*joint.Axes)(convert(j.Axes, Axis.get)) }

// setExtras undoes captureExtras for a joint that has been added.
func (b *builder) setExtras(i int32, record *Joint) {
	js := &b.world.Joints
	if len(record.Axes) > 0 {
		js.GiveAxes(i, record.axes())
		if math.Abs(record.Swing) < farthest {
			b.world.Solver.SetJointSwing(i, record.Swing)
		}
	}
	for _, target := range record.TargetRotation {
		js.GiveTargetRotation(i, target.get())
	}
}
