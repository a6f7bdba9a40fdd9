//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// A track sums up how a body has moved. Two of them say whether a gap can have closed, without a look at the shapes.
type track struct {
	travel geom3.Vec // m, of its centre, ever
	swung  float64   // m that turning can have moved its points, ever

	// Of the running step: at first what is expected, and after the landing what happened.
	move  geom3.Vec
	stray float64 // m that its points can leave that straight line, beyond what swung has counted
}

// A clearance is a lower bound on a pair's gap, along an axis that once parted it.
type clearance struct {
	axis   geom3.Vec // from a to b
	offset float64   // m
}

// unknown is the clearance of a pair that must be looked at.
var unknown = clearance{offset: -math.MaxFloat64}

// clearanceOf returns the clearance that is now this gap.
func clearanceOf(axis geom3.Vec, gap float64, a, b *track) clearance {
	c := clearance{axis: axis}
	c.offset = gap - c.now(a, b)
	return c
}

func (c *clearance) now(a, b *track) float64 {
	return b.travel.Sub(a.travel).Dot(c.axis) - a.swung - b.swung + c.offset
}

// coming bounds the gap over the step to come, if nothing gets in the way.
func (c *clearance) coming(a, b *track) float64 {
	return c.now(a, b) + negativePart(b.move.Sub(a.move).Dot(c.axis)) - a.stray - b.stray
}

// past bounds the gap over the step that has just been taken.
func (c *clearance) past(a, b *track) float64 {
	return c.now(a, b) + negativePart(a.move.Sub(b.move).Dot(c.axis)) - a.stray - b.stray
}

// negativePart is the lesser of x and zero, without a branch.
func negativePart(x float64) float64 { return float64((x - math.Abs(x)) / 2) }

// placeOf returns a clearance that holds in every direction: it notes where b is against a.
func placeOf(a, b *track) clearance {
	return clearance{axis: b.travel.Sub(a.travel), offset: a.swung + b.swung}
}

// drifted bounds how far a pair will have moved from its place by the end of the step to come.
func (c *clearance) drifted(a, b *track) float64 {
	return b.travel.Sub(a.travel).Dist(c.axis) + (a.swung + b.swung - c.offset) + b.move.Dist(a.move) + a.stray + b.stray
}

// trackOf returns the track that stands for a body in a pair. Pairs are found afresh when a body wakes or
// falls asleep, so all that keep still can share the ground's.
func (w *World) trackOf(body int32) int32 {
	if w.bodies[body].awake() {
		return body
	}
	return ground
}
