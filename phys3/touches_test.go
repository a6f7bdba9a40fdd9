//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// meetingsOver steps a world and returns, in order, whether each touch or visit began.
func meetingsOver(w *World, seconds float64) (began []bool) {
	runEach(w, seconds, func() {
		for e := range w.Touches() {
			began = append(began, e.Began)
		}
		for e := range w.Visits() {
			began = append(began, e.Entered)
		}
	})
	return began
}

func expectMeetings(t *testing.T, when string, got []bool, want ...bool) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s, events have begin = %v, want %v", when, got, want)
	}
}

func TestATouchBeginsOnLandingLastsThroughSleepAndEndsOnTakeOff(t *testing.T) {
	for _, solid := range everySolid(1) {
		w := flooredWorld()
		b := addSolid(w, solid, BodyDef{Position: xy(0, 1.8), FixedRotation: true}, ShapeDef{}) // lands at 0.515 s
		expectMeetings(t, "in the air", meetingsOver(w, 0.5))
		expectMeetings(t, "on landing", meetingsOver(w, tick), true)
		expectMeetings(t, "at rest", meetingsOver(w, 2))
		b.Wake()
		expectMeetings(t, "on waking", meetingsOver(w, 0.1))
		b.SetVelocity(xy(0, 3))
		expectMeetings(t, "on take-off", meetingsOver(w, tick), false)
	}
}

func TestARollingBallKeepsOneTouch(t *testing.T) {
	w, _, _ := slopedWorld(20, ShapeDef{})
	addBall(w, xy(0, 0.2), 0.2)
	expectMeetings(t, "while it rolls", meetingsOver(w, 5), true)
}

func TestANearMissIsNoTouch(t *testing.T) {
	w := NewWorld(WorldDef{})
	addCrate(w, geom3.Vec{})
	addSolid(w, cubeOf(1), BodyDef{Position: xy(-3, 1.01), Velocity: xy(3, 0)}, ShapeDef{})
	expectMeetings(t, "1 cm apart", meetingsOver(w, 2))
}

var waysToPart = map[string]func(b Body){
	"removal":        Body.Remove,
	"a teleport":     func(b Body) { b.SetPosition(xy(0, 90)) },
	"a disable":      func(b Body) { b.SetEnabled(false) },
	"turning static": func(b Body) { b.SetType(Static) },
	"shape removal":  func(b Body) { shapeOf(b).Remove() },
	"shape disable":  func(b Body) { shapeOf(b).SetEnabled(false) },
	"a filter":       func(b Body) { shapeOf(b).SetFilter(Filter{Ignores: Layer(0)}) },
	"turning sensor": func(b Body) { shapeOf(b).SetDef(ShapeDef{Sensor: true, Tag: 2, Position: xy(0, 50)}) },
}

func TestTheNextStepEndsATouchAndAVisitHoweverTheShapesPart(t *testing.T) {
	for name, part := range waysToPart {
		for _, wait := range []float64{0.1, 2} { // awake, and asleep
			w := flooredWorld()
			w.Ground().AddShape(cubeOf(3), ShapeDef{Sensor: true})
			b := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5), Tag: 1}, ShapeDef{Tag: 2})
			expectMeetings(t, "before "+name, meetingsOver(w, wait), true, true)
			part(b)
			expectMeetings(t, "after "+name, meetingsOver(w, tick), false, false)
			for e := range w.Visits() {
				if e.Visitor.Tag() != 2 || e.Visitor.Body() != b || b.Tag() != 1 {
					t.Errorf("after %s the visitor has lost its tags or its body", name)
				}
			}
			expectMeetings(t, "long after "+name, meetingsOver(w, 0.2))
		}
	}
}

func TestATouchThatOutlastsAChangeGivesNoEvents(t *testing.T) {
	w := flooredWorld()
	b := addCrate(w, xy(0, 0.5))
	runFor(w, 1)
	b.SetPosition(xy(7, 0.5))
	shapeOf(b).SetDef(ShapeDef{Friction: Some(1), Filter: Filter{Layers: Layer(4)}})
	shapeOf(b).SetGeometry(boxOf(2, 1))
	expectMeetings(t, "after the changes", meetingsOver(w, 1))
}

func TestAnEventLoopMayRemoveAnythingTwiceAndAddMore(t *testing.T) {
	w := flooredWorld()
	addPyramid(w, 4)
	open := 0
	runEach(w, 0.1, func() {
		for e := range w.Touches() {
			open += map[bool]int{true: 1, false: -1}[e.Began]
			for _, s := range []Shape{e.A, e.B, e.A, e.B} {
				if b := s.Body(); b != w.Ground() {
					s.Remove()
					b.Remove()
					addSolid(w, cubeOf(1), BodyDef{Disabled: true, Tag: 9}, ShapeDef{Tag: 9})
					if s.Tag() != 0 || b.Tag() != 0 {
						t.Error("an event names a newcomer")
					}
				}
			}
		}
		for b := range w.Moved() {
			b.Position()
		}
	})
	if got := w.Stats(); open != 0 || got.AwakeBodies != 0 {
		t.Errorf("%d touches never ended, and the world holds %+v", open, got)
	}
}

