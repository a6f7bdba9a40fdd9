package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A Vec is a vector in world axes.
type Vec struct{ X, Y, Z Float }

// An Angular is an angular velocity, a torque or a rotation vector.
type Angular = Vec

func (a Vec) add(b Vec) Vec     { return Vec{a.X.Add(b.X), a.Y.Add(b.Y), a.Z.Add(b.Z)} }
func (a Vec) sub(b Vec) Vec     { return Vec{a.X.Sub(b.X), a.Y.Sub(b.Y), a.Z.Sub(b.Z)} }
func (a Vec) mul(b Vec) Vec     { return Vec{a.X.Mul(b.X), a.Y.Mul(b.Y), a.Z.Mul(b.Z)} }
func (a Vec) scale(s Float) Vec { return Vec{a.X.Mul(s), a.Y.Mul(s), a.Z.Mul(s)} }
func (a Vec) dot(b Vec) Float   { return a.X.Mul(b.X).Add(a.Y.Mul(b.Y)).Add(a.Z.Mul(b.Z)) }

func (a Vec) cross(b Vec) Vec {
	return Vec{
		a.Y.Mul(b.Z).Sub(a.Z.Mul(b.Y)),
		a.Z.Mul(b.X).Sub(a.X.Mul(b.Z)),
		a.X.Mul(b.Y).Sub(a.Y.Mul(b.X)),
	}
}

// An Inertia is a symmetric matrix in world axes.
type Inertia struct{ XX, YY, ZZ, XY, XZ, YZ Float }

func (m Inertia) apply(v Angular) Angular {
	return Vec{Vec{m.XX, m.XY, m.XZ}.dot(v), Vec{m.XY, m.YY, m.YZ}.dot(v), Vec{m.XZ, m.YZ, m.ZZ}.dot(v)}
}

// across returns an arm's length times the trace that the matrix would have if it were in all
// directions as it is across the arm. A rod turns far more easily about its own axis.
func (m Inertia) across(arm Vec) Float {
	return m.XX.Add(m.YY).Add(m.ZZ).Mul(arm.dot(arm)).Sub(m.apply(arm).dot(arm)).Mul(invert(length(arm))).Mul(lane.Const(1.5))
}

// A Flat is a vector in the plane of a contact: a sliding velocity, or a tilt about an axis in the plane.
type Flat struct{ U, V Float }

func (a Flat) add(b Flat) Flat    { return Flat{a.U.Add(b.U), a.V.Add(b.V)} }
func (a Flat) sub(b Flat) Flat    { return Flat{a.U.Sub(b.U), a.V.Sub(b.V)} }
func (a Flat) scale(s Float) Flat { return Flat{a.U.Mul(s), a.V.Mul(s)} }
func (a Flat) dot(b Flat) Float   { return a.U.Mul(b.U).Add(a.V.Mul(b.V)) }
func (a Flat) length() Float      { return a.dot(a).Sqrt() }

// within shortens a to at most limit. Where a is zero the ratio may be NaN, which Min drops.
func (a Flat) within(limit Float) Flat { return a.scale(limit.Div(a.length()).Min(one)) }

// A FlatMatrix is a symmetric matrix over Flats.
type FlatMatrix struct{ UU, UV, VV Float }

func (m FlatMatrix) apply(a Flat) Flat { return Flat{Flat{m.UU, m.UV}.dot(a), Flat{m.UV, m.VV}.dot(a)} }

// largest returns the greater eigenvalue.
func (m FlatMatrix) largest() Float {
	return m.UU.Add(m.VV).Mul(half).Add(Flat{m.UU.Sub(m.VV).Mul(half), m.UV}.length())
}

// flatMatrix returns the matrix of a symmetric linear function.
func flatMatrix[T any](u, v T, product func(a, b T) Float) FlatMatrix {
	return FlatMatrix{product(u, u), product(u, v), product(v, v)}
}

// A Frame is the axes of a contact.
type Frame struct{ Normal, Tangent Vec }

func (f Frame) bitangent() Vec { return f.Normal.cross(f.Tangent) }

func (f Frame) each(change func(Vec) Vec) Frame { return Frame{change(f.Normal), change(f.Tangent)} }

// slide returns the part of v that lies in the plane.
func (f Frame) slide(v Vec) Flat { return Flat{v.dot(f.Tangent), v.dot(f.bitangent())} }

// force is the inverse of slide.
func (f Frame) force(a Flat) Vec { return f.Tangent.scale(a.U).add(f.bitangent().scale(a.V)) }

// tilt returns the part of w that tips the plane.
func (f Frame) tilt(w Angular) Flat { return f.slide(w) }

// torque is the inverse of tilt.
func (f Frame) torque(a Flat) Angular { return f.force(a) }

// overSlides returns a matrix of products of the directions in the plane.
func (f Frame) overSlides(product func(a, b Vec) Float) FlatMatrix {
	return flatMatrix(f.Tangent, f.bitangent(), product)
}

// overTilts returns a matrix of products of the axes that tip the plane.
func (f Frame) overTilts(product func(a, b Angular) Float) FlatMatrix { return f.overSlides(product) }

// swing returns how the end of an arm moves when it turns at w.
func swing(w Angular, arm Vec) Vec { return w.cross(arm) }

// axisCount is the number of dimensions.
const axisCount = 3

// maxPoints is the most points that a manifold has.
const maxPoints = 4

// A Twist is an impulse or a mass for turning about the normal.
type Twist struct{ Value Float }

func twistMass(f Frame, a, b Inertia) Twist {
	return Twist{invert(a.apply(f.Normal).add(b.apply(f.Normal)).dot(f.Normal))}
}

func (t Twist) scale(s Float) Twist { return Twist{t.Value.Mul(s)} }

func (t Twist) addTo(torque Angular, f Frame) Angular { return torque.add(f.Normal.scale(t.Value)) }

// resist changes the impulse t to stop the spin w as far as limit allows, and returns the change.
func (t *Twist) resist(w Angular, f Frame, mass Twist, limit Float) Twist {
	old := t.Value
	t.Value = clamp(old.Sub(mass.Value.Mul(w.dot(f.Normal))), limit)
	return Twist{t.Value.Sub(old)}
}

var noFlat = Flat{zero, zero}
