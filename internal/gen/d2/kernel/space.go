package kernel

// A Vec is a vector in world axes.
type Vec struct{ X, Y Float }

func (a Vec) add(b Vec) Vec       { return Vec{a.X.Add(b.X), a.Y.Add(b.Y)} }
func (a Vec) sub(b Vec) Vec       { return Vec{a.X.Sub(b.X), a.Y.Sub(b.Y)} }
func (a Vec) mul(b Vec) Vec       { return Vec{a.X.Mul(b.X), a.Y.Mul(b.Y)} }
func (a Vec) scale(s Float) Vec   { return Vec{a.X.Mul(s), a.Y.Mul(s)} }
func (a Vec) dot(b Vec) Float     { return a.X.Mul(b.X).Add(a.Y.Mul(b.Y)) }
func (a Vec) cross(b Vec) Angular { return Angular{a.X.Mul(b.Y).Sub(a.Y.Mul(b.X))} }

// A Single is a vector of one component, which 2D has where 3D has two or three.
type Single struct{ Value Float }

type (
	// An Angular is an angular velocity, a torque or an angle.
	Angular = Single
	// An Inertia is a moment of inertia.
	Inertia = Single
	// A Flat is a sliding velocity along a contact, or its tilt.
	Flat = Single
	// A FlatMatrix is a factor between Flats.
	FlatMatrix = Single
)

func (a Single) add(b Single) Single       { return Single{a.Value.Add(b.Value)} }
func (a Single) sub(b Single) Single       { return Single{a.Value.Sub(b.Value)} }
func (a Single) scale(s Float) Single      { return Single{a.Value.Mul(s)} }
func (a Single) dot(b Single) Float        { return a.Value.Mul(b.Value) }
func (a Single) length() Float             { return a.Value.Abs() }
func (a Single) within(limit Float) Single { return Single{clamp(a.Value, limit)} }
func (a Single) apply(b Single) Single     { return b.scale(a.Value) }
func (a Single) across(arm Vec) Float      { return a.Value.Mul(length(arm)) }
func (a Single) largest() Float            { return a.Value }

// A Frame is the axes of a contact. Its tangent is the normal turned a quarter anticlockwise.
type Frame struct{ Normal Vec }

func (f Frame) each(change func(Vec) Vec) Frame { return Frame{change(f.Normal)} }

// slide returns the part of v along the tangent.
func (f Frame) slide(v Vec) Flat { return f.Normal.cross(v) }

// force is the inverse of slide.
func (f Frame) force(a Flat) Vec { return swing(a, f.Normal) }

// tilt returns the part of w that tips the contact: all of it.
func (Frame) tilt(w Angular) Flat { return w }

// torque is the inverse of tilt.
func (Frame) torque(a Flat) Angular { return a }

// overSlides returns the product of the tangent with itself.
func (f Frame) overSlides(product func(a, b Vec) Float) FlatMatrix {
	tangent := Vec{f.Normal.Y.Neg(), f.Normal.X}
	return Single{product(tangent, tangent)}
}

// overTilts returns the product of the one axis of rotation with itself.
func (Frame) overTilts(product func(a, b Angular) Float) FlatMatrix {
	return Single{product(Single{one}, Single{one})}
}

// swing returns how the end of an arm moves when it turns at w.
func swing(w Angular, arm Vec) Vec { return Vec{w.Value.Mul(arm.Y).Neg(), w.Value.Mul(arm.X)} }

// axisCount is the number of dimensions.
const axisCount = 2

// maxPoints is the most points that a manifold has.
const maxPoints = 2

// A Twist is empty: nothing turns about a normal in 2D.
type Twist struct{}

func twistMass(Frame, Inertia, Inertia) Twist            { return Twist{} }
func (Twist) scale(Float) Twist                          { return Twist{} }
func (Twist) addTo(torque Angular, _ Frame) Angular      { return torque }
func (*Twist) resist(Angular, Frame, Twist, Float) Twist { return Twist{} }

var noFlat = Flat{zero}
