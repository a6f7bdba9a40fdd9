package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A mass is the symmetric matrix that takes a body's accelerations to a force and a torque, along the world's axes.
type mass struct {
	linear, angular space.Matrix
	x, y, z         geom3.Vec // the force that goes with turning about each axis
}

// addUniform adds a mass along every axis and a moment about each.
func (m *mass) addUniform(kg, moment float64) {
	l, a := &m.linear, &m.angular
	l.XX, l.YY, l.ZZ = l.XX+kg, l.YY+kg, l.ZZ+kg
	a.XX, a.YY, a.ZZ = a.XX+moment, a.YY+moment, a.ZZ+moment
}

// addDashpot adds a mass at the end of a lever, which acts along one direction only.
func (m *mass) addDashpot(kg float64, direction, lever geom3.Vec) {
	arm, push := lever.Cross(direction), direction.Scale(kg)
	m.x, m.y, m.z = m.x.AddScaled(push, arm.X), m.y.AddScaled(push, arm.Y), m.z.AddScaled(push, arm.Z)
	m.linear.AddOuter(direction, kg)
	m.angular.AddOuter(arm, kg)
}

// addDrag adds a mass along each axis of a patch, spread over it.
func (m *mass) addDrag(p *patch, kg geom3.Vec) {
	x, y, z := p.rotation.Axes()
	lever := x.Scale(p.lever.X).AddScaled(y, p.lever.Y).AddScaled(z, p.lever.Z)
	m.addDashpot(kg.X, x, lever)
	m.addDashpot(kg.Y, y, lever)
	m.addDashpot(kg.Z, z, lever)
	m.angular.AddOuter(x, float64(kg.Y*p.spread.Z)+float64(kg.Z*p.spread.Y))
	m.angular.AddOuter(y, float64(kg.Z*p.spread.X)+float64(kg.X*p.spread.Z))
	m.angular.AddOuter(z, float64(kg.X*p.spread.Y)+float64(kg.Y*p.spread.X))
}

// addBob adds a mass along the up of a patch, spread over it.
func (m *mass) addBob(p *patch, kg float64) {
	x, y, z := p.rotation.Axes()
	up := x.Scale(p.up.X).AddScaled(y, p.up.Y).AddScaled(z, p.up.Z)
	m.addDashpot(kg, up, x.Scale(p.lever.X).AddScaled(y, p.lever.Y).AddScaled(z, p.lever.Z))
	m.angular.AddOuter(x.Cross(up), kg*p.spread.X)
	m.angular.AddOuter(y.Cross(up), kg*p.spread.Y)
	m.angular.AddOuter(z.Cross(up), kg*p.spread.Z)
}

// decouple makes it a mass along each axis and an inertia, which is all that the solver holds, and large enough for any motion.
func (m *mass) decouple() {
	const margin = tuning.CouplingMargin
	l, a := &m.linear, &m.angular
	rows := geom3.V(l.XX, l.YY, l.ZZ).Add(geom3.V(l.XY, l.XY, l.XZ).Abs()).Add(geom3.V(l.XZ, l.YZ, l.YZ).Abs())
	*m = mass{linear: space.Diagonal(rows.Scale(margin)), angular: space.Matrix{
		XX: float64(a.XX * margin), YY: float64(a.YY * margin), ZZ: float64(a.ZZ * margin),
		XY: float64(a.XY * margin), XZ: float64(a.XZ * margin), YZ: float64(a.YZ * margin),
	}}
}

// inverse returns that of a mass which is decoupled.
func (m *mass) inverse(most *mobility) (geom3.Vec, space.Matrix) {
	var linear, angular factors
	linear.set(&m.linear, most.linear)
	angular.set(&m.angular, most.angular)
	x, y := angular.solve(geom3.Vec{X: 1}), angular.solve(geom3.Vec{Y: 1})
	return linear.inverse, space.Matrix{XX: x.X, XY: x.Y, XZ: x.Z, YY: y.Y, YZ: y.Z, ZZ: angular.inverse.Z}
}

// solve returns the accelerations that a force and a torque give. It eliminates travel first, which leaves the Schur complement.
func (m *mass) solve(most *mobility, force geom3.Vec, torque geom3.Angular) (geom3.Vec, geom3.Angular) {
	var linear factors
	linear.set(&m.linear, most.linear)
	x, y, z, a := linear.solve(m.x), linear.solve(m.y), linear.solve(m.z), &m.angular
	spinGain := solveAngular(&space.Matrix{
		XX: a.XX - x.Dot(m.x), YY: a.YY - y.Dot(m.y), ZZ: a.ZZ - z.Dot(m.z),
		XY: a.XY - x.Dot(m.y), XZ: a.XZ - x.Dot(m.z), YZ: a.YZ - y.Dot(m.z),
	}, most, torque.Sub(geom3.V(x.Dot(force), y.Dot(force), z.Dot(force))))
	return linear.solve(force).Sub(x.Scale(spinGain.X).AddScaled(y, spinGain.Y).AddScaled(z, spinGain.Z)), spinGain
}

// solveAngular returns the angular acceleration that a torque gives an inertia.
func solveAngular(inertia *space.Matrix, most *mobility, torque geom3.Angular) geom3.Angular {
	var f factors
	f.set(inertia, most.angular)
	return f.solve(torque)
}

// factors are L and the inverse of D, where a matrix is L·D·Lᵀ.
type factors struct {
	yx, zx, zy float64
	inverse    geom3.Vec
}

func (f *factors) set(m *space.Matrix, most geom3.Vec) {
	x := invertPivot(m.XX, most.X)
	f.yx, f.zx = m.XY*x, m.XZ*x
	y, yz := invertPivot(m.YY-float64(f.yx*m.XY), most.Y), m.YZ-float64(f.zx*m.XY)
	f.zy = yz * y
	f.inverse = geom3.V(x, y, invertPivot(m.ZZ-float64(f.zx*m.XZ)-float64(f.zy*yz), most.Z))
}

func (f *factors) solve(v geom3.Vec) geom3.Vec {
	y := v.Y - float64(f.yx*v.X)
	z := float64((v.Z - float64(f.zx*v.X) - float64(f.zy*y)) * f.inverse.Z)
	y = float64(y*f.inverse.Y) - float64(f.zy*z)
	return geom3.V(float64(v.X*f.inverse.X)-float64(f.zx*z)-float64(f.yx*y), y, z)
}

// roots returns the square root of each component.
func roots(v geom3.Vec) geom3.Vec { return geom3.V(math.Sqrt(v.X), math.Sqrt(v.Y), math.Sqrt(v.Z)) }

// aboutEach returns an amount about each axis.
func aboutEach(amount float64) geom3.Angular { return space.Uniform(amount) }
