package tuning

// Finding impacts.
const (
	// ExactPerSize is the gap that counts as zero. A bounce misplaces a body by up to twice this.
	ExactPerSize = 1e-7
	// CreepPerSize is how much deeper shapes that touch may sink before they meet again, and how near a point
	// must be to take part in a blow. It is under a slop, so that the solver takes over a pair that has met.
	CreepPerSize = 0.4 * SlopPerSize
	// BoldPerSize is how deep a graze may be missed once a search has grown long. It is far too little to pass through.
	BoldPerSize = 0.1
	// LenientPerSize is how deep a pair may sink that the solver holds, or will: it pushes that out more cheaply.
	LenientPerSize = 0.1
	// HopPerSize is how far a body may rise from a turning surface that it lies on, to meet it less often.
	HopPerSize = 0.02
	// BallClearance is how far apart two bounding balls must be, as a multiple of their radii, to stand in for their shapes.
	BallClearance = 1.05
	// FlushCosine makes points whose normals are within a quarter of a degree share one blow.
	FlushCosine = 0.99999
	// LeastReboundPerSize, in 1/s, is the slowest bounce of a pair that nothing presses together. It is above the solver's jitter.
	LeastReboundPerSize = 0.002
)

// Choosing between the solver and the impact pass.
const (
	// Crowd is the number of contacts from which a shape is crowded. A blow spreads through a crowd faster in the solver.
	Crowd = 3
	// Throng is the number of near neighbours from which a shape is crowded too, if it moves by less than
	// ThrongPerSize in a step. That is slow enough for the solver to see each of its blows coming.
	Throng        = 6
	ThrongPerSize = 1
	// HeadOnPerSize is the approach in one step below which the solver takes a sure blow on a body that it holds.
	// HeadOnCosine makes it sure if the normal turns by under 8 degrees until then.
	HeadOnPerSize = 1
	HeadOnCosine  = 0.99
	// DwarfingMass is the ratio of masses from which one body all but ignores another.
	DwarfingMass = 16
	// ShrugPerSize is how little a blow must move such a body, within the step, for it to stay on its way.
	ShrugPerSize = CreepPerSize / 2
	// CrowdedPerSize is how deep a struck body may be driven into its crowd before it stops short.
	CrowdedPerSize = 0.3
	// MaxHops is how many bodies in a row one blow that does not bounce may set moving. The solver does the rest.
	MaxHops = 3
	// MaxVeer, in rad a step, is the fastest turn of a kinematic surface that the solver follows.
	MaxVeer = 0.75
	// FastPerSize is the approach in one step from which a lone body meets even a crowd at the exact time.
	FastPerSize = 0.25
)

// Bounds on the work for one body in one step.
const (
	// MaxImpacts is the number after which it stops short.
	MaxImpacts = 2000
	// BouncyStalls is the number of stalls after which it ceases to bounce. A stall is a blow that did not
	// bounce, or that came before it had moved a slop: such blows can go on for ever.
	BouncyStalls = 48
	// JamSeconds is how long it then stays dead while it is crowded, or a tight pack would jam again at once.
	JamSeconds = 1
	// RidingStalls is the number after which it goes along with what it meets. So many creeps add up to a fifth of its size.
	RidingStalls = 96
	// MaxStalls is the number after which it stops short, being caught between things that it cannot both follow.
	MaxStalls = RidingStalls + 8
)
