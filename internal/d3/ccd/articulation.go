//carom:derive

package ccd

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// An articulation is the scratch in which an impulse passes along joints.
type articulation struct {
	impact.Articulation
	bodies, joints []int32      // of its sweeps and joints
	placeOf        []int32      // by body: its place in bodies, plus one
	search         joint.Search // of a fenced replay, in which no joint breaks
	resolved       bool         // it holds the outcome of the running impact
}

// articulate fills the articulation with some bodies, in their order, and with what is jointed to them, as far as that is cheap to solve.
func (p *replay) articulate(bodies ...int32) *articulation {
	r, s := &p.articulation, &p.joints.Search
	if p.fenced {
		s = &r.search
	}
	p.clearArticulation()
	for _, body := range bodies {
		r.enrol(body)
		if p.joints.IsLimb(body) {
			p.joints.Gather(s, body, len(s.Joints)+tuning.MaxArticulationJoints, tuning.MaxArticulationCost)
		}
	}
	r.joints = append(r.joints[:0], s.Joints...)
	s.Reset()
	r.joints = slices.DeleteFunc(r.joints, p.isUnusable)
	slices.Reverse(r.joints)
	for _, i := range r.joints {
		p.addJoint(i)
	}
	return r
}

// isUnusable reports whether a joint has a body that is faulty, or beyond the fence.
func (p *replay) isUnusable(i int32) bool {
	bodies := p.joints.Mounts[i].Bodies
	return p.st.Bodies[bodies[0]].Faulty || p.st.Bodies[bodies[1]].Faulty || !p.claim(bodies[0]) || !p.claim(bodies[1])
}

func (p *replay) clearArticulation() {
	r := &p.articulation
	r.Reset(p.st.DT)
	for _, body := range r.bodies {
		r.placeOf[body] = 0
	}
	r.bodies, r.placeOf = r.bodies[:0], slot.Grow(r.placeOf, int32(len(p.st.Bodies)))
}

func (r *articulation) enrol(body int32) int32 {
	if r.placeOf[body] == 0 {
		r.bodies = append(r.bodies, body)
		r.placeOf[body] = int32(len(r.bodies))
	}
	return r.placeOf[body] - 1
}

// addJoint adds a joint to the articulation.
func (p *replay) addJoint(i int32) {
	st, r, m := p.st, &p.articulation, &p.joints.Mounts[i]
	force, torque := p.solver.JointLoad(i)
	j := impact.Joint{
		A: r.enrol(m.Bodies[0]), B: r.enrol(m.Bodies[1]), Frames: p.joints.CenteredFrames(i),
		Setting: p.joints.All[i].Setting(), Twist: p.solver.JointTwist(i),
		Borne: impact.Motion{Linear: force.Scale(st.DT), Angular: space.Scale(torque, st.DT)},
	}
	j.Frames[0].Rotation = space.Steered(j.Frames[0].Rotation, m.Steered)
	var before, after [2]geom3.Pose
	size, arm := tuning.MaxLength, 0.0
	for side, index := range m.Bodies {
		b, anchor := &st.Bodies[index], j.Frames[side].Position
		before[side], after[side] = b.CenterPose(), b.CenterPose()
		if b.MovedIn == st.Steps {
			before[side] = b.From
		}
		if b.Type == store.Dynamic {
			p.measure(index)
			size = fmath.Min(size, b.Size)
			if anchor.Len() > arm {
				arm, j.ByArmA = anchor.Len(), side == 0
			}
		}
	}
	j.Play = fmath.Max(size, arm) * tuning.PlayPerLength
	r.AddJoint(&j, &before, &after)
}

// loadSweeps gives the articulation its bodies' sweeps as they are at some time.
func (p *replay) loadSweeps(time float64) {
	r := &p.articulation
	r.Sweeps = slices.Grow(r.Sweeps[:0], len(r.bodies))[:len(r.bodies)]
	for n, body := range r.bodies {
		s := &r.Sweeps[n]
		*s = *p.sweep(body, p.segmentOf[body], s)
		s.Advance(time)
	}
}

// storeSweeps begins segments for the sweeps that have changed, from some place in the articulation on, and notes what the joints bore.
func (p *replay) storeSweeps(from int) {
	r, rate := &p.articulation, 1/p.st.DT
	for n := from; n < len(r.bodies); n++ {
		if r.Changed(n) {
			p.beginSegment(r.bodies[n], &r.Sweeps[n])
		}
	}
	for n, i := range r.joints {
		if load := r.Joints[n].Load; !r.Joints[n].Broken {
			p.saveLoad(i)
			force, torque := p.solver.JointLoad(i)
			p.solver.SetJointLoad(i, force.Add(load.Linear.Scale(rate)), space.Add(torque, space.Scale(load.Angular, rate)))
		}
	}
	p.reportBroken()
}

func (p *replay) reportBroken() {
	rate := 1 / p.st.DT
	for n, i := range p.articulation.joints {
		if j := &p.articulation.Joints[n]; j.Broken && p.require(!p.fenced) {
			p.joints.Break(i, j.Borne.Linear.Add(j.Load.Linear).Scale(rate), space.Scale(space.Add(j.Borne.Angular, j.Load.Angular), rate))
		}
	}
}
