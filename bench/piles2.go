package main

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// tiledBin2D returns a world with a static bin of overlapping tiles, which reaches from -half to half.
func tiledBin2D(workers, half, height int) *world2D {
	w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, Workers: workers})
	for x := -half; x <= half; x++ {
		w.Ground().AddShape(geom2.Box{Size: geom2.V(1.1, 1)}, phys2.ShapeDef{Position: geom2.Vec{X: float64(x)}})
	}
	for y := 1; y <= height; y++ {
		for _, x := range []int{-half, half} {
			w.Ground().AddShape(geom2.Box{Size: geom2.V(1, 1.1)}, phys2.ShapeDef{Position: geom2.V(float64(x), float64(y))})
		}
	}
	return w
}

// alternate returns 1 for an even number, and -1 for an odd one.
func alternate(n int) float64 { return float64(1 - n%2*2) }

// compounds2D drops 3,000 arrowheads of two triangles into a bin. They may spill over its walls, but not through its floor.
func compounds2D(workers int) trial {
	w := tiledBin2D(workers, 40, 100)
	w.Ground().AddShape(geom2.Segment{A: geom2.V(-800, -80), B: geom2.V(800, -80)}, phys2.ShapeDef{})
	left := must(geom2.NewPolygon([]geom2.Vec{{X: -1}, {X: 0.5, Y: 1}, {Y: 2}}))
	right := must(geom2.NewPolygon([]geom2.Vec{{X: 1}, {X: -0.5, Y: 1}, {Y: 2}}))
	def := phys2.ShapeDef{Friction: phys2.Some(0.5), Density: phys2.Some(1)}
	for i := range 20 {
		for j := range 150 {
			body := w.addBody(phys2.BodyDef{Position: geom2.V(float64(2*i-19)+0.25*alternate(j), 2.25*float64(j)+5.575)})
			body.AddShape(left, def)
			body.AddShape(right, def)
		}
	}
	return w.contained(func(at geom2.Vec) bool { return at.Y < 0 && at.Y > -10 && math.Abs(at.X) < 39 || at.Y < -81 })
}

// junkyard2D drops 8,000 rocks into a bin, and drives a box to and fro through them.
func junkyard2D(workers int) trial {
	w := tiledBin2D(workers, 80, 50)
	var corners []geom2.Vec
	for n := range 5 {
		corners = append(corners, geom2.Turn(float64(n)*math.Pi*(math.Sqrt(5)-1)).Apply(geom2.Vec{X: 0.25}))
	}
	rock := must(geom2.NewPolygon(corners))
	for i := range 200 {
		for j := range 40 {
			w.add(phys2.BodyDef{Position: geom2.V(0.75*float64(i)-75-0.1*alternate(j), float64(j+15))}, rock, 1)
		}
	}
	pusher := w.AddBody(phys2.BodyDef{Type: phys2.Kinematic})
	pusher.AddShape(geom2.Box{Size: geom2.V(4, 8)}, phys2.ShapeDef{Position: geom2.Vec{Y: 4}})
	t := w.contained(func(at geom2.Vec) bool { return at.Y < 0 || math.Abs(at.X) > 80 })
	step := t.step
	t.step = func() {
		pusher.MoveTo(geom2.Pose{Position: geom2.Vec{X: 60 * math.Sin(0.2*dt*float64(w.Stats().Steps))}}, dt)
		step()
	}
	return t
}

// washer2D tumbles 8,100 boxes in a closed ring.
func washer2D(workers int) trial {
	w := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, Workers: workers})
	drum := w.AddBody(phys2.BodyDef{Type: phys2.Kinematic, Position: geom2.Vec{Y: 10}, Velocity: geom2.V(0.001, -0.002), AngularVelocity: 25 * degree})
	addStave := func(inner, outer float64, from, to int) {
		a, b := geom2.Turn(float64(from)*degree), geom2.Turn(float64(to)*degree)
		near, far := geom2.Vec{X: inner}, geom2.Vec{X: outer}
		drum.AddShape(must(geom2.NewPolygon([]geom2.Vec{a.Apply(near), a.Apply(far), b.Apply(far), b.Apply(near)})), phys2.ShapeDef{})
	}
	for angle := 0; angle < 360; angle += 10 {
		addStave(16, 18, angle-1, angle+11)
		if angle%90 == 0 {
			addStave(14, 16, angle, angle+10)
		}
	}
	for i := range 90 {
		for j := range 90 {
			w.add(phys2.BodyDef{Position: geom2.V(0.21*float64(j)-9.9, 0.21*float64(i)+0.1)}, square(0.2), 1)
		}
	}
	return w.contained(func(at geom2.Vec) bool { return at.Dist(drum.Position()) > 16 })
}
