//carom:derive

package view

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// region outlines the region of a field.
func (p pen3D) region(geometry geom3.Geometry, pose geom3.Pose) {
	line := func(from, to geom3.Vec) { p.line(pose.Apply(from), pose.Apply(to), fieldInk) }
	switch g := geometry.(type) {
	case geom3.Box:
		boxEdges3D(geom3.Bounds{Min: g.Size.Scale(-0.5), Max: g.Size.Scale(0.5)}, line)
	case geom3.Capsule:
		p.ball(pose.Apply(geom3.Vec{Y: g.Length / 2}), g.Radius)
		p.ball(pose.Apply(geom3.Vec{Y: -g.Length / 2}), g.Radius)
		rodSides3D(g.Radius, g.Length, line)
	case geom3.Plane: // a cross on its surface
		normal := g.Normal.Unit()
		for axis := range dimensions3D {
			var unit wire.Vec
			unit[axis] = 16 * p.mark
			arm := unpack3D(unit).AddScaled(normal, -unpack3D(unit).Dot(normal))
			line(arm.Neg(), arm)
		}
	default:
		outline3D(g, line)
	}
}

// rodSides3D draws the sides of a capsule or a cylinder.
func rodSides3D(radius, length float64, line func(from, to geom3.Vec)) {
	for _, side := range []wire.Vec{{radius, 0, 0}, {-radius, 0, 0}, {0, 0, radius}, {0, 0, -radius}}[:2*(dimensions3D-1)] {
		line(unpack3D(side).Add(geom3.Vec{Y: length / 2}), unpack3D(side).Add(geom3.Vec{Y: -length / 2}))
	}
}

// circle3D draws a circle in the plane of two axes.
func circle3D(center geom3.Vec, radius float64, u, v int, line func(from, to geom3.Vec)) {
	const sides = 48
	point := func(side int) geom3.Vec {
		var arm wire.Vec
		arm[u], arm[v] = math.Sincos(2 * math.Pi * float64(side) / sides)
		return center.AddScaled(unpack3D(arm), radius)
	}
	for side := range sides {
		line(point(side), point(side+1))
	}
}

// ballOutline3D draws a circle in the plane of each pair of axes.
func ballOutline3D(center geom3.Vec, radius float64, line func(from, to geom3.Vec)) {
	for u := range dimensions3D {
		for v := range u {
			circle3D(center, radius, u, v, line)
		}
	}
}

// boxEdges3D joins each pair of corners that differ along one axis.
func boxEdges3D(b geom3.Bounds, line func(from, to geom3.Vec)) {
	ends := [2]wire.Vec{pack3D(b.Min), pack3D(b.Max)}
	corner := func(i int) geom3.Vec { return unpack3D(wire.Vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}) }
	for i := range 1 << dimensions3D {
		for axis := range dimensions3D {
			if i>>axis&1 == 0 {
				line(corner(i), corner(i|1<<axis))
			}
		}
	}
}
