package collide

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
)

// body is a posed shape beside a slow model of it, which is made from the geometry alone.
type body struct {
	Shape
	geometry geom2.Geometry
	pose     geom2.Pose
	size     float64
	round    float64
	core     []geom2.Vec // in world axes, relative to the position
	up       geom2.Vec   // a plane's normal in world axes
}

func newBody(g geom2.Geometry, pose geom2.Pose) *body {
	b := &body{Shape: NewShape(g), geometry: g, pose: pose}
	switch g := g.(type) {
	case geom2.Circle:
		b.core, b.round = []geom2.Vec{{}}, g.Radius
	case geom2.Capsule:
		b.core, b.round = []geom2.Vec{{Y: -g.Length / 2}, {Y: g.Length / 2}}, g.Radius
	case geom2.Box:
		b.core = boxCorners(g.Size)
	case geom2.Segment:
		b.core = []geom2.Vec{g.A, g.B}
	case geom2.Plane:
		b.up = pose.Rotation.Apply(g.Normal.Unit())
	case *geom2.Polygon:
		b.core, b.round = g.Vertices(), g.Radius()
	}
	for i, v := range b.core {
		b.core[i], b.size = pose.Rotation.Apply(v), max(b.size, v.Len()+b.round)
	}
	return b
}

func (b *body) String() string {
	if p, ok := b.geometry.(*geom2.Polygon); ok {
		return fmt.Sprintf("polygon %v round %v at %v", p.Vertices(), p.Radius(), b.pose)
	}
	return fmt.Sprintf("%#v at %v", b.geometry, b.pose)
}

func at(x, y, angle float64) geom2.Pose {
	return geom2.Pose{Position: geom2.V(x, y), Rotation: geom2.Turn(angle)}
}

func box(width, height float64) geom2.Box { return geom2.Box{Size: geom2.V(width, height)} }

func boxCorners(size geom2.Vec) []geom2.Vec {
	x, y := size.X/2, size.Y/2
	return []geom2.Vec{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}
}

func polygon(points []geom2.Vec) *geom2.Polygon {
	p, err := geom2.NewPolygon(points)
	if err != nil {
		panic(err)
	}
	return p
}

func regular(sides int, radius float64) *geom2.Polygon {
	points := make([]geom2.Vec, sides)
	for i := range points {
		points[i] = geom2.Turn(2 * math.Pi * float64(i) / float64(sides)).Apply(geom2.V(radius, 0))
	}
	return polygon(points)
}

// dot returns a body that is a single point.
func dot(p geom2.Vec) *body { return &body{pose: geom2.Pose{Position: p}, core: []geom2.Vec{{}}} }

// extent returns how far the body reaches from its position along a unit vector.
func (b *body) extent(dir geom2.Vec) float64 {
	if b.core == nil {
		if dir.Dist(b.up) < 1e-14 {
			return 0
		}
		return math.Inf(1)
	}
	most := math.Inf(-1)
	for _, v := range b.core {
		most = max(most, v.Dot(dir))
	}
	return most + b.round
}

// gapAlong returns the gap between the shadows of two bodies on a unit axis, with b at an offset from a.
func gapAlong(a, b *body, offset, axis geom2.Vec) float64 {
	return offset.Dot(axis) - a.extent(axis) - b.extent(axis.Neg())
}

// gapAt returns the signed distance with b at an offset from a: the widest gap on any axis that could be the best.
func gapAt(a, b *body, offset geom2.Vec) float64 {
	widest := math.Inf(-1)
	try := func(axis geom2.Vec) {
		axis = axis.Unit()
		if axis != (geom2.Vec{}) {
			widest = max(widest, gapAlong(a, b, offset, axis), gapAlong(a, b, offset, axis.Neg()))
		}
	}
	try(geom2.V(0, 1))
	for _, body := range []*body{a, b} {
		try(body.up)
		for i, v := range body.core {
			try(v.Sub(body.core[(i+1)%len(body.core)]).Perp())
		}
	}
	for _, u := range a.core {
		for _, v := range b.core {
			try(v.Add(offset).Sub(u))
		}
	}
	return widest
}

func gap(a, b *body) float64 { return gapAt(a, b, b.pose.Position.Sub(a.pose.Position)) }

