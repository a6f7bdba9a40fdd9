package outline

import (
	"cmp"
	"math"
)

// Vec converts to and from geom2.Vec at no cost. That package imports this one, so its own type is out of reach.
type Vec struct{ X, Y float64 }

// A point is a place on the lattice.
type point struct{ x, y int64 }

func (p point) sub(o point) point   { return point{p.x - o.x, p.y - o.y} }
func (p point) dot(o point) int64   { return p.x*o.x + p.y*o.y }
func (p point) cross(o point) int64 { return p.x*o.y - p.y*o.x }
func (p point) length() float64     { return math.Sqrt(float64(p.dot(p))) }

// compare orders points by x and then y, as a sweep line that leans a little would meet them.
func (p point) compare(o point) int {
	if p.x != o.x {
		return cmp.Compare(p.x, o.x)
	}
	return cmp.Compare(p.y, o.y)
}

// compareAngles orders directions anticlockwise, from just past straight down.
func compareAngles(a, b point) int {
	return cmp.Or(cmp.Compare(b.compare(point{}), a.compare(point{})), cmp.Compare(0, a.cross(b)))
}

// A Lattice is a grid of points within some bounds. Its step is a power of two, so its points are exact as floats, and
// stay on any finer lattice. They do not drift, however often an outline is cut.
type Lattice struct {
	step      float64
	low, high Vec
}

// NewLattice returns the lattice for shapes within some bounds. They span at most 2²⁶ steps, so no product overflows.
func NewLattice(low, high Vec) Lattice {
	farthest := max(math.Abs(low.X), math.Abs(low.Y), math.Abs(high.X), math.Abs(high.Y))
	_, exponent := math.Frexp(max(high.X-low.X, high.Y-low.Y, farthest*0x1p-18, 0x1p-900)) // a step is many roundings
	step := math.Ldexp(1, exponent-26)
	const margin = 16 * snapRadius // so that clipping a cut to the lattice brings no side of it near the shape
	return Lattice{
		step,
		Vec{float64((math.Floor(low.X/step) - margin) * step), float64((math.Floor(low.Y/step) - margin) * step)},
		Vec{high.X + float64(margin*step), high.Y + float64(margin*step)},
	}
}

// place returns the part of a loop that is on l.
func (l Lattice) place(loop []Vec) []point {
	// Sutherland and Hodgman's clipping keeps the winding number of every point within.
	loop = clip(loop, func(p Vec) float64 { return l.low.X - p.X }, func(p *Vec) { p.X = l.low.X })
	loop = clip(loop, func(p Vec) float64 { return p.X - l.high.X }, func(p *Vec) { p.X = l.high.X })
	loop = clip(loop, func(p Vec) float64 { return l.low.Y - p.Y }, func(p *Vec) { p.Y = l.low.Y })
	loop = clip(loop, func(p Vec) float64 { return p.Y - l.high.Y }, func(p *Vec) { p.Y = l.high.Y })
	points := make([]point, len(loop))
	for i, p := range loop {
		p = Vec{min(max(p.X, l.low.X), l.high.X), min(max(p.Y, l.low.Y), l.high.Y)} // clipping a vast loop rounds coarsely
		points[i] = point{int64(math.Round((p.X - l.low.X) / l.step)), int64(math.Round((p.Y - l.low.Y) / l.step))}
	}
	return points
}

func clip(loop []Vec, beyond func(Vec) float64, settle func(*Vec)) []Vec {
	kept := make([]Vec, 0, len(loop)+2)
	for i, a := range loop {
		b := loop[(i+1)%len(loop)]
		if beyond(a) <= 0 {
			kept = append(kept, a)
		}
		if (beyond(a) > 0) != (beyond(b) > 0) {
			if math.Abs(beyond(b)) < math.Abs(beyond(a)) { // the nearer end rounds less
				a, b = b, a
			}
			share := beyond(a) / (beyond(a) - beyond(b))
			on := Vec{a.X + float64(share*(b.X-a.X)), a.Y + float64(share*(b.Y-a.Y))}
			settle(&on)
			kept = append(kept, on)
		}
	}
	return kept
}

func (l Lattice) vecs(loop []point) []Vec {
	vecs := make([]Vec, len(loop))
	for i, p := range loop {
		vecs[i] = Vec{l.low.X + float64(float64(p.x)*l.step), l.low.Y + float64(float64(p.y)*l.step)}
	}
	return vecs
}
