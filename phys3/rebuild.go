//carom:derive

package phys3

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

const (
	maxSteps = 1 << 53
	// farthest, in m, bounds where a world's own steps can take a thing, which is past where a call may put it.
	farthest = 16 * tuning.MaxLength
)

// build makes a world without caches. It makes the calls that a user would, so it accepts no more than they do.
func (s *worldState) build() (w *World, err error) {
	defer catchRefusal(&err)
	must("Steps", checkRange("count", float64(s.Steps), 0, maxSteps))
	w = newWorld(s.Def, simd.Go)
	w.rebuildFields(s) // first, so that they wake nothing
	w.rebuildBodies(s)
	w.rebuildShapes(s)
	s.Bodies.each(&w.bodySlots, w.resumeBody)
	w.rebuildJoints(s)
	w.rebuildCharacters(s)
	w.rebuildParticles(s)
	w.checkTouches(s)
	w.steps = s.Steps
	return w, nil
}

// load gives a world's slots the state of the table's.
func (t *table[T]) load(slots *slot.Table, name string) {
	require(slots.Load(t.Slots) && len(t.Items) == len(t.Slots.Generations), name+": the slots do not add up")
}

// each visits the items whose slots are in use.
func (t *table[T]) each(slots *slot.Table, visit func(i int32, item *T)) {
	for i := range int32(len(t.Items)) {
		if slots.Used(i) {
			visit(i, &t.Items[i])
		}
	}
}

// last returns the highest slot, or -1.
func (t *table[T]) last() int32 { return int32(len(t.Items)) - 1 }

func requireOrder(order []int32, slots *slot.Table, count int, name string) {
	used := oldestFirst(slots, count, func(i int32) uint64 { return uint64(i) })
	require(slices.Equal(slices.Sorted(slices.Values(order)), used), name+": must list each slot in use once")
}

func requirePose(pose geom3.Pose) {
	const drift = 1e-3 // far more than rounding adds up to
	must("pose", checkVec("Position", pose.Position, farthest))
	require(math.Abs(normSquared(pose.Rotation)-1) < drift, "a rotation is not of unit length")
}

func (w *World) rebuildBodies(s *worldState) {
	require(len(s.Bodies.Items) <= maxBodies, "Bodies: there are too many")
	for range s.Bodies.last() {
		w.newBody()
	}
	s.Bodies.load(&w.bodySlots, "Bodies")
	require(w.bodySlots.Holds(ground, 1) && s.Bodies.Items[ground].Def.Type == Static, "Bodies: the first must be the ground")
	for i := range int32(len(s.Bodies.Items)) {
		def := s.Bodies.Items[i].Def
		w.bodies[i].tag = def.Tag
		if !w.bodySlots.Used(i) {
			continue
		}
		pose := geom3.Pose{Position: def.Position, Rotation: def.Rotation}
		requirePose(pose)
		def.Position = (geom3.Vec{})
		if def.Type != Static {
			def.Velocity, def.AngularVelocity = geom3.Vec{}, space.Still()
		}
		w.bodySlots.Reopen(i)
		w.AddBody(def)
		w.bodies[i].pose, w.bodies[i].center = pose, pose.Position
	}
}

// resumeBody sets a body going once it has its mass. A dynamic one may be absurdly fast: its next step sets it aside.
func (w *World) resumeBody(i int32, s *bodyState) {
	b := &w.bodies[i]
	requirePose(s.Target)
	must("body", checkRange("TimeLeft", s.TimeLeft, 0, unlimited))
	require(b.kind == Kinematic || !s.Moving, "only a kinematic body moves to a target")
	if b.kind != Dynamic {
		must("body", cmp.Or(checkVec("Velocity", s.Def.Velocity, unlimited), checkAngular("AngularVelocity", s.Def.AngularVelocity, unlimited)))
	}
	b.velocity, b.spin, b.force, b.torque = s.Def.Velocity, s.Def.AngularVelocity, s.Force, s.Torque
	b.steered, b.target, b.timeLeft = s.Moving, s.Target, s.TimeLeft
	if !s.Def.Asleep || !b.still() {
		w.wake(i)
	}
}

func (w *World) rebuildShapes(s *worldState) {
	geometries := make([]geom3.Geometry, len(s.Geometries))
	for i := range geometries {
		var err error
		geometries[i], err = s.Geometries[i].geometry()
		must("Geometries", err)
	}
	s.Shapes.load(&w.shapeSlots, "Shapes")
	requireOrder(s.ShapeOrder, &w.shapeSlots, len(s.Shapes.Items), "ShapeOrder")
	w.shapes, w.neighbours = slot.Grow(w.shapes, s.Shapes.last()), slot.Grow(w.neighbours, s.Shapes.last())
	for i, item := range s.Shapes.Items {
		body := handleOf(uint64(item.Body))
		require(uint(body.index) < uint(len(w.bodies)), "Shapes: one is on no body")
		w.shapes[i] = shape{body: body.index, bodyGeneration: body.generation, def: w.defs.share(ShapeDef{}), tag: item.Def.Tag}
	}
	for _, i := range s.ShapeOrder {
		item := &s.Shapes.Items[i]
		require(uint(item.Geometry) < uint(len(geometries)), "Shapes: one has no geometry")
		requirePose(geom3.Pose{Rotation: item.Def.Rotation})
		w.shapeSlots.Reopen(i)
		w.bodyNamed(item.Body).AddShape(geometries[item.Geometry], item.Def)
	}
}

func (w *World) bodyNamed(id BodyID) Body    { return Body{w, handleOf(uint64(id))} }
func (w *World) shapeNamed(id ShapeID) Shape { return Shape{w, handleOf(uint64(id))} }

