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

// An articulation is the bodies and joints through which one impulse passes, with their indices in the world.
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
	usable := func(a, b int32) bool {
		return !p.st.Bodies[a].Faulty && !p.st.Bodies[b].Faulty && p.claim(a) && p.claim(b)
	}
	if bodies := p.joints.Mounts[i].Bodies; !p.joints.All[i].Type.Transmits() {
		return !usable(bodies[0], bodies[1])
	}
	t, inPlay := p.joints.Describe(i)
	return !inPlay || !usable(t.Legs[0].A, t.Legs[0].B) || !usable(t.Legs[1].A, t.Legs[1].B)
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
		Twist: p.solver.JointTwist(i), Swing: p.solver.JointSwing(i),
		Borne: impact.Motion{Linear: force.Scale(st.DT), Angular: space.Scale(torque, st.DT)},
	}
	j.Frames[0].Rotation = space.Steered(j.Frames[0].Rotation, m.Steered)
	p.joints.Setting(i, &j.Setting)
	if p.joints.All[i].Type.Transmits() {
		t, _ := p.joints.Describe(i)
		for n := range t.Legs {
			t.Legs[n].A, t.Legs[n].B = r.enrol(t.Legs[n].A), r.enrol(t.Legs[n].B)
		}
		r.Transmissions = append(r.Transmissions, t)
		j.Transmission = int32(len(r.Transmissions))
	}
	size, arm := tuning.MaxLength, 0.0
	for side, index := range m.Bodies {
		b, anchor := &st.Bodies[index], j.Frames[side].Position
		if b.Type == store.Dynamic {
			p.measure(index)
			size = fmath.Min(size, b.Size)
			if anchor.Len() > arm {
				arm, j.ByArmA = anchor.Len(), side == 0
			}
		}
	}
	j.Play = fmath.Max(size, arm) * tuning.PlayPerLength
	after := func(n int32) geom3.Pose { return st.Bodies[r.bodies[n]].CenterPose() }
	before := func(n int32) geom3.Pose {
		if b := &st.Bodies[r.bodies[n]]; b.MovedIn == st.Steps {
			return b.From
		}
		return after(n)
	}
	r.AddJoint(&j, before, after)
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
			*p.solver.TwistSeen(i) += float32(r.Overturn(n))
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
