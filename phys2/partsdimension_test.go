package phys2

import "github.com/carom-physics/carom/geom2"

// These names have a counterpart in the other dimension, so that a test of loads or machines can be written once.

func wheelOf(radius, _ float64) (geom2.Geometry, geom2.Rot) { return ballOf(radius), geom2.Rot{} }
func columnOf(radius, height float64) geom2.Geometry        { return boxOf(2*radius, height) }
func acrossZ(...float64) []float64                          { return []float64{0} }

func addHingeAbout(w *World, a, b Body, anchor, _ geom2.Vec, def JointDef) Joint {
	return w.AddHinge(a, b, anchor, def)
}
