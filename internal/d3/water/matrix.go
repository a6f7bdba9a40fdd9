//carom:derive

package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A vector is a linear quantity of a body and then an angular one, along the world's axes.
type vector [freedoms]float64

// A matrix is a body's mass with its inertia, or their inverse.
type matrix [freedoms]vector

func (m *matrix) apply(v vector) (result vector) {
	for i := range m {
		for k := range v {
			result[i] += float64(m[i][k] * v[k])
		}
	}
	return result
}

// addOuter adds s times the outer product of v with itself.
func (m *matrix) addOuter(v vector, s float64) {
	for i := range m {
		if v[i] != 0 {
			m[i].addScaled(&v, v[i]*s)
		}
	}
}

// addDashpot adds a mass that acts along one direction only. It lies round the end of a lever, with a variance along some axes.
func (m *matrix) addDashpot(mass float64, direction, lever geom3.Vec, axes *[dimensions]geom3.Vec, spread geom3.Vec) {
	if mass == 0 {
		return
	}
	m.addOuter(pack(direction, lever.Cross(direction)), mass)
	for k, variance := range components(spread) {
		if arm := axes[k].Cross(direction); variance != 0 && arm != space.Still() {
			m.addOuter(pack(geom3.Vec{}, arm), mass*variance)
		}
	}
}

// decouple makes it a mass along each axis and an inertia, which is all that the solver holds, and large enough for any motion.
func (m *matrix) decouple() {
	for i := range dimensions {
		var mass float64
		for k := range dimensions {
			mass += math.Abs(m[i][k])
		}
		m[i] = vector{}
		m[i][i] = mass * tuning.CouplingMargin
	}
	for i := dimensions; i < freedoms; i++ {
		for k := range freedoms {
			m[i][k] *= tuning.CouplingMargin
		}
		clear(m[i][:dimensions])
	}
}

// addMass adds a mass to that whose inverse this is. It solves (1 + m·added)·x = m by Gauss and Jordan's
// elimination, as the inverse of a locked body has no inverse itself.
func (m *matrix) addMass(added *matrix) {
	var a matrix
	for i := range a {
		a[i][i] = 1
		for k := range added {
			if m[i][k] != 0 {
				a[i].addScaled(&added[k], m[i][k])
			}
		}
	}
	for i := range a {
		pivot := i
		for k := i + 1; k < freedoms; k++ {
			if math.Abs(a[k][i]) > math.Abs(a[pivot][i]) {
				pivot = k
			}
		}
		if pivot != i {
			a[i], a[pivot], m[i], m[pivot] = a[pivot], a[i], m[pivot], m[i]
		}
		scale := -1 / a[i][i]
		for k := range a {
			if factor := a[k][i] * scale; k != i && factor != 0 {
				a[k].addScaled(&a[i], factor)
				m[k].addScaled(&m[i], factor)
			}
		}
	}
	for i := range m {
		var row vector
		row.addScaled(&m[i], 1/a[i][i])
		m[i] = row
	}
}
