package decompose

import "math"

// Vec converts to and from geom3.Vec at no cost. That package imports this one, so its own type is out of reach.
type Vec struct{ X, Y, Z float64 }

var axes = [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}

func (v Vec) add(o Vec) Vec        { return Vec{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }
func (v Vec) sub(o Vec) Vec        { return Vec{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }
func (v Vec) mul(o Vec) Vec        { return Vec{float64(v.X * o.X), float64(v.Y * o.Y), float64(v.Z * o.Z)} }
func (v Vec) scale(s float64) Vec  { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }
func (v Vec) dot(o Vec) float64    { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }
func (v Vec) length() float64      { return math.Sqrt(v.dot(v)) }
func (v Vec) midway(o Vec) Vec     { return v.add(o).scale(0.5) }
func (v Vec) least(o Vec) Vec      { return Vec{min(v.X, o.X), min(v.Y, o.Y), min(v.Z, o.Z)} }
func (v Vec) greatest(o Vec) Vec   { return Vec{max(v.X, o.X), max(v.Y, o.Y), max(v.Z, o.Z)} }
func (v Vec) distSq(o Vec) float64 { return v.sub(o).dot(v.sub(o)) }

func (v Vec) cross(o Vec) Vec {
	return Vec{float64(v.Y*o.Z) - float64(v.Z*o.Y), float64(v.Z*o.X) - float64(v.X*o.Z), float64(v.X*o.Y) - float64(v.Y*o.X)}
}

// unit returns zero for zero.
func (v Vec) unit() Vec {
	if length := v.length(); length > 0 {
		return v.scale(1 / length)
	}
	return Vec{}
}

// tangents returns two unit vectors at right angles to each other and to v, which is one too.
func (v Vec) tangents() (Vec, Vec) {
	other := axes[0]
	if math.Abs(v.X) > 0.7 {
		other = axes[1]
	}
	first := v.cross(other).unit()
	return first, v.cross(first)
}

// A plane has its front where the unit normal points.
type plane struct {
	normal Vec
	offset float64
}

func planeAt(point, normal Vec) plane { return plane{normal, normal.dot(point)} }

func (p plane) height(point Vec) float64 { return p.normal.dot(point) - p.offset }
func (p plane) flipped() plane           { return plane{p.normal.scale(-1), -p.offset} }

// A box is aligned with the axes.
type box struct{ low, high Vec }

func boxOf(points ...Vec) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b.low, b.high = b.low.least(p), b.high.greatest(p)
	}
	return b
}

func (b box) union(o box) box { return box{b.low.least(o.low), b.high.greatest(o.high)} }
func (b box) size() Vec       { return b.high.sub(b.low) }
func (b box) center() Vec     { return b.low.midway(b.high) }

// distSq returns the square of the gap between two boxes.
func (b box) distSq(o box) float64 {
	gap := b.low.sub(o.high).greatest(o.low.sub(b.high)).greatest(Vec{})
	return gap.dot(gap)
}

// span returns the least and the greatest dot product of a direction with the points.
func span(points []Vec, direction Vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		along := p.dot(direction)
		low, high = min(low, along), max(high, along)
	}
	return low, high
}

// farthest returns the index of the first point with the greatest measure.
func farthest(points []Vec, measure func(Vec) float64) int {
	best, most := 0, math.Inf(-1)
	for i, p := range points {
		if m := measure(p); m > most {
			best, most = i, m
		}
	}
	return best
}
