package tuning

// Finding impacts.
const (
	// ExactPerSize is the gap that counts as zero. A bounce misplaces a body by up to twice this.
	ExactPerSize = 1e-7
	// CreepPerSize is how much deeper touching shapes may penetrate before their next impact, and how near a point
	// must be to take part in an impact. It is under a slop, so that the solver takes over a pair that has collided.
	CreepPerSize = 0.4 * SlopPerSize
	// LenientPerSize is the penetration allowed to a pair that the solver handles, or soon will: it removes that more
	// cheaply. It is also the deepest graze that a long search may miss, and how deep a one-way shape still lifts another.
	// Two bodies of a crowd join a zone at two to five times this.
	LenientPerSize = 0.1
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
	// ThrongPerAxis, times the dimensions, is the number of near neighbours from which a shape is crowded too, if it has a contact
	// or moves by less than its size in a step. That is slow enough for speculative contacts to catch each of its impacts.
	ThrongPerAxis = 2
	// ElasticRestitution is the restitution from which a crowd has exact impacts too, as a rack of billiard balls does.
	ElasticRestitution = 0.8
	// CollapseLoss is the most that such a crowd's bodies, times what their restitution lacks of 1, may come to. A rack of
	// 20 is exact at any such restitution. Bernu and Mazighi found that a row collapses from about π.
	CollapseLoss = 4
	// HeadOnCosine makes an impact on a level head-on if the normal turns by under 8 degrees before it.
	HeadOnCosine = 0.99
	// CrushingGrip is the share of its stiffness that is left to a kinematic body that crushes another.
	CrushingGrip = 0.002
	// MaxVeer, in rad a step, is the fastest turn of a kinematic surface that the solver follows.
	MaxVeer = 0.75
	// LeastVeer is the turn below which that of a dynamic surface counts as jitter.
	LeastVeer = 3e-4
	// FastPerSize is the approach in one step from which a lone body gets an exact time of impact, even against a crowd.
	FastPerSize = 0.25
)

// The budget of one body in one step. Past it, the body joins a zone.
const (
	// ImpactBudget counts impacts.
	ImpactBudget = 2000
	// StallCost is what a stall counts for besides. That is an impact which did not bounce, or came before the body had
	// moved a slop: such impacts can go on for ever. One that did not bounce counts so for each search that it caused.
	StallCost = 30
)

// LeastKickRestitution is the least restitution of a pair with a kick. It is too small to see, and marks the pair as bouncy.
const LeastKickRestitution = 1e-9

// Impact zones.
const (
	// MaxZoneTurn, in rad, is the most that a zone turns about its leader's joints in the rest of a step. The parabolas of its
	// members then stray from their arcs by about a hundredth of the radius.
	MaxZoneTurn = 0.75
	// ZoneRecovery, in s, is how long the solver takes to close the overlaps and joints that a zone has left.
	ZoneRecovery = 0.1
	// RecoverySpeed, in m/s, gives the energy that an island may gain in each of those steps: a motor must still be able to
	// drive it out of a jam. For shapes over 1 m it is in sizes a second.
	RecoverySpeed = PushSpeed / 2.0
)
