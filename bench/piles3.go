package main

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// convexPile3D topples a tower of 5,120 hulls. The hull is like the peer's, but not the same.
func convexPile3D(workers int) trial {
	w, random := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers}), newJitter()
	w.addFloor(geom3.V(500, 2, 500))
	var points []geom3.Vec
	for range 32 {
		points = append(points, geom3.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit().Scale(2))
	}
	w.addLattice(geom3.V(-16, 2, -16), 4, 8, 80, must(geom3.NewHull(points)))
	return w.contained(func(at geom3.Vec) bool { return underFloor(at, 500) })
}

// sheet returns a mesh of so many cells, whose corners are placed by a function.
func sheet(columns, rows int, place func(column, row float64) geom3.Vec) *geom3.Mesh {
	var vertices []geom3.Vec
	var triangles [][3]int
	for row := range rows + 1 {
		for column := range columns + 1 {
			if n := len(vertices); row < rows && column < columns {
				triangles = append(triangles, [3]int{n, n + columns + 1, n + 1}, [3]int{n + 1, n + columns + 1, n + columns + 2})
			}
			vertices = append(vertices, place(float64(column), float64(row)))
		}
	}
	return must(geom3.NewMesh(vertices, triangles))
}

// trees3D fells 50 trunks of 22 hulls each onto a wavy mesh, with cells of some size in m.
func trees3D(cell float64) func(workers int) trial {
	ground := func(x, z float64) float64 {
		return 0.4 * math.Sin(2*math.Pi*(x+75)/10) * math.Sin(2*math.Pi*(z+100)/20)
	}
	return func(workers int) trial {
		w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers})
		w.Ground().AddShape(sheet(int(150/cell), int(200/cell), func(column, row float64) geom3.Vec {
			x, z := column*cell-75, row*cell-100
			return geom3.V(x, ground(x, z), z)
		}), phys3.ShapeDef{})
		var logs []*geom3.Hull
		for y, radius := 1.0, 0.75; len(logs) < 22; y, radius = y+1.5+2*radius, 0.95*radius {
			logs = append(logs, prism(6, radius, y-radius, y+radius+1.5))
		}
		var trunks []phys3.Body
		for n := range 50 {
			foot, spin := geom3.V(0, 1, float64(3*n-70)), geom3.Vec{Z: -0.5 * alternate(n) * (0.5 + float64(n)/100)}
			trunk := w.addBody(phys3.BodyDef{Position: foot, AngularVelocity: spin})
			for _, log := range logs {
				trunk.AddShape(log, phys3.ShapeDef{Density: phys3.Some(1), Friction: phys3.Some(0.9), RollingResistance: 0.05})
			}
			trunk.SetVelocity(spin.Cross(trunk.CenterOfMass().Sub(foot)))
			trunks = append(trunks, trunk)
		}
		t := w.contained(func(at geom3.Vec) bool { return at.Y < ground(at.X, at.Z)-0.5 || math.Abs(at.X) > 75 })
		contained := t.check
		t.check = func() verdict {
			v := contained()
			for _, trunk := range trunks {
				for y := 1.0; y < 52; y++ {
					at := trunk.Pose().Apply(geom3.Vec{Y: y})
					v.sound = v.sound && (at.Y > ground(at.X, at.Z)+0.15 || math.Abs(at.X) > 75)
				}
			}
			return v
		}
		return t
	}
}

// largeWorld3D drops a ball every fifth step, onto a million static slabs.
func largeWorld3D(workers int) trial {
	const side, slab = 1000, 10
	w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, Workers: workers})
	for n := range side * side {
		at := geom3.V(float64(n%side)-(side-1)/2.0, 0, float64(n/side)-(side-1)/2.0).Scale(slab)
		w.AddBody(phys3.BodyDef{Type: phys3.Static, Position: at}).AddShape(geom3.Box{Size: geom3.V(slab, 0.5, slab)}, phys3.ShapeDef{})
	}
	t := w.contained(func(at geom3.Vec) bool { return at.Y < 0.74 || at.Y > 1.5 })
	step := t.step
	t.bodies = side * side
	t.step = func() {
		if n := len(w.starts); w.Stats().Steps%5 == 0 && n < 100 {
			at := geom3.V(float64(n%10)-4.5, 0, float64(n/10)-4.5).Scale(0.08 * side * slab)
			w.add(phys3.BodyDef{Position: at.Add(geom3.Vec{Y: 1.5})}, geom3.Sphere{Radius: 0.5}, 1000)
		}
		step()
	}
	return t
}
