//carom:derive

package phys3

import "testing"

// The character is 0.6 m wide, so the faster ones end no move in the sensor.
func TestACharacterVisitsAThinSensorOnceAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{4, 17, 19, 35, 37, 50, 200} {
		inEveryShape(t, func(t *testing.T, h *hike) {
			h.block(5, 0, 5.01, 3, BodyDef{Type: Static}, ShapeDef{Sensor: true})
			var visits []bool
			for range int(7/speed/tick) + 3 {
				h.frame(xy(speed, 0))
				for visit := range h.Visits() {
					visits = append(visits, visit.Entered)
				}
			}
			expectMeetings(t, "through the sensor", visits, true, false)
		})
	}
}

func TestADashOfOneMoveVisitsWhatItCrossesAndNotWhatLiesBeyond(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.block(1.5, 0, 1.51, 3, BodyDef{Type: Static}, ShapeDef{Sensor: true, Tag: 1})
	h.block(4.5, 0, 4.51, 3, BodyDef{Type: Static}, ShapeDef{Sensor: true, Tag: 2})
	h.frame(xy(3/tick, 0))
	restored := NewWorld(WorldDef{})
	if err := restored.Restore(h.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	for _, w := range []*World{h.World, restored} {
		var visits []bool
		for range 3 {
			w.Step(tick)
			for visit := range w.Visits() {
				visits = append(visits, visit.Entered)
				near(t, "the sensor's tag", float64(visit.Sensor.Tag()), 1, 0)
			}
		}
		expectMeetings(t, "the dash", visits, true, false)
	}
}
