package tuning

// The error of a constraint is how far its spring sags under its load, in tolerances. That of a length is the slop.
const (
	// SagAngle, in rad, is the tolerance of a joint's angles and of a gear's mesh. LockAngle is the finer one of joints that
	// lock their twist or slide, such as welds and wheels, whose errors add up along a beam or hide steering.
	SagAngle  = 0.005
	LockAngle = 0.0003
	// PointSagShare gives the least sag of a manifold, as a share of what its softest point would have under the whole load.
	// A cube's corner is up to 4 times as soft as its face, so this counts only for a body with very little inertia for its size.
	PointSagShare = 1.0 / 8
	// RollerWeight is how many times the sag of a lone round shape counts while it is on two tiles. Uneven sag steers and slows it.
	RollerWeight = 100
	// ZigzagWeight gives an error of 1 to a joint whose force, times its arm and the square of a substep, is about an eighth
	// of a link's moment of inertia, or in 3D a third of that. From about there on, a tight chain zigzags faster
	// than substeps can follow.
	ZigzagWeight = 10
	// SpinTurn, in rad a substep, is the spin at which a jointed body has an error of 1. A user's spring needs
	// fewer substeps, and has that error at a frequency of three times as many rad a substep.
	SpinTurn = 0.15
)

// An island's substeps follow the root mean square of its constraints' errors.
const (
	// A few constraints are allowed an error of 1. More are allowed LeastError each, and StackError among them.
	LeastError = 0.3
	StackError = 7
	// An island is allowed 1 more for each StandingConstraints, and if it flows for each FlowingConstraints.
	StandingConstraints = 4500.0
	FlowingConstraints  = 150.0
	// LeastBorne, times the square root of their number, is the least share of its weight that a new island counts as bearing.
	LeastBorne = 0.001
	// MostGain is the most that a finer tier may multiply the kinetic energy by, beyond what pushing and driving explain.
	MostGain = 1.2
	// The substeps are halved once the error has been under CalmExcess of what is allowed for CalmSeconds.
	// That quadruples the error, so it must be under a quarter. An impact is over within that time too.
	CalmExcess  = 0.2
	CalmSeconds = 0.1
	// JammedSeconds is how long an island that was jammed takes no more substeps, and a crowded body that used up its
	// impacts does not bounce. That lets them fall asleep, instead of jamming again at once.
	JammedSeconds = 2 * SleepWindow
	// LimitConstraints is how many an island may have before the world's limit on substeps falls in proportion.
	LimitConstraints = 512
)

// Once an impact has passed its peak, a contact is UnloadingStiffness times as stiff, and gives up UnloadingLeak of its
// impulse a substep. With more leak a rocking crate would let its load sink in.
const (
	UnloadingStiffness = 100
	UnloadingLeak      = 0.15
)

// Recovery is the share of its slack that a contact of dynamic bodies takes in each second, in the finer tiers. A stack would throw its top
// if that were faster. A joint takes in twice as much.
const Recovery = 5
