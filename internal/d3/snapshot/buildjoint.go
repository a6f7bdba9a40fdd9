//carom:derive

package snapshot

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

func (b *builder) joints() {
	js := &b.world.Joints
	b.Joints.load(&js.Slots, "Joints")
	requireOrder(b.JointOrder, &js.Slots, "JointOrder")
	js.All, js.Mounts = make([]joint.Joint, len(b.Joints.Items)), make([]joint.Mount, len(b.Joints.Items))
	for i := range b.Joints.Items {
		js.All[i].Def.Tag = b.Joints.Items[i].Def.Tag
		for side, id := range b.Joints.Items[i].Bodies {
			js.Mounts[i].Bodies[side], js.All[i].Generations[side] = slot.FromID(id).Index, slot.FromID(id).Generation
		}
	}
	for _, i := range b.JointOrder {
		checked := b.checkJoint(&b.Joints.Items[i])
		js.Slots.Reopen(i)
		b.addJoint(&checked)
	}
}

// A checkedJoint is a record that has been found sound, with what it means in its world.
type checkedJoint struct {
	*Joint
	kind           joint.Type
	def            joint.Def
	bodies         [2]int32
	local, inWorld [2]geom3.Pose
	transmission   joint.Transmission
}

func (b *builder) checkJoint(record *Joint) checkedJoint {
	w, t, def := b.world, joint.Type(record.Type), record.Def.get()
	bodies := [2]int32{b.body(record.Bodies[0]), b.body(record.Bodies[1])}
	check.Require(t <= lastJointType || t.Transmits() || t == joint.General, "Joints: a type is unknown")
	check.Require(bodies[0] != bodies[1], "Joints: one needs two different bodies")
	check.Require(t == joint.Target && bodies[0] == store.Ground || t != joint.Target && !record.HoldsRotation, "Joints: a target is malformed")
	must("joint", cmp.Or(b.rules.Joint(t, &def), check.Range("Pawl", record.Pawl, -check.Unlimited, check.Unlimited),
		check.Range("Length", record.Length, 0, farthest*joint.MaxRatio), check.Range("Steering", record.Steering, -math.Pi, math.Pi)))
	var local, inWorld [2]geom3.Pose
	for side, body := range bodies {
		local[side] = record.Frames[side].get()
		requirePose(local[side])
		inWorld[side] = w.Bodies[body].Pose.Mul(local[side])
	}
	b.checkExtras(record)
	return checkedJoint{record, t, def, bodies, local, inWorld, b.transmission(record, bodies)}
}

func (b *builder) addJoint(c *checkedJoint) int32 {
	i := b.world.Joints.Add(c.kind, c.bodies, c.inWorld, &c.def)
	b.setJoint(i, c)
	return i
}

// setJoint gives a joint all that its def does not hold.
func (b *builder) setJoint(i int32, c *checkedJoint) {
	w := b.world
	j, m := &w.Joints.All[i], &w.Joints.Mounts[i]
	j.Length, j.HoldsRotation, m.Frames, m.Steered = c.Length, c.HoldsRotation, c.local, c.Steering
	j.Pawl, j.Transmission = c.Pawl, c.transmission
	w.Joints.Tune(i)
	b.setExtras(i, c.Joint)
	if math.Abs(c.Twist) < farthest {
		w.Solver.SetJointTwist(i, c.Twist)
	}
}
