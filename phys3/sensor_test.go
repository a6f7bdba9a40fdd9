//carom:derive

package phys3

import (
	"slices"
	"testing"
)

// addZone adds a kinematic body whose one shape is a sensor, 1 m wide.
func addZone(w *World, x float64, seesSensors bool) Shape {
	return shapeOf(addSolid(w, cubeOf(1), BodyDef{Type: Kinematic, Position: xy(x, 0)}, ShapeDef{Sensor: true, SeesSensors: seesSensors}))
}

func expectVisits(t *testing.T, w *World, seconds float64, want ...Visit) {
	t.Helper()
	var got []Visit
	runEach(w, seconds, func() { got = slices.AppendSeq(got, w.Visits()) })
	if len(got) != len(want) || slices.ContainsFunc(want, func(v Visit) bool { return !slices.Contains(got, v) }) {
		t.Errorf("the visits are %v, want %v", got, want)
	}
}

func expectVisitors(t *testing.T, sensor Shape, want ...Shape) {
	t.Helper()
	got := slices.Collect(sensor.Visitors())
	if len(got) != len(want) || slices.ContainsFunc(want, func(s Shape) bool { return !slices.Contains(got, s) }) {
		t.Errorf("the visitors are %v, want %v", got, want)
	}
}

func TestOnlyASensorThatAsksToNoticesOtherSensors(t *testing.T) {
	for _, speed := range []float64{3, 600} {
		w := NewWorld(WorldDef{})
		hurtbox, hitbox, plain := addZone(w, 0, false), addZone(w, -2, true), addZone(w, 2, false)
		hitbox.Body().SetVelocity(xy(speed, 0))
		addZone(w, 0.5, false).SetFilter(Filter{Ignores: Layer(0)})
		expectVisits(t, w, 2, Visit{hitbox, hurtbox, true}, Visit{hitbox, hurtbox, false}, Visit{hitbox, plain, true}, Visit{hitbox, plain, false})
	}
}

func TestSensorsThatSeeEachOtherEachGetAVisit(t *testing.T) {
	w := NewWorld(WorldDef{})
	a, b := addZone(w, 0, true), addZone(w, 0.5, false)
	a.Body().AddShape(cubeOf(1), ShapeDef{Sensor: true, Position: xy(-0.8, 0)}) // of its own body
	see := func(s Shape, sees bool) { s.SetDef(ShapeDef{Sensor: true, SeesSensors: sees}) }
	expectVisits(t, w, 1, Visit{a, b, true})
	see(b, true)
	expectVisits(t, w, 1, Visit{b, a, true})
	see(a, false)
	expectVisitors(t, a)
	expectVisitors(t, b, a)
	expectVisits(t, w, 1, Visit{a, b, false})
	a.Remove()
	expectVisits(t, w, 1, Visit{b, a, false})
}

func TestVisitsBetweenSensorsOutlastASnapshot(t *testing.T) {
	w := NewWorld(WorldDef{})
	a, b := addZone(w, 0, true), addZone(w, 0.5, true)
	runFor(w, 1)
	for _, data := range [][]byte{w.Snapshot(nil), w.SnapshotWith(nil, SnapshotDef{WithoutCaches: true})} {
		if err := w.Restore(data); err != nil {
			t.Fatal(err)
		}
		expectVisits(t, w, 1)
		expectVisitors(t, a, b)
		b.Body().SetPosition(xy(5, 0))
		expectVisits(t, w, 1, Visit{a, b, false}, Visit{b, a, false})
	}
}

func TestVisitorsListsWhatIsInASensorNow(t *testing.T) {
	w := flooredWorld()
	zone := w.Ground().AddShape(ballOf(3), ShapeDef{Sensor: true})
	first, second, third := addCrate(w, xy(-2, 0.5)), addCrate(w, xy(0, 0.5)), addCrate(w, xy(2, 0.5))
	addSolid(w, ballOf(0.1), BodyDef{Type: Kinematic, Position: xy(2.8, 2.8)}, ShapeDef{}) // only in its box
	runUntilAsleep(t, w, 2)
	expectVisitors(t, zone, shapeOf(first), shapeOf(second), shapeOf(third))
	allocatesNothing(t, "a loop over visitors", func() {
		for s := range zone.Visitors() {
			s.Tag()
		}
	})
	second.SetEnabled(false)
	expectVisitors(t, zone, shapeOf(first), shapeOf(third))
	panicsNaming(t, func() { expectVisitors(t, shapeOf(first)) }, "Visitors", "not a sensor")

	seen := 0
	for range zone.Visitors() {
		seen++
		first.Remove()
		third.Remove()
	}
	near(t, "visitors seen by a loop that removes them all", float64(seen), 1, 0)
}
