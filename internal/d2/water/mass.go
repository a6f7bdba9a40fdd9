package water

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A mass is the symmetric matrix that takes a body's accelerations to a force and a torque, along the world's axes.
type mass struct {
	xx, yy, xy float64
	angular    space.Matrix
	z          geom2.Vec // the force that goes with turning
}

// addUniform adds a mass along every axis, and a moment.
func (m *mass) addUniform(kg, moment float64) {
	m.xx, m.yy, m.angular.ZZ = m.xx+kg, m.yy+kg, m.angular.ZZ+moment
}

// addDashpot adds a mass that acts along one direction only. It lies round the end of an arm, with a variance across the direction.
func (m *mass) addDashpot(kg float64, direction geom2.Vec, arm, variance float64) {
	push := direction.Scale(kg)
	m.xx, m.yy, m.xy = m.xx+float64(push.X*direction.X), m.yy+float64(push.Y*direction.Y), m.xy+float64(push.X*direction.Y)
	m.z = m.z.AddScaled(push, arm)
	m.angular.ZZ += float64(kg * (float64(arm*arm) + variance))
}

// addDrag adds a mass along each axis of a patch, spread over it.
func (m *mass) addDrag(p *patch, kg geom2.Vec) {
	x, y := p.rotation.Axes()
	m.addDashpot(kg.X, x, -p.lever.Y, p.spread.Y)
	m.addDashpot(kg.Y, y, p.lever.X, p.spread.X)
}

// addBob adds a mass along the up of a patch, spread over it.
func (m *mass) addBob(p *patch, kg float64) {
	across := p.up.Perp()
	m.addDashpot(kg, p.rotation.Apply(p.up), p.lever.Cross(p.up), across.Mul(across).Dot(p.spread))
}

// decouple makes it a mass along each axis and an inertia, which is all that the solver holds, and large enough for any motion.
func (m *mass) decouple() {
	const margin = tuning.CouplingMargin
	both := math.Abs(m.xy)
	*m = mass{xx: float64((m.xx + both) * margin), yy: float64((m.yy + both) * margin), angular: space.Matrix{ZZ: float64(m.angular.ZZ * margin)}}
}

// inverse returns that of a mass which is decoupled.
func (m *mass) inverse(most *mobility) (geom2.Vec, space.Matrix) {
	return geom2.V(invertPivot(m.xx, most.linear.X), invertPivot(m.yy, most.linear.Y)), space.Matrix{ZZ: invertPivot(m.angular.ZZ, most.angular)}
}

// solve returns the accelerations that a force and a torque give, through the factors L·D·Lᵀ.
func (m *mass) solve(most *mobility, force geom2.Vec, torque geom2.Angular) (geom2.Vec, geom2.Angular) {
	inverseX := invertPivot(m.xx, most.linear.X)
	yx, zx := m.xy*inverseX, m.z.X*inverseX
	inverseY, yz := invertPivot(m.yy-float64(yx*m.xy), most.linear.Y), m.z.Y-float64(zx*m.xy)
	zy := yz * inverseY
	inverseZ := invertPivot(m.angular.ZZ-float64(zx*m.z.X)-float64(zy*yz), most.angular)

	y := force.Y - float64(yx*force.X)
	spinGain := float64((torque - float64(zx*force.X) - float64(zy*y)) * inverseZ)
	y = float64(y*inverseY) - float64(zy*spinGain)
	return geom2.V(float64(force.X*inverseX)-float64(zx*spinGain)-float64(yx*y), y), spinGain
}

// solveAngular returns the angular acceleration that a torque gives an inertia.
func solveAngular(inertia *space.Matrix, most *mobility, torque geom2.Angular) geom2.Angular {
	return float64(torque * invertPivot(inertia.ZZ, most.angular))
}

// roots returns the square root of each component.
func roots(v geom2.Vec) geom2.Vec { return geom2.V(math.Sqrt(v.X), math.Sqrt(v.Y)) }

// aboutEach returns an amount about the one axis.
func aboutEach(amount float64) geom2.Angular { return amount }
