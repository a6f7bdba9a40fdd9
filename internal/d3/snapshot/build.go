//carom:derive

package snapshot

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// Rules check the defs in a snapshot as the public API checks a user's, so that a snapshot can hold no more than calls could make.
type Rules struct {
	Settings  func(*store.Settings) error
	Body      func(*store.BodyDef) error
	Shape     func(*store.ShapeDef) error
	Joint     func(joint.Type, *joint.Def) error
	Axes      func(*joint.Axes) error
	Character func(*character.Def) error
	Vehicle   func(*vehicle.Def) error
	Controls  func(*vehicle.Controls, *vehicle.Def) error
	Field     func(*field.Def) error
	System    func(*particle.SystemDef) error
	Emitter   func(*particle.EmitterDef) error
}

const (
	maxSteps = 1 << 53
	farthest = store.Farthest
)

// A builder makes a world without caches from a state. It refuses the state by a panic.
type builder struct {
	*State
	rules      *Rules
	world      *sim.Sim
	geometries []geom3.Geometry
}

func (state *State) build(rules *Rules) (s *sim.Sim, err error) {
	defer catchRefusal(&err)
	must("Steps", check.Range("count", float64(state.Steps), 0, maxSteps))
	settings := state.Settings.get()
	must("Def", cmp.Or(rules.Settings(&settings), check.Range("Substeps", float64(settings.Substeps), 1, check.Unlimited)))
	b := builder{state, rules, new(sim.Sim), mustGeometries(state.Geometries)}
	b.world.Init(settings, simd.Go, 1)
	characters := convert(state.Characters, b.character)
	b.bodies(characters)
	b.ignoredPairs()
	b.shapes()
	for i := range b.world.BodySlots.All {
		b.resumeBody(i)
	}
	b.joints()
	b.addCharacters(characters)
	b.vehicles()
	b.piercedPairs()
	b.fields()
	b.particles()
	b.water()
	b.checkTouches()
	b.world.Steps = state.Steps
	return b.world, nil
}

func must(what string, err error) {
	if err != nil {
		panic(fmt.Errorf("%s: %w", what, err))
	}
}

// catchRefusal turns the panic of must or of [check.Require] into an error.
func catchRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		panic(cause)
	case error:
		*err = cause
	default:
		panic(cause)
	}
}

// slots returns the table's slots, which must be as many as its items.
func (t *Table[T]) slots(name string) slot.Saved {
	check.Require(len(t.Items) == len(t.Slots.Generations), name+": the slots do not add up")
	return slot.Saved(t.Slots)
}

// load gives a world's slots the state of the table's.
func (t *Table[T]) load(slots *slot.Table, name string) {
	check.Require(slots.Load(t.slots(name)), name+": the slots do not add up")
}

func requireOrder(order []int32, slots *slot.Table, name string) {
	check.Require(slices.Equal(slices.Sorted(slices.Values(order)), slices.Collect(slots.All)), name+": must list each slot in use once")
}

func requirePose(pose geom3.Pose) {
	const drift = 1e-3 // far more than rounding adds up to
	must("pose", check.Vec("Position", pose.Position, farthest))
	check.Require(math.Abs(normSquared(pose.Rotation)-1) < drift, "a rotation is not of unit length")
}

// body returns the index of the body with this ID.
func (b *builder) body(id uint64) int32 {
	check.Require(b.world.BodySlots.Holds(slot.FromID(id)), "a body that is named is not in the world")
	return slot.FromID(id).Index
}

func (b *builder) bodies(characters []character.Character) {
	w, proxies := b.world, proxiesAmong(characters)
	check.Require(len(b.Bodies.Items) <= store.MaxBodies, "Bodies: there are too many")
	check.Require(w.LoadSlots(b.Bodies.slots("Bodies"), b.Shapes.slots("Shapes")), "Bodies or Shapes: the slots do not add up")
	hasGround := w.BodySlots.Holds(slot.Handle{Index: store.Ground, Generation: 1})
	check.Require(hasGround && b.Bodies.Items[store.Ground].Def.Type == uint8(store.Static), "Bodies: the first must be the ground")
	for i := range int32(len(b.Bodies.Items)) {
		def := b.Bodies.Items[i].Def.get()
		w.Bodies[i].Tag = def.Tag
		if !w.BodySlots.Used(i) {
			continue
		}
		// Steps may have taken it farther and made it faster than a call could.
		pose := def.Pose
		requirePose(pose)
		def.Pose.Position = geom3.Vec{}
		if def.Type != store.Static {
			def.Velocity, def.Spin = geom3.Vec{}, space.Still()
		}
		must("body", b.rules.Body(&def))
		if c := proxies[i]; c != nil {
			check.Require(def.Type == store.Kinematic, "Characters: the body of a proxy is not kinematic")
			c.MakeProxy(&def)
		}
		w.BodySlots.Reopen(i)
		w.AddBody(&def)
		w.Bodies[i].Pose, w.Bodies[i].Center = pose, pose.Position
	}
}

