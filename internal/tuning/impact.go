package tuning

// Finding impacts.
const (
	// ExactPerSize is the gap that counts as zero. A bounce misplaces a body by up to twice this.
	ExactPerSize = 1e-7
	// CreepPerSize is how much deeper touching shapes may penetrate before their next impact, and how near a point
	// must be to take part in an impact. It is under a slop, so that the solver takes over a pair that has collided.
	CreepPerSize = 0.4 * SlopPerSize
	// BoldPerSize is the deepest graze that a long time-of-impact search may miss. It is far too little to tunnel through.
	BoldPerSize = 0.1
	// LenientPerSize is the penetration allowed to a pair that the solver handles, or soon will: it removes that more
	// cheaply.
	LenientPerSize = 0.1
	// HopPerSize is how far a body may rise from a turning surface that it lies on, so that it has fewer impacts with it.
	HopPerSize = 0.02
	// BallClearance is how far apart two bounding balls must be, as a multiple of their radii, to stand in for their shapes.
	BallClearance = 1.05
	// FlushCosine makes points whose normals are within a quarter of a degree share one impact.
	FlushCosine = 0.99999
	// LeastReboundPerSize, in 1/s, is the slowest bounce of a pair that nothing presses together. It is above the solver's jitter.
	LeastReboundPerSize = 0.002
)

// Choosing between the solver and the impact pass.
const (
	// Crowd is the number of contacts from which a shape is crowded. The solver spreads an impact through a crowd faster.
	Crowd = 3
	// Throng is the number of near neighbours from which a shape is crowded too, if it moves by less than
	// ThrongPerSize in a step. That is slow enough for speculative contacts to catch each of its impacts.
	Throng        = 6
	ThrongPerSize = 1
	// HeadOnPerSize is the approach in one step below which the solver handles a head-on impact on a body that it
	// already holds. HeadOnCosine makes an impact head-on if the normal turns by under 8 degrees before it.
	HeadOnPerSize = 1
	HeadOnCosine  = 0.99
	// DwarfingMass is the ratio of masses from which one body all but ignores another.
	DwarfingMass = 16
	// ShrugPerSize is how far an impact may move the heavier of such bodies, within the step, for it to keep its sweep.
	ShrugPerSize = CreepPerSize / 2
	// CrowdedPerSize is how deep an impact may drive a body into its crowd before the body stops short.
	CrowdedPerSize = 0.3
	// MaxHops is how many bodies in a row one impact that does not bounce may set moving. The solver does the rest.
	MaxHops = 3
	// MaxVeer, in rad a step, is the fastest turn of a kinematic surface that the solver follows.
	MaxVeer = 0.75
	// FastPerSize is the approach in one step from which a lone body gets an exact time of impact, even against a crowd.
	FastPerSize = 0.25
)

// Bounds on the work for one body in one step.
const (
	// MaxImpacts is the number of impacts after which the body stops short.
	MaxImpacts = 2000
	// BouncyStalls is the number of stalls after which the body stops bouncing. A stall is an impact that did not
	// bounce, or that came before the body had moved a slop: such impacts can go on for ever.
	BouncyStalls = 48
	// JamSeconds is how long it then does not bounce while it is crowded, or a tight pack would jam again at once.
	JamSeconds = 1
	// RidingStalls is the number of stalls after which the body is carried along by what it hits. That many
	// penetrations of CreepPerSize add up to a fifth of its size.
	RidingStalls = 96
	// MaxStalls is the number of stalls after which the body stops short, being caught between things that move differently.
	MaxStalls = RidingStalls + 8
)
