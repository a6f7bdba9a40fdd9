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
	BracePerLoad = 0.5
	// BracePerArm, times mass and the square of an arm, keeps a small bob on a long arm clear of JointPivot.
	// It slows such a pendulum by 0.01%.
	BracePerArm = 2e-4
)

// SteeringSpeed, in rad/s, is how fast a wheel turns to a new steering angle. At once, it would kick the car.
const SteeringSpeed = 2 * math.Pi

// A joint is strained when its load would make its spring give by more than these.
const (
	// StrainPerSize is a share of the smaller body's size.
	StrainPerSize = 0.01
	// StrainAngle is in rad.
	StrainAngle = 0.005
)
