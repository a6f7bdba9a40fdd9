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
	// BuriedPerSlop is an overlap, a quarter of a size, that no resting shape has.
	BuriedPerSlop = 0.25 / SlopPerSize
)

// Contacts with a level.
const (
	// MostPlanes is how many flat stretches are sought before parts are taken one by one: a floor, two walls and a roof.
	MostPlanes = 4
	// MostFacings is the most contacts of one shape with one level. The impact pass guards against the shallower rest.
	MostFacings = 16
	// HeldCosine is the turn in a normal, 2.5 degrees, within which a contact keeps the impact pass from striking the same plane.
	HeldCosine = 0.999
)

// MinCellSize and MaxCellSize, in m, keep a grid's farthest cell near MaxLength, and its smallest above rounding.
const (
	MinCellSize = 1e-6
	MaxCellSize = 1e6
)
