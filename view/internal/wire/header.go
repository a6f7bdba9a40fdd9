package wire

// Header is the part of a frame that is not packed.
type Header struct {
	Panel
	Survey
	Links []Link `json:"links"`
	// Run changes when the program is started again.
	Run string `json:"run"`
	// World changes when the program shows another world.
	World  int    `json:"world"`
	Paused bool   `json:"paused"`
	Speed  Number `json:"speed"`
	// StepTime is the mean length of the latest steps, in seconds.
	StepTime Number `json:"stepTime"`
	// Dropped lists the meshes that are no longer needed.
	Dropped  []uint32 `json:"dropped,omitempty"`
	Effects  []Effect `json:"effects,omitempty"`
	Swells   []Swell  `json:"swells,omitempty"`
	Selected *Body    `json:"selected,omitempty"`
	Profile  *Profile `json:"profile,omitempty"`
	// Unsaved says why a Save has failed.
	Unsaved string `json:"unsaved,omitempty"`
	// Grab repeats the value of the last Grab that was looked at, and Holding says whether it has a body.
	Grab    Number `json:"grab"`
	Holding bool   `json:"holding"`
}

// Panel is what the program has declared since its last frame.
type Panel struct {
	Title    string   `json:"title"`
	Help     string   `json:"help"`
	Banner   string   `json:"banner"`
	Error    string   `json:"error"`
	Warnings []string `json:"warnings,omitempty"`
	Widgets  []Widget `json:"widgets"`
	Reads    Reads    `json:"reads"`
}

// Reads says which input the program asks for. The page offers only that.
type Reads struct {
	Steps   bool `json:"steps"`
	Reset   bool `json:"reset"`
	Grab    bool `json:"grab"`
	Click   bool `json:"click"`
	Pointer bool `json:"pointer"`
	Stick   bool `json:"stick"`
	Tilt    bool `json:"tilt"`
}

// Widget is a slider, a timeline, a choice, a button or a readout.
type Widget struct {
	Kind    string   `json:"kind"`
	Label   string   `json:"label"`
	Value   Number   `json:"value"`
	Min     Number   `json:"min"`
	Max     Number   `json:"max"`
	Step    Number   `json:"step"`
	Options []string `json:"options,omitempty"`
	Text    string   `json:"text"`
}

// Link leads to another page.
type Link struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Picture string `json:"picture,omitempty"`
}

// Survey describes a world as a whole.
type Survey struct {
	Dimensions int `json:"dimensions"`
	Steps      int `json:"steps"`
	Bodies     int `json:"bodies"`
	Awake      int `json:"awake"`
	Joints     int `json:"joints"`
	Particles  int `json:"particles"`
	// Kinetic is the bodies' energy of motion, and Potential that of their height above the origin, in J.
	Kinetic   Number `json:"kinetic"`
	Potential Number `json:"potential"`
	// Bounds holds every visible shape but the planes. Extent is what to look at: particles too, but nothing that has left.
	Bounds [2]Point `json:"bounds"`
	Extent [2]Point `json:"extent"`
	Shot   Shot     `json:"shot"`
}

// Shot is where the program would like the camera.
type Shot struct {
	Frame [2]Point `json:"frame"`
	From  Point    `json:"from"`
	Spin  Number   `json:"spin"`
	Ride  bool     `json:"ride"`
	YDown bool     `json:"yDown"`
	// Follow is the number of a body, or zero.
	Follow uint32 `json:"follow"`
}

// Body is the state of the body that the user has selected.
type Body struct {
	Number uint32      `json:"number"`
	Name   string      `json:"name"`
	Rows   [][2]string `json:"rows"`
}

// Effect is a flash if it has a size, and a sound if it has a volume.
type Effect struct {
	At      Point  `json:"at"`
	Size    Number `json:"size"`
	Color   uint32 `json:"color"`
	Volume  Number `json:"volume"`
	Pitch   Number `json:"pitch"`
	Seconds Number `json:"seconds"`
	Noise   Number `json:"noise"`
}

// Swell is the surface of water that has waves. It is drawn with a mesh of its own.
type Swell struct {
	Mesh   uint32 `json:"mesh"`
	Normal Point  `json:"normal"`
	Level  Number `json:"level"`
	Waves  []Wave `json:"waves"`
}

// Wave raises the surface at a point by Amplitude times the sine of Phase plus Number dot that point.
type Wave struct {
	Number    Point  `json:"number"`
	Phase     Number `json:"phase"`
	Amplitude Number `json:"amplitude"`
}
