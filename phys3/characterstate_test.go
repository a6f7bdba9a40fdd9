//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAPredictedCharacterThatIsCorrectedEndsWhereTheServersDoes(t *testing.T) {
	for _, shape := range characterShapes {
		level := func() *hike {
			h := newHike(1, CharacterDef{Shape: shape})
			h.block(1, 0, 3, 0.2, BodyDef{Type: Static}, ShapeDef{Conveyor: xy(1, 0)})
			h.block(4, 1, 7, 1.1, BodyDef{Type: Static}, ShapeDef{OneWay: xy(0, 1)})
			h.slope(8, 30)
			return h
		}
		input := func(c Character, frame int) {
			v := xy(3, c.Velocity().Y-earthG*tick)
			switch frame {
			case 40:
				v.Y = 6
			case 100:
				c.Drop()
			}
			c.Move(v, tick)
		}
		server := level()
		var states []CharacterState
		for frame := range 180 {
			server.Step(tick)
			input(server.hero, frame)
			states = append(states, server.hero.State())
		}
		client := level()
		for from := 0; from < 179; from += 5 {
			client.hero.SetState(states[from])
			if got := client.hero.State(); got != states[from] {
				t.Fatalf("the state is %+v, want %+v", got, states[from])
			}
			for frame := from + 1; frame < 180; frame++ {
				input(client.hero, frame)
			}
			if got := client.hero.State(); got != states[179] {
				t.Fatalf("from frame %d, a %v ends as %+v, want %+v", from, shape, got, states[179])
			}
		}
	}
}

func TestAStatePutsACharacterOnItsPlatformWhereverThatIsNow(t *testing.T) {
	h := newHike(1, CharacterDef{Position: xy(0.5, 2)})
	platform := h.block(-1, 1, 1, 2, BodyDef{Type: Kinematic, Velocity: xy(3, 0)}, ShapeDef{})
	h.hero.Move(xy(0, 0), tick)
	state := h.hero.State()
	h.walk(1, 0.5)
	h.hero.SetState(state)
	h.frame(xy(0, 0))
	nearVec(t, "the feet, on the platform,", h.feet().Sub(platform.Position()), xy(0.5, 0.5), 1e-6)

	platform.Remove()
	h.hero.SetState(state)
	if h.standing() {
		t.Error("it stands on a shape that is gone")
	}
}

func TestAKnockInTheStateSendsACharacterSkidding(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.walk(0, 1)
		state := h.hero.State()
		state.Knock = xy(9*h.unit, 0)
		h.hero.SetState(state)
		h.walk(0, 1)
		nearVec(t, "the feet", h.feet(), xy(9*9/(2*25*1.8), 0), 0.08)
	})
}

func TestACharactersPositionAndVelocityCanBeSet(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.walk(1, 1)
	h.hero.SetPosition(xy(5, 3))
	h.hero.SetVelocity(xy(0, 2))
	if h.standing() || h.hero.Position() != xy(5, 3) || h.hero.Body().Position() != xy(5, 3) || h.hero.Velocity() != xy(0, 2) {
		t.Fatalf("its state is %+v", h.hero.State())
	}
	h.frame(xy(0, 0))
	nearVec(t, "the feet", h.feet(), xy(5, 3+(2-earthG*tick)*tick), 1e-9)
}

func TestACharactersBodyIsKinematicToItsUser(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70, Tag: 4})
	body := h.hero.Body()
	want := body.Def()
	h.walk(0, 1)
	if got := body.Def(); got != want || body.Type() != Kinematic || body.Mass() != 0 || body.CenterOfMass() != body.Position() {
		t.Errorf("it is %+v, want %+v", got, want)
	}
	body.ApplyImpulse(xy(1e4, 0))
	body.ApplyForce(xy(1e6, 0))
	h.Explode(BlastDef{Center: xy(-1, 1), Radius: 5, Impulse: 1e5})
	h.AddField(FieldDef{Type: UniformField, Acceleration: xy(1000, 0)})
	nearVec(t, "its velocity", body.Velocity(), xy(0, 0), 0)
	h.walk(0, 1)
	nearVec(t, "the feet", h.feet(), xy(0, 0), 1e-9)
	if !body.Asleep() {
		t.Error("the field keeps it awake")
	}
}

