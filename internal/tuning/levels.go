package tuning

// Seams between parts that lie flush.
const (
	// FlushPerSlop is the widest crack and the highest lip that still count as a seam. It is far more than
	// the rounding of vertices that were saved as float32.
	FlushPerSlop = 0.5
	// SeamReachPerSlop is how far from a contact the surface is felt: deeper than a resting shape sinks.
	SeamReachPerSlop = 4
	// SeamSlope is the angle, in rad, within which two normals are the same. At 10 m/s it is a hop of 1 mm/s.
	SeamSlope = 1e-4
	// SeamAskew is the cosine of the turn from a face's normal, 18 degrees, within which a manifold may lie on that face.
	SeamAskew = 0.95
	// BuriedPerSlop is an overlap, a quarter of a size, that no resting shape has.
	BuriedPerSlop = 0.25 / SlopPerSize
)

// MinCellSize and MaxCellSize, in m, keep a grid's farthest cell near MaxLength, and its smallest above rounding.
const MinCellSize, MaxCellSize = 1e-6, 1e6
