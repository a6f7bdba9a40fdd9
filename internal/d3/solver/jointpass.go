//carom:derive

package solver

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

const jointGrain = 8 * simd.Lanes

// SetLimbs is due before each Solve, with the rows of the awake bodies that have joints.
func (s *Solver) SetLimbs(rows []int32) {
	j := &s.joints
	j.limbs, j.limbCount = slot.Grow(j.limbs, int32(simd.Batches(len(rows)))-1), len(rows)
	clear(j.limbs[len(rows)/simd.Lanes : simd.Batches(len(rows))])
	for n, row := range rows {
		if int(row) >= len(j.burdens) {
			j.makeRows(row)
		}
		j.limbs[uint(n)/simd.Lanes].Row[uint(n)%simd.Lanes], j.burdens[row] = uint32(row)|simd.Writable, burdenRow{}
	}
}

// Respin changes the spin with which the nth body was launched. Different bodies may be changed at once.
func (s *Solver) Respin(n int, row int32, spin geom3.Angular) {
	s.velocities[row].Angular = packAngular(spin)
	s.bodies[uint(n)/simd.Lanes].Free.Angular.set(uint(n)%simd.Lanes, spin)
}

// Burden returns the sum over a limb's joints of force times arm, over its mass, as the step ended, in m²/s².
func (s *Solver) Burden(row int32) float64 { return float64(s.joints.burdens[row].Sum) }

// An Alarm says in which ways a joint is overloaded. The kernels have the same values.
type Alarm uint8

// The alarms.
const (
	Strained Alarm = 1 << iota
	Broken
)

// Alarms visits the joints that the last Solve overloaded. None may have been parked, unparked or removed since.
func (s *Solver) Alarms() iter.Seq2[int32, Alarm] {
	return func(yield func(int32, Alarm) bool) {
		for i := range colour.Overflow + 1 {
			g := &s.joints.groups[i]
			for n, id := range g.ids {
				if alarm := g.linkages[uint(n)/simd.Lanes].Alarm[uint(n)%simd.Lanes]; alarm != 0 && !yield(id, Alarm(alarm)) {
					return
				}
			}
		}
	}
}

// eachJointColour is eachColour for joints.
func (s *Solver) eachJointColour(pass func(s *Solver, from, to int)) {
	j := &s.joints
	if j.limbCount == 0 {
		return
	}
	j.group, s.groupSet = &j.groups[colour.Overflow], simd.Go
	pass(s, 0, len(j.group.ids))
	s.groupSet = s.kernels
	for i := range colour.Count {
		j.group = &j.groups[i]
		s.loop.For(len(j.group.ids), jointGrain, pass)
	}
}

// pieces cuts a range of the running group so that several kernels in a row find it in the cache.
func (j *joints) pieces(from, to int, run func(joints []jointLanes, linkages []linkageLanes, lanes int)) {
	for ; from < to; from += jointGrain {
		run(j.group.joints[from/simd.Lanes:], j.group.linkages[from/simd.Lanes:], min(jointGrain, to-from))
	}
}

func (s *Solver) prepareJoints(from, to int) {
	s.joints.pieces(from, to, func(joints []jointLanes, linkages []linkageLanes, lanes int) {
		beginJoints(s.groupSet, joints, linkages, s.masses, &s.substep, lanes)
		aimJoints(s.kernels, joints, linkages, s.joints.strides, &momentValue{Moved: 0}, lanes)
		warmJoints(s.groupSet, joints, linkages, s.velocities, lanes)
	})
}

func (s *Solver) pushJoints(from, to int) {
	s.joints.pieces(from, to, func(joints []jointLanes, linkages []linkageLanes, lanes int) {
		pushJoints(s.groupSet, joints, linkages, s.velocities, &s.substep, lanes)
	})
}

func (s *Solver) relaxJoints(from, to int) {
	s.joints.pieces(from, to, func(joints []jointLanes, linkages []linkageLanes, lanes int) {
		aimJoints(s.kernels, joints, linkages, s.joints.strides, &momentValue{Moved: 1}, lanes)
		relaxJoints(s.groupSet, joints, linkages, s.velocities, &s.substep, lanes)
	})
}

func (s *Solver) closeJoints(from, to int) {
	s.joints.pieces(from, to, func(joints []jointLanes, linkages []linkageLanes, lanes int) {
		closeJoints(s.groupSet, joints, linkages, s.joints.burdens, &s.substep, lanes)
	})
}

func (s *Solver) strideLimbs(from, to int) {
	strideLimbs(s.kernels, s.joints.limbs[from/simd.Lanes:], s.velocities, s.travels, s.joints.strides, &s.substep, to-from)
}

func (s *Solver) closeLimbs(from, to int) {
	closeLimbs(s.kernels, s.joints.limbs[from/simd.Lanes:], s.travels, s.joints.strides, to-from)
}
