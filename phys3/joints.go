//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// joints holds a world's joints. The solver has each under the same index.
type joints struct {
	all     []joint
	seats   []seat // by joint; apart from it, as a step reads little else
	slots   slot.Table
	of      chain.Lists // by body; an item is a joint's index, doubled, plus its side
	added   uint64      // ever
	version uint64      // rises whenever a joint begins or ceases to work

	breaks     []Break
	characters characters

	// What the stages of one step hand to each other.
	limbs    []int32 // the awake bodies that have joints
	blocks   []solver.JointBlock
	restless work.Results[int32] // joints that keep their bodies awake
	strained work.Results[int32]
	search   search
	rig      rigging
}

// A joint is the state behind a Joint.
type joint struct {
	def           JointDef
	kind          JointType
	engaged       bool    // both bodies are in play, and one is dynamic
	holdsRotation bool    // a target joint's target is a pose
	length        float64 // m, of a distance joint

	generations [2]uint32 // of its bodies
	serial      uint64    // rises with each joint added to the world
	born        int       // the number of steps taken when it was added
}

// A seat is where a joint is on its bodies.
type seat struct {
	bodies  [2]int32
	frames  [2]geom3.Pose // in each body's own
	steered float64       // rad, on its way to the def's Steering
	lively  bool          // it steers, has a running motor or holds a pose: see placeLively

	tightened int    // the last step in which its assembly was looked at
	refused   uint64 // the version of the joints at which that was too wide to solve whole
}

func (j *joints) count() int   { return j.slots.Len() }
func (j *joints) clearEvents() { j.breaks = j.breaks[:0] }

// other returns the body at the far side of one end of a joint.
func (j *joints) other(end int32) int32 { return j.seats[end/2].bodies[1-end%2] }

func (j *joint) partsBodies() bool { return !j.def.Collide && j.kind != TargetJoint }

func (w *World) tuneJoint(i int32) {
	j, s := &w.joints.all[i], &w.joints.seats[i]
	setting := j.setting()
	w.solver.TuneJoint(i, &setting)
	w.lodgeJoint(i)
	if w.bodies[w.dynamicEnd(i)].awake() {
		w.unparkJoint(i)
	}
	s.lively = j.holdsRotation || j.def.Motor.Speed != 0 || j.def.steering() != 0 || s.steered != 0
}

// lodgeJoint follows a change in a joint's frames, or in the centre of mass of one of its bodies.
func (w *World) lodgeJoint(i int32) {
	frames := w.centeredFrames(i)
	w.solver.SeatJoint(i, frames[0], frames[1])
}

// centeredFrames returns a joint's frames from its bodies' centres of mass.
func (w *World) centeredFrames(i int32) [2]geom3.Pose {
	s := &w.joints.seats[i]
	frames := s.frames
	for side, body := range s.bodies {
		frames[side].Position = frames[side].Position.Sub(w.bodies[body].localCenter)
	}
	return frames
}

// engageJoint puts a joint to work if its bodies allow.
func (w *World) engageJoint(i int32) {
	j, ends := &w.joints.all[i], w.joints.seats[i].bodies
	a, b := &w.bodies[ends[0]], &w.bodies[ends[1]]
	j.engaged = a.inPlay && b.inPlay && (a.kind == Dynamic || b.kind == Dynamic)
	if !j.engaged {
		return
	}
	w.joints.version++
	// Bodies that were added asleep stay so while they are put together.
	wakes := func(b *body) bool { return b.awake() || b.kind == Dynamic && b.born != w.steps }
	if wakes(a) || wakes(b) {
		w.wakeJoint(i)
		w.unparkJoint(i)
	}
	if a.kind == Dynamic && b.kind == Dynamic {
		w.islands.Join(ends[0], ends[1])
	}
}