func TestASensorReportsAPassageAndStopsNothing(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.Ground().AddShape(ballOf(1), ShapeDef{Sensor: true})
	b := addSolid(w, ballOf(0.5), BodyDef{Position: xy(-2.505, 0), Velocity: xy(1, 0)}, ShapeDef{})
	expectMeetings(t, "on the way", meetingsOver(w, 1))
	expectMeetings(t, "at the near side", meetingsOver(w, tick), true)
	expectMeetings(t, "inside", meetingsOver(w, 3-tick))
	expectMeetings(t, "at the far side", meetingsOver(w, tick), false)
	nearVec(t, "velocity", b.Velocity(), xy(1, 0), 0)
}

func TestASensorNoticesSolidShapesUnlessBothBodiesAreStatic(t *testing.T) {
	for _, carrier := range []BodyType{Static, Kinematic, Dynamic} {
		for _, visitor := range []BodyType{Static, Kinematic, Dynamic} {
			w := NewWorld(WorldDef{})
			addSolid(w, cubeOf(2), BodyDef{Type: carrier, Asleep: true}, ShapeDef{Sensor: true})
			b := addSolid(w, cubeOf(1), BodyDef{Type: visitor, Asleep: true}, ShapeDef{})
			b.AddShape(cubeOf(1), ShapeDef{Sensor: true})
			b.AddShape(cubeOf(1), ShapeDef{Filter: Filter{Ignores: Layer(0)}})
			want := []bool{true}
			if carrier == Static && visitor == Static {
				want = nil
			}
			expectMeetings(t, "with a "+carrier.String()+" sensor and a "+visitor.String()+" visitor", meetingsOver(w, 0.1), want...)
		}
	}
}

func TestALandingIsOneImpactWithItsPointNormalSpeedAndImpulse(t *testing.T) {
	w := flooredWorld()
	ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(2, 2.5), Mass: 3}, ShapeDef{})
	var impacts []Impact
	runEach(w, 2, func() { impacts = slices.AppendSeq(impacts, w.Impacts()) })
	if len(impacts) != 1 {
		t.Fatalf("got %+v, want one impact", impacts)
	}
	hit, speed := impacts[0], math.Sqrt(2*earthG*2)
	if hit.A.Body() == ball {
		hit.Normal = hit.Normal.Neg()
	}
	nearVec(t, "point", hit.Point, xy(2, 0), 0.005)
	nearVec(t, "the normal towards the ball", hit.Normal, xy(0, 1), 1e-6)
	near(t, "speed", hit.Speed, speed, earthG*tick)
	near(t, "impulse", hit.Impulse, 3*speed, 3*earthG*tick)
}

func TestMinImpactSpeedLeavesOutSofterBlows(t *testing.T) {
	for speed, want := range map[float64]int{1.9: 0, 2.1: 1} {
		w, count := NewWorld(WorldDef{MinImpactSpeed: Some(2)}), 0
		addFloor(w, ShapeDef{})
		addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 1), Velocity: xy(0, -speed)}, ShapeDef{})
		runEach(w, 1, func() { count += len(slices.Collect(w.Impacts())) })
		if count != want {
			t.Errorf("a blow at %v m/s gives %d impacts, want %d", speed, count, want)
		}
	}
}

func TestMovedAndFellAsleepListJustThoseBodies(t *testing.T) {
	w := flooredWorld()
	crate := addCrate(w, xy(0, 0.6))
	lift := w.AddBody(BodyDef{Type: Kinematic, Velocity: xy(0, 1)})
	w.AddBody(BodyDef{Type: Kinematic})
	var slept []Body
	runEach(w, 2, func() {
		want := []Body{crate, lift}[len(slept):]
		if moved := slices.Collect(w.Moved()); !slices.Equal(moved, want) {
			t.Fatalf("step %d moved %v, want %v", w.Stats().Steps, moved, want)
		}
		slept = slices.AppendSeq(slept, w.FellAsleep())
	})
	if !slices.Equal(slept, []Body{crate}) {
		t.Errorf("%v fell asleep, want the crate, once", slept)
	}
}

func TestContactsTellWhoPushesABodyWhereAndHowHard(t *testing.T) {
	d := newDormitory(t, Static)
	contacts := slices.Collect(d.lower.Contacts())
	if len(contacts) != 2 {
		t.Fatalf("got %+v, want two contacts", contacts)
	}
	for _, c := range contacts {
		point, push := xy(0, 0), xy(0, 2*earthG)
		if c.Other.Body() == d.upper {
			point, push = xy(0, 1), xy(0, -earthG)
		}
		nearVec(t, "point", c.Point, point, 0.01)
		nearVec(t, "push", c.Normal.Scale(c.Force), push, 0.02)
	}
}

func TestASleepersContactForceOutlastsAChangeOfStepLength(t *testing.T) {
	d := newDormitory(t, Static)
	d.w.Step(tick / 4)
	for c := range d.other.Contacts() {
		near(t, "force", c.Force, earthG, 0.02)
	}
}

func TestALoopOverContactsMayRemoveBodies(t *testing.T) {
	w := flooredWorld()
	crates := addPyramid(w, 3)
	runFor(w, 0.2)
	seen := 0
	for range w.Ground().Contacts() {
		seen++
		for _, b := range crates {
			b.Remove()
		}
	}
	if seen != 1 {
		t.Errorf("saw %d contacts, though all ended at the first", seen)
	}
}
