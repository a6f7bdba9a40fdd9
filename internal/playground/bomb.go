package playground

import "github.com/carom-physics/carom/view"

// The ways in which a bomb pushes, in the order of their choice.
const (
	byRays = iota
	byShrapnel
)

const (
	bombRadius = 0.5 // m
	fuseSteps  = 100
	maxBombs   = 32 // with their fuses burning

	// At this speed, in m/s, a fragment goes one notch of the radius in a step.
	shrapnelSpeed = 30.0
	// The camera shows at least what is between these, in m along x.
	bombLeft, bombRight = -4, 23.4
)

var shrapnelTag = painted(amber, view.Glow)

// bombSettings are alike in both dimensions.
type bombSettings struct {
	method, loose   int
	radius, impulse float64
}

// frameCenters are along x, in m.
var frameCenters = [...]float64{4.67, 14.67}

// frameParts are the base, posts and lintel of a frame, in m.
var frameParts = [...]struct{ x, y, width, height float64 }{
	{0, 1, 8, 2},
	{-3, 2 + 6.67/2, 1.33, 6.67},
	{3, 2 + 6.67/2, 1.33, 6.67},
	{0, 2 + 6.67 + 1.33/2, 8, 1.33},
}
