package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

var moreJointTypes []doc.Choice[jointType]

func placeHinge(o *doc.Object) joiner {
	anchor := readPoint(o.Need("anchor"))
	return func(w *phys2.World, a, b phys2.Body, def phys2.JointDef) phys2.Joint {
		return w.AddHinge(a, b, anchor, def)
	}
}

func placeWheel(o *doc.Object) joiner {
	anchor, axis := readPoint(o.Need("anchor")), readAxis(o.Get("axis"), geom2.Vec{Y: 1})
	return func(w *phys2.World, a, b phys2.Body, def phys2.JointDef) phys2.Joint {
		return w.AddWheel(a, b, anchor, axis, def)
	}
}

// Nothing steers in 2D.
func tuneWheel(*doc.Object) []jointChange { return nil }
