package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var moreJointTypes []doc.Choice[jointType]

func placeHinge(o *placement) joiner {
	anchor := o.anchor("anchor")
	return func(w *phys2.World, a, b phys2.Body, def phys2.JointDef) phys2.Joint {
		return w.AddHinge(a, b, anchor, def)
	}
}

func placeWheel(o *placement) joiner {
	anchor, axis := o.anchor("anchor"), o.axis("axis", geom2.Vec{Y: 1})
	return func(w *phys2.World, a, b phys2.Body, def phys2.JointDef) phys2.Joint {
		return w.AddWheel(a, b, anchor, axis, def)
	}
}

// Nothing steers or swings in 2D.
func tuneWheel(*jointChanges, *doc.Object) {}
func tuneCone(*jointChanges, *doc.Object)  {}
func (*object) targetRotation(phys2.Joint) {}

// Every angle is about one axis in 2D.
func readAbout(*doc.Object, geom2.Vec) (rotation geom2.Rot, given bool) { return rotation, false }
