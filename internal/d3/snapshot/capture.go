//carom:derive

package snapshot

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// capture returns the state of a world. It only reads the world, and shares some of its memory.
func capture(s *sim.Sim, geometries *catalog) *State {
	state := &State{Settings: settingsOf(&s.Settings), Steps: s.Steps, Water: waterOf(&s.Water, &s.Store)}
	state.Bodies = tableOf(&s.BodySlots, func(i int32) Body {
		b := &s.Bodies[i]
		return Body{Def: bodyDefOf(s.BodyDef(i)), Force: Vec(b.Force), Torque: Angular(b.Torque), Moving: b.Steered, Target: poseOf(b.Target), TimeLeft: b.TimeLeft}
	}, func(i int32) Body {
		return Body{Def: BodyDef{Tag: s.Bodies[i].Tag}}
	})
	state.captureIgnored(&s.Store)
	state.capturePierced(&s.Store)
	state.captureShapes(&s.Store, geometries)
	state.captureJoints(s)
	for i := range s.Characters.All {
		state.Characters = append(state.Characters, characterOf(s, &s.Characters.All[i]))
	}
	for i := range s.Vehicles.All {
		state.Vehicles = append(state.Vehicles, vehicleOf(s, &s.Vehicles.All[i]))
	}
	state.captureAmbient(s, geometries)
	state.captureTouches(s)
	state.Geometries = geometries.records
	return state
}

// tableOf makes an item for each slot. Those that are not in use are left zero, unless there is a function for them.
func tableOf[T any](slots *slot.Table, used, removed func(i int32) T) Table[T] {
	t := Table[T]{Slots: Slots(slots.Save())}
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
func oldestFirst(slots *slot.Table, serial func(i int32) uint64) []int32 {
	return slices.SortedFunc(slots.All, func(a, b int32) int { return cmp.Compare(serial(a), serial(b)) })
}

// shapeOf leaves out the geometry.
func shapeOf(s *store.Shape) Shape {
	return Shape{Def: shapeDefOf(s.Def, s.Tag), Body: s.BodyHandle().ID(), Materials: convert(s.Def.Palette.All(), materialOf), Water: waterDefOf(s.Def.Water)}
}

func (state *State) captureShapes(st *store.Store, geometries *catalog) {
	state.Shapes = tableOf(&st.ShapeSlots, func(i int32) Shape {
		record := shapeOf(&st.Shapes[i])
		record.Geometry = geometries.add(st.Shapes[i].Form.Geometry())
		return record
	}, func(i int32) Shape {
		return Shape{Def: ShapeDef{Tag: st.Shapes[i].Tag}, Body: st.Shapes[i].BodyHandle().ID()}
	})
	state.ShapeOrder = oldestFirst(&st.ShapeSlots, func(i int32) uint64 { return st.Shapes[i].Serial })
}

func bodiesOf(s *sim.Sim, joint int32) [2]uint64 {
	return [2]uint64{s.Joints.BodyHandle(joint, 0).ID(), s.Joints.BodyHandle(joint, 1).ID()}
}

func jointOf(s *sim.Sim, i int32) Joint {
	j, m := &s.Joints.All[i], &s.Joints.Mounts[i]
	record := Joint{
		Def: jointDefOf(&j.Def), Type: uint8(j.Type), Bodies: bodiesOf(s, i), Frames: [2]Pose{poseOf(m.Frames[0]), poseOf(m.Frames[1])},
		Length: j.Length, Twist: s.Solver.JointTwist(i), Steering: m.Steered, HoldsRotation: j.HoldsRotation,
		Pawl: j.Pawl, Ratio: j.Ratio, Geared: j.Geared, Phase: j.Phase, Over: [2]Vec{Vec(j.Over[0]), Vec(j.Over[1])},
	}
	record.captureExtras(s, i)
	return record
}

func (state *State) captureJoints(s *sim.Sim) {
	js := &s.Joints
	state.Joints = tableOf(&js.Slots, func(i int32) Joint { return jointOf(s, i) }, func(i int32) Joint {
		return Joint{Def: JointDef{Tag: js.All[i].Def.Tag}, Bodies: bodiesOf(s, i)}
	})
	state.JointOrder = oldestFirst(&js.Slots, func(i int32) uint64 { return js.All[i].Serial })
}

func fieldOf(source *field.Source, geometries *catalog) Field {
	record := Field{Def: fieldDefOf(&source.Def), Cycles: source.Cycles}
	if region := source.Formula.Region.Geometry(); region != nil {
		record.Region = geometries.add(region) + 1
	}
	return record
}

func (state *State) captureAmbient(s *sim.Sim, geometries *catalog) {
	state.Fields = tableOf(&s.Fields.Slots, func(i int32) Field { return fieldOf(&s.Fields.All[i], geometries) }, nil)
	state.Systems = tableOf(&s.Particles.SystemSlots, func(i int32) System {
		system := &s.Particles.Systems[i]
		saved := system.Store.Save()
		return System{Def: systemDefOf(&system.Def), Random: uint64(system.Random), Particles: Particles{Vec(saved.Origin), saved.Particles, saved.Anchors}}
	}, nil)
	state.Emitters = tableOf(&s.Particles.EmitterSlots, func(i int32) Emitter {
		e := &s.Particles.Emitters[i]
		return Emitter{Def: emitterDefOf(&e.Def), Body: e.Def.Body.ID(), System: e.System, Owed: e.Owed, Random: uint64(e.Random)}
	}, nil)
	state.Shrapnel = convert(s.Blasts.Shrapnel, func(f blast.Fragment) Fragment { return Fragment{f.Body.ID(), f.TimeLeft} })
}

func (state *State) captureTouches(s *sim.Sim) {
	listed := map[Event]bool{} // a touch with a level may have several contacts
	for i := range s.Contacts.Slots.All {
		c := &s.Contacts.All[i]
		switch e := (Event{s.ShapeSlots.Handle(c.A).ID(), s.ShapeSlots.Handle(c.B).ID(), true}); {
		case !c.Touching:
		case c.Sensor:
			state.Visits = append(state.Visits, e)
		case !listed[e]:
			state.Touches, listed[e] = append(state.Touches, e), true
		}
	}
	state.PendingTouches, state.PendingVisits = convert(s.Events.Touches.Pending(), eventOf), convert(s.Events.Visits.Pending(), eventOf)
}