func (w *World) rebuildJoints(s *worldState) {
	js := &w.joints
	s.Joints.load(&js.slots, "Joints")
	requireOrder(s.JointOrder, &js.slots, len(s.Joints.Items), "JointOrder")
	js.all, js.seats = slot.Grow(js.all, s.Joints.last()), slot.Grow(js.seats, s.Joints.last())
	for i, item := range s.Joints.Items {
		a, b := w.bodyNamed(item.Bodies[0]), w.bodyNamed(item.Bodies[1])
		js.all[i].def.Tag, js.all[i].generations, js.seats[i].bodies = item.Def.Tag, [2]uint32{a.generation, b.generation}, [2]int32{a.index, b.index}
	}
	for _, i := range s.JointOrder {
		w.rebuildJoint(i, &s.Joints.Items[i])
	}
}

func (w *World) rebuildJoint(i int32, s *jointState) {
	a, b := w.bodyNamed(s.Bodies[0]), w.bodyNamed(s.Bodies[1])
	require(s.Type <= lastJointType, "Joints: a type is unknown")
	require(s.Type == TargetJoint && a == w.Ground() || s.Type != TargetJoint && !s.HoldsRotation, "Joints: a target is malformed")
	must("joint", cmp.Or(
		checkRange("Length", s.Length, 0, farthest), checkRange("Steering", s.Steering, -math.Pi, math.Pi),
	))
	requirePose(s.Frames[0])
	requirePose(s.Frames[1])
	w.joints.slots.Reopen(i)
	w.addJoint("joint", s.Type, a, b, [2]geom3.Pose{a.Pose().Mul(s.Frames[0]), b.Pose().Mul(s.Frames[1])}, &s.Def)
	j, seat := &w.joints.all[i], &w.joints.seats[i]
	j.length, j.holdsRotation, seat.frames, seat.steered = s.Length, s.HoldsRotation, s.Frames, s.Steering
	w.tuneJoint(i)
	if math.Abs(s.Twist) < farthest {
		w.solver.SetJointTwist(i, s.Twist)
	}
}

func (w *World) rebuildCharacters(s *worldState) {
	footing := func(f footingState) touch {
		must("character", cmp.Or(checkVec("Point", f.Point, farthest), checkVec("Normal", f.Normal, 2)))
		return touch{handleOf(uint64(f.Shape)), f.Point, f.Normal}
	}
	for _, item := range s.Characters {
		body := w.bodyNamed(item.Body)
		must("character", cmp.Or(
			item.Def.Validate(), checkVec("At", item.At, farthest), checkVec("Foothold", item.Foothold, farthest),
			checkVec("Velocity", item.Velocity, farthest), checkVec("Drift", item.Drift, farthest), checkRange("Dropping", item.Dropping, -farthest, farthest),
		))
		require(item.Up == geom3.Vec{} || math.Abs(item.Up.Len()-1) < 1e-9, "Characters: Up is not of unit length")
		require(body.index != ground && body.get("character").character == 0 && len(item.Bumps) <= maxBumps, "Characters: one is malformed")
		c := character{
			def: item.Def, build: item.Def.buildAlong(item.Up), body: body.index, shape: handleOf(uint64(item.Shape)),
			at: item.At, velocity: item.Velocity, drift: item.Drift, dropping: item.Dropping,
			ground: footing(item.Ground), support: handleOf(uint64(item.Support)), foothold: item.Foothold,
		}
		for n, bump := range item.Bumps {
			c.bumps[n] = footing(bump)
		}
		w.joints.characters.all = append(w.joints.characters.all, c)
		w.bodies[body.index].character = int32(len(w.joints.characters.all))
	}
}

func (w *World) checkTouches(s *worldState) {
	for _, e := range slices.Concat(s.Touches, s.PendingTouches, s.PendingVisits) {
		w.requireNameable(w.shapeNamed(e.A), w.shapeNamed(e.B))
	}
	for _, e := range s.Visits {
		sensor, visitor := w.shapeNamed(e.A).get("visit"), w.shapeNamed(e.B).get("visit")
		require(sensor.inPlay && visitor.inPlay && sensor.def.Sensor && !visitor.def.Sensor, "Visits: one is impossible")
	}
}

// requireNameable checks shapes that an event names.
func (w *World) requireNameable(shapes ...Shape) {
	for _, s := range shapes {
		require(s.world == w && w.shapeSlots.Remembers(s.index, s.generation), "an event names no shape")
		require(w.bodySlots.Remembers(s.Body().index, s.Body().generation), "an event names no body")
	}
}

// doWithoutCaches keeps events paired in a world that has lost its contacts. Visits go on, and touches end.
func (w *World) doWithoutCaches(s *worldState) {
	for _, e := range s.PendingTouches {
		w.events.touches.items = append(w.events.touches.items, Touch{w.shapeNamed(e.A), w.shapeNamed(e.B), e.Began})
	}
	for _, e := range s.Touches {
		w.events.touches.items = append(w.events.touches.items, Touch{w.shapeNamed(e.A), w.shapeNamed(e.B), false})
	}
	for _, e := range s.PendingVisits {
		w.events.visits.items = append(w.events.visits.items, Visit{w.shapeNamed(e.A), w.shapeNamed(e.B), e.Began})
	}
	for _, e := range s.Visits {
		if sensor, visitor := w.shapeNamed(e.A).index, w.shapeNamed(e.B).index; w.contactBetween(sensor, visitor) == noContact {
			w.beginSensing(sensor, visitor)
			w.contacts[w.contactBetween(sensor, visitor)].touching = true
		}
	}
}