// resumeBody sets a body going once it has its mass. A dynamic one may be absurdly fast: its next step sets it aside.
func (b *builder) resumeBody(i int32) {
	body, record := &b.world.Bodies[i], &b.Bodies.Items[i]
	def := record.Def.get()
	requirePose(record.Target.get())
	must("body", check.Range("TimeLeft", record.TimeLeft, 0, check.Unlimited))
	check.Require(body.Type == store.Kinematic || !record.Moving, "only a kinematic body moves to a target")
	if body.Type != store.Dynamic {
		must("body", cmp.Or(check.Vec("Velocity", def.Velocity, check.Unlimited), check.Angular("AngularVelocity", def.Spin, check.Unlimited)))
	}
	body.Velocity, body.Spin, body.Force, body.Torque = def.Velocity, def.Spin, record.Force.get(), geom3.Angular(record.Torque)
	body.Steered, body.Target, body.TimeLeft = record.Moving, record.Target.get(), record.TimeLeft
	if !def.Asleep || !body.Still() {
		b.world.Wake(i)
	}
}

func (b *builder) shapes() {
	w, geometries := b.world, b.geometries
	requireOrder(b.ShapeOrder, &w.ShapeSlots, "ShapeOrder")
	for i := range b.Shapes.Items {
		s, body := &w.Shapes[i], slot.FromID(b.Shapes.Items[i].Body)
		check.Require(uint(body.Index) < uint(len(w.Bodies)), "Shapes: one is on no body")
		s.Body, s.BodyGeneration, s.Tag = body.Index, body.Generation, b.Shapes.Items[i].Def.Tag
	}
	for _, i := range b.ShapeOrder {
		record := &b.Shapes.Items[i]
		check.Require(uint(record.Geometry) < uint(len(geometries)), "Shapes: one has no geometry")
		form, err := collide.CheckedShape(geometries[record.Geometry])
		must("geometry", err)
		body, def := b.body(record.Body), record.Def.get()
		requirePose(geom3.Pose{Rotation: def.Pose.Rotation})
		must("shape", cmp.Or(b.rules.Shape(&def), def.CheckWater(&form), store.CheckForm(&form, w.Bodies[body].Type)))
		def.Palette = b.palette(record.Materials, &form)
		def.Water = record.water()
		w.ShapeSlots.Reopen(i)
		w.AddShape(body, &form, &def, record.Def.Tag)
	}
}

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
		b.joint(i, &b.Joints.Items[i])
	}
}

func (b *builder) joint(i int32, record *Joint) {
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
	transmission := b.transmission(record, bodies)
	w.Joints.Slots.Reopen(i)
	w.Joints.Add(t, bodies, inWorld, &def)
	j, m := &w.Joints.All[i], &w.Joints.Mounts[i]
	j.Length, j.HoldsRotation, m.Frames, m.Steered = record.Length, record.HoldsRotation, local, record.Steering
	j.Pawl, j.Transmission = record.Pawl, transmission
	w.Joints.Tune(i)
	b.extras(i, record)
	if math.Abs(record.Twist) < farthest {
		w.Solver.SetJointTwist(i, record.Twist)
	}
}

func (b *builder) checkTouches() {
	w := b.world
	for _, e := range slices.Concat(b.Touches, b.PendingTouches, b.Visits, b.PendingVisits) {
		w.RequireNameable(e.get().A, e.get().B)
	}
	for _, e := range b.Visits {
		sensor, visitor := &w.Shapes[e.get().A.Index], &w.Shapes[e.get().B.Index]
		check.Require(sensor.InPlay && visitor.InPlay && e.A != e.B && sensor.Def.Notices(visitor.Def), "Visits: one is impossible")
	}
}
