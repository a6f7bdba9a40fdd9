//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
)

const jointGrain = 8 * simd.Lanes

// AddLimb is due before a tier is solved, for each of its bodies that has joints.
func (s *Solver) AddLimb(row int32) {
	j := &s.joints
	if int(row) >= len(j.strides) {
		j.makeRows(row)
	}
	batch, l := nextLane(&j.limbs, &j.limbCount)
	batch.Row[l] = uint32(row) | simd.Writable
}

// BrokenJoints visits the joints that the last Solve overloaded. None may have been parked, unparked or removed since.
func (s *Solver) BrokenJoints(yield func(id int32) bool) {
	for g := range s.joints.solved {
		for first := 0; first < len(g.ids); first += jointGrain {
			var broken [jointGrain / simd.Lanes]uint16
			lanes := min(len(g.ids)-first, jointGrain)
			markBroken(s.kernels, g.linkages[first/simd.Lanes:], broken[:], lanes)
			for lane := range simd.Marked(broken[:], lanes) {
				if !yield(g.ids[first+lane]) {
					return
				}
			}
		}
	}
}

// A jointPass is one stage of the solver: its work on a range of the running group, for each family.
type jointPass [families]func(s *Solver, from, to int)

var (
	jointsBegin = jointPass{(*Solver).beginJoints, (*Solver).beginPins, (*Solver).beginGenerals}
	jointsPush  = jointPass{(*Solver).pushJoints, (*Solver).pushPins, (*Solver).pushGenerals}
	jointsWarm  = jointPass{(*Solver).warmJoints, (*Solver).warmPins, (*Solver).warmGenerals}
	jointsWeigh = jointPass{(*Solver).weighJoints, (*Solver).weighJoints, (*Solver).weighJoints}
	jointsRelax = jointPass{(*Solver).relaxJoints, (*Solver).relaxPins, (*Solver).relaxGenerals}
	jointsClose = jointPass{(*Solver).closeJoints, (*Solver).closePins, (*Solver).closeGenerals}
)

// passJoints is eachColour for joints.
func (s *Solver) passJoints(pass *jointPass) {
	j := &s.joints
	for _, i := range j.active {
		j.group = &j.groups[i]
		s.eachLane(len(j.group.ids), jointGrain, i%groupsPerTier == colour.Overflow, pass[familyOf(i)])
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
		beginJoints(s.kernels, joints, linkages, s.outsets, &s.substep, lanes)
		aimJoints(s.kernels, joints, linkages, s.joints.strides, lanes)
		startJoints(s.groupSet, joints, linkages, s.velocities, &s.substep, lanes)
		if set := &joints[0].Setting; set.Slide.Rates.given() || set.Twist.Rates.given() {
			tuneSprings(s.kernels, joints, linkages, &s.substep, lanes)
		}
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
	closeJoints(s.kernels, joints, linkages, s.velocities, &s.substep, to-from)
}

func (s *Solver) beginPins(from, to int) {
	joints, linkages := s.joints.from(from)
	beginPins(s.kernels, joints, linkages, s.joints.stances, s.outsets, s.velocities, &s.substep, to-from)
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
	closePins(s.kernels, joints, linkages, s.velocities, s.travels, &s.substep, to-from)
}

func (s *Solver) strideLimbs(from, to int) {
	strideLimbs(s.kernels, s.joints.limbs[from/simd.Lanes:], s.velocities, s.travels, s.joints.strides, &s.substep, to-from)
}

func (s *Solver) closeLimbs(from, to int) {
	closeLimbs(s.kernels, s.joints.limbs[from/simd.Lanes:], s.travels, s.joints.strides, to-from)
}

func (s *Solver) warmJoints(from, to int) {
	joints, linkages := s.joints.from(from)
	warmJoints(s.groupSet, joints, linkages, s.velocities, to-from)
}

func (s *Solver) warmPins(from, to int) {
	joints, linkages := s.joints.from(from)
	warmPins(s.kernels, joints, linkages, s.velocities, to-from)
}
