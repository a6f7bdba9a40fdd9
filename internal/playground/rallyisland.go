package playground

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// The rally's island is laid out on a map, whose x and y are the world's x and z. Lengths are in m.
const (
	roadWidth  = 10.0
	roadStride = 2.0 // between the points of its middle line
	seaLevel   = -0.4
	fordWidth  = 18.0 // of the gap in the road, where the lake runs out at x = 0
)

// rallyCorners are those of the road, clockwise from the start, each with the radius that rounds it.
var rallyCorners = []struct {
	at     geom2.Vec
	radius float64
}{
	{geom2.V(90, -55), 32}, {geom2.V(90, 5), 22}, {geom2.V(124, 35), 22},
	{geom2.V(124, 100), 8.5}, {geom2.V(106, 100), 8.5}, // the hairpin
	{geom2.V(106, 55), 16}, {geom2.V(-90, 55), 26}, {geom2.V(-90, -55), 26},
}

var rallyStart, hairpin = geom2.V(-55, -55), geom2.V(115, 91)

// An island is the ground of the rally, which never changes.
type island struct {
	line              []geom2.Vec // the middle of the road, from the start
	road, grass, sand *geom3.Mesh
}

var theIsland = sync.OnceValue(func() *island {
	i := &island{line: roadLine()}
	i.buildRoad()
	i.buildLand()
	return i
})

func above(p geom2.Vec, y float64) geom3.Vec { return geom3.V(p.X, y, p.Y) }
func onMap(p geom3.Vec) geom2.Vec            { return geom2.V(p.X, p.Z) }

// facing returns the rotation that turns x to a direction on the map.
func facing(way geom2.Vec) geom3.Rot { return geom3.Turn(geom3.V(0, -math.Atan2(way.Y, way.X), 0)) }

func roadLine() []geom2.Vec {
	line := []geom2.Vec{rallyStart}
	straightTo := func(end geom2.Vec) {
		from := line[len(line)-1]
		for n, count := 1.0, math.Round(from.Dist(end)/roadStride); n <= count; n++ {
			line = append(line, from.Lerp(end, n/count))
		}
	}
	for n, corner := range rallyCorners {
		in := corner.at.Sub(rallyCorners[(n+len(rallyCorners)-1)%len(rallyCorners)].at).Unit()
		out := rallyCorners[(n+1)%len(rallyCorners)].at.Sub(corner.at).Unit()
		turn := math.Atan2(in.Cross(out), in.Dot(out))
		entry := corner.at.AddScaled(in, -corner.radius*math.Abs(math.Tan(turn/2)))
		straightTo(entry)
		arm := in.Perp().Scale(-math.Copysign(corner.radius, turn))
		for n, count := 1.0, math.Round(math.Abs(turn)*corner.radius/roadStride); n <= count; n++ {
			line = append(line, entry.Sub(arm).Add(geom2.Turn(turn*n/count).Apply(arm)))
		}
	}
	straightTo(rallyStart)
	return line[:len(line)-1]
}

// point returns one of the road's middle line, counting on through the laps.
func (i *island) point(n int) geom2.Vec { return i.line[(n+len(i.line))%len(i.line)] }

func (i *island) heading(n int) geom2.Vec { return i.point(n + 1).Sub(i.point(n - 1)).Unit() }

func (i *island) fromRoad(p geom2.Vec) float64 {
	nearest := math.Inf(1)
	for _, on := range i.line {
		nearest = min(nearest, on.Sub(p).LenSq())
	}
	return math.Sqrt(nearest)
}

