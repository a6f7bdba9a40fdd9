package main

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
)

// What the scenes of particles and blasts need of each dimension.

func xyz2D(x, y, _ float64) geom2.Vec { return geom2.V(x, y) }
func xyz3D(x, y, z float64) geom3.Vec { return geom3.V(x, y, z) }

func anyTurn2D(r *rand.Rand) geom2.Rot { return geom2.Turn(7 * r.Float64()) }
func anyTurn3D(r *rand.Rand) geom3.Rot {
	return geom3.Quat(r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64())
}

// solids2D returns one geometry of each kind, about so wide.
func solids2D(size float64) []geom2.Geometry {
	h := size / 2
	polygon, _ := geom2.NewPolygon([]geom2.Vec{{X: -h, Y: -h}, {X: h, Y: -h}, {X: h, Y: h / 2}, {Y: h}, {X: -h}})
	return []geom2.Geometry{square(size), geom2.Circle{Radius: h}, geom2.Capsule{Radius: h / 2, Length: h}, polygon}
}

func solids3D(size float64) []geom3.Geometry {
	h := size / 2
	hull, _ := geom3.NewHull([]geom3.Vec{{X: -h, Y: -h}, {X: h, Y: -h}, {Y: -h, Z: h}, {Y: -h, Z: -h}, {Y: h}, {X: h, Z: h}, {X: -h, Z: -h}})
	return []geom3.Geometry{cube(size), geom3.Sphere{Radius: h}, geom3.Capsule{Radius: h / 2, Length: h}, geom3.Cylinder{Radius: h, Length: size}, hull}
}

// heap2D returns where box i of a close heap of 1,000 goes, beside the origin and above y = 0.
func heap2D(i int) geom2.Vec { return geom2.V(float64(i%40)+2, float64(i/40)+0.5) }
func heap3D(i int) geom3.Vec {
	return geom3.V(float64(i%10)+2, float64(i/100)+0.5, float64(i/10%10)-4.5)
}

// cloudWidth2D and cloudWidth3D leave most of 1,000 bodies, 0.5 m wide, partly in view of the middle.
const cloudWidth2D, cloudWidth3D = 150, 20
