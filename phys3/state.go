//carom:derive

package phys3

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/slot"
)

// worldState is the part of a snapshot that every later release must read. The names of the fields in it, and in the
// defs that it holds, are the format: a field may be added if zero is right for older files, and none may change.
type worldState struct {
	Def        WorldDef
	Steps      int
	Geometries []geometryState
	Bodies     table[bodyState]
	Shapes     table[shapeState]
	Joints     table[jointState]
	Fields     table[fieldState]
	Systems    table[systemState]
	Emitters   table[emitterState]
	Characters []characterState
	Shrapnel   []fragmentState

	ShapeOrder, JointOrder []int32 // the slots in use, oldest first

	Touches, Visits               []eventState // that have begun, and not ended
	PendingTouches, PendingVisits []eventState // that the next step will report
}

// A table has an item for each slot. That of a removed thing holds only what can still be asked of it.
type table[T any] struct {
	Slots slot.Saved
	Items []T
}

type bodyState struct {
	Def      BodyDef
	Force    geom3.Vec
	Torque   geom3.Angular
	Moving   bool // to Target, which it reaches in TimeLeft
	Target   geom3.Pose
	TimeLeft float64
}

type shapeState struct {
	Def      ShapeDef
	Body     BodyID
	Geometry int // its place in Geometries
}

type jointState struct {
	Def             JointDef
	Type            JointType
	Bodies          [2]BodyID
	Frames          [2]geom3.Pose // in each body's own
	Length          float64
	Twist, Steering float64 // rad, as they are now
	HoldsRotation   bool
}

type fieldState struct {
	Def    FieldDef
	Cycles float64
}

type systemState struct {
	Def    ParticleSystemDef
	Random uint64
	Store  particle.Saved
}

type emitterState struct {
	Def    EmitterDef
	Body   BodyID
	System int32 // its slot
	Owed   float64
	Random uint64
}

type characterState struct {
	Def                               CharacterDef
	Body, Support                     BodyID
	Shape                             ShapeID
	Up, At, Velocity, Drift, Foothold geom3.Vec
	Dropping                          float64
	Ground                            footingState
	Bumps                             []footingState
}

type footingState struct {
	Shape         ShapeID
	Point, Normal geom3.Vec
}

type fragmentState struct {
	Body     BodyID
	TimeLeft float64
}

type eventState struct {
	A, B  ShapeID
	Began bool
}

// tableOf makes an item for each slot. Those that are not in use are left zero, unless there is a function for them.
func tableOf[T any](slots *slot.Table, used, removed func(i int32) T) table[T] {
	t := table[T]{Slots: slots.Save()}
	t.Items = make([]T, len(t.Slots.Generations))
	for i := range int32(len(t.Items)) {
		if slots.Used(i) {
			t.Items[i] = used(i)
		} else if removed != nil {
			t.Items[i] = removed(i)
		}
	}
	return t
}

// oldestFirst lists the slots of a table that are in use, by their serial numbers.
func oldestFirst(slots *slot.Table, count int, serial func(i int32) uint64) (order []int32) {
	for i := range int32(count) {
		if slots.Used(i) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(serial(a), serial(b)) })
	return order
}

// lastHandle returns the handle that named a slot until it was freed.
func lastHandle(slots *slot.Table, i int32) handle { return handle{i, slots.Generation(i) - 1} }

func (w *World) state() *worldState {
	s := &worldState{Def: w.def, Steps: w.steps}
	s.Bodies = tableOf(&w.bodySlots, w.bodyState, func(i int32) bodyState {
		return bodyState{Def: BodyDef{Tag: Body{w, lastHandle(&w.bodySlots, i)}.Tag()}}
	})
	w.noteShapes(s)
	s.Joints = tableOf(&w.joints.slots, w.jointState, func(i int32) jointState {
		gone := Joint{w, lastHandle(&w.joints.slots, i)}
		a, b := gone.Bodies()
		return jointState{Def: JointDef{Tag: gone.Tag()}, Bodies: [2]BodyID{a.ID(), b.ID()}}
	})
	s.JointOrder = oldestFirst(&w.joints.slots, len(s.Joints.Items), func(i int32) uint64 { return w.joints.all[i].serial })
	for i := range w.joints.characters.all {
		s.Characters = append(s.Characters, w.characterState(&w.joints.characters.all[i]))
	}
	w.ambient.note(s)
	w.noteTouches(s)
	return s
}

