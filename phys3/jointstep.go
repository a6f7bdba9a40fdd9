//carom:derive

package phys3

import (
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Break is a joint that gave way, and has been removed. It still answers Bodies and Tag.
type Break struct {
	Joint Joint
	// Force, in N, and Torque, in N·m, are what it bore in its last step.
	Force  geom3.Vec
	Torque geom3.Angular
}

// Breaks visits the joints that broke in the last step, in a fixed order.
func (w *World) Breaks() iter.Seq[Break] {
	return func(yield func(Break) bool) {
		for i := 0; i < len(w.joints.breaks) && yield(w.joints.breaks[i]); i++ {
		}
	}
}

// prepareJoints tells the solver where the joints of awake bodies are.
func (w *World) prepareJoints() {
	js := &w.joints
	js.limbs, js.blocks = js.limbs[:0], w.solver.JointBlocks()
	if js.count() > 0 {
		for _, i := range w.awake {
			if js.of.Len(i) > 0 {
				js.limbs = append(js.limbs, i)
			}
		}
	}
	w.solver.SetLimbs(js.limbs)
	w.loop.For(len(js.limbs), bodyGrain, (*World).poseRange)
	js.restless.Reset(len(js.blocks), 1)
	js.strained.Reset(len(js.blocks), 1)
	w.loop.For(len(js.blocks), 1, (*World).placeRange)
	w.tightenAssemblies()
}

func (w *World) placeRange(from, to int) {
	js := &w.joints
	for n := from; n < to; n++ {
		for i := range js.blocks[n].Unplaced {
			w.placeJoint(i, from)
		}
	}
	w.listStrained(from, to)
}

// listStrained notes the strained joints of some blocks, but for those of assemblies that are known to be too wide.
func (w *World) listStrained(from, to int) {
	js := &w.joints
	for n := from; n < to; n++ {
		for i := range js.blocks[n].Strained {
			if js.seats[i].refused != js.version {
				js.strained.Add(from, i)
			}
		}
	}
}

func (w *World) placeJoint(i int32, from int) {
	s := &w.joints.seats[i]
	frames := &s.frames
	if s.lively {
		lively := w.placeLively(i, from)
		frames = &lively
	}
	var p solver.Placement
	a, b := &w.bodies[s.bodies[0]], &w.bodies[s.bodies[1]]
	p.ArmA, p.ArmB = a.pose.Rotation.Apply(frames[0].Position.Sub(a.localCenter)), b.pose.Rotation.Apply(frames[1].Position.Sub(b.localCenter))
	p.Gap = b.center.Sub(a.center).Add(p.ArmB.Sub(p.ArmA))
	p.RotA, p.RotB = a.pose.Rotation.Mul(frames[0].Rotation), b.pose.Rotation.Mul(frames[1].Rotation)
	p.ArmA, p.ArmB = a.movingArm(p.ArmA), b.movingArm(p.ArmB)
	p.Sag = most(least(a.dynamicSize(), b.dynamicSize()), p.Gap.Add(p.ArmA).Sub(p.ArmB).Len()) * tuning.StrainPerLength
	w.solver.PlaceJoint(i, &p)
}

// movingArm spares the solver the arm of a static body, which may be vast.
func (b *body) movingArm(arm geom3.Vec) geom3.Vec {
	if b.kind == Static {
		return geom3.Vec{}
	}
	return arm
}

func (b *body) dynamicSize() float64 {
	if b.kind == Dynamic {
		return b.size
	}
	return tuning.MaxLength
}

// placeLively returns the frames of a joint that needs more than its seat.
// It notes whether the joint keeps its bodies awake, for the range that starts at from.
func (w *World) placeLively(i int32, from int) [2]geom3.Pose {
	j, s := &w.joints.all[i], &w.joints.seats[i]
	frames, motor := s.frames, j.def.Motor
	if s.steered != j.def.steering() || motor.Speed != 0 && motor.MaxForce > 0 && !w.solver.JointAtLimit(i, jointKinds[j.kind].motor, motor.Speed) {
		w.joints.restless.Add(from, i)
	}
	turn := float64(tuning.SteeringSpeed * w.dt)
	s.steered = least(most(j.def.steering(), s.steered-turn), s.steered+turn)
	frames[0].Rotation = space.Steered(frames[0].Rotation, s.steered)

	// At the centre of mass force and torque do not mix, so each can be bounded by itself.
	if j.holdsRotation {
		center := w.bodies[s.bodies[1]].localCenter
		frames[0].Position, frames[1].Position = frames[0].Apply(frames[1].Unapply(center)), center
	}
	return frames
}

// finishJoints follows the solver: it readies the limbs for their loads, and breaks what was overloaded.
func (w *World) finishJoints() {
	js := &w.joints
	w.loop.For(len(js.limbs), bodyGrain, (*World).braceRange)
	js.strained.Reset(len(js.blocks), 1)
	w.loop.For(len(js.blocks), 1, (*World).listStrained)
	for i := range js.restless.All() {
		w.disturbJoint(*i)
	}
	for i := range w.solver.BrokenJoints {
		force, torque := w.solver.JointLoad(i)
		js.breaks = append(js.breaks, Break{w.jointHandle(i), force, torque})
	}
	w.removeBroken()
}

// removeBroken removes the joints that have broken since it was last called.
func (w *World) removeBroken() {
	js := &w.joints
	for _, broken := range js.breaks {
		if i := broken.Joint.index; broken.Joint.Valid() {
			w.disturbJoint(i)
			w.removeJoint(i)
			js.search.release(i)
		}
	}
}
