package tuning

// Finer substeps for stacks of small bodies.
const (
	// SizePerFall is the least size that stacks ten high, over its acceleration times the square of a substep:
	// 0.34 m under the Earth's gravity at 240 substeps a second.
	SizePerFall = 2000
	// MaxHalvings of a substep serve sizes down to 1.3 mm.
	MaxHalvings = 4
	// LoneHalvings is how many a body must need to get them when it is not stacked: sizes below 2 cm.
	LoneHalvings = 3
	// MaxRefined is the most bodies in an island that takes finer substeps. It bounds their cost; a heap needs none.
	MaxRefined = 256
)
