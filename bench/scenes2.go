package main

import (
	"fmt"
	"math"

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

// spinner2D stirs 6,076 slightly bouncy shapes in a round bowl, with a paddle whose tips move at 100 m/s.
func spinner2D(workers int) trial {
	const radius, sides, speed = 40, 360, 5
	w, center := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, Workers: workers}), geom2.V(0, 32)
	var rim []geom2.Vec
	for n := range sides {
		rim = append(rim, center.Add(geom2.Turn(-2*math.Pi*float64(n)/sides).Apply(geom2.V(radius, 0))))
	}
	bowl := w.AddBody(phys2.BodyDef{Type: phys2.Static})
	bowl.AddShape(must(geom2.NewLoop(rim)), phys2.ShapeDef{Friction: phys2.Some(0.1)})
	paddle := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 12), NoSleep: true})
	blade := must(geom2.NewPolygon([]geom2.Vec{{X: -0.4, Y: -20}, {X: 0.4, Y: -20}, {X: 0.4, Y: 20}, {X: -0.4, Y: 20}}))
	paddle.AddShape(blade.Rounded(0.2), phys2.ShapeDef{Friction: phys2.Some(0), Density: phys2.Some(1)})
	hinge := w.AddHinge(bowl, paddle, paddle.Position(), phys2.JointDef{Motor: phys2.Motor{Speed: speed, MaxForce: 1e30}})
	for n := range 6076 {
		def := phys2.ShapeDef{Friction: phys2.Some(0.1), Restitution: 0.1, Density: phys2.Some(0.25)}
		if n%3 == 0 {
			def.Rotation = geom2.Turn(math.Pi / 2)
		}
		shapes := [...]geom2.Geometry{geom2.Capsule{Radius: 0.25, Length: 0.5}, geom2.Circle{Radius: 0.35}, square(0.7)}
		w.addBody(phys2.BodyDef{Position: geom2.V(0.5*float64(n%92)-23, 2+0.5*float64(n/92))}).AddShape(shapes[n%3], def)
	}
	t := w.contained(func(at geom2.Vec) bool { return at.Dist(center) > radius })
	contained := t.check
	t.check = func() verdict {
		v, lag := contained(), speed*dt*float64(w.Stats().Steps)-hinge.Angle()
		v.sound = v.sound && math.Abs(lag) < 0.1*speed*dt*float64(w.Stats().Steps)+degree && hinge.Travel() < 0.1
		v.detail += fmt.Sprintf(", paddle %.2f deg behind", lag/degree)
		return v
	}
	return t
}

// must returns a geometry that is known to be valid.
func must[G any](geometry G, err error) G {
	if err != nil {
		panic(err)
	}
	return geometry
}
