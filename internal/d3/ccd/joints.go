//carom:derive

package ccd

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/impact"
)

// projection is the A of an event that projects the joints around body B back together.
const projection = -1

// applyImpulse resolves the pass's collision, through the joints of its bodies if they have any.
func (p *replay) applyImpulse(e *impact.Event) impact.Result {
	a, b := p.st.Shapes[e.A].Body, p.st.Shapes[e.B].Body
	if !p.joints.IsLimb(a) && !p.joints.IsLimb(b) {
		return p.collision.Resolve(p.st.DT)
	}
	r := p.articulate(a, b)
	p.loadSweeps(e.Time)
	r.resolved = true
	return r.Resolve(p.collision)
}

// settleJoints follows an event that began the segments from first on. It sends on the other bodies that the impulse
// reached, and queues the projection that will keep them all together.
func (p *replay) settleJoints(first int32, time float64) {
	r := &p.articulation
	a, b := p.segments[first].body, p.segments[len(p.segments)-1].body
	switch {
	case r.resolved:
		r.resolved = false
		p.storeSweeps(2)
	case p.joints.IsLimb(a) || p.joints.IsLimb(b):
		p.articulate(a, b)
	default:
		return
	}
	p.loadSweeps(time)
	next := r.NextProjection()
	if p.joints.IsLimb(a) && a != b {
		p.queueProjection(a, next)
	}
	if p.joints.IsLimb(b) {
		p.queueProjection(b, next)
	}
}

func (p *replay) queueProjection(body int32, time float64) {
	if time < p.st.DT {
		p.push(impact.Event{Time: time, A: projection, B: body, SegmentB: p.segmentOf[body]})
	}
}

// project draws the joints around a body together, unless an impact has changed its sweep since that was queued.
func (p *replay) project(e *impact.Event) {
	if e.SegmentB != p.segmentOf[e.B] {
		return
	}
	first, r := int32(len(p.segments)), p.articulate(e.B)
	p.loadSweeps(e.Time)
	next := r.Project()
	p.storeSweeps(0)
	if next > e.Time {
		p.queueProjection(e.B, next)
	} else {
		p.zoneWhirling(r.bodies, e.Time)
	}
	p.predictChanged(e, first)
}

// BreakPushed removes the joints that cannot bear the motion which bodies were given since the last step, as by a
// blast. They go at once, or they would first take all of it away.
func (p *replay) BreakPushed(bodies []int32) {
	js := p.joints
	for _, body := range bodies {
		if !js.IsLimb(body) || !p.st.Bodies[body].Awake() {
			continue
		}
		for end := range js.Of.All(body) {
			if j := &js.All[end/2]; j.Engaged && (j.Def.BreakForce.Set || j.Def.BreakTorque.Set) {
				p.breakAround(body)
				break
			}
		}
	}
	js.RemoveBroken()
}

func (p *replay) breakAround(body int32) {
	r := p.articulate(body)
	r.Sweeps = slices.Grow(r.Sweeps, len(r.bodies))[:len(r.bodies)]
	for n, i := range r.bodies {
		b := &p.st.Bodies[i]
		r.Sweeps[n] = impact.Sweep{
			Center: b.Center, Rotation: b.Pose.Rotation, Velocity: impact.Motion{Linear: b.Velocity, Angular: b.Spin},
			InverseMass: b.InverseMass, Inertia: &b.Inertia, Locks: b.Locks,
		}
	}
	r.ProjectVelocities()
	p.reportBroken()
}
