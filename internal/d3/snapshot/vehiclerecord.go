//carom:derive

package snapshot

// A Vehicle is the wheels and drivetrain of a body.
type Vehicle struct {
	Def      VehicleDef `stored:"Def"`
	Body     uint64     `stored:"Body"`
	Controls Controls   `stored:"Controls"`
	Drive    Drive      `stored:"Drive"`
	Wheels   []Wheel    `stored:"Wheels"`
}

// Controls are what a driver does.
type Controls struct {
	Throttle  float64 `stored:"Throttle"`
	Brake     float64 `stored:"Brake"`
	Handbrake float64 `stored:"Handbrake"`
	Steering  float64 `stored:"Steering"`
	Gear      int32   `stored:"Gear"`
}

// A Drive is the state of a vehicle's gearbox, engine and steering.
type Drive struct {
	Gear     int32   `stored:"Gear"`
	Shifting float64 `stored:"Shifting"` // s
	Revs     float64 `stored:"Revs"`     // as a share of the highest
	Helm     float64 `stored:"Helm"`
	Righting float64 `stored:"Righting"` // N·m
}

// A Wheel is the state of one wheel.
type Wheel struct {
	Ground      Footing `stored:"Ground"`
	Friction    float64 `stored:"Friction"`
	Compression float64 `stored:"Compression"`
	Steering    float64 `stored:"Steering"`
	Angle       float64 `stored:"Angle"`
	Rim         float64 `stored:"Rim"` // m/s
	Speed       Planar  `stored:"Speed"`
	Spring      float64 `stored:"Spring"` // N, like those below
	Stop        float64 `stored:"Stop"`
	Force       Planar  `stored:"Force"`
	Transfer    float64 `stored:"Transfer"`
}

// A Planar is a vector in the plane of a wheel's ground.
type Planar struct {
	Along  float64 `stored:"Along"`
	Across float64 `stored:"Across"`
}

// A VehicleDef is the settings of a vehicle.
type VehicleDef struct {
	Wheels            []WheelDef `stored:"Wheels"`
	Forward           Vec        `stored:"Forward"`
	Up                Vec        `stored:"Up"`
	TopSpeed          float64    `stored:"TopSpeed"`
	MaxSteering       float64    `stored:"MaxSteering"`
	Power             float64    `stored:"Power"`
	MaxRPM            float64    `stored:"MaxRPM"`
	Curve             []float64  `stored:"Curve"`
	Braking           Optional   `stored:"Braking"`
	Ratios            []float64  `stored:"Ratios"`
	Reverse           float64    `stored:"Reverse"`
	ShiftTime         Optional   `stored:"ShiftTime"`
	Manual            bool       `stored:"Manual"`
	LimitedSlip       Optional   `stored:"LimitedSlip"`
	Brakes            Optional   `stored:"Brakes"`
	Drag              Optional   `stored:"Drag"`
	Tracks            bool       `stored:"Tracks"`
	Topples           bool       `stored:"Topples"`
	NoAntiLock        bool       `stored:"NoAntiLock"`
	NoTractionControl bool       `stored:"NoTractionControl"`
	NoSteeringAid     bool       `stored:"NoSteeringAid"`
	Filter            Filter     `stored:"Filter"`
}

// A WheelDef is the settings of a wheel.
type WheelDef struct {
	Position          Vec      `stored:"Position"`
	Radius            float64  `stored:"Radius"`
	Width             float64  `stored:"Width"`
	Drive             float64  `stored:"Drive"`
	Solid             bool     `stored:"Solid"`
	Steered           bool     `stored:"Steered"`
	Handbrake         bool     `stored:"Handbrake"`
	Travel            float64  `stored:"Travel"`
	Hertz             float64  `stored:"Hertz"`
	Damping           Optional `stored:"Damping"`
	AntiRoll          Optional `stored:"AntiRoll"`
	Friction          Optional `stored:"Friction"`
	RollingResistance Optional `stored:"RollingResistance"`
	PeakSlip          float64  `stored:"PeakSlip"`
	PeakAngle         float64  `stored:"PeakAngle"`
	Sliding           float64  `stored:"Sliding"`
}
