package main

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

const degree = math.Pi / 180

func cube(side float64) geom3.Box { return geom3.Box{Size: geom3.V(side, side, side)} }

func largePyramid3D(workers int) trial {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true, Workers: workers})
	w.addFloor(geom3.V(800, 2, 800))
	w.addPyramid(geom3.V(-49.5, 0.5, 0), 100, cube(1), 100)
	return w.standing(100)
}

func manyPyramids3D(workers int) trial {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true, Workers: workers})
	w.addFloor(geom3.V(154, 2, 154))
	for r := range 14 {
		for c := range 14 {
			w.addPyramid(geom3.V(float64(11*c-76), 0.5, float64(152*r)/13-76), 10, cube(1), 100)
		}
	}
	return w.standing(10)
}

// washer3D tumbles 8,000 cubes in a drum with open ends. They may fall out, but not into its wall.
func washer3D(workers int) trial {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers})
	w.addFloor(geom3.V(120, 2, 120))
	drum := w.AddBody(phys3.BodyDef{Type: phys3.Kinematic, Position: geom3.Vec{Y: 21}, AngularVelocity: geom3.Vec{Z: 25 * degree}})
	for angle := 0; angle < 360; angle += 10 {
		drum.AddShape(stave(16, 18, angle-1, angle+11), phys3.ShapeDef{})
		if angle%90 == 0 {
			drum.AddShape(stave(14, 16, angle, angle+10), phys3.ShapeDef{})
		}
	}
	w.addLattice(geom3.V(-8, 13, -8), 0.8, 20, 20, cube(0.4))
	return w.contained(func(at geom3.Vec) bool {
		radius := math.Hypot(at.X, at.Y-21)
		return underFloor(at, 120) || math.Abs(at.Z) < 10 && 16 < radius && radius < 17.9
	})
}

// stave is the part of the washer's drum between two radii and two angles, in degrees.
func stave(inner, outer float64, from, to int) *geom3.Hull {
	var points []geom3.Vec
	for _, angle := range []int{from, to} {
		sin, cos := math.Sincos(float64(angle) * degree)
		for _, radius := range []float64{inner, outer} {
			points = append(points, geom3.V(radius*cos, radius*sin, -10), geom3.V(radius*cos, radius*sin, 10))
		}
	}
	return must(geom3.NewHull(points))
}

// junkyard3D drops 10,584 rocks into a yard and drives a pillar through them. They may spill over
// its walls, but not through its floor.
func junkyard3D(workers int) trial {
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers})
	yard := w.addFloor(geom3.V(240, 2, 240))
	for _, side := range []float64{-50, 50} {
		yard.AddShape(geom3.Box{Size: geom3.V(2, 16, 100)}, phys3.ShapeDef{Position: geom3.V(side, 8, 0)})
		yard.AddShape(geom3.Box{Size: geom3.V(100, 16, 2)}, phys3.ShapeDef{Position: geom3.V(0, 8, side)})
	}
	w.addLattice(geom3.V(-40, 25, -40), 4, 21, 24, rock())
	pusher := w.AddBody(phys3.BodyDef{Type: phys3.Kinematic, Position: geom3.Vec{X: 35}})
	pusher.AddShape(prism(16, 4, 0, 24), phys3.ShapeDef{})

	t := w.contained(func(at geom3.Vec) bool { return underFloor(at, 240) })
	step, angle := t.step, 0.0
	t.step = func() {
		angle -= 0.1 * degree
		pusher.MoveTo(geom3.Pose{Position: geom3.V(35*math.Cos(angle), 0, 35*math.Sin(angle))}, dt)
		step()
	}
	return t
}

// rock is the hull of ten points spread evenly over a sphere.
func rock() *geom3.Hull {
	var points []geom3.Vec
	for n := range 10 {
		h := 1 - float64(2*n+1)/10
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / math.Phi)
		ring := math.Sqrt(1 - h*h)
		points = append(points, geom3.V(ring*cos, ring*sin, h).Scale(1.5))
	}
	return must(geom3.NewHull(points))
}

// prism stands along y, between two heights.
func prism(sides int, radius, from, to float64) *geom3.Hull {
	var points []geom3.Vec
	for n := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / float64(sides))
		points = append(points, geom3.V(radius*cos, from, radius*sin), geom3.V(radius*cos, to, radius*sin))
	}
	return must(geom3.NewHull(points))
}

// addLattice fills a block that is so many bodies wide, in both x and z, and so many high.
func (w *world3D) addLattice(first geom3.Vec, spacing float64, wide, high int, geometry geom3.Geometry) {
	for y := range high {
		for x := range wide {
			for z := range wide {
				at := first.AddScaled(geom3.V(float64(x), float64(y), float64(z)), spacing)
				w.add(phys3.BodyDef{Position: at}, geometry, 1000)
			}
		}
	}
}

func underFloor(at geom3.Vec, width float64) bool {
	return at.Y < 0 && math.Abs(at.X) < width/2 && math.Abs(at.Z) < width/2
}
