//carom:derive

package snapshot

// These records hold what a user gave. The public defs document their fields.

// Settings are those of a world.
type Settings struct {
	Gravity        Vec      `stored:"Gravity"`
	Substeps       int      `stored:"Substeps"`
	SubstepLimit   int      `stored:"SubstepLimit"`
	NoSleep        bool     `stored:"NoSleep"`
	MinImpactSpeed Optional `stored:"MinImpactSpeed"`
}

// A BodyDef describes a body.
type BodyDef struct {
	Type            uint8    `stored:"Type"`
	Position        Vec      `stored:"Position"`
	Rotation        Rot      `stored:"Rotation"`
	Velocity        Vec      `stored:"Velocity"`
	AngularVelocity Angular  `stored:"AngularVelocity"`
	Mass            float64  `stored:"Mass"`
	CenterOfMass    Vec      `stored:"CenterOfMass"`
	HasCenter       bool     `stored:"HasCenter"`
	Inertia         Angular  `stored:"Inertia"`
	LinearDamping   float64  `stored:"LinearDamping"`
	AngularDamping  float64  `stored:"AngularDamping"`
	GravityScale    Optional `stored:"GravityScale"`
	FixedRotation   bool     `stored:"FixedRotation"`
	Locks           uint8    `stored:"Locks"`
	Asleep          bool     `stored:"Asleep"`
	NoSleep         bool     `stored:"NoSleep"`
	Disabled        bool     `stored:"Disabled"`
	Tag             uint64   `stored:"Tag"`
}

// A ShapeDef describes a shape.
type ShapeDef struct {
	Position          Vec      `stored:"Position"`
	Rotation          Rot      `stored:"Rotation"`
	Density           Optional `stored:"Density"`
	Fill              Optional `stored:"Fill"`
	Friction          Optional `stored:"Friction"`
	FrictionAxis      Vec      `stored:"FrictionAxis"`
	AxisFriction      float64  `stored:"AxisFriction"`
	Restitution       float64  `stored:"Restitution"`
	FrictionMix       uint8    `stored:"FrictionMix"`
	RestitutionMix    uint8    `stored:"RestitutionMix"`
	Kick              float64  `stored:"Kick"`
	MaxImpulse        Optional `stored:"MaxImpulse"`
	RollingResistance float64  `stored:"RollingResistance"`
	Conveyor          Vec      `stored:"Conveyor"`
	OneWay            Vec      `stored:"OneWay"`
	Sensor            bool     `stored:"Sensor"`
	SeesSensors       bool     `stored:"SeesSensors"`
	Filter            Filter   `stored:"Filter"`
	Disabled          bool     `stored:"Disabled"`
	Tag               uint64   `stored:"Tag"`
}

// A JointDef describes a joint.
type JointDef struct {
	Limits      Limits   `stored:"Limits"`
	Motor       Motor    `stored:"Motor"`
	Spring      Spring   `stored:"Spring"`
	Cone        Optional `stored:"Cone"`
	ConeZ       Optional `stored:"ConeZ"`
	Ratchet     float64  `stored:"Ratchet"`
	Steering    float64  `stored:"Steering"`
	MaxForce    Optional `stored:"MaxForce"`
	MaxTorque   Optional `stored:"MaxTorque"`
	BreakForce  Optional `stored:"BreakForce"`
	BreakTorque Optional `stored:"BreakTorque"`
	Collide     bool     `stored:"Collide"`
	Tag         uint64   `stored:"Tag"`
}

// An Axis is one of a general joint.
type Axis struct {
	Free   bool   `stored:"Free"`
	Limits Limits `stored:"Limits"`
	Motor  Motor  `stored:"Motor"`
	Spring Spring `stored:"Spring"`
}

// Limits bound a joint's angle or travel.
type Limits struct {
	Min Optional `stored:"Min"`
	Max Optional `stored:"Max"`
}

// A Motor drives a joint.
type Motor struct {
	Speed    float64 `stored:"Speed"`
	MaxForce float64 `stored:"MaxForce"`
}

