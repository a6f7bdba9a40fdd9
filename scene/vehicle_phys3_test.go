//carom:derive

package scene_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

func TestVehiclesAreReadDrivenAndWritten3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/vehicles3D.json"), 0)
	for range 70 {
		s.Step()
	}
	var read, written []any
	for b := range s.World().Bodies() {
		if v, ok := b.Vehicle(); ok {
			read = append(read, v.Def(), v.Controls())
		}
	}
	for b := range copied3D(t, s.World()).Bodies() {
		if v, ok := b.Vehicle(); ok {
			written = append(written, v.Def(), v.Controls())
		}
	}
	if len(read) != 4 || !reflect.DeepEqual(read, written) {
		t.Fatalf("read %+v, and wrote %+v", read, written)
	}
	if tuned := read[2].(phys3.VehicleDef); !tuned.NoAntiLock || tuned.Wheels[0].Tyre.Sliding != 0.75 || tuned.Gearbox.Reverse != 14 || read[3].(phys3.Controls).Gear != 2 {
		t.Errorf("read %+v", read[2:])
	}
	if car, _ := s.Body("car"); car.Velocity().X < 9 {
		t.Errorf("after a second at full throttle the car goes at %v", car.Velocity())
	}
}

func TestAMistakeInAVehicleIsReportedAtItsKey3D(t *testing.T) {
	text, err := os.ReadFile("testdata/v1/vehicles3D.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{`"sliding": 0.75`, `"sliding": 2`, "wheels[0].tyre.sliding"},
		{`"drive": 2`, `"drive": -2`, "wheels[0].drive"},
		{`[12, 7]`, `[7, 12]`, "gearbox.ratios"},
		{`"30deg"`, `30`, "vehicle.maxSteering"},
		{`"gear": 2`, `"gear": 3`, "controls.gear"},
		{`"antiRoll"`, `"antiRol"`, "antiRoll"},
		{`"throttle": 1}`, `"throttle": 100}`, "actions[0].controls.throttle"},
	} {
		if _, err := scene.Parse("test", []byte(strings.Replace(string(text), c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s the error is %v", c[1], err)
		}
	}
}
