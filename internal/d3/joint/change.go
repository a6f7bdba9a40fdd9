//carom:derive

package joint

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
)

// SetDef changes every setting of a joint, and wakes its bodies if any is new.
func (js *Set) SetDef(i int32, def *Def) {
	j := &js.All[i]
	if *def == j.Def {
		return
	}
	stopped, pitch := j.stopsCollision(), j.Def.Ratchet
	j.Def = *def
	if def.Ratchet != pitch {
		js.dropPawl(i)
		js.followed = slot.Include(js.followed, i, def.Ratchet != 0)
	}
	if stopped != j.stopsCollision() {
		js.refilter(i)
	}
	js.Tune(i)
	js.Wake(i)
}

// SetFrames fixes a joint to its bodies anew, at frames that are given in the world, and wakes them.
func (js *Set) SetFrames(i int32, frames [2]geom3.Pose) {
	js.GiveFrames(i, frames)
	js.eachGear(i, (*Set).mesh)
	js.Wake(i)
}

// GiveFrames is SetFrames for a new joint, which wakes nothing.
func (js *Set) GiveFrames(i int32, frames [2]geom3.Pose) {
	js.mount(i, frames)
	js.deps.Solver.WeighJoint(i)
	if slices.Contains(js.Mounts[i].Bodies[:], store.Ground) {
		js.refilter(i)
	}
	if js.All[i].Type == Wheel {
		js.Mounts[i].Steered = space.Steering(frames[0].Rotation, frames[1].Rotation)
		js.Tune(i)
	}
	if js.All[i].Def.Ratchet != 0 || js.All[i].extra != 0 {
		js.dropPawl(i)
		js.Tune(i)
	}
}

// SetLength changes the length of a distance joint or a pulley, in m.
func (js *Set) SetLength(i int32, length float64) {
	if j := &js.All[i]; length != j.Length {
		j.Length = length
		js.Tune(i)
		js.Wake(i)
	}
}

// SetTarget changes the pose in the world that a target joint draws its anchor to.
func (js *Set) SetTarget(i int32, target geom3.Pose, holdsRotation bool) {
	j, frame := &js.All[i], &js.Mounts[i].Frames[0]
	target = js.deps.Store.Bodies[store.Ground].Pose.Inverse().Mul(target)
	if target != *frame || holdsRotation != j.HoldsRotation {
		*frame, j.HoldsRotation = target, holdsRotation
		js.Tune(i)
		js.Wake(i)
	}
}

// mount fixes a joint's frames, which are given in the world, to its bodies.
func (js *Set) mount(i int32, frames [2]geom3.Pose) {
	m := &js.Mounts[i]
	for side, index := range m.Bodies {
		b := &js.deps.Store.Bodies[index]
		m.Frames[side] = geom3.Pose{
			Position: b.Pose.Unapply(frames[side].Position),
			Rotation: b.Pose.Rotation.Inverse().Mul(frames[side].Rotation).Normalized(),
		}
		lengthenArm(b, m.Frames[side].Position)
	}
	js.sendFrames(i)
}

// lengthenArm follows a new anchor, which is given in the body's frame.
func lengthenArm(b *store.Body, anchor geom3.Vec) {
	b.ArmSquared, b.Inertia = fmath.Max(b.ArmSquared, anchor.Sub(b.LocalCenter).LenSq()), b.Inertia.Guided(true)
}

// MassChanged follows UpdateMass on a body that had some mass before.
func (js *Set) MassChanged(body int32, before float64) {
	b := &js.deps.Store.Bodies[body]
	for end := range js.Of.All(body) {
		lengthenArm(b, js.Mounts[end/2].Frames[end%2].Position)
		js.sendFrames(end / 2)
		js.deps.Solver.WeighJoint(end / 2)
	}
	if b.Mass != before {
		js.Each(body, (*Set).Forget)
	}
}

// Tune tells the solver of a change in a joint's settings.
func (js *Set) Tune(i int32) {
	j, m := &js.All[i], &js.Mounts[i]
	var setting solver.Setting
	js.Setting(i, &setting)
	js.deps.Solver.TuneJoint(i, &setting)
	js.sendFrames(i)
	if js.deps.Store.Bodies[js.DynamicBody(i)].Awake() {
		js.Unpark(i)
	}
	m.active = j.HoldsRotation || js.runs(i, func(int, Motor) bool { return true }) || j.Def.Steering != 0 || m.Steered != 0
}

// sendFrames follows a change in a joint's frames, or in the centre of mass of one of its bodies.
func (js *Set) sendFrames(i int32) {
	frames := js.CenteredFrames(i)
	js.deps.Solver.SeatJoint(i, frames[0], frames[1])
}

// Engage puts a joint to work if its bodies allow.
func (js *Set) Engage(i int32) {
	st, j, bodies := js.deps.Store, &js.All[i], js.Mounts[i].Bodies
	a, b := &st.Bodies[bodies[0]], &st.Bodies[bodies[1]]
	j.Engaged = a.InPlay && b.InPlay && (a.Type == store.Dynamic || b.Type == store.Dynamic)
	if !j.Engaged {
		return
	}
	// Bodies that were added asleep stay so while they are put together.
	wakes := func(b *store.Body) bool { return b.Awake() || b.Type == store.Dynamic && b.Born != st.Steps }
	if wakes(a) || wakes(b) {
		js.Wake(i)
		js.Unpark(i)
	}
	if a.Type == store.Dynamic && b.Type == store.Dynamic {
		js.deps.Islands.Join(bodies[0], bodies[1])
	}
}

// Disengage undoes Engage.
func (js *Set) Disengage(i int32) {
	if !js.All[i].Engaged {
		return
	}
	js.Wake(i)
	js.All[i].Engaged = false
	js.Park(i)
	js.Forget(i)
	if bodies := js.Mounts[i].Bodies; js.deps.Store.IsDynamic(bodies[0]) && js.deps.Store.IsDynamic(bodies[1]) {
		js.deps.Islands.Fray(bodies[0])
	}
}

// Wake wakes a joint's dynamic bodies.
func (js *Set) Wake(i int32) {
	for _, body := range js.Mounts[i].Bodies {
		if js.All[i].Engaged && js.deps.Store.IsDynamic(body) {
			js.deps.Host.Wake(body)
		}
	}
}

// Disturb keeps a joint's bodies from sleeping in this step.
func (js *Set) Disturb(i int32) {
	for _, body := range js.Mounts[i].Bodies {
		if js.All[i].Engaged && js.deps.Store.IsDynamic(body) {
			js.deps.Islands.Disturb(body, js.deps.Store.Steps)
		}
	}
}

// Park takes a joint out of the solver's passes while its bodies sleep.
func (js *Set) Park(i int32) { js.deps.Solver.ParkJoint(i) }

// Unpark undoes Park.
func (js *Set) Unpark(i int32) {
	if bodies := js.Mounts[i].Bodies; js.All[i].Engaged {
		js.deps.Solver.UnparkJoint(i, js.end(bodies[0]), js.end(bodies[1]))
	}
}

// Forget drops a joint's warm start, which no longer suits its bodies.
func (js *Set) Forget(i int32) { js.deps.Solver.ForgetJoint(i) }

func (js *Set) end(body int32) solver.End {
	return solver.End{Row: js.deps.Store.Row(body), Dynamic: js.deps.Store.IsDynamic(body)}
}
