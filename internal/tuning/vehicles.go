package tuning

// Vehicles. Speeds are shares of a vehicle's pace, the square root of gravity times its wheelbase: 5 m/s for a car.
// So a toy and a truck behave alike.
const (
	// CrawlPerPace is the speed below which a vehicle counts as standing: it may change direction, and an automatic holds its brakes.
	CrawlPerPace = 0.1
	// SlipSpeedPerPace is the least speed that a tyre's slip is a share of. At a standstill any slip would be endless.
	SlipSpeedPerPace = 0.5
	// BumpPerPace is how fast a bump that is shorter than a wheel may lift it. A tyre swallows such a bump, where the slope of
	// its edge would launch a fast car.
	BumpPerPace = 0.2
	// StopPushPerPace is how fast a bump stop pushes out a wheel that is past it.
	StopPushPerPace = 0.1
	// StopRounds bounds the passes over bump stops in a substep. After one pass a level landing would come out askew.
	StopRounds = 12
	// GroundCosine makes what is steeper than 75 degrees to a wheel's travel a wall, which the wheel does not stand on.
	GroundCosine = 0.25
	// SubstepPerBeat is the longest substep, as a share of the time that a vehicle takes for its wheelbase at its pace.
	// With three times that, a motorcycle spins as it brakes.
	SubstepPerBeat = 1.0 / 32
	// VehicleTiers bounds how often substeps are halved for that. Past it, the wheels' casts are too far apart anyway.
	VehicleTiers = 4
	// CrownSkin, as a share of a wheel's width, is how far it may graze a wall or a post without being stopped.
	CrownSkin = 0.04
	// TipShare is how much of the leverage that would tip a vehicle over its tyres get. The rest is left for bumps.
	TipShare = 0.75
	// PebbleShare is the part of a wheel's sprung mass that a body far smaller than the wheel counts as at least. A lighter
	// one gets only so much of the wheel's force, or it would shoot out like a pip.
	PebbleShare = 0.02
	// LeastWeightShare is the part of an even share of the weight that any spring is tuned to, wherever the centre of mass is.
	LeastWeightShare = 0.1
)
