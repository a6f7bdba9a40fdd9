package phys3

import "github.com/carom-physics/carom/geom3"

// These names have a counterpart in the other dimension, so that a test of loads or machines can be written once.

// wheelOf returns a wheel, and the rotation that puts its axle along z.
func wheelOf(radius, width float64) (geom3.Geometry, geom3.Rot) {
	return geom3.Cylinder{Radius: radius, Length: width}, geom3.Quat(1, 0, 0, 1)
}

// columnOf returns a cylinder that stands on a flat end.
func columnOf(radius, height float64) geom3.Geometry {
	return geom3.Cylinder{Radius: radius, Length: height}
}

// addHingeAbout adds a hinge whose axis counts only where there is a choice.
func addHingeAbout(w *World, a, b Body, anchor, axis geom3.Vec, def JointDef) Joint {
	return w.AddHinge(a, b, anchor, axis, def)
}

// acrossZ returns places along z, of which the plane has just one.
func acrossZ(places ...float64) []float64 { return places }
