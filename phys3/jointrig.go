//carom:derive

package phys3

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A rigging is the room in which a blow passes along joints. Nothing in it outlasts its use.
type rigging struct {
	impact.Articulation
	bodies, joints []int32 // of its flights and ties
	placeOf        []int32 // by body: its place in bodies, plus one
	struck         bool    // it holds the outcome of the running strike
}

func (w *World) isLimb(body int32) bool {
	return w.joints.of.Len(body) > 0 && w.bodies[body].kind == Dynamic
}

// isLinked reports whether a dynamic body is jointed to another. Such bodies share their contacts as a crowd does:
// a ragdoll that met the floor blow by blow would hand each from limb to limb for ever.
func (w *World) isLinked(body int32) bool {
	js := &w.joints
	if w.bodies[body].kind != Dynamic {
		return false
	}
	for end := js.of.First(body); end != chain.End; end = js.of.Next(end) {
		if w.bodies[js.other(end)].kind == Dynamic {
			return true
		}
	}
	return false
}

// rigUp fills the rig with some bodies, in their order, and with what is jointed to them, as far as that is cheap to solve.
func (w *World) rigUp(bodies ...int32) *rigging {
	r, s := &w.joints.rig, &w.joints.search
	w.clearRig()
	for _, body := range bodies {
		r.enrol(body)
		if w.isLimb(body) {
			w.gather(body, len(s.joints)+tuning.MaxArticulationJoints, tuning.MaxArticulationCost)
		}
	}
	r.joints = append(r.joints[:0], s.joints...)
	s.forget()
	r.joints = slices.DeleteFunc(r.joints, w.isFaulty)
	slices.Reverse(r.joints)
	for _, i := range r.joints {
		w.tie(i)
	}
	return r
}

func (w *World) isFaulty(joint int32) bool {
	ends := w.joints.seats[joint].bodies
	return w.bodies[ends[0]].faulty || w.bodies[ends[1]].faulty
}

func (w *World) clearRig() {
	r := &w.joints.rig
	r.Reset(w.dt)
	for _, body := range r.bodies {
		r.placeOf[body] = 0
	}
	r.bodies, r.placeOf = r.bodies[:0], slot.Grow(r.placeOf, int32(len(w.bodies)))
}

func (r *rigging) enrol(body int32) int32 {
	if r.placeOf[body] == 0 {
		r.bodies = append(r.bodies, body)
		r.placeOf[body] = int32(len(r.bodies))
	}
	return r.placeOf[body] - 1
}

// tie adds a joint to the rig, and returns what [impact.Rig.AddTie] does.
func (w *World) tie(i int32) (opened float64) {
	r, s := &w.joints.rig, &w.joints.seats[i]
	force, torque := w.solver.JointLoad(i)
	t := impact.Joint{
		A: r.enrol(s.bodies[0]), B: r.enrol(s.bodies[1]), Frames: w.centeredFrames(i), Setting: w.joints.all[i].setting(), Twist: w.solver.JointTwist(i),
		Borne: impact.Motion{Linear: force.Scale(w.dt), Angular: space.Scale(torque, w.dt)},
	}
	t.Frames[0].Rotation = space.Steered(t.Frames[0].Rotation, s.steered)
	var before, after [2]geom3.Pose
	size, arm := tuning.MaxLength, 0.0
	for side, index := range s.bodies {
		b, anchor := &w.bodies[index], t.Frames[side].Position
		after[side] = geom3.Pose{Position: b.center, Rotation: b.pose.Rotation}
		before[side] = after[side]
		if b.movedIn == w.steps {
			before[side] = b.from
		}
		if b.kind == Dynamic {
			if !b.measured {
				w.measure(index)
			}
			size = least(size, b.size)
			if anchor.Len() > arm {
				arm, t.ByArmA = anchor.Len(), side == 0
			}
		}
	}
	t.Play = most(size, arm) * tuning.PlayPerLength
	return r.AddJoint(&t, &before, &after)
}

// boardRig gives the rig its bodies' flights as they are at some time.
func (w *World) boardRig(time float64) {
	r := &w.joints.rig
	r.Sweeps = slices.Grow(r.Sweeps[:0], len(r.bodies))[:len(r.bodies)]
	for n, body := range r.bodies {
		f := &r.Sweeps[n]
		*f = *w.flight(body, w.pass.legOf[body], f)
		f.Advance(time)
	}
}
