//carom:derive

package phys3

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// tugShape is the A of a meeting that is a tug on the joints around body B.
const tugShape = -1

// resolve works out the blow of the pass's clash, through the joints of its bodies if they have any.
func (w *World) resolve(m *impact.Event) impact.Result {
	a, b := w.shapes[m.A].body, w.shapes[m.B].body
	if !w.isLimb(a) && !w.isLimb(b) {
		return w.pass.clash.Resolve(w.dt)
	}
	r := w.rigUp(a, b)
	w.boardRig(m.Time)
	r.struck = true
	return r.Resolve(w.pass.clash)
}

// settleJoints follows a meeting that began the legs from first on. It sends on the other bodies that the blow
// reached, and queues the tug that will keep them all together.
func (w *World) settleJoints(first int32, time float64) {
	p, r := &w.pass, &w.joints.rig
	a, b := p.legs[first].body, p.legs[len(p.legs)-1].body
	switch {
	case r.struck:
		r.struck = false
		w.disembark(2)
	case w.isLimb(a) || w.isLimb(b):
		w.rigUp(a, b)
	default:
		return
	}
	w.boardRig(time)
	next := r.NextProjection()
	if w.isLimb(a) && a != b {
		w.queueTug(a, next)
	}
	if w.isLimb(b) {
		w.queueTug(b, next)
	}
}

// queueTorn has tugs replay the step for assemblies that were jolted too hard for the solver to hold them together.
func (w *World) queueTorn() {
	for strained := range w.joints.strained.All() {
		if i := *strained; w.joints.all[i].engaged && !w.isFaulty(i) {
			w.clearRig()
			if w.tie(i) > tuning.TornPlays {
				w.queueTug(w.dynamicEnd(i), 0)
			}
		}
	}
}

func (w *World) queueTug(body int32, time float64) {
	if time < w.dt {
		w.pass.queue.Push(impact.Event{Time: time, A: tugShape, B: body, SegmentB: w.pass.legOf[body]})
	}
}

// tug draws the joints around a body together, unless a blow has changed its flight since that was queued.
func (w *World) tug(m *impact.Event) {
	p := &w.pass
	if m.SegmentB != p.legOf[m.B] {
		return
	}
	first, r := int32(len(p.legs)), w.rigUp(m.B)
	w.boardRig(m.Time)
	next := r.Project()
	w.disembark(0)
	for _, i := range r.joints {
		w.solver.StrainJoint(i)
	}
	w.queueTug(m.B, next)
	w.foreseeChanged(m, first)
}

// disembark begins legs for the flights that have changed, from some place in the rig on, and notes what the joints bore.
func (w *World) disembark(from int) {
	r := &w.joints.rig
	for n := from; n < len(r.bodies); n++ {
		if r.Changed(n) {
			w.beginLeg(r.bodies[n], &r.Sweeps[n])
		}
	}
	for n, i := range r.joints {
		if load := r.Joints[n].Load; !r.Joints[n].Broken {
			w.solver.LoadJoint(i, load.Linear.Scale(1/w.dt), space.Scale(load.Angular, 1/w.dt))
		}
	}
	w.noteSnapped()
}

// noteSnapped reports the joints that snapped in the rig. They stay until removeBroken, but no rig takes them in.
func (w *World) noteSnapped() {
	js := &w.joints
	for n, i := range js.rig.joints {
		if t := &js.rig.Joints[n]; t.Broken {
			js.search.found[i] = true
			force, torque := t.Borne.Linear.Add(t.Load.Linear), space.Add(t.Borne.Angular, t.Load.Angular)
			js.breaks = append(js.breaks, Break{w.jointHandle(i), force.Scale(1 / w.dt), space.Scale(torque, 1/w.dt)})
		}
	}
}

// meetKicks readies the joints of bodies whose motion was set since the last step, as by a blast. Those that
// the kick breaks go at once, or they would first take all of it away.
func (w *World) meetKicks() {
	js := &w.joints
	for _, body := range w.stirred {
		b := &w.bodies[body]
		if !w.isLimb(body) || !b.awake() {
			continue
		}
		if !b.measured {
			w.measure(body)
		}
		hard, frail := float64(b.velocity.Len()*w.dt)+float64(float64(space.Len(b.spin)*w.dt)*b.reach) > b.size*tuning.FastPerSize, false
		for end := range js.of.All(body) {
			if j := &js.all[end/2]; j.engaged {
				frail = frail || j.def.BreakForce.set || j.def.BreakTorque.set
				if hard {
					w.solver.StrainJoint(end / 2)
				}
			}
		}
		if frail {
			w.breakKicked(body)
		}
	}
	w.removeBroken()
}

func (w *World) breakKicked(body int32) {
	r := w.rigUp(body)
	r.Sweeps = slices.Grow(r.Sweeps, len(r.bodies))[:len(r.bodies)]
	for n, i := range r.bodies {
		b := &w.bodies[i]
		r.Sweeps[n] = impact.Sweep{
			Center: b.center, Rotation: b.pose.Rotation, Velocity: impact.Motion{Linear: b.velocity, Angular: b.spin},
			InverseMass: b.inverseMass, Inertia: &b.inertia, Locks: b.locks,
		}
	}
	r.ProjectVelocities()
	w.noteSnapped()
}