func TestACharactersBodyMayBeMovedOrRetypedForAWhile(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70})
	body := h.hero.Body()
	h.walk(1, 1)
	body.MoveTo(geom3.Pose{Position: xy(5, 3)}, 0.5)
	runFor(h.World, 1)
	nearVec(t, "the feet after MoveTo", h.feet(), xy(5, 3), 1e-9)
	body.SetVelocity(xy(1, 0))
	runFor(h.World, 1)
	body.SetVelocity(xy(0, 0))
	nearVec(t, "the feet after a velocity", h.feet(), xy(6, 3), 1e-9)
	h.Step(tick)
	body.SetType(Dynamic)
	runFor(h.World, 0.5)
	nearVec(t, "the feet after a fall", h.feet(), xy(6, 3-earthG/8), 1e-6)
	body.SetVelocity(xy(0, 0))
	body.SetType(Kinematic)
	body.SetEnabled(false)
	body.SetEnabled(true)
	truck := h.truck(0, 1e4, 10)
	h.walk(0, 1)
	near(t, "the speed of a truck that then hits it", truck.Velocity().X, 9.8, 0.1)

	body.AddShape(everySheet()[0], ShapeDef{Sensor: true})
	h.walk(0, 0.1)
	near(t, "its shapes, with a level", float64(len(slices.Collect(body.Shapes()))), 2, 0)
}

func TestACharacterHasNoImpactsWithStairsAndDoesNotTripASensorEarly(t *testing.T) {
	inEveryShape(t, func(t *testing.T, h *hike) {
		h.block(1, 0, 9, 0.2, BodyDef{Type: Static}, ShapeDef{})
		h.block(3, 0, 3.01, 3, BodyDef{Type: Static, Rotation: turnedBy(0.3)}, ShapeDef{Sensor: true})
		h.slope(5, 80)
		var visits []bool
		for range 90 {
			h.frame(xy(4.1, 0))
			for hit := range h.Impacts() {
				t.Errorf("there is the impact %+v", hit)
			}
			for visit := range h.Visits() {
				visits = append(visits, visit.Entered)
			}
		}
		expectMeetings(t, "through the sensor", visits, true, false)
	})
}

func TestABulletPassesThroughARunningCharactersHurtbox(t *testing.T) {
	h := newHike(1, CharacterDef{})
	hurtbox := h.hero.Body().AddShape(ballOf(0.2), ShapeDef{Position: xy(0, 2.5), Sensor: true})
	h.walk(5, 0.5)
	bullet := addSolid(h.World, ballOf(0.01), BodyDef{Position: xy(5, 2.5), Velocity: xy(-600, 0)}, ShapeDef{})
	expectVisits(t, h.World, tick, Visit{hurtbox, shapeOf(bullet), true}, Visit{hurtbox, shapeOf(bullet), false})
}

func TestCharactersThatAreBornInOnePlacePart(t *testing.T) {
	for _, shape := range characterShapes {
		w := flooredWorld()
		var all []Character
		for range 6 {
			all = append(all, w.AddCharacter(CharacterDef{Shape: shape, Mass: 70}))
		}
		runEach(w, 3, func() {
			for _, c := range all {
				c.Move(xy(0, c.Velocity().Y-earthG*tick), tick)
			}
		})
		for i, a := range all {
			if at := a.Position(); math.Abs(at.Y) > 1e-3 || at.Len() > 3 {
				t.Errorf("a %v ends at %v", shape, at)
			}
			for _, b := range all[:i] {
				if gap := gapBetweenShapes(shapeOf(a.Body()), shapeOf(b.Body())); gap < -0.01 {
					t.Errorf("a %v is %v m deep in another", shape, -gap)
				}
			}
		}
	}
}

func TestNoValidDefOrStateOfACharacterSpoilsAWorld(t *testing.T) {
	for seed := range uint64(20) {
		y := newYard(seed)
		for joint := range y.Joints() {
			joint.Remove() // what such speeds do to a ragdoll is no character's doing
		}
		size := func() float64 { return []float64{0, 1e-6, 1, 1, 1e3, 1e9}[y.IntN(6)] }
		vec := func() geom3.Vec { return xyz(y.between(-1, 1), y.between(-1, 1), y.between(-1, 1)).Scale(size()) }
		for range 20 {
			r := y.runners[y.IntN(len(y.runners))]
			def, state := r.Def(), r.State()
			def.Mass, def.MaxPush, def.MaxLoad, def.Up = size(), Some(size()), Some(size()), vec()
			touch := CharacterTouch{Shape: shapeOf(y.lifts[0]).ID() + ShapeID(y.IntN(9)), Point: vec(), Normal: vec().Unit(), Piece: y.Int64()}
			*[]*CharacterTouch{&state.Ground, &state.Crush, &state.Bumps[2]}[y.IntN(3)] = touch
			*[]*geom3.Vec{&state.Stride, &state.Lag, &state.Knock, &state.Drift, &state.Foothold}[y.IntN(5)] = vec()
			r.SetDef(def)
			r.SetState(state)
			y.Step(tick)
			for _, r := range y.runners {
				r.Move(vec(), tick)
				if err := r.State().Validate(); err != nil || !r.Body().Velocity().IsFinite() {
					t.Fatalf("seed %d: %v, in %+v", seed, err, r.State())
				}
			}
		}
		if hash, err := y.Hash(), y.Restore(y.Snapshot(nil)); err != nil || y.Hash() != hash {
			t.Errorf("seed %d: its snapshot gives another hash, or the error %v", seed, err)
		}
	}
}
