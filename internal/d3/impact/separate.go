//carom:derive

package impact

import "math"

// maxActive is the most points with an impulse at once: three hold a plane, and a fourth may be replacing one of them.
const maxActive = 4

// separate finds the least normal impulses that make each point part at its given speed or faster, and returns their sum.
//
// It solves all points exactly, by the active sets of Lawson and Hanson. Solving them in turn would
// favour the first, and a flat landing would leave with a spin.
func (k *contact) separate(motion Motion, parting, impulses *[maxPoints]float64) (sum Motion) {
	const negligible = 1e-7 // of the fastest approach
	var lacking [maxPoints]float64
	var fastest float64
	for i := range k.count {
		impulses[i], lacking[i] = 0, parting[i]-k.points[i].jacobian.dot(motion)
		fastest = max(fastest, lacking[i])
	}

	var set activeSet
	var effect Motion
	for range 2*k.count - 1 {
		worst, most := -1, float64(fastest*negligible)
		for i := range k.count {
			if p := &k.points[i]; impulses[i] == 0 && p.jacobian.dot(p.effect) > k.minInverseMass {
				if still := lacking[i] - p.jacobian.dot(effect); still > most {
					worst, most = i, still
				}
			}
		}
		if worst < 0 || set.count == maxActive {
			break
		}
		set.points[set.count] = worst
		set.count++
		set.settle(k, &lacking, impulses)

		sum, effect = Motion{}, Motion{}
		for _, i := range set.points[:set.count] {
			sum, effect = sum.add(k.points[i].jacobian.scale(impulses[i])), effect.add(k.points[i].effect.scale(impulses[i]))
		}
	}
	return sum
}

type activeSet struct {
	points [maxActive]int
	count  int
}

// settle moves the impulses towards those that satisfy the whole set, and drops the points whose impulse would be negative.
func (s *activeSet) settle(k *contact, lacking, impulses *[maxPoints]float64) {
	for s.count > 0 {
		wanted, share, blocking := s.solve(k, lacking), 1.0, -1
		for n, i := range s.points[:s.count] {
			if wanted[n] <= 0 && impulses[i] <= float64(share*(impulses[i]-wanted[n])) {
				share, blocking = impulses[i]/max(impulses[i]-wanted[n], math.SmallestNonzeroFloat64), n
			}
		}
		for n, i := range s.points[:s.count] {
			impulses[i] = max(impulses[i]+float64(share*(wanted[n]-impulses[i])), 0)
		}
		if blocking < 0 {
			return
		}
		s.count--
		impulses[s.points[blocking]], s.points[blocking] = 0, s.points[s.count]
	}
}

// solve returns the impulses that give the points of the set just the speed that they lack, by Gauss-Jordan elimination.
func (s *activeSet) solve(k *contact, lacking *[maxPoints]float64) (x [maxActive]float64) {
	const regularization = 1 + 1e-11 // scales the diagonal, to keep the matrix invertible when points lie in a line
	var m [maxActive][maxActive]float64
	for row, i := range s.points[:s.count] {
		for column, j := range s.points[:s.count] {
			m[row][column] = k.points[i].jacobian.dot(k.points[j].effect)
		}
		x[row] = lacking[i]
		if s.count > 1 {
			m[row][row] = float64(m[row][row] * regularization)
		}
	}
	for pivot := range s.count {
		for row := range s.count {
			if row == pivot {
				continue
			}
			factor := m[row][pivot] / m[pivot][pivot]
			for column := pivot; column < s.count; column++ {
				m[row][column] -= float64(factor * m[pivot][column])
			}
			x[row] -= float64(factor * x[pivot])
		}
	}
	for row := range s.count {
		x[row] /= m[row][row]
	}
	return x
}
