package tuning

import "math"

// The spring that holds a joint together.
const (
	// JointTurn is its frequency in rad a substep: 60 Hz with four substeps at 60 Hz. Two passes a substep
	// follow no stiffer spring along a chain, so it caps the springs that users ask for too.
	JointTurn = math.Pi / 2
	// JointDamping is its damping ratio.
	JointDamping = 2
	// The finer tiers have a softer, slower spring, which damps the bounce of a heavy weight on a light chain. With more
	// damping it would give up less than 7% of its impulse a substep, and the passes would not converge.
	FinerJointTurn    = 1.1
	FinerJointDamping = 5
	// SpringTurnRange bounds the rad a substep that a spring in N/m counts as error, so that its fourth power stays finite.
	SpringTurnRange = 1000
	// JointPivot is the share of a row's mobility below which other rows have taken it all, within float32 rounding.
	JointPivot = 1e-5
)

// MinGyrationPerArm times mass and the square of an arm is the least moment of inertia that the solver gives a
// body. The arm is the longest to a joint, or the body's size. It keeps a small bob on a long arm clear of JointPivot, and
// slows such a pendulum by 0.01%. It also keeps the contacts of a body with next to no inertia stiff enough to bear it.
const MinGyrationPerArm = 2e-4

// PushSpin caps how fast, in rad/s, a joint that is bent too far straightens, as PushSpeed does for a gap.
// A wheel turns to a new steering angle as fast: at once, it would kick the car.
const PushSpin = 2 * math.Pi

// The direct solver, which passes an impact along joints.
const (
	// DirectCompliance is how much a row yields, as a share of its mobility. It keeps the tension of a straight
	// bridge finite, and lets rows repeat each other.
	DirectCompliance = 1e-4
	// DirectRounds bounds the search for the limits that hold and the motors that give way.
	DirectRounds = 3
)

// Impacts on jointed bodies.
const (
	// Between two projections a joint may open by PlayPerLength of its longer arm or its bodies' size, and by PlayAngle,
	// in rad. A link then turns by a fifth of a radian.
	PlayPerLength = 0.02
	PlayAngle     = 0.03
	// TautPerPlay is how near a limit must be to take part in an impact.
	TautPerPlay = 0.1
	// MaxProjections in a step follow about 50 rad of turning. What whirls faster stops short.
	MaxProjections = 256
	// MaxArticulationJoints and MaxArticulationCost bound the joints that an impact reaches at once from each body: all those
	// of a ragdoll or a car, but in a net only the nearest two dozen.
	MaxArticulationJoints = 128
	MaxArticulationCost   = 1024
)

// MeetPerLength is the widest gap, over its length, at which a joint still acts at one point.
const MeetPerLength = 0.05

// YieldPerLength is the stretch, over its length or in rad, past which a joint pulls no harder. Its bodies would thrash.
const YieldPerLength = 0.2

// SpringMassRange is how many times its present effective mass a spring may be tuned to. More would make a stiff one unstable.
const SpringMassRange = 8

// HalfSwingCosine is that of half the swing, 145 degrees, past which a ball joint's twist is too touchy to follow exactly.
const HalfSwingCosine = 0.3

// WidestSwing is about the same swing, in rad. The rows of a general joint follow it exactly up to there, so it is also
// the default cone of one that has two free swings and a lock or a limit on an angle.
const WidestSwing = 2.5

// NarrowestCone is the least half angle of an elliptical cone, in rad. Its equation divides by the square.
const NarrowestCone = 1e-4

// PawlPerTooth is how far short of a tooth a ratchet may be when it is set, and still rest on it. A load makes it sag so.
const PawlPerTooth = 0.05
