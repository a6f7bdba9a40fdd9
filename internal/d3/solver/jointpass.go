//carom:derive

package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

const jointGrain = 8 * simd.Lanes

// SetLimbs is due before each Solve, with the rows of the awake bodies that have joints. It drops all assemblies.
func (s *Solver) SetLimbs(rows []int32) {
	j := &s.joints
	j.assemblyCount = 0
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

// BrokenJoints visits the joints that the last Solve overloaded. None may have been parked, unparked or removed since.
func (s *Solver) BrokenJoints(yield func(id int32) bool) {
	for g := range s.joints.solved {
		for first := 0; first < len(g.ids); first += simd.Lanes {
			for l, broken := range &g.linkages[first/simd.Lanes].Broken {
				if broken != 0 && first+l < len(g.ids) && !yield(g.ids[first+l]) {
					return
				}
			}
		}
	}
}

// A jointPass is one stage of the solver: its work on a range of the running group, of joints or of pins,
// and on a range of assemblies.
type jointPass struct{ joints, pins, assemblies func(s *Solver, from, to int) }

var (
	jointsBegin = jointPass{(*Solver).beginJoints, (*Solver).beginPins, nil}
	jointsPush  = jointPass{(*Solver).pushJoints, (*Solver).pushPins, (*Solver).pushAssemblies}
	jointsRelax = jointPass{(*Solver).relaxJoints, (*Solver).relaxPins, (*Solver).relaxAssemblies}
	jointsClose = jointPass{(*Solver).closeJoints, (*Solver).closePins, nil}
)

// passJoints is eachColour for joints.
func (s *Solver) passJoints(pass *jointPass) {
	j := &s.joints
	if j.limbCount == 0 {
		return
	}
	j.group, s.groupSet = &j.groups[colour.Overflow], simd.Go
	pass.joints(s, 0, len(j.group.ids))
	s.groupSet = s.kernels
	for i := range colour.Count {
		j.group = &j.groups[i]
		s.loop.For(len(j.group.ids), jointGrain, pass.joints)
		j.group = &j.groups[firstPins+i]
		s.loop.For(len(j.group.ids), jointGrain, pass.pins)
	}
	if pass.assemblies != nil {
		s.loop.For(j.assemblyCount, 1, pass.assemblies)
	}
}

func (j *joints) from(lane int) ([]jointLanes, []linkageLanes) {
	return j.group.joints[lane/simd.Lanes:], j.group.linkages[lane/simd.Lanes:]
}

// beginJoints and relaxJoints take a batch at a time, which each kernel leaves in the cache for the next.
func (s *Solver) beginJoints(from, to int) {
	for ; from < to; from += simd.Lanes {
		joints, linkages := s.joints.from(from)
		lanes := min(to-from, simd.Lanes)
		beginJoints(s.kernels, joints, linkages, s.masses, &s.substep, lanes)
		aimJoints(s.kernels, joints, linkages, s.joints.strides, lanes)
		warmJoints(s.groupSet, joints, linkages, s.velocities, lanes)
	}
}

func (s *Solver) relaxJoints(from, to int) {
	for ; from < to; from += simd.Lanes {
		joints, linkages := s.joints.from(from)
		lanes := min(to-from, simd.Lanes)
		aimJoints(s.kernels, joints, linkages, s.joints.strides, lanes)
		relaxJoints(s.groupSet, joints, linkages, s.velocities, &s.substep, lanes)
	}
}

func (s *Solver) pushJoints(from, to int) {
	joints, linkages := s.joints.from(from)
	pushJoints(s.groupSet, joints, linkages, s.velocities, &s.substep, to-from)
}

func (s *Solver) closeJoints(from, to int) {
	joints, linkages := s.joints.from(from)
	closeJoints(s.groupSet, joints, linkages, s.joints.burdens, &s.substep, to-from)
}

func (s *Solver) beginPins(from, to int) {
	joints, linkages := s.joints.from(from)
	beginPins(s.kernels, joints, linkages, s.joints.stances, s.masses, s.velocities, &s.substep, to-from)
}

func (s *Solver) pushPins(from, to int) {
	joints, linkages := s.joints.from(from)
	pushPins(s.kernels, joints, linkages, s.velocities, &s.substep, to-from)
}

func (s *Solver) relaxPins(from, to int) {
	joints, linkages := s.joints.from(from)
	relaxPins(s.kernels, joints, linkages, s.joints.strides, s.velocities, to-from)
}

func (s *Solver) closePins(from, to int) {
	joints, linkages := s.joints.from(from)
	closePins(s.kernels, joints, linkages, s.travels, s.joints.burdens, &s.substep, to-from)
}

func (s *Solver) strideLimbs(from, to int) {
	strideLimbs(s.kernels, s.joints.limbs[from/simd.Lanes:], s.velocities, s.travels, s.joints.strides, &s.substep, to-from)
}

func (s *Solver) closeLimbs(from, to int) {
	closeLimbs(s.kernels, s.joints.limbs[from/simd.Lanes:], s.travels, s.joints.strides, to-from)
}
