//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// general returns the batch that goes with the lane of a general joint, and nil for another.
func (j *joints) general(id int32) *generalLanes {
	if e := &j.entries[id]; e.family == generalFamily {
		return &j.groups[e.group].generals[uint(e.lane)/simd.Lanes]
	}
	return nil
}

// enterGeneral makes that batch exist, if the joint needs it, and zeroes its lane.
func (j *joints) enterGeneral(id int32) {
	e := &j.entries[id]
	if e.family != generalFamily {
		return
	}
	g := &j.groups[e.group]
	g.generals = slot.Grow(g.generals, e.lane/simd.Lanes)
	if e.group != parked {
		g.steps = slot.Grow(g.steps, e.lane/simd.Lanes)
	}
	clearLane(j.general(id), uint(e.lane%simd.Lanes))
}

func (g *generalLanes) set(l uint, to *Setting) {
	for i := range to.Drives {
		g.Drives[i].set(l, &to.Drives[i])
	}
	g.Joined[l] = flag(to.Joined)
	g.setSwivel(l, to)
}

// scaleHeld multiplies a joint's impulses.
func (j *joints) scaleHeld(id int32, by float32) {
	batch, l := j.lane(id)
	scaleLane(&batch.Held, l, by)
	if g := j.general(id); g != nil {
		scaleLane(&g.Held, l, by)
	}
}

func (j *joints) clearHeld(id int32) {
	batch, l := j.lane(id)
	clearLane(&batch.Held, l)
	if g := j.general(id); g != nil {
		clearLane(&g.Held, l)
	}
}

func (j *joints) generalsFrom(lane int) ([]jointLanes, []linkageLanes, []generalLanes, []generalStepLanes) {
	g, n := j.group, lane/simd.Lanes
	return g.joints[n:], g.linkages[n:], g.generals[n:], g.steps[n:]
}

func (s *Solver) beginGenerals(from, to int) {
	for ; from < to; from += simd.Lanes {
		joints, linkages, generals, steps := s.joints.generalsFrom(from)
		lanes := min(to-from, simd.Lanes)
		beginJoints(s.kernels, joints, linkages, s.outsets, &s.substep, lanes)
		aimGenerals(s.kernels, joints, linkages, generals, steps, s.joints.strides, lanes)
		startGenerals(s.groupSet, joints, linkages, generals, steps, s.velocities, &s.substep, lanes)
	}
}

func (s *Solver) warmGenerals(from, to int) {
	joints, linkages, generals, steps := s.joints.generalsFrom(from)
	warmGenerals(s.groupSet, joints, linkages, generals, steps, s.velocities, to-from)
}

func (s *Solver) pushGenerals(from, to int) {
	joints, linkages, generals, steps := s.joints.generalsFrom(from)
	pushGenerals(s.groupSet, joints, linkages, generals, steps, s.velocities, &s.substep, to-from)
}

func (s *Solver) relaxGenerals(from, to int) {
	for ; from < to; from += simd.Lanes {
		joints, linkages, generals, steps := s.joints.generalsFrom(from)
		lanes := min(to-from, simd.Lanes)
		aimGenerals(s.kernels, joints, linkages, generals, steps, s.joints.strides, lanes)
		relaxGenerals(s.groupSet, joints, linkages, generals, steps, s.velocities, &s.substep, lanes)
	}
}

func (s *Solver) closeGenerals(from, to int) {
	joints, linkages, generals, steps := s.joints.generalsFrom(from)
	closeGenerals(s.kernels, joints, linkages, generals, steps, s.velocities, &s.substep, to-from)
}