func (w *World) bodyState(i int32) bodyState {
	b := &w.bodies[i]
	return bodyState{Def: w.bodyHandle(i).Def(), Force: b.force, Torque: b.torque, Moving: b.steered, Target: b.target, TimeLeft: b.timeLeft}
}

func (w *World) noteShapes(s *worldState) {
	shared := map[geom3.Geometry]int{}
	s.Shapes = tableOf(&w.shapeSlots, func(i int32) shapeState {
		h := w.shapeHandle(i)
		geometry := h.Geometry()
		place, known := shared[geometry]
		if !known {
			g := geometryStateOf(geometry)
			place, s.Geometries = len(s.Geometries), append(s.Geometries, g)
			if g.Kind >= firstSharedKind {
				shared[geometry] = place
			}
		}
		return shapeState{Def: h.Def(), Body: h.Body().ID(), Geometry: place}
	}, func(i int32) shapeState {
		gone := Shape{w, lastHandle(&w.shapeSlots, i)}
		return shapeState{Def: ShapeDef{Tag: gone.Tag()}, Body: gone.Body().ID()}
	})
	s.ShapeOrder = oldestFirst(&w.shapeSlots, len(s.Shapes.Items), func(i int32) uint64 { return w.shapes[i].serial })
}

func (w *World) jointState(i int32) jointState {
	j, seat := &w.joints.all[i], &w.joints.seats[i]
	a, b := w.jointHandle(i).Bodies()
	return jointState{
		Def: j.def, Type: j.kind, Bodies: [2]BodyID{a.ID(), b.ID()}, Frames: seat.frames, Length: j.length,
		Twist: w.solver.JointTwist(i), Steering: seat.steered, HoldsRotation: j.holdsRotation,
	}
}

func (w *World) characterState(c *character) characterState {
	footing := func(t touch) footingState { return footingState{ShapeID(t.shape.id()), t.point, t.normal} }
	s := characterState{
		Def: c.def, Body: w.bodyHandle(c.body).ID(), Support: BodyID(c.support.id()), Shape: ShapeID(c.shape.id()),
		Up: c.up, At: c.at, Velocity: c.velocity, Drift: c.drift, Foothold: c.foothold, Dropping: c.dropping, Ground: footing(c.ground),
	}
	for _, bump := range c.bumps {
		if bump.made() {
			s.Bumps = append(s.Bumps, footing(bump))
		}
	}
	return s
}

func (a *ambient) note(s *worldState) {
	s.Fields = tableOf(&a.fieldSlots, func(i int32) fieldState { return fieldState{a.fields[i].def, a.fields[i].cycles} }, nil)
	s.Systems = tableOf(&a.systemSlots, func(i int32) systemState {
		system := &a.systems[i]
		return systemState{Def: system.def(), Random: uint64(system.random), Store: system.store.Save()}
	}, nil)
	s.Emitters = tableOf(&a.emitterSlots, func(i int32) emitterState {
		e := &a.emitters[i]
		return emitterState{Def: e.def, Body: BodyID(e.body.id()), System: e.system, Owed: e.owed, Random: uint64(e.random)}
	}, nil)
	for _, f := range a.shrapnel {
		s.Shrapnel = append(s.Shrapnel, fragmentState{BodyID(f.body.id()), f.left})
	}
}

func (w *World) noteTouches(s *worldState) {
	listed := map[eventState]bool{} // a touch with a level may have several contacts
	for i := range int32(len(w.contacts)) {
		c := &w.contacts[i]
		if !w.contactSlots.Used(i) || !c.touching {
			continue
		}
		switch e := (eventState{w.shapeHandle(c.a).ID(), w.shapeHandle(c.b).ID(), true}); {
		case c.sensor:
			s.Visits = append(s.Visits, e)
		case !listed[e]:
			s.Touches, listed[e] = append(s.Touches, e), true
		}
	}
	for _, e := range w.events.touches.items[w.events.touches.shown:] {
		s.PendingTouches = append(s.PendingTouches, eventState{e.A.ID(), e.B.ID(), e.Began})
	}
	for _, e := range w.events.visits.items[w.events.visits.shown:] {
		s.PendingVisits = append(s.PendingVisits, eventState{e.Sensor.ID(), e.Visitor.ID(), e.Entered})
	}
}
