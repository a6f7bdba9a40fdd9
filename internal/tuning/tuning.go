// Package tuning holds every tolerance of the engine, each with its reason.
//
// Lengths are shares of a shape's size, which is its smallest width, so that a marble and a ship
// behave alike and so that a world may be measured in pixels. A pair takes its smaller dynamic shape's size.
package tuning

import "math"

// Lengths.
const (
	// SlopPerSize gives the slop, the distance below which two places count as the same.
	SlopPerSize = 0.005
	// LeastSizePerReach keeps the size of a foil or a segment, and so its slop, above zero.
	LeastSizePerReach = 0.01
	// MarginPerSlop is how near a still pair must be to enter the solver. It exceeds SparePerSlop,
	// so that a kept manifold has every point that can come to touch.
	MarginPerSlop = 5
	// TouchPerSlop is how near an unloaded pair must come to begin touching. It ends at one slop.
	TouchPerSlop = 0.1
	// NoGap is the gap of an unused contact point: never closed, yet finite in float32 at any step rate.
	NoGap = 1e20
)

// The contact spring.
const (
	// SpringTurn is its frequency in rad a substep: 34 Hz with four substeps at 60 Hz. One pass a substep
	// follows no stiffer spring along a stack. Against a body that cannot give way it is doubled.
	SpringTurn = math.Pi / 3.5
	// ContactDamping is the damping ratio: far past critical, so that push-out does not bounce.
	ContactDamping = 7
	// SpringMemory, in s, is how slowly the spring stiffens once steps get shorter. At once, it would push a
	// stack's sag out within one short step, and throw the stack in the next long one.
	SpringMemory = 0.5
	// MaxGrowth bounds how far impulses are scaled up for a longer step: a tiny step's are mostly noise.
	MaxGrowth = 8
	// MinInverseMassShare is how far a pair must give way to a push, as a share of what its heavier body would without
	// locks. A point that gives less is left alone, as the leverage would fling the body.
	MinInverseMassShare = 0.01
	// PushSpeed, in m/s, caps push-out, so that overlapping bodies part gently. For shapes over 1 m it is in sizes a second.
	PushSpeed = 3
)

// Keeping manifolds.
const (
	// SparePerSlop is how far a pair of flat-sided shapes may move against each other on one manifold. So no resting
	// shape is deeper in another, and what is this near a surface counts as on it.
	SparePerSlop = 4
	// RoundSparePerSlop is the same for a round shape. Its normal is then off by at most 0.0002 rad.
	RoundSparePerSlop = 0.02
	// SameContactCosine is the turn in a normal, 25 degrees, past which old impulses mislead.
	SameContactCosine = 0.9
	// AnchorFalloff says how little a lifted point counts for the place of a contact's friction: 0.4 at one slop.
	AnchorFalloff = 1.5
	// HangLead is the share of a step by which the lever arm of a body that hangs by a contact looks ahead. At one half
	// its swing keeps its energy, give or take. A little more makes sure that it only loses some.
	HangLead = 0.55
	// WearPerTurn, in slops for a squared radian a step, renews a manifold that turns with a kinematic body before errors add up.
	WearPerTurn = 400
)

// One-way shapes.
const (
	// OneWayCosine makes a one-way shape solid to pushes within 60 degrees of its direction, so not at its ends.
	OneWayCosine = 0.5
)

// The broad phase.
const (
	// PaddingPerSize widens a shape's box in the tree, so that small moves change nothing.
	PaddingPerSize = 0.1
	// LookAheadSteps stretches that box along the body's velocity, by up to one size.
	LookAheadSteps = 3
)

// Sleep.
const (
	// SleepWindow, in s, is how long a body must be quiet. It is judged in two halves.
	SleepWindow = 0.5
	// SleepSpeed, in m/s for a size of 1 m, is the speed below which a body is quiet.
	SleepSpeed = 0.04
	// SleepChange is the most that its mean velocity may change between the halves, as a share of that
	// speed. A ball on a slope of a tenth of a degree changes by more, and so never sleeps.
	SleepChange = 0.04
	// AdriftShare lowers the quiet speed of a body that touches nothing, as nothing will stop it.
	AdriftShare = 0.001
)

// Limits on input. Within them the solver's float32 products stay finite.
const (
	// MaxLength, in m, bounds positions and sizes.
	MaxLength = 1e12
	// MaxSpeed, in m/s and rad/s, bounds velocities, and accelerations likewise.
	MaxSpeed = 1e9
	// MinStep and MaxStep, in s, bound a step.
	MinStep = 1e-9
	MaxStep = 1e3
	// MinMass and MaxMass, in kg, bound a body's mass. One that its shapes would put outside gets the nearer.
	MinMass = 1e-18
	MaxMass = 1e24
	// MinInertia, in kg·m², is the least moment of inertia.
	MinInertia = 1e-28
)
