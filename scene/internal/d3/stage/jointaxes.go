package stage

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var moreJointTypes = []doc.Choice[jointType]{
	{Word: "ball", Meaning: jointType{place: placeBall, limit: doc.Value.Angle, rest: doc.Value.Angle, speed: doc.Value.Angle, tune: tuneCone, adjust: adjustTargetRotation}},
}

func areParallel(a, b geom3.Vec) bool {
	const leastSine = 1e-3
	return a.Unit().Cross(b.Unit()).Len() < leastSine
}

// readAbout reads the rotation of a frame that gives the axis of its angle. Its y axis is along, unless that is zero.
func readAbout(o *doc.Object, along geom3.Vec) (rotation geom3.Rot, given bool) {
	about := readAxis(insteadOf(o, "rotation", "about"), geom3.Vec{})
	switch {
	case about == geom3.Vec{}:
		return rotation, false
	case along != geom3.Vec{} && areParallel(about, along):
		o.Get("along").Failf("must not be parallel to %q", "about")
		return rotation, false
	}
	return phys3.FrameAbout(geom3.Vec{}, about, along).Rotation, true
}

func placeHinge(o *placement) joiner {
	anchor, axis := o.anchor("anchor"), o.axis("axis", geom3.Vec{Z: 1})
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddHinge(a, b, anchor, axis, def)
	}
}

func placeBall(o *placement) joiner {
	anchor, axis := o.anchor("anchor"), o.axis("axis", geom3.Vec{})
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddBall(a, b, anchor, axis, def)
	}
}

func placeWheel(o *placement) joiner {
	anchor, axis, axle := o.anchor("anchor"), o.axis("axis", geom3.Vec{Y: 1}), o.axis("axle", geom3.Vec{Z: 1})
	if areParallel(axis, axle) {
		o.Get("axle").Failf("must not be parallel to %q, along which the wheel travels", "axis")
		o.Get("axis").Failf("is the way that the wheel travels, and must not be parallel to %q, which is [0, 0, 1] unless given", "axle")
	}
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddWheel(a, b, anchor, axis, axle, def)
	}
}

func tuneCone(c *jointChanges, o *doc.Object) {
	read := func(v doc.Value) phys3.Optional {
		cone := v.Angle()
		if cone < 0 || cone > math.Pi {
			v.Want("from 0 to 180 degrees")
		}
		return phys3.Some(cone)
	}
	readChange(c, o.Get("cone"), read, func(d *phys3.JointDef) *phys3.Optional { return &d.Cone })
	readChange(c, o.Get("coneZ"), read, func(d *phys3.JointDef) *phys3.Optional { return &d.ConeZ })
}

func adjustTargetRotation(o *doc.Object) func(phys3.Joint) {
	v := o.Get("targetRotation")
	if !v.Given() {
		return nil
	}
	rotation := readRot(v)
	return func(j phys3.Joint) { j.SetTargetRotation(rotation) }
}

// targetRotation writes that of a ball joint.
func (o *object) targetRotation(j phys3.Joint) {
	if j.Type() == phys3.BallJoint {
		rotation, given := j.TargetRotation()
		o.SetIf(given, "targetRotation", writeRot(rotation))
	}
}

func tuneWheel(c *jointChanges, o *doc.Object) {
	readChange(c, o.Get("steering"), doc.Value.Angle, func(d *phys3.JointDef) *float64 { return &d.Steering })
}
