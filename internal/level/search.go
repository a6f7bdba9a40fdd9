package level

import "math"

type mode uint8

const (
	overlapping mode = iota
	sweeping
	nearing
)

// A Search says which parts are wanted.
type Search struct {
	// Limit is the greatest fraction of a sweep, or distance from a point, that is still of interest.
	Limit float64

	mode   mode
	box    Box
	travel Point
}

// Within returns a search for what overlaps a box.
func Within(box Box) Search { return Search{box: box} }

// Along returns a search for what a box meets as it moves by up to limit times travel.
func Along(box Box, travel Point, limit float64) Search {
	return Search{Limit: limit, mode: sweeping, box: box, travel: travel}
}

// Around returns a search for what is within a distance of a point.
func Around(point Point, distance float64) Search {
	return Search{Limit: min(distance, math.MaxFloat64), mode: nearing, box: Box{point, point}}
}

// entry returns a fraction or a distance no greater than that of anything in b. It is infinite for a miss.
func (s *Search) entry(b *Box) float64 {
	switch s.mode {
	case sweeping:
		return s.fraction(b)
	case nearing:
		return s.distance(b)
	}
	if b.Min[0] <= s.box.Max[0] && b.Max[0] >= s.box.Min[0] && b.Min[2] <= s.box.Max[2] && b.Max[2] >= s.box.Min[2] &&
		b.Min[1] <= s.box.Max[1] && b.Max[1] >= s.box.Min[1] {
		return 0
	}
	return math.Inf(1)
}

// early shortens an entry by more than its rounding error.
const early = 1 - 1e-12

func (s *Search) fraction(b *Box) float64 {
	enter, leave := 0.0, math.MaxFloat64
	for axis, travel := range &s.travel {
		near, far := b.Min[axis]-s.box.Max[axis], b.Max[axis]-s.box.Min[axis]
		if travel < 0 {
			near, far, travel = -far, -near, -travel
		}
		if far < 0 {
			return math.Inf(1)
		}
		// Without travel these are infinite or NaN, and the comparisons still hold.
		if t := near / travel; near > 0 && math.Abs(t) > enter {
			enter = math.Abs(t)
		}
		if t := math.Abs(far / travel); t < leave {
			leave = t
		}
	}
	if enter *= early; enter > leave {
		return math.Inf(1)
	}
	return enter
}

func (s *Search) distance(b *Box) float64 {
	sum := 0.0
	for axis, x := range &s.box.Min {
		gap := max(b.Min[axis]-x, x-b.Max[axis], 0)
		sum += float64(gap * gap)
	}
	return math.Sqrt(sum) * early
}

// meetsFacet reports whether the bounds of three points are wanted.
func (s *Search) meetsFacet(a, b, c *Point) bool {
	var box Box
	for axis, low := range a {
		high := low
		for _, x := range [...]float64{b[axis], c[axis]} {
			if x < low {
				low = x
			} else if x > high {
				high = x
			}
		}
		box.Min[axis], box.Max[axis] = low, high
	}
	return s.entry(&box) <= s.Limit
}

// nearerFirst visits the two halves of a node, 0 and 1, as far as they are wanted. It reports false once descend has.
func (s *Search) nearerFirst(halves *[2]Box, descend func(half int) bool) bool {
	first, near, far := 0, s.entry(&halves[0]), s.entry(&halves[1])
	if far < near {
		first, near, far = 1, far, near
	}
	return (!(near <= s.Limit) || descend(first)) && (!(far <= s.Limit) || descend(1-first))
}

// below and above round outward to float32.
func below(x float64) float32 {
	rounded := float32(x)
	if float64(rounded) > x {
		return math.Nextafter32(rounded, -math.MaxFloat32)
	}
	return rounded
}

func above(x float64) float32 { return -below(-x) }
