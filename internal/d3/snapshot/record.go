//carom:derive

package snapshot

import "github.com/carom-physics/carom/internal/d3/particle"

// The stored names are the format. A field may be added if zero is right for older files. No stored name may go, or change
// its meaning, without a new format version and a reader for the old one. Go names are free to change.

// A State is the part of a snapshot that every later release must read.
type State struct {
	Settings       Settings       `stored:"Def"`
	Steps          int            `stored:"Steps"`
	Geometries     []Geometry     `stored:"Geometries"`
	Bodies         Table[Body]    `stored:"Bodies"`
	Shapes         Table[Shape]   `stored:"Shapes"`
	Joints         Table[Joint]   `stored:"Joints"`
	Fields         Table[Field]   `stored:"Fields"`
	Systems        Table[System]  `stored:"Systems"`
	Emitters       Table[Emitter] `stored:"Emitters"`
	Characters     []Character    `stored:"Characters"`
	Vehicles       []Vehicle      `stored:"Vehicles"`
	IgnoredPairs   [][2]uint64    `stored:"IgnoredPairs"` // of bodies, in the order of their slots
	PiercedPairs   [][2]uint64    `stored:"PiercedPairs"` // of shapes, likewise
	Shrapnel       []Fragment     `stored:"Shrapnel"`
	Water          Water          `stored:"Water"`
	ShapeOrder     []int32        `stored:"ShapeOrder"` // the slots in use, oldest first
	JointOrder     []int32        `stored:"JointOrder"`
	Touches        []Event        `stored:"Touches"` // that have begun, and not ended
	Visits         []Event        `stored:"Visits"`
	PendingTouches []Event        `stored:"PendingTouches"` // that the next step will report
	PendingVisits  []Event        `stored:"PendingVisits"`
}

// A Table has an item for each slot. That of a removed thing holds only what can still be asked of it.
type Table[T any] struct {
	Slots Slots `stored:"Slots"`
	Items []T   `stored:"Items"`
}

// Slots say which items of a table are in use.
type Slots struct {
	Generations []uint32   `stored:"Generations"`
	Free        []int32    `stored:"Free"`    // the last is taken first
	Retired     [2][]int32 `stored:"Retired"` // since the last step began, and in the step before
}

// A Body is a rigid body.
type Body struct {
	Def      BodyDef `stored:"Def"`
	Force    Vec     `stored:"Force"`
	Torque   Angular `stored:"Torque"`
	Moving   bool    `stored:"Moving"` // to Target, which it reaches in TimeLeft
	Target   Pose    `stored:"Target"`
	TimeLeft float64 `stored:"TimeLeft"`
}

// A Shape is geometry on a body.
type Shape struct {
	Def      ShapeDef `stored:"Def"`
	Body     uint64   `stored:"Body"`
	Geometry int      `stored:"Geometry"` // its place in State.Geometries

	Materials []Material `stored:"Materials"`
	Water     []WaterDef `stored:"Water"` // one or none
}

// A Joint is a joint between two bodies.
type Joint struct {
	Def            JointDef  `stored:"Def"`
	Type           uint8     `stored:"Type"`
	Bodies         [2]uint64 `stored:"Bodies"`
	Frames         [2]Pose   `stored:"Frames"` // in each body's own
	Length         float64   `stored:"Length"`
	Twist          float64   `stored:"Twist"` // rad, as they are now
	Steering       float64   `stored:"Steering"`
	HoldsRotation  bool      `stored:"HoldsRotation"`
	Pawl           float64   `stored:"Pawl"`
	Ratio          float64   `stored:"Ratio"`
	Geared         [2]int32  `stored:"Geared"` // the slots of a gear's joints
	Phase          float64   `stored:"Phase"`
	Over           [2]Vec    `stored:"Over"`
	Axes           []Axis    `stored:"Axes"`           // of a general joint
	Swing          float64   `stored:"Swing"`          // rad about the one swing axis that it has free
	TargetRotation []Rot     `stored:"TargetRotation"` // of a ball joint: none, or one
}

// A Field is a force field.
type Field struct {
	Def    FieldDef `stored:"Def"`
	Cycles float64  `stored:"Cycles"`
	Region int      `stored:"Region"` // its place in State.Geometries plus one, or zero
}

// A System is a particle system.
type System struct {
	Def       SystemDef `stored:"Def"`
	Random    uint64    `stored:"Random"`
	Particles Particles `stored:"Store"`
}

// Particles are those of one system.
type Particles struct {
	Origin  Vec                                  `stored:"Origin"`
	All     [][2*particle.Dimensions + 2]float32 `stored:"Particles"` // position from its anchor, velocity, age and rate
	Anchors [][particle.Dimensions]float32       `stored:"Anchors"`   // from Origin; empty if all are zero
}

// An Emitter is a source of particles.
type Emitter struct {
	Def    EmitterDef `stored:"Def"`
	Body   uint64     `stored:"Body"`
	System int32      `stored:"System"` // its slot
	Owed   float64    `stored:"Owed"`
	Random uint64     `stored:"Random"`
}

// A Character is a character, whose body and shape are in their tables.
type Character struct {
	Def      CharacterDef `stored:"Def"`
	Body     uint64       `stored:"Body"`
	Support  uint64       `stored:"Support"`
	Shape    uint64       `stored:"Shape"`
	Up       Vec          `stored:"Up"`
	At       Vec          `stored:"At"`
	Velocity Vec          `stored:"Velocity"`
	Drift    Vec          `stored:"Drift"`
	Foothold Vec          `stored:"Foothold"`
	Dropping float64      `stored:"Dropping"`
	Ground   Footing      `stored:"Ground"`
	Bumps    []Footing    `stored:"Bumps"`
	Stride   Vec          `stored:"Stride"`
	Lag      Vec          `stored:"Lag"`
	Knock    Vec          `stored:"Knock"`
	Crush    Footing      `stored:"Crush"`
	Moved    bool         `stored:"Moved"`
	Proxy    bool         `stored:"Proxy"` // its body, which is stored as kinematic, has the character's velocity and none of its own
}

// A Footing is where a character meets a shape.
type Footing struct {
	Shape  uint64 `stored:"Shape"`
	Point  Vec    `stored:"Point"`
	Normal Vec    `stored:"Normal"`
	Part   int64  `stored:"Part"`
}

// A Fragment is a body that is shrapnel.
type Fragment struct {
	Body     uint64  `stored:"Body"`
	TimeLeft float64 `stored:"TimeLeft"`
}

// An Event is a touch or a visit between two shapes.
type Event struct {
	A     uint64 `stored:"A"`
	B     uint64 `stored:"B"`
	Began bool   `stored:"Began"`
}
