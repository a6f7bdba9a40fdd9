//carom:derive

package snapshot

import (
	"cmp"
	"errors"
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

func (state *State) build(rules *Rules, known *Library) (s *sim.Sim, err error) {
	defer catchRefusal(&err)
	must("Steps", check.Range("count", float64(state.Steps), 0, maxSteps))
	b := builder{state, rules, new(sim.Sim), mustGeometries(state.Geometries, known)}
	b.world.Init(state.Settings.checked(rules), simd.Go, 1)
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

func (s *Settings) checked(rules *Rules) store.Settings {
	settings := s.get()
	must("Def", cmp.Or(rules.Settings(&settings), check.Range("Substeps", float64(settings.Substeps), 1, check.Unlimited)))
	return settings
}

// CheckPose returns an error unless steps could have given a body a pose.
func CheckPose(pose geom3.Pose) error {
	const drift = 1e-3 // far more than rounding adds up to
	if !(math.Abs(normSquared(pose.Rotation)-1) < drift) {
		return errors.New("a rotation is not of unit length")
	}
	return check.Vec("Position", pose.Position, farthest)
}

func requirePose(pose geom3.Pose) { must("pose", CheckPose(pose)) }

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

// shape checks a shape for a body of some type.
func (b *builder) shape(record *Shape, on store.BodyType) (collide.Shape, store.ShapeDef) {
	check.Require(uint(record.Geometry) < uint(len(b.geometries)), "Shapes: one has no geometry")
	form, err := collide.CheckedShape(b.geometries[record.Geometry])
	must("geometry", err)
	def := record.Def.get()
	requirePose(geom3.Pose{Rotation: def.Pose.Rotation})
	must("shape", cmp.Or(b.rules.Shape(&def), def.CheckWater(&form), store.CheckForm(&form, on)))
	def.Palette = b.palette(record.Materials, &form)
	def.Water = record.water()
	return form, def
}

func (b *builder) shapes() {
	w := b.world
	requireOrder(b.ShapeOrder, &w.ShapeSlots, "ShapeOrder")
	for i := range b.Shapes.Items {
		s, body := &w.Shapes[i], slot.FromID(b.Shapes.Items[i].Body)
		check.Require(uint(body.Index) < uint(len(w.Bodies)), "Shapes: one is on no body")
		s.Body, s.BodyGeneration, s.Tag = body.Index, body.Generation, b.Shapes.Items[i].Def.Tag
	}
	for _, i := range b.ShapeOrder {
		record := &b.Shapes.Items[i]
		body := b.body(record.Body)
		form, def := b.shape(record, w.Bodies[body].Type)
		w.ShapeSlots.Reopen(i)
		w.AddShape(body, &form, &def, record.Def.Tag)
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
