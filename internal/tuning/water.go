package tuning

// Water.
const (
	// PressureDrag times density, speed and a wetted face's velocity along its normal is the pressure on that face.
	// The front and the back of a cube then add up to a drag coefficient of 1, and a keel's lift grows with its leeway.
	PressureDrag = 0.25
	// SkinDrag is the same along the faces: a friction coefficient of 0.01, as of a rough hull.
	SkinDrag = 0.005
	// CreepFroude times the root of gravity times a shape's extent is the speed below which its drag is linear.
	// Quadratic drag alone never brings anything to rest.
	CreepFroude = 0.2
	// SkinCreep is how many times higher that speed is for the skin, which alone stops a ball that spins.
	SkinCreep = 4
	// BobDamping is the damping ratio of a floating body's heave. It stands for the waves that the body would make.
	BobDamping = 0.1
	// SweptShare is the share of a current's speed from which a body goes along with it, and so must not sleep.
	// Any body gains more in one sleep window, and one that is moored or aground has less.
	SweptShare = 0.01
	// BobFroude times the root of gravity times a shape's size is the speed of bobbing above which it must not sleep.
	// It then sleeps within about that share of its size from its draught. The general rule would allow ten times as much.
	BobFroude = 0.002
	// CoverGap, as a share of a shape's size, is the widest gap to another shape of its body through which no water flows.
	CoverGap = 0.02
	// StiffLead, in steps, is how far ahead buoyancy looks where it is too stiff for the step. From 2 on, a light sheet
	// rises to its draught without passing it, and so never hops.
	StiffLead = 2
	// FreeLoadShare is the share of a fast body's momentum that its contacts and joints may change in a step, for it to count
	// as free. Past that they set its speed, and the water would slow a paddle on its own as if no boat drove it.
	FreeLoadShare = 0.02
	// CouplingMargin raises the added mass that the solver is given, which leaves out how the water couples its travel to its turning.
	CouplingMargin = 1.5
)
