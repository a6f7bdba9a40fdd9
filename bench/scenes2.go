package main

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

func square(side float64) geom2.Box { return geom2.Box{Size: geom2.V(side, side)} }

func largePyramid2D(workers int) trial {
	w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, NoSleep: true, Workers: workers})
	w.addFloor(geom2.V(200, 2))
	w.addPyramid(geom2.V(-49.5, 0.5), 100, square(1), 1)
	return w.standing(100)
}

func manyPyramids2D(workers int) trial {
	w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, NoSleep: true, Workers: workers})
	for r := range 20 {
		y := float64(11 * r)
		w.Ground().AddShape(geom2.Segment{A: geom2.V(-110, y), B: geom2.V(110, y)}, phys2.ShapeDef{})
		for c := range 20 {
			w.addPyramid(geom2.V(float64(11*c-109), y+0.5), 10, square(1), 1)
		}
	}
	return w.standing(10)
}

// smash2D drives a heavy box through 9,600 sleeping ones, in empty space.
func smash2D(workers int) trial {
	w := newWorld2D(phys2.WorldDef{Workers: workers})
	w.add(phys2.BodyDef{Position: geom2.V(-20, 0), Velocity: geom2.V(40, 0)}, square(8), 8)
	for i := range 120 {
		for j := range 80 {
			w.add(phys2.BodyDef{Position: geom2.V(30+0.4*float64(i), 0.4*float64(j-40)), Asleep: true}, square(0.4), 1)
		}
	}
	// Even a perfect bounce gives only twice the speed, which carries the farthest box to 480 m in 5 s.
	return w.contained(func(at geom2.Vec) bool { return at.Len() > 480 })
}