// ease rises smoothly from 0 to 1 as x goes from one value to another.
func ease(x, from, to float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// height returns that of the land: hills beside the road, a lake within it, the creek that drains that, and a shore.
func (i *island) height(p geom2.Vec) float64 {
	away := i.fromRoad(p)
	hills := (2.2 + 1.2*math.Sin(p.X/11)*math.Cos(p.Y/13) + math.Sin(p.X/23+p.Y/17)) * ease(away, 10, 28)
	lake := ease(math.Hypot(p.X/66, p.Y/40), 1.08, 0.7)
	creek := ease(math.Abs(p.X), 8+max(away-10, 0)/2, 1) * ease(p.Y, 10, 25)
	shore := ease(away, 30, 52) * ease(max(math.Abs(p.X)/90, math.Abs(p.Y)/55), 1, 1.1)
	land := hills*(1-creek) - 0.8*creek
	return land + (-4-land)*max(lake, shore)
}

func (i *island) buildRoad() {
	const level = 0.03 // above the grass
	var vertices []geom3.Vec
	var triangles [][3]int
	for n, p := range i.line {
		side, a, b := i.heading(n).Perp().Scale(roadWidth/2), 2*n, 2*((n+1)%len(i.line))
		vertices = append(vertices, above(p.Sub(side), level), above(p.Add(side), level))
		if p.Y < 0 || math.Abs(p.Lerp(i.point(n+1), 0.5).X) > fordWidth/2 {
			triangles = append(triangles, [3]int{a, a + 1, b}, [3]int{a + 1, b + 1, b})
		}
	}
	i.road = must(geom3.NewMesh(vertices, triangles))
}

// addBeyond adds the part of a triangle that is above a height, or below it if side is -1.
func (s *surface) addBeyond(height, side float64, corners ...geom3.Vec) {
	first := len(s.vertices)
	for n, a := range corners {
		b := corners[(n+1)%len(corners)]
		if (a.Y-height)*side > 0 {
			s.vertices = append(s.vertices, a)
		}
		if a.Y > b.Y {
			a, b = b, a // so that both triangles of an edge cut it at one point
		}
		if a.Y < height && b.Y > height {
			s.vertices = append(s.vertices, a.Lerp(b, (height-a.Y)/(b.Y-a.Y)))
		}
	}
	for n := first + 2; n < len(s.vertices); n++ {
		s.triangles = append(s.triangles, [3]int{first, n - 1, n})
	}
}

func (i *island) buildLand() {
	const cell, columns, rows, tideline = 3.0, 112, 92, -0.06
	var at []geom3.Vec
	var grass, sand surface
	for n := range columns * rows {
		p := geom2.V(float64(n%columns-50)*cell, float64(n/columns-38)*cell)
		at = append(at, above(p, i.height(p)))
		if n%columns == 0 || n < columns {
			continue
		}
		for _, t := range [][]geom3.Vec{{at[n], at[n-columns], at[n-1]}, {at[n-1], at[n-columns], at[n-columns-1]}} {
			grass.addBeyond(tideline, 1, t...)
			sand.addBeyond(tideline, -1, t...)
		}
	}
	i.grass, i.sand = grass.mesh(), sand.mesh()
}

// addTo gives a world the island, with the sea and all that stands by the road.
func (i *island) addTo(w *phys3.World) {
	const gravel, meadow, beach = 0x9c8a74, 0x5c9452, 0xd9c58f
	ground := w.Ground()
	ground.AddShape(i.road, phys3.ShapeDef{Friction: phys3.Some(0.55), Tag: painted(gravel, view.Matte)})
	ground.AddShape(i.grass, phys3.ShapeDef{Friction: phys3.Some(0.3), RollingResistance: 0.08, Tag: painted(meadow, view.Matte)})
	ground.AddShape(i.sand, phys3.ShapeDef{Friction: phys3.Some(0.4), RollingResistance: 0.15, Tag: painted(beach, view.Matte)})
	ground.AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{Position: geom3.V(0, -4.05, 0), Tag: painted(beach, view.Matte)})
	ground.AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{Position: geom3.V(0, seaLevel, 0), Water: phys3.Water{
		Density: 1000, Drag: phys3.Some(0.6), Waves: [phys3.MaxWaves]phys3.Wave{{Height: 0.16, Length: 11, Direction: geom3.V(1, 0, 0.4)}, {Height: 0.07, Length: 5, Direction: geom3.V(-0.3, 0, 1)}},
	}})
	addRamp(ground, geom2.V(10, -55), geom2.V(1, 0), 1.1)
	addRamp(ground, geom2.V(fordWidth/2, 55), geom2.V(-1, 0), 1.5)
	addRamp(ground, geom2.V(-90, 8), geom2.V(0, -1), 0.7)
	for _, side := range []float64{-1, 1} {
		addBlock3D(ground, above(rallyStart, 2.5).Add(geom3.V(0, 0, side*6)), geom3.V(0.3, 5, 0.3), phys3.ShapeDef{Tag: painted(cream, view.Plain)})
	}
	addBlock3D(ground, above(rallyStart, 5), geom3.V(0.32, 0.5, 12.4), phys3.ShapeDef{Tag: painted(mint, view.Glow)})
	i.addMarkers(w)
	i.addTrees(ground)
}

