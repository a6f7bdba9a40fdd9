package tuning

// Rays along the join of two solids.
const (
	// JoinPerSize gives the widest gap between two solids that still counts as a join. It covers sizes and places that
	// were stored as float32.
	JoinPerSize = 0x1p-22
	// JoinSlope is the slope of a ray to a face below which it may be lying in that face, and rounding decides where it hits.
	JoinSlope = 1e-6
	// JoinDepth is how far past the mouth of a join, in its widths, a ray is tested for being enclosed. That is a thousandth
	// of a size, where even a sliver whose tip is the mouth is thicker than a join.
	JoinDepth = 4096
)

// Points on a shell: a mesh, a height field, a chain or a segment.
const (
	// RoundingPerDistance bounds the rounding of a point that has been through a few transforms, as a share of its distance
	// from the origin. A point that is reported on a shell stands off it by so much, and so still shows which side was hit.
	RoundingPerDistance = 0x1p-45
	// OnShellPerDistance is how near a shell a point is on it, in the same measure: the rounding of a height in float32.
	OnShellPerDistance = 0x1p-22
)

// SunkPerSize is how deep in a solid something may be and still count as on its surface, as a resting shape does.
const SunkPerSize = SparePerSlop * SlopPerSize

// HoverPerSize is the gap from which a shape is cast once it has been lifted out of what it had sunk into.
const HoverPerSize = 1e-7