// offCore returns how far a point, relative to the position, is from the boundary of the core.
func (b *body) offCore(p geom2.Vec) float64 { return math.Abs(gapAt(b, dot(p), p) + b.round) }

// dice draws shapes and poses. Tidy dice draw from a coarse grid, so that faces are flush and corners meet exactly.
type dice struct {
	*rand.Rand
	tidy bool
}

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1)), seed%3 == 0} }

func (d dice) scale() float64 {
	if d.tidy {
		return 1
	}
	return 0.005 * math.Pow(20000, d.Float64())
}

func (d dice) length(scale float64) float64 {
	if d.tidy {
		return float64(1+d.IntN(2)) * scale
	}
	return (0.05 + d.Float64()) * scale
}

func (d dice) vec(scale float64) geom2.Vec {
	if d.tidy {
		return geom2.V(float64(d.IntN(9)-4), float64(d.IntN(9)-4)).Scale(0.5)
	}
	return geom2.V(2*d.Float64()-1, 2*d.Float64()-1).Scale(scale)
}

func (d dice) rotation() geom2.Rot {
	quarters := float64(d.IntN(4)) * math.Pi / 2
	switch roll := d.IntN(4); {
	case roll == 0:
		return geom2.Rot{}
	case d.tidy:
		return geom2.Turn(quarters)
	case roll == 1:
		return geom2.Turn(quarters + d.NormFloat64()*math.Pow(10, -12*d.Float64()))
	}
	return geom2.Turn(7 * d.Float64())
}

func (d dice) origin() geom2.Vec { return d.vec(1).Scale([]float64{0, 1e6}[d.IntN(2)]) }

const geometries = 9

func (d dice) geometry(which int) geom2.Geometry {
	scale := d.scale()
	switch which % geometries {
	case 0:
		return geom2.Circle{Radius: d.length(scale) / 2}
	case 1:
		return geom2.Capsule{Radius: d.length(scale) / 2, Length: d.length(scale) * float64(min(d.IntN(8), 1))}
	case 2:
		return box(d.length(scale), d.length(scale))
	case 3:
		a := d.vec(scale)
		return geom2.Segment{A: a, B: a.Add(d.rotation().Apply(geom2.V(d.length(scale), 0)))}
	case 4:
		return geom2.Plane{Normal: d.rotation().Apply(geom2.V(0, 3))}
	case 5:
		return polygon(boxCorners(geom2.V(d.length(scale), d.length(scale)))).Rounded(float64(d.IntN(2)) * scale / 4)
	case 6:
		return regular(3+d.IntN(16), scale)
	case 7:
		return d.polygon(scale)
	}
	return d.polygon(scale).Rounded(d.length(scale) / 2)
}

func (d dice) polygon(scale float64) *geom2.Polygon {
	for {
		points := make([]geom2.Vec, 3+d.IntN(8))
		for i := range points {
			points[i] = d.vec(scale)
		}
		if p, err := geom2.NewPolygon(points); err == nil {
			return p
		}
	}
}

func (d dice) body(which int) *body {
	return newBody(d.geometry(which), geom2.Pose{Position: d.origin(), Rotation: d.rotation()})
}

// pair returns two bodies near each other, not both planes. Seeds run through every pair of geometries.
func (d dice) pair(seed int) (a, b *body) {
	a = d.body(seed / 3)
	b = d.body(seed / 3 / geometries)
	if a.IsPlane() && b.IsPlane() {
		b = d.body(2)
	}
	b.pose.Position = a.pose.Position.Add(d.vec(a.size + b.size))
	if !d.tidy && d.IntN(2) == 0 { // bring them within a hair of touching
		s := Distance(&a.Shape, &a.pose, &b.Shape, &b.pose)
		hair := d.NormFloat64() * b.size * math.Pow(10, -10*d.Float64())
		b.pose.Position = b.pose.Position.AddScaled(s.Normal, hair-s.Distance)
	}
	return a, b
}

// rounding is the error allowed in a result about bodies of these sizes.
func rounding(a, b *body) float64 {
	return 1e-12 * (a.size + b.size + a.pose.Position.Dist(b.pose.Position))
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func (b *body) collide(other *body, margin, slop float64, cache *Cache) (m Manifold) {
	Collide(&b.Shape, &b.pose, &other.Shape, &other.pose, margin, slop, cache, &m)
	return m
}