// addRamp adds a jump whose lip is at a place.
func addRamp(ground phys3.Body, lip, way geom2.Vec, height float64) {
	var corners []geom3.Vec
	for _, z := range []float64{-roadWidth * 0.4, roadWidth * 0.4} {
		corners = append(corners, geom3.V(-9*height, 0, z), geom3.V(0, height, z), geom3.V(3*height, -height, z))
	}
	ground.AddShape(must(geom3.NewHull(corners)), phys3.ShapeDef{Position: above(lip, 0), Rotation: facing(way), Tag: painted(amber, view.Matte)})
}

func cone(radius, height float64) *geom3.Hull {
	corners := []geom3.Vec{{Y: height}}
	for n := range 7 {
		corners = append(corners, above(geom2.Turn(float64(n)*2*math.Pi/7).Apply(geom2.V(radius, 0)), 0))
	}
	return must(geom3.NewHull(corners))
}

// addMarkers puts loose cones round the outside of the bends, and a pile of bales in the hairpin.
func (i *island) addMarkers(w *phys3.World) {
	marker := cone(0.32, 0.9)
	for n := 0; n < len(i.line); n += 3 {
		if bend := i.heading(n - 1).Cross(i.heading(n + 1)); math.Abs(bend) > 0.05 {
			at := i.point(n).AddScaled(i.heading(n).Perp(), -math.Copysign(roadWidth/2+0.6, bend))
			w.AddBody(phys3.BodyDef{Position: above(at, 0), Mass: 4, Asleep: true}).AddShape(marker, phys3.ShapeDef{Tag: painted(coral, view.Matte)})
		}
	}
	for n := range 6 {
		at := above(hairpin, 0.4+0.8*float64(n/3)).Add(geom3.V(0, 0, -1.3*float64(n%3)))
		w.AddBody(phys3.BodyDef{Position: at, Mass: 25, Asleep: true}).AddShape(geom3.Box{Size: geom3.V(1.6, 0.8, 1.2)}, phys3.ShapeDef{Tag: painted(oak, view.Wood)})
	}
}

func (i *island) addTrees(ground phys3.Body) {
	random, crown := rand.New(rand.NewPCG(2, 0)), cone(2.2, 6.5)
	for range 420 {
		p := geom2.V(random.Float64()*290-130, random.Float64()*230-95)
		if y := i.height(p); y > 0.1 && i.fromRoad(p) > 13 {
			ground.AddShape(geom3.Cylinder{Radius: 0.3, Length: 3}, phys3.ShapeDef{Position: above(p, y+1), Tag: painted(walnut, view.Matte)})
			ground.AddShape(crown, phys3.ShapeDef{Position: above(p, y+2.2), Tag: painted(gradient(random.Float64(), 0x1f5c3f, 0x3f8746), view.Matte)})
		}
	}
}
