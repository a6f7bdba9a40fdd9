package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// The sides of hills with 10,082 and 1,002,528 triangles, in m.
const smallHills, largeHills = 71, 708

func hillHeight(x, z float64) float64 { return 0.5 * math.Sin(0.5*x) * math.Cos(0.4*z) }

// hills returns a square of ground round the origin, with two triangles to the square metre.
func hills(side int) (vertices []geom3.Vec, triangles [][3]int) {
	for row := range side + 1 {
		for column := range side + 1 {
			x, z := float64(column-side/2), float64(row-side/2)
			vertices = append(vertices, geom3.V(x, hillHeight(x, z), z))
			if last := len(vertices) - 1; row > 0 && column > 0 {
				triangles = append(triangles, [3]int{last, last - side - 1, last - 1}, [3]int{last - 1, last - side - 1, last - side - 2})
			}
		}
	}
	return vertices, triangles
}

func mustMesh(vertices []geom3.Vec, triangles [][3]int) *geom3.Mesh {
	mesh, err := geom3.NewMesh(vertices, triangles)
	if err != nil {
		panic(err)
	}
	return mesh
}

func hillyWorld(side int) *phys3.World {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true})
	w.Ground().AddShape(mustMesh(hills(side)), phys3.ShapeDef{})
	return w
}

// strew drops 1,000 balls, boxes and capsules on the middle 64 m of the hills.
func strew(w *phys3.World) *phys3.World {
	solids := []geom3.Geometry{geom3.Sphere{Radius: 0.4}, cube(0.8), geom3.Capsule{Radius: 0.25, Length: 0.5}}
	for n := range 1000 {
		x, z := float64(n%32*2)-30.7, float64(n/32*2)-30.6
		w.AddBody(phys3.BodyDef{Position: geom3.V(x, hillHeight(x, z)+0.6, z)}).AddShape(solids[n%len(solids)], phys3.ShapeDef{})
	}
	return w
}

// BenchmarkMeshBuild builds a mesh of a million triangles.
func BenchmarkMeshBuild(b *testing.B) {
	vertices, triangles := hills(largeHills)
	before := liveHeap()
	var mesh *geom3.Mesh
	for b.Loop() {
		mesh = mustMesh(vertices, triangles)
	}
	b.ReportMetric((liveHeap()-before)/float64(len(triangles)), "B/triangle")
	runtime.KeepAlive([]any{mesh, vertices, triangles})
}

// BenchmarkMeshSize compares 1,000 bodies on a million triangles with the same on 10,000.
func BenchmarkMeshSize(b *testing.B) {
	compare(b, warmed(strew(hillyWorld(smallHills))), warmed(strew(hillyWorld(largeHills))))
}

// BenchmarkStatics compares 1,000 bodies on a floor among a million static bodies with the same on the floor alone.
// The static bodies are lamps that hang over the whole floor.
func BenchmarkStatics(b *testing.B) {
	world := func(lamps int) *phys3.World {
		w := newWorld3D(phys3.WorldDef{Gravity: geom3.Vec{Y: -gravity}, NoSleep: true})
		w.addFloor(geom3.V(1000, 2, 1000))
		for n := range lamps {
			at := geom3.V(float64(n%1000-500), 3, float64(n/1000-500))
			w.AddBody(phys3.BodyDef{Type: phys3.Static, Position: at}).AddShape(cube(0.5), phys3.ShapeDef{})
		}
		for n := range 1000 {
			def := phys3.BodyDef{Position: geom3.V(float64(n%32*2), 0.4, float64(n/32*2)), Velocity: geom3.V(3, 0, 1)}
			w.add(def, geom3.Sphere{Radius: 0.4}, 1)
		}
		return w.World
	}
	compare(b, warmed(world(0)), warmed(world(1_000_000)))
}

// BenchmarkMeshRays casts nearest-hit rays from 5 m above the hills at points up to 20 m away. Nearly all hit.
func BenchmarkMeshRays(b *testing.B) {
	cast := func(b *testing.B, side int) {
		w, r := hillyWorld(side), rand.New(rand.NewPCG(3, 3))
		rays := make([][2]geom3.Vec, 1<<16)
		for i := range rays {
			from := geom3.V((r.Float64()-0.5)*float64(side-40), 5, (r.Float64()-0.5)*float64(side-40))
			rays[i] = [2]geom3.Vec{from, from.Add(randomDirection(r).Mul(geom3.V(20, 0, 20))).Add(geom3.Vec{Y: -6})}
		}
		for n := 0; b.Loop(); n++ {
			w.CastRay(rays[n%len(rays)][0], rays[n%len(rays)][1], phys3.QueryFilter{})
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "Mrays/s")
	}
	b.Run("10k", func(b *testing.B) { cast(b, smallHills) })
	b.Run("1M", func(b *testing.B) { cast(b, largeHills) })
}
