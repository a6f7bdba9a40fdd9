package tuning

import "math"

// The spring that holds a joint together.
const (
	// JointTurn is its frequency in rad a substep: 60 Hz with four substeps at 60 Hz. Two passes a substep
	// follow no stiffer spring along a chain, so it caps the springs that users ask for too.
	JointTurn = math.Pi / 2
	// JointDamping is its damping ratio.
	JointDamping = 2
	// JointPivot is the share of a row's mobility below which other rows have taken it all, within float32 rounding.
	JointPivot = 1e-5
)

// The least moment of inertia of a jointed body.
const (
	// BracePerLoad, times force, arm and the square of a substep, keeps a taut chain's light links from
	// zigzagging faster than substeps can follow. Stability ends at 0.25.
	BracePerLoad = 1
	// BraceTime, in s, is how slowly it falls again, as the load of a whipping chain comes in jerks.
	BraceTime = 0.25
	// BracePerArm, times mass and the square of an arm, keeps a small bob on a long arm clear of JointPivot.
	// It slows such a pendulum by 0.01%.
	BracePerArm = 2e-4
)

// SteeringSpeed is how fast a wheel turns to a new steering angle, in rad/s. At once, it would kick the car.
const SteeringSpeed = 2 * math.Pi

// A joint keeps its energy while it turns by up to CurveTurn, in rad a substep. Faster turning is damped, fully
// from CoarseTurn on: it is followed so coarsely that it might otherwise gain energy.
const (
	CurveTurn  = 0.1
	CoarseTurn = 0.3
)

// Assemblies that are solved whole.
const (
	// A joint is strained when its load would make its spring give by more than StrainPerLength of the
	// distance between its bodies' centres, or of their size, or by more than StrainAngle, in rad.
	StrainPerLength = 0.0025
	StrainAngle     = 0.005
	// StrainTime, in s, smooths that measure, so that a ragdoll's every bump does not count.
	StrainTime = 0.1
	// MaxStrain caps it, so that a jerk is forgotten within a second.
	MaxStrain = 1000
	// KickStrain is what a hard blow raises it to, which lasts for a quarter of a second.
	KickStrain = 10
	// MaxDirectJoints and TautWidth, the usual number of joints between two of one body, bound the work.
	MaxDirectJoints = 1024
	DirectWidth     = 8
	// BodiesPerSupport is the fewest bodies for each that touches something, in a loose assembly that is solved whole.
	BodiesPerSupport = 3
	// DirectCompliance is how much a row yields, as a share of its mobility. It keeps the tension of a straight
	// bridge finite, and lets rows repeat each other.
	DirectCompliance = 1e-4
	// DirectRounds bounds the search for the limits that hold and the motors that give way.
	DirectRounds = 3
	// RopeMassShare is the tension times a squared substep, over length and mass, past which a rope is damped.
	RopeMassShare = 0.5
)

// Blows on jointed bodies.
const (
	// Between two tugs a joint may open by PlayPerLength of its longer arm or its bodies' size, and by PlayAngle,
	// in rad. A link then turns by a fifth of a radian.
	PlayPerLength = 0.02
	PlayAngle     = 0.03
	// TornPlays is how far the solver may open a joint in one step before tugs take over.
	TornPlays = 4
	// TautPerPlay is how near a limit must be to take part in a blow.
	TautPerPlay = 0.1
	// MaxProjections in a step follow about 50 rad of turning. What whirls faster stops short.
	MaxProjections = 256
	// MaxArticulationJoints and MaxRigCost bound the joints that a blow reaches at once from each body: all those of a
	// ragdoll or a car, but in a net only the nearest two dozen.
	MaxArticulationJoints = 128
	MaxArticulationCost   = 1024
)
