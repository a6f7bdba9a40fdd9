//carom:derive

package contact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A gapBound is a lower bound on a pair's gap, along an axis that once separated it.
type gapBound struct {
	axis   geom3.Vec // from a to b
	offset float64   // m
}

// unknown is the bound of a pair that must be looked at.
var unknown = gapBound{offset: -math.MaxFloat64}

// boundOfGap returns the bound that is now this gap.
func boundOfGap(axis geom3.Vec, gap float64, a, b *store.MotionBound) gapBound {
	g := gapBound{axis: axis}
	g.offset = gap - g.now(a, b)
	return g
}

func (g *gapBound) now(a, b *store.MotionBound) float64 {
	return b.Travel.Sub(a.Travel).Dot(g.axis) - a.Swung - b.Swung + g.offset
}

// closes bounds the change in the gap over the step to come, if nothing gets in the way. With a and b exchanged,
// it does so backwards over the step that has just been taken.
func (g *gapBound) closes(a, b *store.MotionBound) float64 {
	return min(b.Move.Sub(a.Move).Dot(g.axis), 0) - a.Stray - b.Stray
}

// boundOfPlace returns a bound that holds in every direction: it notes where b is against a.
func boundOfPlace(a, b *store.MotionBound) gapBound {
	return gapBound{axis: b.Travel.Sub(a.Travel), offset: a.Swung + b.Swung}
}

// drifted bounds how far a pair has moved from its place, at the end of the step that has just been taken or on the way there.
func (g *gapBound) drifted(a, b *store.MotionBound) float64 {
	return b.Travel.Sub(a.Travel).Dist(g.axis) + (a.Swung + b.Swung - g.offset) + a.Stray + b.Stray
}

// drifting bounds how far it will have moved by the end of the step to come.
func (g *gapBound) drifting(a, b *store.MotionBound) float64 {
	return g.drifted(a, b) + b.Move.Dist(a.Move)
}
