package level

import "math"

type mode uint8

const (
	overlapping mode = iota
	sweeping
	nearing
	beside
)

// A Search says which parts are wanted.
type Search struct {
	// Limit is the greatest fraction of a sweep, or distance from a point or a shape, that is still of interest.
	Limit float64
	// Gap is a lower bound on the gap to the part that is being visited, in a search from Beside.
	Gap float64

	mode mode
	box  Box
	pace Point // of a sweep: the inverse of its travel along each axis

	walls  []Wall
	widest float64 // side of the box
}

// Within returns a search for what overlaps a box.
func Within(box Box) Search { return Search{box: box} }

// Along returns a search for what a box meets as it moves by up to limit times travel.
func Along(box Box, travel Point, limit float64) Search {
	// With a finite inverse and a slightly wider box, an axis without travel needs no case of its own.
	const slowest, hair = 1e200, 1e-100
	s := Search{Limit: min(limit, math.MaxFloat64), mode: sweeping}
	for axis, way := range travel {
		s.pace[axis] = min(max(1/way, -slowest), slowest)
		s.box.Min[axis] = math.Nextafter(box.Min[axis]-hair, math.Inf(-1))
		s.box.Max[axis] = math.Nextafter(box.Max[axis]+hair, math.Inf(1))
	}
	return s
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
	case beside:
		return s.BoxGap(b)
	}
	if b.Min[0] <= s.box.Max[0] && b.Max[0] >= s.box.Min[0] && b.Min[2] <= s.box.Max[2] && b.Max[2] >= s.box.Min[2] &&
		b.Min[1] <= s.box.Max[1] && b.Max[1] >= s.box.Min[1] {
		return 0
	}
	return math.Inf(1)
}

// early shortens an entry by more than its rounding error.
const early = 1 - 1e-12

// crossing returns the fractions between which a sweep is within a span along one axis.
func (s *Search) crossing(axis int, low, high float64) (enter, leave float64) {
	enter, leave = (low-s.box.Max[axis])*s.pace[axis], (high-s.box.Min[axis])*s.pace[axis]
	if s.pace[axis] < 0 {
		return leave, enter
	}
	return enter, leave
}

func (s *Search) fraction(b *Box) float64 {
	enterX, leaveX := s.crossing(0, b.Min[0], b.Max[0])
	enterY, leaveY := s.crossing(1, b.Min[1], b.Max[1])
	enterZ, leaveZ := s.crossing(2, b.Min[2], b.Max[2])
	// The minimum takes fewer instructions than the maximum.
	if enter := min(min(-enterX, -enterY), min(-enterZ, 0)) * -early; enter <= min(leaveX, leaveY, leaveZ) {
		return enter
	}
	return math.Inf(1)
}

func (s *Search) distance(b *Box) float64 {
	sum := 0.0
	for axis, x := range &s.box.Min {
		gap := max(b.Min[axis]-x, x-b.Max[axis], 0)
		sum += float64(gap * gap)
	}
	return math.Sqrt(sum) * early
}

// meetsFacet reports whether the search reaches the bounds of three points within its limit.
func (s *Search) meetsFacet(a, b, c *Point) bool {
	var box Box
	for axis, x := range a {
		box.Min[axis], box.Max[axis] = min(x, b[axis], c[axis]), max(x, b[axis], c[axis])
	}
	if s.mode == beside {
		s.Gap = s.gapAlongAxes(&box) // the caller has FacetGap
		return s.Gap <= s.Limit
	}
	return s.entry(&box) <= s.Limit
}

// nearerFirst calls descend for those halves of a node, 0 and 1, that the search reaches, the nearer first. It stops
// and reports false if descend does.
func (s *Search) nearerFirst(halves *[2]Box, descend func(half int) bool) bool {
	first, near, far := 0, s.entry(&halves[0]), s.entry(&halves[1])
	if far < near {
		first, near, far = 1, far, near
	}
	return (!(near <= s.Limit) || descend(first)) && (!(far <= s.Limit) || descend(1-first))
}
