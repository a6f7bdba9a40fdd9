package tuning

// The character mover.
const (
	// SlackPerRadius is how deep a character may graze a shape without being stopped. So it never catches on the seams
	// of a flat floor or wall, which it passes with no penetration.
	SlackPerRadius = 1e-3
	// TremorPerSlack is the share of that depth below which two positions of a character count as the same.
	TremorPerSlack = 1.0 / 16
	// LedgePerRadius is how deep a character's foot may be in a one-way shape and still be lifted onto it.
	LedgePerRadius = 0.25
	// SlopeSlack, as a cosine, lets a slope of exactly the limit count as walkable despite rounding.
	SlopeSlack = 1e-6
	// MaxSlides bounds the surfaces that a character slides along in one part of a move.
	MaxSlides = 8
)
