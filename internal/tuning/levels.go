package tuning

// Seams between parts that lie flush.
const (
	// FlushPerSlop is the widest crack and the highest lip that still count as a seam. It is far more than
	// the rounding of vertices that were saved as float32.
	FlushPerSlop = 0.5
	// SeamSlope is the angle, in rad, within which two normals are the same. At 10 m/s it is a hop of 1 mm/s.
	SeamSlope = 1e-4
	// SteepCosine is that between normals below which a triangle or a segment can hide a face. Above it they form a valley,
	// or a ridge of smooth ground.
	SteepCosine = 0.7
	// BuriedPerSlop is a penetration, a quarter of a shape's size, that no resting shape has.
	BuriedPerSlop = 0.25 / SlopPerSize
)

// Contacts with a level.
const (
	// MostPlanes is how many flat regions are sought before parts are taken one by one: a floor, two walls and a roof.
	MostPlanes = 4
	// MostFacings is the most manifolds of one shape with one level. Shallower ones are left to the impact pass.
	MostFacings = 16
	// HeldCosine is the angle between normals, 2.5 degrees, within which the impact pass skips a plane that already
	// has a contact, and a cylinder stands on its cap.
	HeldCosine = 0.999
	// MaterialInset is the share of the way to a manifold's middle at which a point's material is read. The corners of a
	// crate that just fits a tile are also on the tiles round it.
	MaterialInset = 1.0 / 32
)

// MaxScale bounds the factor by which geometry is enlarged or shrunk, so that its tree stays within float32.
const MaxScale = 1e6

// MinCellSize and MaxCellSize, in m, keep a grid's farthest cell near MaxLength, and its smallest above rounding.
const (
	MinCellSize = 1e-6
	MaxCellSize = 1e6
)
