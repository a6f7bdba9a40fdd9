package tuning

// The character mover.
const (
	// SlackPerRadius is how deep a character may graze a shape without being stopped. So the seams of a
	// flat floor or wall, which it passes at no depth, never catch it.
	SlackPerRadius = 1e-3
	// TremorPerSlack is the share of that depth below which two places are the same to it.
	TremorPerSlack = 1.0 / 16
	// LedgePerRadius is how deep its foot may be in a one-way shape and still be lifted onto it.
	LedgePerRadius = 0.25
	// SlopeSlack, as a cosine, lets a slope of exactly the limit count as walkable despite rounding.
	SlopeSlack = 1e-6
	// MaxSlides bounds the surfaces that it glances off in one part of a move.
	MaxSlides = 8
	// MaxWeightShare caps the weight that it puts on a body, in that body's own weights. Contacts are
	// springs that follow a body's mass, so more would press a pebble through the floor.
	MaxWeightShare = 30
)
