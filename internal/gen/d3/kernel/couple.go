//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Coupling is the symmetric matrix from impulses on a joint's rows to their speeds, with the locked rows
// eliminated (Goodnight's sweep operator). Between locked rows it is minus the inverse; between free ones, their
// response while the locks hold; and between the two, what a lock takes of a free row's impulse.
//
// So a joint is solved whole. Row by row, a small body on a long arm would barely feel its motor or its weld.
type Coupling [rowCount * (rowCount + 1) / 2]Float

func (c *Coupling) at(i, k int) *Float { return &c[max(i, k)*(max(i, k)+1)/2+min(i, k)] }

func (l *Linkage) couple(locked Rows, firstDriven int) {
	c := &l.Coupling
	l.respond()
	var least Rows
	for i := range rowCount {
		least[i] = c.at(i, i).Mul(lane.Const(tuning.JointPivot))
	}
	for p := rowCount - 1; p >= 0; p-- {
		c.sweep(p, c.mass(p, least[p]).Mul(locked[p]), rowCount, isSet(locked[p]).Select)
	}
	for i := firstDriven; i < rowCount; i++ {
		l.RowMass[i] = c.mass(i, least[i]).Mul(one.Sub(locked[i]))
	}
}

// mass returns that of a row, or zero if the rows swept so far have left it no more than the least mobility.
func (c *Coupling) mass(i int, least Float) Float {
	return least.Less(*c.at(i, i)).Select(invert(*c.at(i, i)), zero)
}

// sweep eliminates row p from the first rows. Where p is not locked its mass is zero, and choose takes the old entry.
func (c *Coupling) sweep(p int, mass Float, rows int, choose func(swept, old Float) Float) {
	old := *c
	for i := range rows {
		share := old.at(i, p).Mul(mass)
		for k := range i + 1 {
			*c.at(i, k) = old.at(i, k).Sub(share.Mul(*old.at(k, p)))
		}
	}
	for i := range rows {
		*c.at(i, p) = choose(old.at(i, p).Mul(mass), *old.at(i, p))
	}
	*c.at(p, p) = choose(mass.Neg(), *old.at(p, p))
}

// respond fills the coupling with the speed that a unit impulse on each row gives each other.
func (l *Linkage) respond() {
	x := &l.Axes
	var turnA, turnB [rowCount]Angular
	for i, axis := range x.Linear {
		turnA[i], turnB[i] = x.ArmA.cross(axis), x.ArmB.cross(axis)
	}
	copy(turnA[linearRows:], x.Angular[:])
	copy(turnB[linearRows:], x.Angular[:])
	for i := range rowCount {
		for k := range i + 1 {
			speed := l.MassA.Angular.apply(turnA[i]).dot(turnA[k]).Add(l.MassB.Angular.apply(turnB[i]).dot(turnB[k]))
			if i < linearRows {
				speed = speed.Add(l.MassA.Linear.add(l.MassB.Linear).mul(x.Linear[i]).dot(x.Linear[k]))
			}
			*l.Coupling.at(i, k) = speed
		}
	}
}
