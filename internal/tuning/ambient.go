package tuning

// Fields.
const (
	// MaxStrength bounds a field's strength over its target's mass. That of the Sun is 1.3e20 m³/s².
	MaxStrength = 1e24
	// LeastSoftening, in m, keeps the cube of a distance to a source within float32.
	LeastSoftening = 1e-9
	// PassShare is the most that one step may cover of the distance to a field's source, and the most
	// radians of an orbit round it. Past it the step is divided.
	PassShare = 0.125
	// PassParts is the number of parts that a step is divided into, and PassLevels how often that may happen.
	PassParts  = 4
	PassLevels = 4
	// CoreTurn is the most radians of an orbit that a particle at a field's centre may cover in the finest step. The
	// least softening of a field follows from it.
	CoreTurn = 0.35
)

// Colliding particles.
const (
	// SkinPerDistance gives the skin, the gap that a particle keeps from a shape, as a share of its distance from the
	// origin. That is a few roundings of its float32 position, so storing it never carries it through a surface.
	SkinPerDistance = 0x1p-21
	// MaxBounces is the most surfaces that a particle hits in a step. It then stops short.
	MaxBounces = 12
)
