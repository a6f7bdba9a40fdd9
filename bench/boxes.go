package main

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// bouncyBoxes3D has rows of closed boxes, each with a cube of fast elastic balls, so many to a side.
// No box reaches another, so the impact pass can resolve them side by side.
func bouncyBoxes3D(rows, columns, side int) func(workers int) trial {
	const radius, spacing, speed, wall, aisle = 0.2, 0.8, 20, 0.2, 3
	return func(workers int) trial {
		w, random := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers}), newJitter()
		width := spacing * float64(side)
		pitch, cube := width+aisle, geom3.V(width, width, width)
		for box := range rows * columns {
			center := geom3.V(float64(box%columns), 0, float64(box/columns)).Scale(pitch)
			for _, out := range []geom3.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
				slab := geom3.Box{Size: cube.AddScaled(out.Abs(), wall-width)}
				w.Ground().AddShape(slab, phys3.ShapeDef{Position: center.AddScaled(out, (width+wall)/2)})
			}
			for n := range side * side * side {
				cell := geom3.V(float64(n%side)+0.5, float64(n/side%side)+0.5, float64(n/side/side)+0.5)
				ball := w.addBody(phys3.BodyDef{Position: center.AddScaled(cube, -0.5).AddScaled(cell, spacing), Velocity: random.vec(speed)})
				ball.AddShape(geom3.Sphere{Radius: radius}, phys3.ShapeDef{Restitution: 1, Friction: phys3.Some(0)})
			}
		}
		return w.contained(func(at geom3.Vec) bool {
			return max(math.Abs(math.Remainder(at.X, pitch)), math.Abs(at.Y), math.Abs(math.Remainder(at.Z, pitch))) > width/2
		})
	}
}
