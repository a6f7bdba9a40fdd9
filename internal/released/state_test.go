package released

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"testing"

	snapshot2 "github.com/carom-physics/carom/internal/d2/snapshot"
	snapshot3 "github.com/carom-physics/carom/internal/d3/snapshot"
)

// The public API cannot see all of a state: not random numbers, the cycles of turbulence, or the order of free slots.
// So these tests read the stored records.

// stateOf returns the state of a snapshot, or of the one in a saved run.
func stateOf(t *testing.T, name string, data []byte) reflect.Value {
	t.Helper()
	if isRun(name) {
		data = must(fs.ReadFile(unzip(t, data), snapshotEntry))(t)
	}
	if isFlat(name) {
		return reflect.ValueOf(*must(snapshot2.ReadState(data))(t))
	}
	return reflect.ValueOf(*must(snapshot3.ReadState(data))(t))
}

// checkSameState is for a file that was opened without its caches and saved again, which ends each of its touches.
func checkSameState(t *testing.T, name string, stored, again []byte) {
	t.Helper()
	got := stateOf(t, name, again)
	for field, value := range stateOf(t, name, stored).Fields() {
		// As text, which tells the two zeros apart, but not a nil list from an empty one.
		have, want := fmt.Sprintf("%+v", got.FieldByIndex(field.Index)), fmt.Sprintf("%+v", value)
		if have != want && field.Name != "Touches" && field.Name != "PendingTouches" {
			t.Errorf("%s differ:\n got %.2000s\nwant %.2000s", field.Name, have, want)
		}
	}
}

// noteFields notes each stored field of the records in a value, and whether it is ever other than zero.
func noteFields(set map[string]bool, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for field, inner := range v.Fields() {
			key := v.Type().Name() + "." + field.Tag.Get("stored")
			set[key] = set[key] || !inner.IsZero() && (inner.Kind() != reflect.Slice || inner.Len() > 0)
			noteFields(set, inner)
		}
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			noteFields(set, item)
		}
	}
}

func TestTheSamplesSetEveryStoredField(t *testing.T) {
	const never = "Splash.Entered" // a splash is pending only because its body was taken away
	for dimensions, meaningless := range map[string][]string{
		"2D": {
			never, "Drive.Righting", "Wheel.Steering", "Planar.Across",
			"Joint.Steering", "Joint.Swing", "Joint.TargetRotation", "JointDef.Cone", "JointDef.ConeZ", "JointDef.Steering",
		},
		"3D": {never},
	} {
		set := map[string]bool{}
		for name, file := range must(stored())(t) {
			if name[:2] == dimensions {
				noteFields(set, stateOf(t, name, file.data))
			}
		}
		for _, key := range slices.Sorted(maps.Keys(set)) {
			if set[key] == slices.Contains(meaningless, key) {
				t.Errorf("%s %s is set: %v. Give it a value in d3/sample, or list it if it has no meaning there", dimensions, key, set[key])
			}
		}
	}
}
