package tuning

// Characters among moving things.
const (
	// SkinPerSlack rounds the edges of a box or a cylinder for its sweeps. Shapes that only just touch then still have
	// a normal, and a seam does not look like a wall.
	SkinPerSlack = 4
	// SagPerRadius is how deep a character may be in a dynamic body, or how far above one that it stands on, and be left there.
	// Contacts are springs: to undo their sag would keep both awake.
	SagPerRadius = 0.02
	// CrushPerRadius is how deep a character must be in a shape that it cannot get out of to count as crushed.
	CrushPerRadius = 0.1
	// EasePerRadius is how far one move takes a character out of a dynamic body, or out of anything while it is crushed.
	// Deep in a shape, the shortest way out can change sides from one step to the next.
	EasePerRadius = 0.25
	// SkidPerHeight, in 1/s², slows a character that was knocked, besides its own push: about 1 g for a person.
	// So it holds its ground against an equal.
	SkidPerHeight = 5
	// HeldShare is the share of a step's skid below which a knock has ended. Feet that stop a push within the step give
	// no ground, or the steady shoves of another character would creep it along.
	HeldShare = 0.1
	// WedgeLeverage is how many times the momentum that a character loses may squeeze it without counting as a crush.
	// Running into a gap that narrows by 3 degrees gives that much.
	WedgeLeverage = 20
	// MaxLeanings is how many moving shapes a character can lean on at once without impacts. Six equals fit round it.
	MaxLeanings = 16
	// FootCosine is how far up a contact with a character's ground must point to be under its feet, and not a wall.
	FootCosine = 0.1
	// MaxFootFriction bounds the friction of its feet where gravity is slight.
	MaxFootFriction = 100
)
