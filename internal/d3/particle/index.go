//carom:derive

package particle

import (
	"math"
	"math/bits"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

const (
	slabCount = 256
	pageItems = 64
)

// An Index finds which of some hundreds of boxes a move comes near, without a branch. It cuts each axis
// into slabs, and keeps for each slab the sets of boxes that reach it from either side.
// It is built in microseconds, and so anew for every step.
type Index struct {
	low, scale geom3.Vec // relative to the store's origin
	origin     geom3.Vec
	pages      []page
}

// A span is a first and a last slab for each axis in turn.
type span [2 * Dimensions]uint8

// A page holds sets of 64 boxes, in the order of a span: by first slab, those that end in it or later,
// and by last slab, those that begin in it or sooner.
type page [2 * Dimensions][slabCount]uint64

func slabOf(x float32) uint8 { return uint8(math.Float32bits(x)) }

// Build indexes boxes, which may be infinite, for the particles of a store.
func (x *Index) Build(s *Store, boxes []geom3.Bounds) {
	// The slabs need only span the places where boxes begin and end. Taking the innermost of those
	// keeps one huge floor from making them all coarse.
	low, high := space.Uniform(math.Inf(1)), space.Uniform(math.Inf(-1))
	for _, box := range boxes {
		low, high = low.Min(box.Max), high.Max(box.Min)
	}
	finite := func(x float64) float64 { return min(max(x, -1e15), 1e15) }
	low, high = perAxis(low.Sub(s.origin), finite), perAxis(high.Sub(s.origin), finite)
	low, high = low.Min(high), low.Max(high)
	blur := low.Abs().Max(high.Abs()).Scale(1e-3).Add(space.Uniform(1e-3)) // keeps a slab far wider than a rounding
	x.origin, x.low = s.origin, low.Sub(blur)
	x.scale = perAxis(high.Add(blur).Sub(x.low), func(width float64) float64 { return (slabCount - 1) / width })

	x.pages = x.pages[:0]
	for i, box := range boxes {
		if i%pageItems == 0 {
			x.pages = append(x.pages, page{})
		}
		const rounding = 0.05 // of a slab
		p, covered := &x.pages[i/pageItems], x.spanOf(box, rounding)
		for side := range p {
			p[side][covered[side^1]] |= 1 << (i % pageItems)
		}
	}
	for i := range x.pages {
		for axis := range Dimensions {
			ends, begins := &x.pages[i][2*axis], &x.pages[i][2*axis+1]
			for slab := 1; slab < slabCount; slab++ {
				begins[slab] |= begins[slab-1]
				ends[slabCount-1-slab] |= ends[slabCount-slab]
			}
		}
	}
}

func (x *Index) spanOf(box geom3.Bounds, margin float64) (s span) {
	first := components(box.Min.Sub(x.origin).Sub(x.low).Mul(x.scale))
	last := components(box.Max.Sub(x.origin).Sub(x.low).Mul(x.scale))
	for axis := range Dimensions {
		s[2*axis], s[2*axis+1] = nearestSlab(first[axis]-margin), nearestSlab(last[axis]+margin)
	}
	return s
}

func nearestSlab(place float64) uint8 {
	switch {
	case place >= slabCount-1:
		return slabCount - 1
	case place > 0:
		return uint8(place + 0.5)
	}
	return 0
}

// Near appends, in rising order, the boxes that may overlap another.
func (x *Index) Near(box geom3.Bounds, into []int32) []int32 {
	covered := x.spanOf(box, 0)
	return x.near(&covered, into)
}

func (x *Index) near(s *span, into []int32) []int32 {
	for i := range x.pages {
		for set := x.pages[i].near(s); set != 0; set &= set - 1 {
			into = append(into, int32(i*pageItems+bits.TrailingZeros64(set)))
		}
	}
	return into
}

// Behind returns the bounds of the solid side of a plane. Only one that is square to an axis has any that are finite.
func Behind(point, normal geom3.Vec) geom3.Bounds {
	square := taxicab(normal) == -space.Least(normal.Abs().Neg())
	beyond := func(x float64) float64 {
		if square && x > 0 {
			return 0
		}
		return math.Inf(1)
	}
	return geom3.Bounds{Min: point.Sub(perAxis(normal.Neg(), beyond)), Max: point.Add(perAxis(normal, beyond))}
}
