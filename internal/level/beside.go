package level

import "math"

// MostWalls bounds the faces with which a shape rules out parts of a level. One with more is nearly round, and fills its box.
const MostWalls = 16

// A Wall is a plane that has a convex shape wholly behind it.
type Wall struct {
	Normal Point // unit
	Offset float64
}

// Beside returns a search for what is within a gap of a convex shape, which lies in a box and behind some walls.
// A negative gap is a penetration. The box of a long or tilted shape holds many parts that its walls rule out.
func Beside(box Box, walls []Wall, gap float64) Search {
	s := Search{Limit: gap, mode: beside, box: box, walls: walls}
	for axis := range box.Min {
		s.widest = max(s.widest, box.Max[axis]-box.Min[axis])
	}
	if box.Min[2] == 0 && box.Max[2] == 0 {
		s.box.Min[2], s.box.Max[2] = math.Inf(-1), math.Inf(1) // in the plane, z parts nothing
	}
	return s
}

// BoxGap returns a lower bound on the gap between a box and the shape of a search from Beside. Past the limit it is rough.
func (s *Search) BoxGap(b *Box) float64 {
	gap := s.gapAlongAxes(b)
	// Walls seldom rule out a box that is far larger than the shape.
	x, y, z := b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2]
	if gap > s.Limit || x+y+z > 2*s.widest {
		return gap
	}
	twice := Point{b.Min[0] + b.Max[0], b.Min[1] + b.Max[1], b.Min[2] + b.Max[2]}
	for i := range s.walls {
		w := &s.walls[i]
		reach := float64(x*math.Abs(w.Normal[0])) + float64(y*math.Abs(w.Normal[1])) + float64(z*math.Abs(w.Normal[2]))
		if beyond := float64((w.height(&twice)-reach)/2) - w.Offset; beyond > gap {
			gap = beyond
			if gap > s.Limit {
				break
			}
		}
	}
	return gap
}

func (s *Search) gapAlongAxes(b *Box) float64 {
	// The minimum takes fewer instructions than the maximum.
	own := &s.box
	return -min(own.Max[0]-b.Min[0], b.Max[0]-own.Min[0], own.Max[1]-b.Min[1], b.Max[1]-own.Min[1], own.Max[2]-b.Min[2], b.Max[2]-own.Min[2])
}

// FacetGap is BoxGap for a triangle or a segment, by the walls alone.
func (s *Search) FacetGap(a, b, c *Point) float64 {
	// Which wall wins cannot be predicted, so this takes no branch.
	depth, first, second, third := math.Inf(1), *a, *b, *c
	for i := range s.walls {
		w := &s.walls[i]
		depth = min(depth, w.Offset-min(w.height(&first), w.height(&second), w.height(&third)))
	}
	return -depth
}

func (w *Wall) height(p *Point) float64 {
	return float64(w.Normal[0]*p[0]) + float64(w.Normal[1]*p[1]) + float64(w.Normal[2]*p[2])
}