// disengageJoint undoes engageJoint.
func (w *World) disengageJoint(i int32) {
	if !w.joints.all[i].engaged {
		return
	}
	w.wakeJoint(i)
	w.joints.all[i].engaged = false
	w.joints.version++
	w.solver.ParkJoint(i)
	w.solver.ForgetJoint(i)
	if ends := w.joints.seats[i].bodies; w.bodies[ends[0]].kind == Dynamic && w.bodies[ends[1]].kind == Dynamic {
		w.islands.Fray(ends[0])
	}
}

func (w *World) wakeJoint(i int32) {
	for _, body := range w.joints.seats[i].bodies {
		if w.joints.all[i].engaged && w.bodies[body].kind == Dynamic {
			w.wake(body)
		}
	}
}

// disturbJoint keeps a joint's bodies from sleeping in this step.
func (w *World) disturbJoint(i int32) {
	for _, body := range w.joints.seats[i].bodies {
		if w.joints.all[i].engaged && w.bodies[body].kind == Dynamic {
			w.islands.Disturb(body, w.steps)
		}
	}
}

func (w *World) unparkJoint(i int32) {
	if ends := w.joints.seats[i].bodies; w.joints.all[i].engaged {
		w.solver.UnparkJoint(i, w.jointEnd(ends[0]), w.jointEnd(ends[1]))
	}
}

// dynamicEnd returns a body of a joint that is dynamic, if either is.
func (w *World) dynamicEnd(joint int32) int32 {
	ends := w.joints.seats[joint].bodies
	if w.bodies[ends[1]].kind == Dynamic {
		return ends[1]
	}
	return ends[0]
}

func (w *World) jointEnd(body int32) solver.End {
	return solver.End{Row: w.row(body), Dynamic: w.bodies[body].kind == Dynamic}
}

// eachJoint calls do for each of a body's joints, which may remove that one.
func (w *World) eachJoint(body int32, do func(w *World, joint int32)) {
	for end := range w.joints.of.All(body) {
		do(w, end/2)
	}
}

func (w *World) parkJoint(i int32)   { w.solver.ParkJoint(i) }
func (w *World) forgetJoint(i int32) { w.solver.ForgetJoint(i) }

// keptApart reports whether a joint or a character keeps two bodies from colliding. Many workers call it at once.
func (w *World) keptApart(a, b int32) bool {
	return w.joints.count() > 0 && w.jointKeepsApart(a, b) || len(w.joints.characters.all) > 0 && (w.standsOn(a, b) || w.standsOn(b, a))
}

func (w *World) jointKeepsApart(a, b int32) bool {
	js := &w.joints
	if js.of.Len(b) < js.of.Len(a) {
		a, b = b, a
	}
	for end := js.of.First(a); end != chain.End; end = js.of.Next(end) {
		if js.other(end) == b && js.all[end/2].partsBodies() {
			return true
		}
	}
	return false
}

// renewCollisions follows a change in whether a joint keeps its bodies apart.
func (w *World) renewCollisions(joint int32) {
	if body := w.dynamicEnd(joint); w.bodies[body].kind == Dynamic {
		w.renewPairs(body)
		w.endKeptApart(body)
	}
}

// endKeptApart ends those contacts of a body that keptApart now forbids.
func (w *World) endKeptApart(body int32) {
	for c := range w.solverContacts(body) {
		if w.keptApart(body, w.partner(c, body)) {
			w.endContact(c)
		}
	}
}

func (w *World) hashJoints(h *digest.Hash) {
	for i := range int32(len(w.joints.all)) {
		if !w.joints.slots.Used(i) {
			continue
		}
		j, s := &w.joints.all[i], &w.joints.seats[i]
		h.Word(w.jointHandle(i).id())
		h.Word(j.def.Tag)
		h.Ints(int32(j.kind), s.bodies[0], s.bodies[1])
		h.Flags(j.def.Collide)
		h.Floats(j.def.steering(), s.steered, w.bodies[s.bodies[0]].bracing, w.bodies[s.bodies[1]].bracing)
		space.HashPose(h, s.frames[0])
		space.HashPose(h, s.frames[1])
		w.solver.HashJoint(h, i)
	}
	w.hashCharacters(h)
}
