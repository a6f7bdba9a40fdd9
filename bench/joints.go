package main

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/phys3"
)

// jointGrid2D hangs 10,000 discs from seven, each of which bears 1,400 times its weight, and more as the net swings.
func jointGrid2D(workers int) trial {
	return hangNet2D(workers, geom2.Circle{Radius: 0.4}, 1, 1,
		func(k int) bool { return 47 <= k && k <= 53 },
		func(w *phys2.World, a, b phys2.Body, anchor geom2.Vec) { w.AddHinge(a, b, anchor, phys2.JointDef{}) })
}

func jointGrid3D(workers int) trial {
	return hangNet3D(workers, geom3.Sphere{Radius: 0.4}, 1000, 0.03,
		func(int) bool { return true },
		func(w *phys3.World, a, b phys3.Body, anchor geom3.Vec) {
			w.AddBall(a, b, anchor, geom3.Vec{}, phys3.JointDef{})
		})
}

// tumbler2D turns 2,025 small boxes in a square drum, by a motor. It is sound while the drum keeps its
// place and its pace, and every box stays inside.
func tumbler2D(workers int) trial {
	const speed = 25 * degree
	w, center := newWorld2D(phys2.WorldDef{Gravity: geom2.Vec{Y: -gravity}, Workers: workers}), geom2.V(0, 10)
	drum := w.AddBody(phys2.BodyDef{Position: center})
	for _, side := range []float64{-10, 10} {
		drum.AddShape(geom2.Box{Size: geom2.V(1, 20)}, phys2.ShapeDef{Position: geom2.V(side, 0), Density: phys2.Some(50)})
		drum.AddShape(geom2.Box{Size: geom2.V(20, 1)}, phys2.ShapeDef{Position: geom2.V(0, side), Density: phys2.Some(50)})
	}
	hinge := w.AddHinge(w.Ground(), drum, center, phys2.JointDef{Motor: phys2.Motor{Speed: speed, MaxForce: 1e8}})
	for i := range 45 {
		for j := range 45 {
			w.add(phys2.BodyDef{Position: geom2.V(-9+0.4*float64(j), 1+0.4*float64(i))}, square(0.25), 1)
		}
	}
	t := w.contained(func(at geom2.Vec) bool {
		local := drum.Pose().Unapply(at).Abs()
		return max(local.X, local.Y) > 9.5
	})
	contained := t.check
	t.check = func() verdict {
		v, lag := contained(), speed*dt*float64(w.Stats().Steps)-hinge.Angle()
		v.sound = v.sound && math.Abs(lag) < degree && hinge.Travel() < 0.01
		v.detail += fmt.Sprintf(", drum %.2f deg behind", lag/degree)
		return v
	}
	return t
}
