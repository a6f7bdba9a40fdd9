package phys3

import (
	"github.com/carom-physics/carom/geom3"
)

// addHinge and addWheel turn about z, and addPin adds the joint that holds only a point.

func addHinge(w *World, a, b Body, anchor geom3.Vec, def JointDef) Joint {
	return w.AddHinge(a, b, anchor, geom3.Vec{Z: 1}, def)
}

func addWheel(w *World, a, b Body, anchor, axis geom3.Vec, def JointDef) Joint {
	return w.AddWheel(a, b, anchor, axis, geom3.Vec{Z: 1}, def)
}

func addPin(w *World, a, b Body, anchor geom3.Vec, def JointDef) Joint {
	return w.AddBall(a, b, anchor, geom3.Vec{}, def)
}