// A Spring draws a joint towards its rest.
type Spring struct {
	Hertz     float64  `stored:"Hertz"`
	Damping   float64  `stored:"Damping"`
	Rest      float64  `stored:"Rest"`
	Stiffness float64  `stored:"Stiffness"`
	Viscosity float64  `stored:"Viscosity"`
	MaxForce  Optional `stored:"MaxForce"`
}

// A FieldDef describes a field.
type FieldDef struct {
	Type         uint8    `stored:"Type"`
	Position     Vec      `stored:"Position"`
	Rotation     Rot      `stored:"Rotation"`
	Radius       float64  `stored:"Radius"`
	Strength     float64  `stored:"Strength"`
	Falloff      Optional `stored:"Falloff"`
	Softening    Optional `stored:"Softening"`
	Acceleration Vec      `stored:"Acceleration"`
	Velocity     Vec      `stored:"Velocity"`
	Axis         Angular  `stored:"Axis"`
	Size         float64  `stored:"Size"`
	Seed         uint64   `stored:"Seed"`
	Frequency    float64  `stored:"Frequency"`
	Force        bool     `stored:"Force"`
	Layers       uint64   `stored:"Layers"`
	Ignores      uint64   `stored:"Ignores"`
	Disabled     bool     `stored:"Disabled"`
	Tag          uint64   `stored:"Tag"`
}

// A SystemDef describes a particle system.
type SystemDef struct {
	Capacity     int       `stored:"Capacity"`
	Mass         float64   `stored:"Mass"`
	Radius       float64   `stored:"Radius"`
	Drag         float64   `stored:"Drag"`
	GravityScale Optional  `stored:"GravityScale"`
	Collide      bool      `stored:"Collide"`
	DieOnContact bool      `stored:"DieOnContact"`
	Restitution  float64   `stored:"Restitution"`
	Friction     float64   `stored:"Friction"`
	Filter       Filter    `stored:"Filter"`
	Sizes        []float64 `stored:"Sizes"`
	Colors       []Color   `stored:"Colors"`
	Tag          uint64    `stored:"Tag"`
}

// An EmitterDef describes an emitter.
type EmitterDef struct {
	Position        Vec     `stored:"Position"`
	Radius          float64 `stored:"Radius"`
	Size            Vec     `stored:"Size"`
	Rotation        Rot     `stored:"Rotation"`
	Velocity        Vec     `stored:"Velocity"`
	Spread          float64 `stored:"Spread"`
	InheritVelocity float64 `stored:"InheritVelocity"`
	Rate            float64 `stored:"Rate"`
	Burst           int     `stored:"Burst"`
	Life            float64 `stored:"Life"`
	SpeedVariation  float64 `stored:"SpeedVariation"`
	LifeVariation   float64 `stored:"LifeVariation"`
	Seed            uint64  `stored:"Seed"`
	Disabled        bool    `stored:"Disabled"`
	Tag             uint64  `stored:"Tag"`
}

// A CharacterDef describes a character.
type CharacterDef struct {
	Position   Vec      `stored:"Position"`
	Height     float64  `stored:"Height"`
	Radius     float64  `stored:"Radius"`
	Up         Vec      `stored:"Up"`
	MaxSlope   Optional `stored:"MaxSlope"`
	StepHeight Optional `stored:"StepHeight"`
	Mass       float64  `stored:"Mass"`
	MaxPush    Optional `stored:"MaxPush"`
	Shape      uint8    `stored:"Shape"`
	MaxLoad    Optional `stored:"MaxLoad"`
	Filter     Filter   `stored:"Filter"`
	Tag        uint64   `stored:"Tag"`
}

// A Filter says which shapes meet.
type Filter struct {
	Layers  uint64 `stored:"Layers"`
	Ignores uint64 `stored:"Ignores"`
	Group   int32  `stored:"Group"`
}

// An Optional is a number that may be unset.
type Optional struct {
	Value float64 `stored:"value"`
	Set   bool    `stored:"set"`
}

// A Color is not premultiplied.
type Color struct {
	R uint8 `stored:"R"`
	G uint8 `stored:"G"`
	B uint8 `stored:"B"`
	A uint8 `stored:"A"`
}

// A Pose is a position with a rotation.
type Pose struct {
	Position Vec `stored:"Position"`
	Rotation Rot `stored:"Rotation"`
}
