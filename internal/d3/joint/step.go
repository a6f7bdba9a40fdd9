//carom:derive

package joint

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// Prepare tells the solver where the joints of awake bodies are.
func (js *Set) Prepare() {
	js.limbs, js.blocks = js.limbs[:0], js.deps.Solver.JointBlocks()
	if js.Slots.Len() > 0 {
		for _, i := range js.deps.Store.Awake {
			if js.Of.Len(i) > 0 {
				js.limbs = append(js.limbs, i)
				js.AddLimb(i)
			}
		}
	}
	js.loop.For(len(js.limbs), store.BodyGrain, (*Set).poseRange)
	js.restless.Reset(len(js.blocks), 1)
	js.loop.For(len(js.blocks), 1, (*Set).placeRange)
	js.prepareTransmissions()
}

// AddLimb tells the solver of a body that has joints, for the tier that it solves next.
func (js *Set) AddLimb(i int32) {
	b := &js.deps.Store.Bodies[i]
	js.deps.Solver.AddLimb(i)
	var gyro space.Gyro
	if b.Inertia.SetGyro(&gyro, b.LeastMoment(), b.Pose.Rotation, b.Locks) {
		js.deps.Solver.AddGyro(i, &gyro)
	}
}

// poseRange tells the solver where limbs are.
func (js *Set) poseRange(from, to int) {
	st := js.deps.Store
	for _, i := range js.limbs[from:to] {
		b := &st.Bodies[i]
		js.deps.Solver.PoseLimb(i, b.Center, b.Pose.Rotation, b.Size)
	}
}

func (js *Set) placeRange(from, to int) {
	for n := from; n < to; n++ {
		for i := range js.blocks[n].Unplaced {
			js.place(i, from)
		}
	}
}

func (js *Set) place(i int32, from int) {
	m := &js.Mounts[i]
	frames := &m.Frames
	if m.active {
		active := js.placeActive(i, from)
		frames = &active
	}
	var p solver.Placement
	a, b := &js.deps.Store.Bodies[m.Bodies[0]], &js.deps.Store.Bodies[m.Bodies[1]]
	p.ArmA, p.ArmB = a.Pose.Rotation.Apply(frames[0].Position.Sub(a.LocalCenter)), b.Pose.Rotation.Apply(frames[1].Position.Sub(b.LocalCenter))
	p.Gap = b.Center.Sub(a.Center).Add(p.ArmB.Sub(p.ArmA))
	p.RotA, p.RotB = a.Pose.Rotation.Mul(frames[0].Rotation), b.Pose.Rotation.Mul(frames[1].Rotation)
	p.ArmA, p.ArmB = movingArm(a, p.ArmA), movingArm(b, p.ArmB)
	p.Size = fmath.Max(fmath.Min(dynamicSize(a), dynamicSize(b)), p.Gap.Add(p.ArmA).Sub(p.ArmB).Len())
	js.deps.Solver.PlaceJoint(i, &p)
}

// movingArm spares the solver the arm of a static body, which may be vast.
func movingArm(b *store.Body, arm geom3.Vec) geom3.Vec {
	if b.Type == store.Static {
		return geom3.Vec{}
	}
	return arm
}

func dynamicSize(b *store.Body) float64 {
	if b.Type == store.Dynamic {
		return b.Size
	}
	return tuning.MaxLength
}

// placeActive returns the frames of a joint that needs more than its mount.
// It notes whether the joint keeps its bodies awake, for the range that starts at from.
func (js *Set) placeActive(i int32, from int) [2]geom3.Pose {
	j, m := &js.All[i], &js.Mounts[i]
	frames := m.Frames
	works := func(row int, motor Motor) bool {
		return motor.MaxForce > 0 && !js.deps.Solver.JointAtLimit(i, row, motor.Speed)
	}
	if m.Steered != j.Def.Steering || js.runs(i, works) {
		js.restless.Add(from, i)
	}
	turn := float64(tuning.PushSpin * js.deps.Store.DT)
	m.Steered = fmath.Min(fmath.Max(j.Def.Steering, m.Steered-turn), m.Steered+turn)
	frames[0].Rotation = space.Steered(frames[0].Rotation, m.Steered)
	// At the centre of mass force and torque do not mix, so each can be bounded by itself.
	if j.HoldsRotation {
		center := js.deps.Store.Bodies[m.Bodies[1]].LocalCenter
		frames[0].Position, frames[1].Position = frames[0].Apply(frames[1].Unapply(center)), center
	}
	return frames
}

// Finish follows the solver: it keeps driven joints awake, and breaks what was overloaded.
func (js *Set) Finish() {
	for i := range js.restless.All() {
		js.Disturb(*i)
	}
	for i := range js.deps.Solver.BrokenJoints {
		force, torque := js.deps.Solver.JointLoad(i)
		js.Break(i, force, torque)
	}
	js.RemoveBroken()
	js.advancePawls()
}

// Break reports that a joint gave way under a load. It stays until RemoveBroken, but no search finds it.
func (js *Set) Break(i int32, force geom3.Vec, torque geom3.Angular) {
	js.Search.found = slot.Grow(js.Search.found, i)
	js.Search.found[i] = true
	js.deps.Events.Breaks = append(js.deps.Events.Breaks, event.Break{Joint: js.Slots.Handle(i), Force: force, Torque: torque})
}

// RemoveBroken removes the joints that have broken since it was last called.
func (js *Set) RemoveBroken() {
	for _, broken := range js.deps.Events.Breaks {
		if i := broken.Joint.Index; js.Slots.Holds(broken.Joint) {
			js.Disturb(i)
			js.Remove(i)
		}
		js.Search.found[broken.Joint.Index] = false // a gear may have gone with its joint
	}
}
