//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestFiltersDecideWhatMeets(t *testing.T) {
	cases := map[string]struct {
		floor, crate Filter
		meet         bool
	}{
		"zero values":               {meet: true},
		"different layers":          {Filter{Layers: Layer(3)}, Filter{Layers: Layer(63)}, true},
		"the crate ignores":         {Filter{Layers: Layer(63)}, Filter{Ignores: Layer(63)}, false},
		"the floor ignores":         {Filter{Ignores: Layer(2)}, Filter{Layers: Layer(1) | Layer(2)}, false},
		"no layers means layer 0":   {Filter{}, Filter{Ignores: Layer(0)}, false},
		"another layer is ignored":  {Filter{Layers: Layer(1)}, Filter{Ignores: Layer(0)}, true},
		"one negative group":        {Filter{Group: -1}, Filter{Group: -1}, false},
		"two negative groups":       {Filter{Group: -1}, Filter{Group: -2}, true},
		"a group overrides a layer": {Filter{Group: 4}, Filter{Group: 4, Ignores: Layer(0)}, true},
	}
	for name, c := range cases {
		w := NewWorld(earthDef())
		addFloor(w, ShapeDef{Filter: c.floor})
		crate := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 1)}, ShapeDef{Filter: c.crate})
		runFor(w, 1)
		if (crate.Position().Y > 0) != c.meet {
			t.Errorf("%s: the crate ends at %v", name, crate.Position())
		}
	}
}

func TestADisabledBodyIsOutOfPlayAndResumesAsItWas(t *testing.T) {
	w := flooredWorld()
	ghost := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 2), Velocity: xy(6, 0)}, ShapeDef{})
	ghost.SetEnabled(false)
	crate := addCrate(w, xy(0, 4))
	runFor(w, 2)
	near(t, "the height of a crate that fell through it", crate.Position().Y, 0.5, 0.005)
	if found := w.OverlapPoint(xy(0, 2), QueryFilter{}, nil); len(found) > 0 || ghost.Enabled() {
		t.Errorf("a query finds %v, and Enabled is %v", found, ghost.Enabled())
	}
	ghost.SetEnabled(true)
	runFor(w, 0.1)
	nearVec(t, "position", ghost.Position(), xy(0.6, 2-earthG*0.005), 1e-12)
}

func TestABodyMayChangeItsTypeInFlight(t *testing.T) {
	w := NewWorld(earthDef())
	b := addCrate(w, geom3.Vec{})
	height := 0.0
	for _, phase := range []struct {
		kind BodyType
		drop float64 // in a second, over g
	}{{Dynamic, 0.5}, {Kinematic, 1}, {Dynamic, 1.5}, {Static, 0}, {Dynamic, 0.5}} {
		b.SetType(phase.kind)
		runFor(w, 1)
		height -= phase.drop * earthG
		near(t, "the height after a second as "+b.Type().String(), b.Position().Y, height, 1e-10)
	}
}

func TestATeleportMeetsNothingOnTheWayAndKeepsTheVelocity(t *testing.T) {
	w := NewWorld(WorldDef{})
	between, b := addCrate(w, xy(5, 0)), addSolid(w, cubeOf(1), BodyDef{Velocity: xy(0, 1)}, ShapeDef{})
	w.Step(tick)
	b.SetPose(geom3.Pose{Position: xy(10, 0), Rotation: turnedBy(1)})
	runFor(w, 1)
	nearVec(t, "the teleported body", b.Position(), xy(10, 1), 1e-12)
	nearVec(t, "the body on its way", between.Position(), xy(5, 0), 0)
}

func TestAGrownShapeLiftsItsBodyOutOfTheFloor(t *testing.T) {
	w := flooredWorld()
	b := addCrate(w, xy(0, 0.5))
	runUntilAsleep(t, w, 2)
	shapeOf(b).SetGeometry(ballOf(1))
	runUntilAsleep(t, w, 3)
	nearVec(t, "position", b.Position(), xy(0, 1), 0.01)
}

func TestDefsReadBackWhatWasSet(t *testing.T) {
	body := BodyDef{
		Position: xy(1, 2), Rotation: turnedBy(3), Velocity: xy(0, 4), Mass: 5, LinearDamping: 6, AngularDamping: 7,
		GravityScale: Some(0), FixedRotation: true, Locks: LockX, NoSleep: true, Disabled: true, Tag: 8,
	}
	shape := ShapeDef{
		Position: xy(1, 0), Rotation: turnedBy(2), Density: Some(3), Friction: Some(0), Restitution: 0.4, RollingResistance: 5,
		Conveyor: xy(6, 0), OneWay: xy(0, 7), Sensor: true, Filter: Filter{8, 9, 10}, Disabled: true, Tag: 11,
	}
	w := NewWorld(WorldDef{})
	for _, solid := range everySolid(1) {
		born, changed := addSolid(w, solid, body, shape), addCrate(w, geom3.Vec{})
		changed.SetDef(body)
		shapeOf(changed).SetDef(shape)
		shapeOf(changed).SetGeometry(solid)
		for _, b := range []Body{born, changed} {
			if s := shapeOf(b); b.Def() != body || s.Def() != shape || s.Geometry() != solid {
				t.Errorf("read back %+v, %+v and %+v", b.Def(), s.Def(), s.Geometry())
			}
		}
	}
}

func TestAShapesPoseAndBoundsFollowItsBody(t *testing.T) {
	b := addSolid(NewWorld(WorldDef{}), boxOf(4, 2), BodyDef{}, ShapeDef{Position: xy(3, 0)})
	b.SetPose(geom3.Pose{Position: xy(10, 0), Rotation: turnedBy(math.Pi / 2)})
	nearVec(t, "position", shapeOf(b).Pose().Position, xy(10, 3), 1e-12)
	nearVec(t, "the lower corner", shapeOf(b).Bounds().Min, xyz(9, 1, -0.5), 1e-12)
	nearVec(t, "the upper corner", shapeOf(b).Bounds().Max, xyz(11, 5, 0.5), 1e-12)
}

func TestAStaleHandleNeverNamesTheBodyThatTookItsPlace(t *testing.T) {
	w := NewWorld(WorldDef{})
	old := addCrate(w, geom3.Vec{})
	oldShape := shapeOf(old)
	old.Remove()
	fresh := addCrate(w, geom3.Vec{})
	old.Remove()
	oldShape.Remove()
	Body{}.Remove()
	Shape{}.Remove()

	_, bodyFound := w.Body(old.ID())
	_, shapeFound := w.Shape(oldShape.ID())
	if old.Valid() || oldShape.Valid() || bodyFound || shapeFound || old == fresh {
		t.Error("the removed body or its shape lives on")
	}
	if s, ok := w.Shape(shapeOf(fresh).ID()); !ok || s.Body() != fresh {
		t.Error("the new body was harmed")
	}
}

func TestAnIDFromOutsideFindsNothing(t *testing.T) {
	w := flooredWorld()
	for _, id := range []uint64{0, 1, 2 << 32, 1<<32 | 99, 1<<32 | 1<<31, math.MaxUint64} {
		_, body := w.Body(BodyID(id))
		if _, shape := w.Shape(ShapeID(id)); body || shape {
			t.Errorf("%#x names something", id)
		}
	}
}

func TestALoopOverShapesMayAddAndRemoveThem(t *testing.T) {
	b := NewWorld(WorldDef{}).AddBody(BodyDef{})
	var shapes []Shape
	for tag := range uint64(5) {
		shapes = append(shapes, b.AddShape(cubeOf(1), ShapeDef{Tag: tag}))
	}
	var seen []uint64
	for s := range b.Shapes() {
		seen = append(seen, s.Tag())
		s.Remove()
		shapes[2].Remove()
		b.AddShape(cubeOf(1), ShapeDef{Tag: 99})
	}
	if want := []uint64{0, 1, 3, 4}; !slices.Equal(seen, want) {
		t.Errorf("saw %v, want %v", seen, want)
	}
}

func TestALoopOverBodiesMayAddAndRemoveThem(t *testing.T) {
	w := NewWorld(WorldDef{})
	addPyramid(w, 3)
	for b := range w.Bodies() {
		if b != w.Ground() {
			b.Remove()
			w.AddBody(BodyDef{})
			w.AddBody(BodyDef{})
		}
	}
	if got := w.Stats(); got.Bodies != 13 || got.Shapes != 0 {
		t.Errorf("replacing each of 6 bodies by two gives %+v", got)
	}
}

func TestAStepOfNoTimeChangesNothing(t *testing.T) {
	w := flooredWorld()
	addCrate(w, xy(0, 0.5))
	w.Step(tick)
	before := w.Hash()
	w.Step(0)
	if w.Hash() != before || len(slices.Collect(w.Touches())) > 0 {
		t.Error("it changed the world, or kept the events")
	}
}
